//! Who waits for what, and who holds it.

use std::collections::{BTreeMap, HashMap};

use gpss_bytecode::{Entity, Program, Statement, Verb};
use gpss_diagnostics::{Diagnostic, Severity};
use gpss_vm::Simulation;
use gpss_vm::snapshot::{Place, Snapshot};

use super::MOST_SHOWN;
use super::cards::{spelling, subject};
use super::finding::{Finding, Remark};

/// How many blocks above a waiting transaction are searched for what it entered.
const LOOK_BACK: usize = 100;

type Resource = (Entity, String);

/// The transactions that wait at one block for the same thing.
struct Crowd {
    block: usize,
    why: &'static str,
    wanted: Vec<Resource>,
    count: u64,
    /// The lowest number among them.
    first: u64,
}

/// A crowd's hold on a facility or a storage.
struct Hold {
    crowd: usize,
    transaction: u64,
    units: u64,
}

pub struct Waiting<'a> {
    program: &'a Program,
    snapshot: &'a Snapshot,
    crowds: Vec<Crowd>,
    holds: BTreeMap<Resource, Vec<Hold>>,
}

impl<'a> Waiting<'a> {
    pub fn new(program: &'a Program, simulation: &Simulation, snapshot: &'a Snapshot) -> Self {
        let mut waiting = Self { program, snapshot, crowds: Vec::new(), holds: BTreeMap::new() };
        let mut owned: HashMap<u64, Vec<&str>> = HashMap::new();
        for facility in &snapshot.facilities {
            owned.entry(facility.owner.unwrap_or_default()).or_default().push(&facility.name);
        }
        let mut known = HashMap::new();
        for transaction in simulation.transactions() {
            let (block, why, wanted) = match transaction.place {
                Place::CurrentEvents | Place::FutureEvents { .. } => continue,
                Place::Chain { entity: entity @ Entity::UserChain, name } => {
                    (transaction.current, "linked", vec![(entity, name)])
                }
                Place::Chain { entity, name } => (transaction.next, "chain", vec![(entity, name)]),
                Place::Retry { entities } if entities.is_empty() => {
                    (transaction.next, "retry", vec![(Entity::Block, "AC1".into())])
                }
                Place::Retry { entities } => (transaction.next, "retry", entities),
                Place::Assembly => (transaction.current, "assembly", Vec::new()),
                Place::Preempted => (transaction.current, "preempted", Vec::new()),
            };
            let Some(block) = (block as usize).checked_sub(1).filter(|&block| block < program.blocks.len())
            else {
                continue;
            };
            let number = transaction.number;
            let crowd = *known.entry((block, why, wanted)).or_insert_with_key(|(_, _, wanted)| {
                waiting.crowds.push(Crowd { block, why, wanted: wanted.clone(), count: 0, first: number });
                waiting.crowds.len() - 1
            });
            waiting.crowds[crowd].count += 1;
            waiting.crowds[crowd].first = waiting.crowds[crowd].first.min(number);
            for &facility in owned.get(&number).into_iter().flatten() {
                let hold = Hold { crowd, transaction: number, units: 1 };
                waiting.holds.entry((Entity::Facility, facility.into())).or_default().push(hold);
            }
        }
        for (crowd, Crowd { block, count, first, .. }) in waiting.crowds.iter().enumerate() {
            for (storage, units) in entered_before(program, *block) {
                let hold = Hold { crowd, transaction: *first, units: units.saturating_mul(*count) };
                waiting.holds.entry((Entity::Storage, storage)).or_default().push(hold);
            }
        }
        waiting
    }

    pub fn count(&self) -> u64 {
        self.crowds.iter().map(|crowd| crowd.count).sum()
    }

