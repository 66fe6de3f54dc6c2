//! LINK and UNLINK.

use gpss_bytecode::{Entity, Instr, Keyword, Selector, Sna, Verb};

use crate::fault::{Fault, Outcome, fail};
use crate::link::{Card, Operand};
use crate::registry::{Handle, Id};
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, Place, XactId};
use crate::value::{EPSILON, Value, compare, relates};

impl Simulation {
    pub(crate) fn link_block(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let [a, order, exit, ..] = card.operands;
        let handle = self.entity(a, Entity::UserChain)?;
        if exit.is_given() && !std::mem::replace(&mut self.user_chains[handle].state.link_indicator, true) {
            let flow = self.go_to(exit)?;
            self.enter_changing(at, Entity::UserChain, handle);
            return Ok(flow);
        }
        if let Operand::Keyword(end) = order {
            let chain = &mut self.user_chains[handle].state;
            let before = chain.members.last().filter(|_| end == Keyword::Fifo);
            chain.members.insert_after(&mut self.transactions, before, at.xact);
            chain.ordered_by = None;
        } else {
            self.link_in_order(at.xact, handle, order)?;
        }
        let xact = &mut self.transactions[at.xact];
        (xact.place, xact.holder) = (Place::UserChain, handle);
        self.user_chains[handle].state.level.raise(1, self.clock.number);
        self.enter_changing(at, Entity::UserChain, handle);
        Ok(Flow::Off)
    }

    /// By its meaning this evaluates the operand for each member in turn. Where the values cannot
    /// have changed since the members came, it looks the place up among those that they had then.
    fn link_in_order(&mut self, xact: XactId, handle: Handle, order: Operand) -> Outcome {
        let sign = if matches!(order, Operand::Sna(Sna::P, _)) { 1.0 } else { -1.0 };
        let rank = sign * self.number(order)?;
        let chain = &self.user_chains[handle].state;
        let is_ranked = match chain.ordered_by {
            Some(known) if self.is_same_operand(known, order) => true,
            _ => chain.members.first().is_none() && self.is_fixed_while_linked(order, 0),
        };
        self.user_chains[handle].state.ordered_by = is_ranked.then_some(order);
        if is_ranked {
            // Transit times all grow alike, so it is their starts that stay fixed.
            let rank = if matches!(order, Operand::Sna(Sna::M1 | Sna::MP, _)) {
                rank + self.clock.number
            } else {
                rank
            };
            let equal = rank + EPSILON * if rank == 0.0 { 1.0 } else { rank.abs() };
            let (members, slab) = (&mut self.user_chains[handle].state.members, &mut self.transactions);
            let before = members.last_up_to(slab, equal);
            let rank = before.map_or(rank, |before| rank.max(slab[before].key));
            members.insert(slab, xact, rank);
            return Ok(());
        }
        let (mut before, mut member) = (None, self.user_chains[handle].state.members.first());
        while let Some(other) = member
            && compare(sign * self.for_member(other, |this| this.number(order))?, rank).is_le()
        {
            (before, member) = (member, self.transactions[other].after.some());
        }
        self.user_chains[handle].state.members.insert_after(&mut self.transactions, before, xact);
        Ok(())
    }

    fn is_same_operand(&self, a: Operand, b: Operand) -> bool {
        a == b || matches!((a, b), (Operand::Code(a), Operand::Code(b)) if self.code.at(a) == self.code.at(b))
    }

    /// Whether the operand reads only what belongs to the transaction, and constants.
    fn is_fixed_while_linked(&mut self, operand: Operand, depth: u32) -> bool {
        const DEEPEST: u32 = 2;
        match operand {
            Operand::Constant(_) | Operand::Sna(Sna::P | Sna::PR | Sna::XN1 | Sna::A1, _) => true,
            Operand::Sna(Sna::M1 | Sna::MP, _) => depth == 0,
            Operand::Sna(Sna::V, selector @ (Selector::Name(_) | Selector::Number(_))) if depth < DEEPEST => {
                let variable = self
                    .select(selector, Entity::Variable)
                    .ok()
                    .and_then(|id| self.variables.find(id.number));
                variable.is_some_and(|handle| {
                    self.is_fixed_while_linked(self.variables[handle].state.formula, depth + 1)
                })
            }
            Operand::CutSna(sna, selector) => {
                self.is_fixed_while_linked(Operand::Sna(sna, selector), depth.max(1))
            }
            Operand::Code(code) => self.with_steady_names(code).is_some_and(|code| {
                code.into_iter().all(|instruction| match instruction {
                    Instr::Sna(sna, selector) => {
                        self.is_fixed_while_linked(Operand::Sna(sna, selector), depth.max(1))
                    }
                    other => matches!(
                        other,
                        Instr::Integer(_) | Instr::Real(_) | Instr::Unary(_) | Instr::Binary(_)
                    ),
                })
            }),
            _ => false,
        }
    }

