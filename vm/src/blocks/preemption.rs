//! Taking a facility from its owner: PREEMPT, FUNAVAIL and FAVAIL.

use gpss_bytecode::{Entity, Keyword, Verb};

use super::facility;
use crate::fault::{Fault, Outcome, fail};
use crate::link::{Card, Operand};
use crate::machine::Machine;
use crate::registry::Handle;
use crate::retry::Source;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, BlockId, Flag, Place, XactId};

impl Simulation {
    pub(crate) fn preempt(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let [a, mode, destination, parameter, fate, ..] = card.operands;
        let handle = self.entity(a, Entity::Facility)?;
        self.check_has_no_claim(at.xact, handle)?;
        self.facilities[handle].state.is_contested = true;
        let facility = &self.facilities[handle].state;
        let owner = facility.owner.some();
        if mode.is(Keyword::PR) {
            let outranks =
                |owner: XactId| self.transactions[at.xact].priority > self.transactions[owner].priority;
            if facility.is_unavailable || !owner.is_none_or(outranks) {
                return Ok(facility::delay(self, at, handle));
            }
        } else if facility.is_unavailable || (owner.is_some() && !facility.interrupted.is_empty()) {
            return Ok(self.refuse(at, Source::Entity(Entity::Facility, handle), |mut core| {
                core.slab[at.xact].line_up(Place::FacilityPending, handle);
                core.facilities[handle].state.pending.push(&mut core.slab, at.xact);
            }));
        }
        if let Some(owner) = owner {
            if fate.is(Keyword::RE) && !destination.is_given() {
                fail!(Fault::OperandsClash { verb: Verb::Preempt, operands: "C, E" });
            }
            let destination = self.optional_destination(destination)?;
            self.dispossess(owner, handle, destination, parameter, !fate.is(Keyword::RE))?;
        }
        self.core().capture(at.xact, handle);
        Ok(self.enter_changing(at, Entity::Facility, handle))
    }

    /// Takes the facility from its owner, whose remaining time goes to the parameter.
    fn dispossess(
        &mut self,
        owner: XactId,
        handle: Handle,
        destination: Option<BlockId>,
        parameter: Operand,
        keeps_claim: bool,
    ) -> Outcome {
        if self.transactions[owner].is_scheduled() && parameter.is_given() {
            // World does not number a name here.
            if let (Operand::Name(name), false) = (parameter, self.classic) {
                self.names.value(name)?;
            }
            let parameter = self.parameter_id(parameter)?;
            let remaining = self.transactions[owner].due().minus(self.clock)?;
            self.set_parameter(owner, parameter, remaining)?;
        }
        self.core().vacate(owner, handle);
        if keeps_claim {
            self.facilities[handle].state.interrupted.push(owner);
            self.transactions.ties_mut(owner).interruptions.push(handle);
            self.transactions[owner].set(Flag::Preempted, true);
        }
        if let Some(destination) = destination {
            self.displace(owner, destination);
        } else if keeps_claim && let Some(remaining) = self.unschedule(owner) {
            self.transactions.ties_mut(owner).remaining = Some(remaining);
            self.transactions[owner].place = Place::Held;
        }
        Ok(())
    }

    /// Once no facility holds it preempted, a transaction that was held up goes on.
    pub(crate) fn leave_interrupt_chain(&mut self, xact: XactId, handle: Handle) {
        let chain = &mut self.facilities[handle].state.interrupted;
        if let Some(position) = chain.iter().rposition(|&other| other == xact) {
            chain.remove(position);
        }
        let ties = self.transactions.ties_mut(xact);
        if let Some(position) = ties.interruptions.iter().rposition(|&other| other == handle) {
            ties.interruptions.remove(position);
        }
        if !ties.interruptions.is_empty() {
            return;
        }
        let remaining = ties.remaining.take().and_then(|remaining| self.clock.plus(remaining).ok());
        self.transactions[xact].set(Flag::Preempted, false);
        match remaining {
            _ if self.transactions[xact].place != Place::Held => {}
            Some(due) => self.core().schedule(xact, due),
            None => self.wake(xact),
        }
    }

    pub(crate) fn leave_interrupt_chains(&mut self, xact: XactId) {
        while let Some(&handle) = self.transactions.ties_mut(xact).interruptions.last() {
            self.leave_interrupt_chain(xact, handle);
        }
    }

    pub(crate) fn funavail(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let [a, owner_fate, owner_exit, parameter, preempted_fate, preempted_exit, waiter_fate, waiter_exit] =
            card.operands;
        let handle = self.entity(a, Entity::Facility)?;
        if waiter_fate.is(Keyword::RE) != waiter_exit.is_given() {
            fail!(Fault::OperandsClash { verb: Verb::Funavail, operands: "G, H" });
        }
        self.enter(at);
        self.facilities[handle].state.is_contested = true;
        if std::mem::replace(&mut self.facilities[handle].state.is_unavailable, true) {
            self.notify(Entity::Facility, handle);
            return Ok(Flow::Next);
        }

        let preempted = self.facilities[handle].state.interrupted.iter().rev().copied().collect();
        self.send_away(preempted, handle, preempted_fate, preempted_exit)?;
        if let Some(owner) = self.facilities[handle].state.owner.some() {
            let destination = self.optional_destination(owner_exit)?;
            if !owner_fate.is(Keyword::CO) {
                // World ignores an RE here.
                let keeps_claim = !(owner_fate.is(Keyword::RE) && self.classic);
                self.dispossess(owner, handle, destination, parameter, keeps_claim)?;
            } else if let Some(destination) = destination {
                self.displace(owner, destination);
            }
        }
        if waiter_fate.is_given() {
            let (facility, slab) = (&self.facilities[handle].state, &self.transactions);
            let waiters = facility.pending.iter(slab).chain(facility.delay.iter(slab)).collect();
            self.send_away(waiters, handle, waiter_fate, waiter_exit)?;
        }
        self.notify(Entity::Facility, handle);
        // The transaction may have been among those displaced.
        Ok(if self.transactions[at.xact].place == Place::Loose { Flow::Next } else { Flow::Off })
    }

    /// Deals with one group of those that have a claim on a facility which has become unavailable.
    fn send_away(&mut self, group: Vec<XactId>, handle: Handle, fate: Operand, exit: Operand) -> Outcome {
        self.spend(group.len() as u64)?;
        for xact in group {
            if let Some(destination) = self.optional_destination(exit)? {
                self.displace(xact, destination);
            }
            if fate.is(Keyword::CO) {
                self.facilities[handle].state.exempt.insert(self.transactions[xact].number);
            } else if fate.is(Keyword::RE) && self.transactions[xact].is(Flag::Preempted) {
                self.leave_interrupt_chain(xact, handle);
            }
        }
        Ok(())
    }

    pub(crate) fn favail(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let handle = self.entity(card.operands[0], Entity::Facility)?;
        self.enter(at);
        let facility = &mut self.facilities[handle].state;
        if std::mem::take(&mut facility.is_unavailable) {
            *facility.exempt = Default::default();
            if !facility.is_owned() {
                self.hand_over(handle);
            }
            self.notify(Entity::Facility, handle);
        }
        Ok(Flow::Next)
    }
}