    /// A circle of facilities and storages, each held by transactions that wait for the next.
    pub fn deadlock(&self, severity: Severity, nothing_moves: bool) -> Option<Diagnostic> {
        let storages = self.snapshot.storages.iter();
        let in_use: HashMap<_, _> =
            storages.map(|it| (&it.name, it.capacity.saturating_sub(it.remaining))).collect();
        let wanted = |hold: &Hold| {
            let crowd = &self.crowds[hold.crowd];
            crowd
                .wanted
                .first()
                .filter(|_| crowd.why == "chain" || (nothing_moves && crowd.wanted.len() == 1))
        };
        let links = self.holds.iter().filter_map(|(resource, holds)| {
            let (hold, next) = holds.iter().find_map(|hold| Some((hold, wanted(hold)?)))?;
            // While others move, a storage is stuck only if all of its holders are.
            let stuck = holds.iter().filter(|hold| wanted(hold) == Some(next)).map(|hold| hold.units);
            let is_stuck = nothing_moves
                || resource.0 == Entity::Facility
                || in_use.get(&resource.1) == Some(&stuck.sum());
            is_stuck.then_some((resource, (hold, next)))
        });
        let links: BTreeMap<_, _> = links.collect();

        let mut walks = HashMap::new();
        let start = links.keys().enumerate().find_map(|(walk, &(mut resource))| {
            while !walks.contains_key(resource) {
                walks.insert(resource, walk);
                resource = links.get(resource)?.1;
            }
            (walks[resource] == walk).then_some(resource)
        })?;
        let circle =
            std::iter::successors(Some(start), |held| Some(links[held].1).filter(|&next| next != start));
        let finding = Diagnostic::new(severity, Finding::Deadlock);
        Some(circle.take(2 * MOST_SHOWN).fold(finding, |finding, held| {
            let (hold, wanted) = links[held];
            let (held, wanted) = (spelling(self.program, &held.1), spelling(self.program, &wanted.1));
            let span = self.program.blocks[self.crowds[hold.crowd].block].site.into();
            let place = finding.span.unwrap_or(span);
            finding.at(place).also(span, Remark::Holds { transaction: hold.transaction, held, wanted })
        }))
    }

    /// Adds where the transactions wait, or if none does, why no more arrive.
    pub fn describe(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let mut crowds: Vec<_> = self.crowds.iter().collect();
        crowds.sort_by_key(|crowd| crowd.block);
        for &&Crowd { block, why, ref wanted, count, first } in crowds.iter().take(MOST_SHOWN) {
            let names =
                wanted.iter().take(MOST_SHOWN).map(|(_, name)| spelling(self.program, name)).collect();
            let span = self.program.blocks[block].site.into();
            diagnostic = diagnostic.also(span, Remark::Waiting { count, first, why, names });
        }
        let contested = self.snapshot.facilities.iter().filter(|it| it.delayed + it.pending + it.retry > 0);
        for (facility, owner) in contested.filter_map(|it| Some((it, it.owner?))).take(MOST_SHOWN) {
            let name = spelling(self.program, &facility.name);
            diagnostic = diagnostic.with_note(Remark::HeldBy { name, owner });
        }
        let blocks = self.program.blocks.iter().zip(&self.snapshot.blocks);
        let sources = blocks.filter(|(card, _)| card.verb == Verb::Generate && crowds.is_empty());
        sources.take(MOST_SHOWN).fold(diagnostic, |diagnostic, (card, block)| {
            diagnostic.also(card.site.into(), Remark::Exhausted { count: block.entries })
        })
    }
}

/// The storages, with their units, that the blocks straight above this one enter and do not leave.
/// A storage does not record who holds its units.
fn entered_before(program: &Program, block: usize) -> impl Iterator<Item = (String, u64)> {
    let goes_on = |card: &&Statement| match card.verb {
        Verb::Generate | Verb::Terminate => false,
        Verb::Transfer => card.operand(0).is_given(),
        _ => true,
    };
    let mut units: BTreeMap<String, f64> = BTreeMap::new();
    for card in program.blocks[..block].iter().rev().take(LOOK_BACK).take_while(goes_on) {
        let amount = card.operand(1).literal().unwrap_or(1.0);
        let change = match card.verb {
            Verb::Enter => amount,
            Verb::Leave => -amount,
            _ => continue,
        };
        *units.entry(subject(program, card).to_uppercase()).or_default() += change;
    }
    units.into_iter().filter(|&(_, units)| units > 0.0).map(|(name, units)| (name, units as u64))
}