    pub(crate) fn forget_user_chain_orders(&mut self) {
        self.user_chains.iter_mut().for_each(|chain| chain.state.ordered_by = None);
    }

    /// Evaluates something for a transaction other than the one that is moving.
    pub(crate) fn for_member<T>(
        &mut self,
        member: XactId,
        evaluate: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        self.spend(1)?;
        let moving = std::mem::replace(&mut self.active, member);
        let result = evaluate(self);
        self.active = moving;
        result
    }

    /// Another transaction has used this one's attributes. Even a reading shows in a report, so the
    /// next LINK to its chain must really evaluate each member.
    pub(crate) fn disturb(&mut self, xact: XactId) {
        if self.transactions[xact].place == Place::UserChain {
            self.user_chains[self.transactions[xact].holder].state.ordered_by = None;
        }
    }

    pub(crate) fn foreign_parameter(&mut self, xact: XactId, parameter: Id) -> Outcome<Value> {
        self.disturb(xact);
        self.parameter(xact, parameter)
    }

    pub(crate) fn unlink(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let [a, destination, limit, which, reference, exit, ..] = card.operands;
        let handle = self.entity(a, Entity::UserChain)?;
        let destination = self.destination(destination)?;
        let limit = self.member_limit(limit)?;
        let is_boolean = matches!(which, Operand::Sna(Sna::BV, _));
        let takes_any = !which.is_given() || which.is(Keyword::Back);
        if (takes_any || is_boolean) && (card.operator.is_some() || reference.is_given()) {
            fail!(Fault::OperandsClash { verb: Verb::Unlink, operands: "O, D, E" });
        }
        let reference = reference.is_given().then(|| self.number(reference)).transpose()?;
        self.enter(at);

        let chain = &mut self.user_chains[handle].state;
        let from_back = which.is(Keyword::Back);
        let mut candidate = if from_back { chain.members.last() } else { chain.members.first() };
        chain.link_indicator &= candidate.is_some();
        let mut taken = 0.0;
        while let Some(member) = candidate.filter(|_| limit.is_none_or(|limit| taken < limit)) {
            let (members, slab) = (&self.user_chains[handle].state.members, &self.transactions);
            candidate = if from_back { members.before(slab, member) } else { slab[member].after.some() };
            let passes = takes_any
                || if is_boolean {
                    self.for_member(member, |this| this.number(which))? != 0.0
                } else {
                    let parameter = self.for_member(member, |this| this.parameter_id(which))?;
                    let value = self.parameter(member, parameter)?.to_number()?;
                    let reference =
                        reference.map_or_else(|| self.parameter(at.xact, parameter)?.to_number(), Ok)?;
                    relates(value, card.operator, reference)
                };
            if passes {
                self.leave_user_chain(member);
                self.transactions[member].next = destination;
                self.wake(member);
                taken += 1.0;
            } else {
                self.disturb(member);
            }
        }
        self.notify(Entity::UserChain, handle);
        // With ALL, World never takes the alternate exit.
        let least = limit.map_or(f64::from(self.classic), |limit| limit.max(1.0));
        self.go_on_if(taken >= least, exit)
    }

    /// How many members a block may take; `None` for all.
    pub(crate) fn member_limit(&mut self, operand: Operand) -> Outcome<Option<f64>> {
        match operand {
            Operand::Omitted | Operand::Keyword(_) => Ok(None),
            _ => self.count_or(operand, 0.0).map(Some),
        }
    }

    #[inline]
    fn leave_user_chain(&mut self, xact: XactId) {
        let chain = &mut self.user_chains[self.transactions[xact].holder].state;
        chain.members.remove(&mut self.transactions, xact);
        chain.level.lower(1, self.clock.number);
    }

    /// A member is displaced, and World then takes the clock off the chain's area.
    pub(crate) fn pull_from_user_chain(&mut self, xact: XactId) {
        self.leave_user_chain(xact);
        if !self.classic {
            self.user_chains[self.transactions[xact].holder].state.level.balance -= self.clock.number;
        }
    }
}
