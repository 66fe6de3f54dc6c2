//! SEIZE and RELEASE, and the hand-over of a facility to the next in line.

use gpss_bytecode::{Entity, Verb};

use crate::fault::{Fault, Outcome, fail};
use crate::link::Card;
use crate::machine::{Core, Machine, defer_if, simulation};
use crate::registry::Handle;
use crate::retry::Source;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, Flag, Place, XactId};

#[inline(always)]
pub fn seize(machine: &mut impl Machine, at: At, handle: Handle) -> Outcome<Flow> {
    defer_if!(machine, !machine.core().facilities[handle].retry.is_empty());
    let facility = &machine.core().facilities[handle].state;
    let (owner, mut is_free) = (facility.owner, !facility.is_owned());
    if facility.is_contested || owner == at.xact {
        let simulation = simulation!(machine);
        simulation.check_has_no_claim(at.xact, handle)?;
        is_free &= !simulation.facilities[handle].state.is_unavailable;
    }
    if !is_free {
        return Ok(delay(machine, at, handle));
    }
    machine.enter(at);
    machine.core().capture(at.xact, handle);
    machine.notify(Entity::Facility, handle);
    Ok(Flow::Next)
}

/// Refuses the transaction, which joins the delay chain.
#[inline(always)]
pub fn delay(machine: &mut impl Machine, at: At, handle: Handle) -> Flow {
    machine.refuse(
        at,
        Source::Entity(Entity::Facility, handle),
        #[inline(always)]
        |mut core| {
            let rank = core.slab[at.xact].line_up(Place::FacilityDelay, handle);
            core.facilities[handle].state.delay.insert(&mut core.slab, at.xact, rank);
        },
    )
}

#[inline(always)]
pub fn release(machine: &mut impl Machine, at: At, handle: Handle) -> Outcome<Flow> {
    let entry = &machine.core().facilities[handle];
    let (owner, is_contested, is_awaited) =
        (entry.state.owner, entry.state.is_contested, !entry.retry.is_empty());
    defer_if!(machine, is_contested || is_awaited);
    if owner != at.xact {
        return simulation!(machine).give_up_claim(at, handle);
    }
    machine.enter(at);
    let mut core = machine.core();
    let waiter = if is_contested { None } else { core.facilities[handle].state.delay.pop(&mut core.slab) };
    core.vacate(at.xact, handle);
    machine.notify(Entity::Facility, handle);
    if is_contested {
        simulation!(machine).hand_over(handle);
    }
    let Some(waiter) = waiter else { return Ok(Flow::Next) };
    Ok(grant(machine, waiter, handle))
}

/// A waiter does not try again: it enters the block that had refused it, here and now.
#[inline(always)]
fn grant(machine: &mut impl Machine, xact: XactId, handle: Handle) -> Flow {
    machine.core().capture(xact, handle);
    machine.admit(xact);
    machine.notify(Entity::Facility, handle);
    machine.wake(xact)
}

// In a hand-over nothing comes between the two changes to the facility, so the second need not reload it.
impl Core<'_> {
    #[inline(always)]
    pub fn vacate(&mut self, xact: XactId, handle: Handle) {
        self.slab[xact].owned = self.slab[xact].owned.wrapping_sub(1);
        self.facilities[handle].state.vacate(self.clock.number);
    }

    #[inline(always)]
    fn occupy(&mut self, xact: XactId, handle: Handle) {
        self.facilities[handle].state.occupy(xact, self.clock.number);
        self.slab[xact].owned = self.slab[xact].owned.wrapping_add(1);
    }

    /// The transaction becomes the owner of a facility that has none.
    #[inline(always)]
    pub fn capture(&mut self, xact: XactId, handle: Handle) {
        self.occupy(xact, handle);
        self.facilities[handle].state.entries += 1;
    }
}

impl Simulation {
    /// SEIZE, RELEASE and RETURN.
    pub(crate) fn facility_block(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let handle = self.entity(card.operands[0], Entity::Facility)?;
        if card.verb == Verb::Seize { seize(self, at, handle) } else { release(self, at, handle) }
    }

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

    fn is_interrupted_at(&self, xact: XactId, handle: Handle) -> bool {
        self.transactions[xact].is(Flag::Preempted)
            && self.transactions.ties(xact).is_some_and(|ties| ties.interruptions.contains(&handle))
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

    /// Gives a facility that has no owner to the first in line: pending, then preempted, then delayed.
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
            self.core().occupy(xact, handle);
            return self.leave_interrupt_chain(xact, handle);
        }
        if pending.is_some() { &mut facility.pending } else { &mut facility.delay }.remove(slab, xact);
        grant(self, xact, handle);
    }
}
