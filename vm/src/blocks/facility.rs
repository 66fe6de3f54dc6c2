//! SEIZE and RELEASE, and the hand-over of a facility to the next in line.

use gpss_bytecode::Entity;

use crate::fault::{Fault, Outcome, fail};
use crate::registry::Handle;
use crate::retry::Source;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, Flag, Place, XactId};

impl Simulation {
    #[inline(always)]
    pub(crate) fn seize<const CAREFUL: bool>(&mut self, at: At, handle: Handle) -> Outcome<Flow> {
        let facility = &self.facilities[handle].state;
        if facility.is_owned() || facility.is_unavailable {
            self.check_has_no_claim(at.xact, handle)?;
            return Ok(self.delay_at_facility::<CAREFUL>(at, handle));
        }
        self.capture::<CAREFUL>(at, handle);
        Ok(Flow::Next)
    }

    #[inline(always)]
    pub(crate) fn check_has_no_claim(&self, xact: XactId, handle: Handle) -> Outcome {
        let facility = &self.facilities[handle].state;
        // World lets one that FUNAVAIL has preempted queue up again.
        if facility.owner == xact
            || (self.is_interrupted_at(xact, handle) && (self.classic || !facility.is_unavailable))
        {
            fail!(Fault::AlreadyOwner { facility: self.spell(Entity::Facility, handle) });
        }
        Ok(())
    }

    #[inline(always)]
    fn is_interrupted_at(&self, xact: XactId, handle: Handle) -> bool {
        self.transactions[xact].is(Flag::Preempted)
            && self.transactions.ties(xact).is_some_and(|ties| ties.interruptions.contains(&handle))
    }

    #[inline(always)]
    pub(crate) fn delay_at_facility<const CAREFUL: bool>(&mut self, at: At, handle: Handle) -> Flow {
        self.refuse::<CAREFUL>(at, Source::Entity(Entity::Facility, handle), |this| {
            let xact = &mut this.transactions[at.xact];
            (xact.place, xact.holder) = (Place::FacilityDelay, handle);
            let rank = xact.rank();
            this.facilities[handle].state.delay.insert(&mut this.transactions, at.xact, rank);
        })
    }

    /// The transaction enters its block and becomes the owner of a facility that has none.
    #[inline(always)]
    pub(crate) fn capture<const CAREFUL: bool>(&mut self, at: At, handle: Handle) {
        self.enter::<CAREFUL>(at);
        self.occupy(at.xact, handle);
        self.facilities[handle].state.entries += 1;
        self.notify(Entity::Facility, handle);
    }

    #[inline(always)]
    pub(crate) fn occupy(&mut self, xact: XactId, handle: Handle) {
        let owner = &mut self.transactions[xact];
        owner.owned = owner.owned.wrapping_add(1);
        self.facilities[handle].state.occupy(xact, self.clock.number);
    }

    #[inline(always)]
    pub(crate) fn vacate(&mut self, xact: XactId, handle: Handle) {
        let owner = &mut self.transactions[xact];
        owner.owned = owner.owned.wrapping_sub(1);
        self.facilities[handle].state.vacate(self.clock.number);
    }

    #[inline(always)]
    pub(crate) fn release<const CAREFUL: bool>(&mut self, at: At, handle: Handle) -> Outcome<Flow> {
        if self.facilities[handle].state.owner != at.xact {
            return self.give_up_claim(at, handle);
        }
        self.enter::<CAREFUL>(at);
        self.vacate(at.xact, handle);
        self.notify(Entity::Facility, handle);
        let facility = &mut self.facilities[handle].state;
        if facility.is_unavailable || facility.pending.first().is_some() || !facility.interrupted.is_empty() {
            self.hand_over(handle);
        } else if let Some(waiter) = facility.delay.pop(&mut self.transactions) {
            self.grant_facility::<CAREFUL>(waiter, handle);
        }
        Ok(Flow::Next)
    }

    #[cold]
    fn give_up_claim(&mut self, at: At, handle: Handle) -> Outcome<Flow> {
        if !self.is_interrupted_at(at.xact, handle) {
            let owner = self.transactions[self.facilities[handle].state.owner].number;
            fail!(Fault::NotOwner { facility: self.spell(Entity::Facility, handle), owner });
        }
        self.leave_interrupt_chain(at.xact, handle);
        Ok(self.enter_changing(at, Entity::Facility, handle))
    }

    /// A waiter does not try again: it enters the block that had refused it, here and now.
    #[inline(always)]
    fn grant_facility<const CAREFUL: bool>(&mut self, xact: XactId, handle: Handle) {
        self.capture::<CAREFUL>(At { xact, block: self.transactions[xact].next }, handle);
        self.wake(xact);
    }

    /// Gives a facility that has no owner to the first in line: pending, then preempted, then delayed.
    #[inline(never)]
    pub(crate) fn hand_over(&mut self, handle: Handle) {
        let (facility, slab) = (&mut self.facilities[handle].state, &mut self.transactions);
        if facility.is_unavailable && facility.exempt.is_empty() {
            return;
        }
        let may_own =
            |xact: &XactId| !facility.is_unavailable || facility.exempt.contains(&slab[*xact].number);
        let pending = facility.pending.iter(slab).find(may_own);
        let preempted = facility.interrupted.iter().rev().copied().find(may_own);
        let delayed = facility.delay.iter(slab).find(may_own);
        let Some(xact) = pending.or(preempted).or(delayed) else { return };
        facility.exempt.remove(&slab[xact].number);
        if pending.is_none() && preempted.is_some() {
            self.occupy(xact, handle);
            return self.leave_interrupt_chain(xact, handle);
        }
        if pending.is_some() { &mut facility.pending } else { &mut facility.delay }.remove(slab, xact);
        self.grant_facility::<true>(xact, handle);
    }
}
