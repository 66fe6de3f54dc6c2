//! Recognises a model that is one queue and nothing else. Whatever is in doubt is not recognised.

use gpss_bytecode::{Constants, Entity, Instr, Keyword, Operand, Program, Sna, Statement, Verb};

use super::formulas::System;
use super::law::Law;
use crate::entities::Id;
use crate::figures::Figure;

pub(super) struct Station {
    pub system: System,
    pub server: Server,
    pub queues: Vec<(Id, Stretch)>,
    pub refusal: Option<Figure>,
}

pub(super) enum Server {
    Facility(Id),
    Storage(Id),
}

/// The part of a visit that a queue, or a storage that serves as a waiting room, spans.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stretch {
    Wait,
    /// The wait and the service.
    Stay,
}

/// An entity, under one identity whether a number or a name for that number refers to it.
type Key = (Entity, Id);

/// The block that turns arrivals away, and what it looks at.
struct Door {
    guarded: Key,
    /// The content at which it refuses.
    limit: u64,
}

struct Reader<'a> {
    program: &'a Program,
    constants: Constants,
}

impl Station {
    pub fn recognise(program: &Program) -> Option<Self> {
        if !program.procedures.is_empty() || program.commands.iter().any(disturbs) {
            return None;
        }
        let reader = Reader { program, constants: Constants::new(program) };
        let blocks = &program.blocks;
        let mut sources =
            (0..blocks.len()).filter(|&at| blocks[at].verb == Verb::Generate && !reader.is_idle(at + 1));
        let (Some(source), None) = (sources.next(), sources.next()) else { return None };
        let arrivals = Law::of_block(&blocks[source], &reader.constants).filter(|law| law.is_exponential)?;
        if blocks[source].operand(2).is_given() || blocks[source].operand(3).is_given() {
            return None;
        }

        let mut route = reader.route(source + 1)?;
        let mut door = None;
        if let Some(exits) = reader.exits(route[0]) {
            let passing_is_served = reader.is_idle(exits[1]);
            let [served, refused] = if passing_is_served { exits } else { [exits[1], exits[0]] };
            door = Some(reader.door(route[0], passing_is_served).filter(|_| reader.is_idle(refused))?);
            route = reader.route(served)?;
        }
        let refusal =
            door.is_some().then_some(Figure::Refused { offered: source, admitted: *route.first()? });
        let steps: Vec<&Statement> = route.iter().map(|&at| &blocks[at]).collect();
        Some(Self { refusal, ..reader.station(arrivals.mean.recip(), door, &steps)? })
    }
}

/// Whether the command steers the run by hand, or makes two random streams alike.
fn disturbs(command: &Statement) -> bool {
    let seeds = || command.operands.iter().filter(|seed| seed.is_given());
    match command.verb {
        Verb::Rmult => seeds().any(|seed| seeds().filter(|&other| other == seed).count() > 1),
        verb => matches!(verb, Verb::Step | Verb::Stop | Verb::Integrate),
    }
}

