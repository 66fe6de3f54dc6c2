//! Everything that the watch view shows at one moment.

use gpss_bytecode::Entity;
use gpss_vm::snapshot::{Place, Snapshot, Transaction};
use serde_json::{Value, json};

use super::Watch;
use super::story::{Teller, datum, time};

/// Rows of a chain, and entities of a kind.
const MOST_LISTED: usize = 30;
const TOKENS_IN_A_BLOCK: usize = 4;

pub fn scene(watch: &Watch, chosen: Option<u64>) -> Value {
    let (simulation, speaker) = (&watch.run.simulation, &*watch.setup.speaker);
    let teller = Teller { speaker, program: watch.program() };
    let snapshot = simulation.snapshot();
    let last = watch.latest.back().map(|step| step.moves[0]);
    let mover = last.map(|step| step.transaction);

    let mut story: Vec<_> = watch.latest.iter().map(|step| teller.step(step)).collect();
    let mut tokens = vec![Vec::new(); snapshot.blocks.len()];
    let (mut current, mut future, mut waiting) = (0, 0, 0);
    let (mut first_waiting, mut described) = (Vec::new(), Value::Null);
    for transaction in simulation.transactions() {
        let number = transaction.number;
        let is_described = Some(number) == chosen || Some(number) == mover && described.is_null();
        if is_described {
            described = json!({ "number": number, "facts": teller.facts(&transaction) });
        }
        if let Some(latest) = story.last_mut().filter(|_| Some(number) == mover) {
            latest.extend(teller.sequel(&transaction).map(|sequel| format!(" {sequel}")));
        }
        if let Some(block) =
            transaction.current.checked_sub(1).and_then(|index| tokens.get_mut(index as usize))
        {
            if block.len() < TOKENS_IN_A_BLOCK {
                block.push(number);
            } else if is_described {
                block[TOKENS_IN_A_BLOCK - 1] = number;
            }
        }
        match transaction.place {
            Place::CurrentEvents => current += 1,
            Place::FutureEvents { .. } => future += 1,
            _ => {
                waiting += 1;
                first_waiting.extend((waiting <= MOST_LISTED).then_some(transaction));
            }
        }
    }
    if watch.ended && watch.problems.is_empty() {
        story.push(teller.say("story-end", Value::Null));
    }

    let blocks = (snapshot.blocks.iter().zip(tokens))
        .map(|(block, first)| json!({ "entries": block.entries, "held": block.current, "first": first }));
    json!({
        "clock": time(simulation.clock()),
        "count": simulation.termination_count(),
        "canGoBack": watch.steps > 0,
        "ended": watch.ended,
        "halted": watch.halted,
        "problems": speaker.problems(&watch.problems),
        "blocks": Value::from_iter(blocks),
        "lastMove": last.map(|last| json!({ "block": last.to, "entered": last.entered })),
        "story": story,
        "currentEvents": chain(&teller, current, simulation.current_events()),
        "futureEvents": chain(&teller, future, simulation.future_events()),
        "waiting": chain(&teller, waiting, first_waiting.into_iter()),
        "entities": entities(&teller, &snapshot),
        "chosen": described,
    })
}

fn chain(teller: &Teller, length: usize, members: impl Iterator<Item = Transaction>) -> Value {
    let rows =
        members.take(MOST_LISTED).map(|Transaction { number, priority, current, next, place, .. }| {
            let note = if let Place::FutureEvents { due } = place { time(due) } else { teller.place(&place) };
            let (current, next) = (teller.block(current), teller.block(next));
            json!({ "number": number, "priority": priority, "current": current, "next": next, "note": note })
        });
    json!({ "length": length, "first": Value::from_iter(rows) })
}

fn entities(teller: &Teller, snapshot: &Snapshot) -> Vec<Value> {
    let mut rows = Vec::new();
    let mut list = |entity, members: &mut dyn Iterator<Item = (&String, String, Option<f64>)>| {
        let kind = teller.entity(entity);
        let row =
            |(name, state, share)| json!({ "kind": kind, "name": name, "state": state, "share": share });
        rows.extend(members.take(MOST_LISTED).map(row));
    };
    let facilities = snapshot.facilities.iter().map(|facility| {
        (
            &facility.name,
            teller.say("state-facility", json!(facility)),
            Some(facility.owner.map_or(0.0, |_| 1.0)),
        )
    });
    list(Entity::Facility, &mut { facilities });
    let storages = snapshot.storages.iter().map(|storage| {
        let used = storage.capacity.saturating_sub(storage.remaining);
        let state = json!({ "used": used, "capacity": storage.capacity, "available": storage.available });
        (&storage.name, teller.say("state-storage", state), Some(used as f64 / storage.capacity as f64))
    });
    list(Entity::Storage, &mut { storages });
    let length =
        |name, now, most| (name, teller.say("state-length", json!({ "now": now, "most": most })), None);
    list(
        Entity::Queue,
        &mut snapshot.queues.iter().map(|queue| length(&queue.name, queue.content, queue.maximum)),
    );
    let chains = snapshot.user_chains.iter().map(|chain| length(&chain.name, chain.size, chain.maximum));
    list(Entity::UserChain, &mut { chains });
    for (entity, stored) in
        [(Entity::LogicSwitch, &snapshot.logic_switches), (Entity::Savevalue, &snapshot.savevalues)]
    {
        list(entity, &mut stored.iter().map(|stored| (&stored.name, datum(&stored.value), None)));
    }
    rows
}
