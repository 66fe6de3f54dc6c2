//! QUEUE and DEPART.

use gpss_bytecode::Entity;
use rustc_hash::FxHashSet;

use crate::fault::{Fault, Outcome, fail};
use crate::registry::Handle;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, NO_QUEUE, XactId};
use crate::value::EPSILON;

/// Up to this many notes are kept without looking for those that later ones have replaced.
const FEW_NOTES: usize = 32;

impl Simulation {
    #[inline(always)]
    pub(crate) fn join_queue<const CAREFUL: bool>(
        &mut self,
        at: At,
        queue: Handle,
        units: f64,
    ) -> Outcome<Flow> {
        let now = self.clock.number;
        self.note(at.xact, queue, now)?;
        self.enter::<CAREFUL>(at);
        self.queues[queue].state.level.raise(units, now);
        self.notify(Entity::Queue, queue);
        Ok(Flow::Next)
    }

    #[inline(always)]
    fn note(&mut self, id: XactId, queue: Handle, time: f64) -> Outcome {
        let xact = &mut self.transactions[id];
        let earlier = (xact.noted_queue, xact.noted_at);
        (xact.noted_queue, xact.noted_at) = (queue, time);
        if earlier.0 != NO_QUEUE && earlier.0 != queue {
            self.keep_note(id, earlier)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn keep_note(&mut self, xact: XactId, note: (Handle, f64)) -> Outcome {
        let notes = &mut self.transactions.extra_mut(xact).notes;
        if notes.len() == notes.capacity() {
            return self.make_room_for(xact, note);
        }
        notes.push(note);
        Ok(())
    }

    #[cold]
    fn make_room_for(&mut self, xact: XactId, note: (Handle, f64)) -> Outcome {
        let notes = &mut self.transactions.extra_mut(xact).notes;
        let room = notes.capacity();
        if room >= FEW_NOTES {
            let mut seen = FxHashSet::default();
            notes.reverse();
            notes.retain(|(queue, _)| seen.insert(*queue));
            notes.reverse();
        }
        notes.reserve_exact(notes.len().max(1));
        notes.push(note);
        let grown = notes.capacity() - room;
        self.take_cells(grown / 2)
    }

    #[inline(always)]
    pub(crate) fn depart<const CAREFUL: bool>(
        &mut self,
        at: At,
        handle: Handle,
        units: f64,
    ) -> Outcome<Flow> {
        let (now, xact) = (self.clock.number, &self.transactions[at.xact]);
        let wait = now
            - if xact.noted_queue == handle { xact.noted_at } else { self.earlier_note(at.xact, handle)? };
        let queue = &mut self.queues[handle].state;
        if units > queue.level.content {
            let content = queue.level.content;
            fail!(Fault::DepartTooMany { queue: self.spell(Entity::Queue, handle), units, content });
        }
        queue.level.lower(units, now);
        queue.zeros += std::hint::select_unpredictable(wait < EPSILON, units, 0.0);
        if !queue.qtables.is_empty() {
            self.tabulate_wait(handle, wait, units);
        }
        self.enter::<CAREFUL>(at);
        self.notify(Entity::Queue, handle);
        Ok(Flow::Next)
    }

    /// One that never joined the queue has not waited. World counts its later waits from time 0.
    #[inline(never)]
    fn earlier_note(&mut self, xact: XactId, queue: Handle) -> Outcome<f64> {
        let notes = self.transactions.extra(xact).map_or(&[][..], |extra| &extra.notes);
        if let Some(&(_, time)) = notes.iter().rfind(|note| note.0 == queue) {
            return Ok(time);
        } else if !self.classic {
            self.note(xact, queue, 0.0)?;
        }
        Ok(self.clock.number)
    }

    #[inline(never)]
    fn tabulate_wait(&mut self, queue: Handle, wait: f64, units: f64) {
        for &table in &self.queues[queue].state.qtables {
            self.tables[table].state.record(wait, units);
        }
    }
}