impl Reader<'_> {
    /// The blocks that matter from here to a TERMINATE, or up to and with one that branches.
    fn route(&self, mut at: usize) -> Option<Vec<usize>> {
        use Verb::*;
        let mut route = Vec::new();
        for _ in &self.program.blocks {
            let block = self.program.blocks.get(at)?;
            match block.verb {
                Terminate => return Some(route),
                Transfer if !block.operand(0).is_given() => {
                    at = self.destination(block.operand(1), at)?;
                    continue;
                }
                Mark | Assign | Savevalue | Msavevalue | Tabulate | Trace | Untrace => {}
                Test | Gate | Transfer => return Some([route, vec![at]].concat()),
                _ => route.push(at),
            }
            at += 1;
        }
        None
    }

    /// Whether a transaction goes from here to its end without touching the queue, as a timer does.
    fn is_idle(&self, from: usize) -> bool {
        self.route(from)
            .is_some_and(|route| route.iter().all(|&at| self.program.blocks[at].verb == Verb::Advance))
    }

    fn destination(&self, operand: &Operand, from: usize) -> Option<usize> {
        if operand.is_given() {
            (self.constants.value(operand.code())? as usize).checked_sub(1)
        } else {
            Some(from + 1)
        }
    }

    /// Where a block that branches sends a transaction that passes, and one that does not.
    fn exits(&self, at: usize) -> Option<[usize; 2]> {
        let block = &self.program.blocks[at];
        let (pass, fail) = match block.verb {
            Verb::Test => (&Operand::Omitted, block.operand(2)),
            Verb::Gate => (&Operand::Omitted, block.operand(1)),
            Verb::Transfer if block.operand(0).keyword() == Some(Keyword::Both) => {
                (block.operand(1), block.operand(2))
            }
            _ => return None,
        };
        fail.is_given().then_some([self.destination(pass, at)?, self.destination(fail, at)?])
    }

    fn door(&self, at: usize, passing_is_served: bool) -> Option<Door> {
        use Keyword::*;
        let block = &self.program.blocks[at];
        let when_full = |guarded: Key| Some(Door { limit: self.capacity(&guarded)?, guarded });
        match (block.verb, block.operator, passing_is_served) {
            (Verb::Transfer, _, true) => {
                when_full(self.key_of(self.program.blocks.get(self.exits(at)?[0])?)?)
            }
            (Verb::Gate, Some(NU), true) | (Verb::Gate, Some(U), false) => {
                when_full(self.key(Entity::Facility, block)?)
            }
            (Verb::Gate, Some(SNF), true) | (Verb::Gate, Some(SF), false) => {
                when_full(self.key(Entity::Storage, block)?)
            }
            (Verb::Test, Some(relation), _) => {
                let &[Instr::Sna(Sna::Q, queue)] = block.operand(0).code() else { return None };
                let bound = self.constants.value(block.operand(1).code())?;
                let limit = match (relation, passing_is_served) {
                    (L, true) | (GE, false) => bound.ceil(),
                    (LE, true) | (G, false) => bound.floor() + 1.0,
                    (NE, true) | (E, false) if bound.fract() == 0.0 => bound,
                    _ => return None,
                };
                let guarded = (Entity::Queue, self.identity(Id::of_selector(self.program, queue)?)?);
                (limit >= 1.0).then_some(Door { guarded, limit: limit as u64 })
            }
            _ => None,
        }
    }

    /// Reads `steps` as: entries, the last into the server; the ends of the wait; the service; the ends of the stay.
    fn station(&self, arrival_rate: f64, door: Option<Door>, steps: &[&Statement]) -> Option<Station> {
        let mut rest = steps;
        let mut take = |verbs: &[Verb]| {
            let count = rest.iter().take_while(|step| verbs.contains(&step.verb)).count();
            rest.split_off(..count).unwrap_or_default()
        };
        let entries = take(&[Verb::Queue, Verb::Enter, Verb::Seize]);
        let after_wait = take(&[Verb::Depart, Verb::Leave]);
        let service = take(&[Verb::Advance]);
        let after_stay = take(&[Verb::Depart, Verb::Leave, Verb::Release]);
        if !rest.is_empty() || entries.len() != after_wait.len() + after_stay.len() {
            return None;
        }

        let mut ends = Vec::new();
        for (steps, stretch) in [(after_wait, Stretch::Wait), (after_stay, Stretch::Stay)] {
            ends.extend(steps.iter().map(|step| (self.key_of(step), stretch)));
        }
        let mut spans: Vec<(Key, Stretch)> = Vec::new();
        for entry in entries {
            let key = self.key_of(entry).filter(|key| spans.iter().all(|(other, _)| other != key))?;
            let &(_, stretch) = ends.iter().find(|(end, _)| end.as_ref() == Some(&key))?;
            spans.push((key, stretch));
        }

        let ((server, Stretch::Stay), outer) = spans.split_last()? else { return None };
        let servers = self.capacity(server)?;
        // A waiting room that is not the door's would hold arrivals up outside it.
        let is_open =
            |key: &Key| key.0 == Entity::Queue || door.as_ref().is_some_and(|door| door.guarded == *key);
        if !outer.iter().all(|(key, _)| is_open(key)) {
            return None;
        }
        let places = match door {
            Some(Door { guarded, limit }) => match spans.iter().find(|(key, _)| *key == guarded)?.1 {
                Stretch::Wait => Some(limit.saturating_add(servers)),
                Stretch::Stay => Some(limit),
            },
            None => None,
        };

        let laws: Option<Vec<Law>> =
            service.iter().map(|step| Law::of_block(step, &self.constants)).collect();
        let system = System { arrival_rate, service: laws?.into_iter().reduce(Law::plus)?, servers, places };
        let id = |step: &Statement| Id::of_operand(self.program, step.operand(0));
        let queues = entries.iter().zip(&spans).filter(|(step, _)| step.verb == Verb::Queue);
        let queues = queues.filter_map(|(step, &(_, stretch))| Some((id(step)?, stretch))).collect();
        let kind = if server.0 == Entity::Facility { Server::Facility } else { Server::Storage };
        Some(Station { system, server: kind(id(entries.last()?)?), queues, refusal: None })
    }

    /// The entity of which the block takes or gives back one unit.
    fn key_of(&self, block: &Statement) -> Option<Key> {
        let entity = match block.verb {
            Verb::Seize | Verb::Release => Entity::Facility,
            Verb::Enter | Verb::Leave => Entity::Storage,
            Verb::Queue | Verb::Depart => Entity::Queue,
            _ => return None,
        };
        let units = block.operand(1);
        self.key(entity, block)
            .filter(|_| !units.is_given() || self.constants.value(units.code()) == Some(1.0))
    }

    fn key(&self, entity: Entity, block: &Statement) -> Option<Key> {
        Some((entity, self.identity(Id::of_operand(self.program, block.operand(0))?)?))
    }

    fn identity(&self, id: Id) -> Option<Id> {
        match self.program.find_name(&id.to_string()).filter(|&name| self.constants.is_defined(name)) {
            Some(name) => Some(Id::Number(self.constants.value(&[Instr::Name(name)])? as u64)),
            None => Some(id),
        }
    }

    fn capacity(&self, (entity, id): &Key) -> Option<u64> {
        let defines = |command: &&Statement| {
            Id::of_selector(self.program, command.label).and_then(|label| self.identity(label)).as_ref()
                == Some(id)
        };
        let mut definitions = self.program.commands_with(Verb::Storage).filter(defines);
        match (entity, definitions.next(), definitions.next()) {
            (Entity::Facility, ..) => Some(1),
            (Entity::Storage, Some(only), None) => self
                .constants
                .value(only.operand(0).code())
                .filter(|&units| units >= 1.0)
                .map(|units| units as u64),
            _ => None,
        }
    }
}
