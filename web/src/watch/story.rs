//! What the scheduler did, in words.

use gpss_bytecode::{Entity, Program, Verb};
use gpss_vm::Move;
use gpss_vm::snapshot::{Datum, Place, Transaction};
use serde_json::{Value, json};

use super::Step;
use crate::speaker::Speaker;

pub struct Teller<'a> {
    pub speaker: &'a Speaker,
    pub program: &'a Program,
}

/// To three decimals, as in the report.
pub fn time(value: f64) -> String {
    format!("{value:.3}").trim_end_matches('0').trim_end_matches('.').into()
}

pub fn datum(value: &Datum) -> String {
    match value {
        Datum::Number(number) => time(*number),
        Datum::Text(text) => format!("\"{text}\""),
        Datum::Unspecified => "UNSPECIFIED".into(),
    }
}

impl Teller<'_> {
    pub fn say(&self, key: &str, arguments: Value) -> String {
        self.speaker.say(&format!("page-{key}"), arguments)
    }

    fn verb(&self, block: u32) -> Option<Verb> {
        Some(self.program.blocks.get(block.checked_sub(1)? as usize)?.verb)
    }

    /// As in `3 SEIZE`.
    pub fn block(&self, number: u32) -> String {
        self.verb(number).map_or_else(|| "—".into(), |verb| format!("{number}\u{a0}{verb}"))
    }

    pub fn entity(&self, entity: Entity) -> String {
        self.say("entity", json!({ "entity": entity }))
    }

    /// What a transaction waits for.
    pub fn place(&self, place: &Place) -> String {
        let mut arguments = json!(place);
        match place {
            Place::FutureEvents { due } => arguments["due"] = time(*due).into(),
            Place::Retry { entities } => {
                let names = entities.iter().map(|(entity, name)| format!("{} {name}", self.entity(*entity)));
                arguments["entities"] = if entities.is_empty() { "AC1".into() } else { names.collect() };
            }
            _ => {}
        }
        self.say("place", arguments)
    }

    pub fn step(&self, Step { clock_before, moves }: &Step) -> String {
        let clock = moves[0].clock;
        let jump = json!({ "from": time(*clock_before), "to": time(clock) });
        let jump = (clock != *clock_before).then(|| self.say("story-clock", jump));
        let moves = moves.iter().map(|&Move { transaction, to, entered, .. }| {
            let kind = match self.verb(to) {
                _ if !entered => "refused",
                Some(Verb::Generate) => "arrives",
                Some(Verb::Terminate) => "leaves",
                _ => "enters",
            };
            self.say(
                "story-move",
                json!({ "kind": kind, "transaction": transaction, "block": self.block(to) }),
            )
        });
        jump.into_iter().chain(moves).collect::<Vec<_>>().join(" ")
    }

    /// Where the transaction that just moved has stopped, if it has.
    pub fn sequel(&self, mover: &Transaction) -> Option<String> {
        let arguments = json!({ "transaction": mover.number, "place": self.place(&mover.place) });
        (mover.place != Place::CurrentEvents).then(|| self.say("story-sequel", arguments))
    }

    pub fn facts(&self, transaction: &Transaction) -> Vec<(String, String)> {
        let facts = [
            ("fact-place", self.place(&transaction.place)),
            ("column-current", self.block(transaction.current)),
            ("column-next", self.block(transaction.next)),
            ("column-priority", transaction.priority.to_string()),
            ("fact-mark-time", time(transaction.mark_time)),
            ("fact-assembly-set", transaction.assembly_set.to_string()),
        ];
        let parameters = transaction.parameters.iter().map(|parameter| {
            (format!("{} {}", self.entity(Entity::Parameter), parameter.name), datum(&parameter.value))
        });
        facts.into_iter().map(|(key, value)| (self.say(key, Value::Null), value)).chain(parameters).collect()
    }
}
