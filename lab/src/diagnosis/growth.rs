//! Queues that grew throughout the run.

use std::collections::{HashMap, HashSet};

use gpss_bytecode::{Entity, Program, Statement, Verb};
use gpss_diagnostics::Diagnostic;
use gpss_vm::snapshot::Snapshot;

use super::cards::{spelling, subject};
use super::finding::Finding;

/// How many blocks after a QUEUE its server may stand.
const NEARBY: usize = 3;

/// Whether chance cannot explain the backlog. Even at a load of exactly 1, it grows only as the
/// square root of the arrivals.
fn is_backlog(waiting: u64, arrivals: u64) -> bool {
    waiting >= 10 && waiting as f64 > 2.5 * (arrivals as f64).sqrt()
}

/// A line that grows steadily ends near its maximum, and its mean is about half of that.
fn has_grown(content: u64, entries: u64, maximum: u64, mean: f64) -> bool {
    is_backlog(content, entries) && content as f64 >= 0.8 * maximum as f64 && mean < 0.72 * content as f64
}

/// A facility or a storage with transactions waiting for it.
struct Server {
    waiting: u64,
    utilisation: f64,
    /// How many it can serve at once.
    capacity: u64,
    /// How many it has let in.
    entries: u64,
}

impl Server {
    /// The work that came, over the work that could be done. It is known only for a server that was
    /// kept busy and kept serving.
    fn load(&self) -> Option<f64> {
        let load = self.utilisation * (self.entries + self.waiting) as f64 / self.entries as f64;
        let is_working = self.utilisation > 0.8 && self.entries > self.capacity && load > 1.0;
        let precision = if load < 1.2 { 100.0 } else { 10.0 };
        (is_working && is_backlog(self.waiting, self.entries + self.waiting))
            .then(|| (load * precision).round() / precision)
    }
}

fn wanted(program: &Program, card: &Statement) -> Option<(Entity, String)> {
    let entity = match card.verb {
        Verb::Seize | Verb::Preempt => Entity::Facility,
        Verb::Enter => Entity::Storage,
        Verb::Queue => Entity::Queue,
        Verb::Link => Entity::UserChain,
        _ => return None,
    };
    Some((entity, subject(program, card).to_uppercase()))
}

/// The servers that have a backlog.
fn servers(program: &Program, snapshot: &Snapshot) -> HashMap<(Entity, String), Server> {
    let facilities = snapshot.facilities.iter().map(|it| {
        let server = Server {
            waiting: it.delayed + it.pending,
            utilisation: it.utilisation,
            capacity: 1,
            entries: it.entries,
        };
        (Entity::Facility, &it.name, server)
    });
    let storages = snapshot.storages.iter().map(|it| {
        let server =
            Server { waiting: it.delayed, utilisation: it.utilisation, capacity: it.capacity, entries: 0 };
        (Entity::Storage, &it.name, server)
    });
    let crowded = facilities.chain(storages).filter(|(_, _, server)| is_backlog(server.waiting, 0));
    let mut servers: HashMap<_, _> =
        crowded.map(|(entity, name, server)| ((entity, name.clone()), server)).collect();
    // A storage counts units, not transactions.
    for (card, block) in
        program.blocks.iter().zip(&snapshot.blocks).filter(|(card, _)| card.verb == Verb::Enter)
    {
        if let Some(server) = wanted(program, card).and_then(|storage| servers.get_mut(&storage)) {
            server.entries += block.entries;
        }
    }
    servers
}

pub fn notes(program: &Program, snapshot: &Snapshot) -> Vec<Diagnostic> {
    let queues = snapshot
        .queues
        .iter()
        .map(|it| (Entity::Queue, &it.name, it.content, it.entries, it.maximum, it.mean_content));
    let chains = snapshot
        .user_chains
        .iter()
        .map(|it| (Entity::UserChain, &it.name, it.size, it.entries, it.maximum, it.mean_content));
    // A queue that nothing ever leaves was pointed out before the run.
    let has = |verb| program.blocks.iter().any(|card| card.verb == verb);
    let grown = queues.chain(chains).filter(|&(entity, _, content, entries, maximum, mean)| {
        has_grown(content, entries, maximum, mean) && (content < entries || entity == Entity::UserChain)
    });
    let mut lines: HashMap<_, _> = grown
        .map(|(entity, name, content, entries, ..)| ((entity, name.clone()), (content, entries)))
        .collect();
    let servers = servers(program, snapshot);
    let is_open = |card: &Statement| {
        card.verb == Verb::Split || (card.verb == Verb::Generate && !card.operand(3).is_given())
    };
    let arrivals: u64 = program
        .blocks
        .iter()
        .zip(&snapshot.blocks)
        .filter(|(card, _)| is_open(card))
        .map(|(_, it)| it.entries)
        .sum();
    // A fixed population cannot queue without end, however slowly it gathers.
    lines.retain(|_, &mut (content, _)| content <= arrivals || has(Verb::Split));
    if lines.is_empty() && servers.is_empty() {
        return Vec::new();
    }

    // With no queue to show its history, a backlog may be one that the model keeps within bounds.
    let is_unbounded = !has(Verb::Test) && !has(Verb::Gate) && snapshot.storages.len() <= 1;
    let is_computed =
        |card: &Statement| card.operand(0).bare_name().is_none() && card.operand(0).literal().is_none();
    let (mut notes, mut told) = (Vec::new(), HashSet::new());
    for (index, card) in program.blocks.iter().enumerate() {
        let Some(key) = wanted(program, card) else { continue };
        let overload = |card: &Statement| {
            let key = wanted(program, card)?;
            let server = servers.get(&key).filter(|server| server.waiting <= arrivals || has(Verb::Split))?;
            let finding = Finding::Overload {
                name: subject(program, card),
                load: server.load()?,
                waiting: server.waiting,
            };
            Some((key, Diagnostic::note(finding).at(card.site.into())))
        };
        let line = if is_computed(card) {
            lines.keys().filter(|line| line.0 == key.0).min().cloned()
        } else {
            Some(key.clone())
        };
        let note = match line.and_then(|line| lines.remove_entry(&line)) {
            Some((line, (waiting, entries))) => {
                program.blocks[index + 1..].iter().take(NEARBY).find_map(overload).or_else(|| {
                    let finding =
                        Finding::GrowingQueue { name: spelling(program, &line.1), waiting, entries };
                    Some((line, Diagnostic::note(finding).at(card.site.into())))
                })
            }
            None if is_unbounded && (key.0 == Entity::Storage || snapshot.storages.is_empty()) => {
                overload(card)
            }
            None => None,
        };
        notes.extend(note.and_then(|(key, note)| told.insert(key).then_some(note)));
        if notes.len() == super::MOST_SHOWN {
            break;
        }
    }
    notes
}
