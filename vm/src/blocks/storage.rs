//! ENTER, LEAVE, SUNAVAIL and SAVAIL.

use gpss_bytecode::{Entity, Verb};

use crate::fault::{Fault, Outcome, fail};
use crate::link::Card;
use crate::machine::{Machine, defer_if, simulation};
use crate::registry::Handle;
use crate::retry::Source;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, Place};

#[inline(always)]
pub fn enter(machine: &mut impl Machine, at: At, handle: Handle, units: f64) -> Outcome<Flow> {
    defer_if!(machine, !machine.core().storages[handle].retry.is_empty());
    let storage = &machine.core().storages[handle].state;
    let capacity = storage.capacity;
    if units <= storage.free() && !storage.is_unavailable {
        machine.enter(at);
        take(machine, handle, units);
        return Ok(Flow::Next);
    } else if units > capacity {
        fail!(Fault::AboveCapacity {
            storage: simulation!(machine).spell(Entity::Storage, handle),
            units,
            capacity
        });
    }
    if !machine.core().slab.try_to_demand(at.xact, units) {
        simulation!(machine).transactions.extra_mut(at.xact).demand = units;
    }
    Ok(machine.refuse(
        at,
        Source::Entity(Entity::Storage, handle),
        #[inline(always)]
        |mut core| {
            let rank = core.slab[at.xact].line_up(Place::StorageDelay, handle);
            core.storages[handle].state.delay.insert(&mut core.slab, at.xact, rank);
        },
    ))
}

#[inline(always)]
fn take(machine: &mut impl Machine, handle: Handle, units: f64) {
    let mut core = machine.core();
    core.storages[handle].state.take(units, core.clock.number);
    machine.notify(Entity::Storage, handle);
}

#[inline(always)]
pub fn leave(machine: &mut impl Machine, at: At, handle: Handle, units: f64) -> Outcome<Flow> {
    defer_if!(machine, !machine.core().storages[handle].retry.is_empty());
    let used = machine.core().storages[handle].state.used;
    if units > used {
        fail!(Fault::LeaveTooMany {
            storage: simulation!(machine).spell(Entity::Storage, handle),
            units,
            used
        });
    }
    machine.enter(at);
    let mut core = machine.core();
    core.storages[handle].state.give_back(units, core.clock.number);
    machine.notify(Entity::Storage, handle);
    let is_unavailable = machine.core().storages[handle].state.is_unavailable;
    Ok(if is_unavailable { Flow::Next } else { serve_waiters(machine, handle, 1.0) })
}

/// Gives units to each waiter in turn whose request fits, while at least `least` are free.
#[inline(always)]
fn serve_waiters(machine: &mut impl Machine, handle: Handle, least: f64) -> Flow {
    let mut is_overtaken = false;
    let mut waiter = machine.core().storages[handle].state.delay.first();
    while let Some(xact) = waiter {
        let mut core = machine.core();
        waiter = core.slab[xact].after.some();
        let units = core.slab.demand(xact);
        let storage = &mut core.storages[handle].state;
        if units <= storage.free() {
            let left = storage.free() - units;
            storage.delay.remove(&mut core.slab, xact);
            machine.admit(xact);
            take(machine, handle, units);
            is_overtaken |= machine.wake(xact) == Flow::Yield;
            if left < least {
                break;
            }
        }
    }
    if is_overtaken {
        std::hint::cold_path();
        return Flow::Yield;
    }
    Flow::Next
}

impl Simulation {
    /// ENTER and LEAVE. World evaluates their units first.
    pub(crate) fn storage_block(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let (units, handle) = (self.units(card)?, self.entity(card.operands[0], Entity::Storage)?);
        if card.verb == Verb::Enter { enter(self, at, handle, units) } else { leave(self, at, handle, units) }
    }

    pub(crate) fn set_storage_availability(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let handle = self.entity(card.operands[0], Entity::Storage)?;
        let is_available = card.verb == Verb::Savail;
        self.enter(at);
        let was_unavailable =
            std::mem::replace(&mut self.storages[handle].state.is_unavailable, !is_available);
        if was_unavailable || !is_available {
            self.notify(Entity::Storage, handle);
        }
        if was_unavailable && is_available {
            serve_waiters(self, handle, 0.0);
        }
        Ok(Flow::Next)
    }
}
