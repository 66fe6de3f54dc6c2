//! QUEUE and DEPART.

use gpss_bytecode::{Entity, Verb};
use rustc_hash::FxHashSet;

use crate::entities::Table;
use crate::fault::{Fault, Outcome, fail};
use crate::link::Card;
use crate::machine::{Core, Machine, Row, defer_if, simulation};
use crate::registry::{Entry, Handle};
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, NO_QUEUE, XactId};
use crate::value::EPSILON;

/// This leaves room for all that quick forms could add in a lifetime.
const MOST_ENTRIES: i64 = 1 << 62;
/// Up to this many notes are kept without looking for those that later ones have replaced.
const FEW_NOTES: usize = 32;

#[inline(always)]
pub fn join(machine: &mut impl Machine, at: At, handle: Handle, units: i64) -> Outcome<Flow> {
    defer_if!(machine, !machine.core().queues[handle].retry.is_empty());
    let now = machine.core().clock.number;
    if !machine.core().try_to_note(at.xact, handle, now) {
        simulation!(machine).note(at.xact, handle, now)?;
    }
    machine.core().queues[handle].state.level.raise(units, now);
    machine.enter(at);
    machine.notify(Entity::Queue, handle);
    Ok(Flow::Next)
}

#[inline(always)]
pub fn depart(machine: &mut impl Machine, at: At, handle: Handle, units: i64) -> Outcome<Flow> {
    defer_if!(machine, !machine.core().queues[handle].retry.is_empty());
    let content = machine.core().queues[handle].state.level.content;
    if units > content {
        fail!(Fault::DepartTooMany {
            queue: simulation!(machine).spell(Entity::Queue, handle),
            units: units as f64,
            content: content as f64
        });
    }
    let now = machine.core().clock.number;
    let joined = match machine.core().noted(at.xact, handle) {
        Some(joined) => joined,
        None => simulation!(machine).depart_unnoted(at.xact, handle)?,
    };
    let mut core = machine.core();
    let queue = &mut core.queues[handle].state;
    queue.level.lower(units, now);
    queue.level.zeros += std::hint::select_unpredictable(now - joined < EPSILON, units, 0);
    if !queue.qtables.is_empty() {
        std::hint::cold_path();
        tabulate(core.tables, &queue.qtables, now - joined, units as f64);
    }
    machine.enter(at);
    machine.notify(Entity::Queue, handle);
    Ok(Flow::Next)
}

#[inline(never)]
fn tabulate(mut tables: Row<'_, Entry<Table>>, qtables: &[Handle], wait: f64, units: f64) {
    for &table in qtables {
        tables[table].state.record(wait, units);
    }
}

impl Core<'_> {
    /// Notes when the transaction joined the queue, unless there is no room for its earlier note.
    #[inline(always)]
    fn try_to_note(&mut self, xact: XactId, queue: Handle, time: f64) -> bool {
        let earlier = (self.slab[xact].noted_queue, self.slab[xact].noted_at);
        let has_room = earlier.0 == NO_QUEUE || earlier.0 == queue || self.slab.try_to_keep(xact, earlier);
        if has_room {
            (self.slab[xact].noted_queue, self.slab[xact].noted_at) = (queue, time);
        }
        has_room
    }

    #[inline(always)]
    fn noted(&mut self, xact: XactId, queue: Handle) -> Option<f64> {
        if self.slab[xact].noted_queue == queue {
            return Some(self.slab[xact].noted_at);
        }
        std::hint::cold_path();
        // Or the optimiser merges the two loads, and keeps an address for them all through the sprint.
        std::hint::black_box(
            self.slab.used_extra(xact)?.notes.iter().rfind(|note| note.0 == queue).map(|note| note.1),
        )
    }
}

impl Simulation {
    /// QUEUE and DEPART.
    pub(crate) fn queue_block(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let handle = self.entity(card.operands[0], Entity::Queue)?;
        let units = self.units(card)? as i64;
        if card.verb == Verb::Depart {
            return depart(self, at, handle, units);
        } else if units > MOST_ENTRIES - self.queues[handle].state.level.entries {
            fail!(Fault::Overflow);
        }
        join(self, at, handle, units)
    }

    /// Makes room for a note, and takes it.
    fn note(&mut self, xact: XactId, queue: Handle, time: f64) -> Outcome {
        let notes = &mut self.transactions.extra_mut(xact).notes;
        let room = notes.capacity();
        if room >= FEW_NOTES {
            let mut seen = FxHashSet::default();
            notes.reverse();
            notes.retain(|(queue, _)| seen.insert(*queue));
            notes.reverse();
        }
        notes.reserve_exact(notes.len().max(1));
        let grown = notes.capacity() - room;
        self.core().try_to_note(xact, queue, time);
        self.take_cells(grown / 2)
    }

    /// One that never joined the queue has not waited. World counts its later waits from time 0.
    fn depart_unnoted(&mut self, xact: XactId, queue: Handle) -> Outcome<f64> {
        if !self.classic {
            self.note(xact, queue, 0.0)?;
        }
        Ok(self.clock.number)
    }
}
