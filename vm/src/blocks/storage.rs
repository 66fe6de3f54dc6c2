//! ENTER, LEAVE, SUNAVAIL and SAVAIL.

use gpss_bytecode::Entity;

use crate::fault::{Fault, Outcome, fail};
use crate::link::Operand;
use crate::registry::Handle;
use crate::retry::Source;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, Flag, Place};

impl Simulation {
    #[inline(always)]
    pub(crate) fn enter_storage<const CAREFUL: bool>(
        &mut self,
        at: At,
        handle: Handle,
        units: f64,
    ) -> Outcome<Flow> {
        let storage = &self.storages[handle].state;
        if units <= storage.free() && !storage.is_unavailable {
            self.take_units::<CAREFUL>(at, handle, units);
            return Ok(Flow::Next);
        } else if units > storage.capacity {
            let capacity = storage.capacity;
            fail!(Fault::AboveCapacity { storage: self.spell(Entity::Storage, handle), units, capacity });
        }
        Ok(self.refuse::<CAREFUL>(at, Source::Entity(Entity::Storage, handle), |this| {
            let xact = &mut this.transactions[at.xact];
            (xact.place, xact.holder) = (Place::StorageDelay, handle);
            let rank = xact.rank();
            if units != 1.0 || xact.is(Flag::HasExtra) {
                this.transactions.extra_mut(at.xact).further_units = units - 1.0;
            }
            this.storages[handle].state.delay.insert(&mut this.transactions, at.xact, rank);
        }))
    }

    #[inline(always)]
    fn take_units<const CAREFUL: bool>(&mut self, at: At, handle: Handle, units: f64) {
        self.enter::<CAREFUL>(at);
        self.storages[handle].state.take(units, self.clock.number);
        self.notify(Entity::Storage, handle);
    }

    #[inline(always)]
    pub(crate) fn leave_storage<const CAREFUL: bool>(
        &mut self,
        at: At,
        handle: Handle,
        units: f64,
    ) -> Outcome<Flow> {
        let used = self.storages[handle].state.used;
        if units > used {
            fail!(Fault::LeaveTooMany { storage: self.spell(Entity::Storage, handle), units, used });
        }
        self.enter::<CAREFUL>(at);
        self.storages[handle].state.give_back(units, self.clock.number);
        self.notify(Entity::Storage, handle);
        if !self.storages[handle].state.is_unavailable {
            self.serve_waiters::<CAREFUL>(handle, 1.0);
        }
        Ok(Flow::Next)
    }

    /// Gives units to each waiter in turn whose request fits, while at least `least` are free.
    #[inline(always)]
    fn serve_waiters<const CAREFUL: bool>(&mut self, handle: Handle, least: f64) {
        let mut waiter = self.storages[handle].state.delay.first();
        while let Some(xact) = waiter {
            waiter = self.transactions[xact].after.some();
            let units = self.transactions.extra(xact).map_or(1.0, |extra| extra.further_units + 1.0);
            let storage = &mut self.storages[handle].state;
            if units > storage.free() {
                self.fuel -= 1;
                continue;
            }
            storage.delay.remove(&mut self.transactions, xact);
            self.take_units::<CAREFUL>(At { xact, block: self.transactions[xact].next }, handle, units);
            self.wake(xact);
            if self.storages[handle].state.free() < least {
                return;
            }
        }
    }

    pub(crate) fn set_storage_availability(
        &mut self,
        at: At,
        operand: Operand,
        is_available: bool,
    ) -> Outcome<Flow> {
        let handle = self.entity(operand, Entity::Storage)?;
        self.enter::<true>(at);
        let was_unavailable =
            std::mem::replace(&mut self.storages[handle].state.is_unavailable, !is_available);
        if was_unavailable || !is_available {
            self.notify(Entity::Storage, handle);
        }
        if was_unavailable && is_available {
            self.serve_waiters::<true>(handle, 0.0);
        }
        Ok(Flow::Next)
    }
}
