//! The blocks that choose a way: GATE, TEST, LOOP, TRANSFER, EXECUTE, DISPLACE, COUNT and SELECT.

use std::num::NonZero;

use gpss_bytecode::{Entity, Keyword, Sna, Verb};

use crate::fault::{Fault, Outcome, fail};
use crate::link::{Card, Operand};
use crate::machine::Machine;
use crate::registry::{Handle, Id};
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, BlockId, Flag, Place};
use crate::value::{EPSILON, Value, compare, relates, whole};

/// A TRANSFER by chance.
#[derive(Clone, Copy)]
pub struct Branch {
    pub chance: Chance,
    pub taken: Option<NonZero<BlockId>>,
    pub otherwise: Option<NonZero<BlockId>>,
}

#[derive(Clone, Copy)]
pub struct Chance {
    stream: Handle,
    thousandths: f64,
}

impl Chance {
    #[inline(always)]
    pub fn comes_up(self, machine: &mut impl Machine) -> bool {
        self.thousandths != 0.0 && machine.core().streams.get(self.stream).below(1000.0) < self.thousandths
    }
}

/// The flag that a state operator reads, and the value that it asks for.
pub fn state_test(operator: Keyword) -> Option<(Sna, bool)> {
    use Keyword::*;
    let sna = match operator {
        U | NU => Sna::F,
        I | NI => Sna::FI,
        FV | FNV => Sna::FV,
        SE | SNE => Sna::SE,
        SF | SNF => Sna::SF,
        SV | SNV => Sna::SV,
        LS | LR => Sna::LS,
        M | NM => Sna::MB,
        _ => return None,
    };
    Some((sna, matches!(operator, U | I | FV | SE | SF | SV | LS | M)))
}

impl Simulation {
    pub(crate) fn gate(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let (sna, wanted) = card.operator.and_then(state_test).unwrap_or((Sna::F, true));
        let id = self.id(card.operands[0], sna.entity().unwrap_or(Entity::Facility))?;
        self.admit_if(at, card.operands[1], |this| Ok((this.attribute(sna, id)?.number != 0.0) == wanted))
    }

    pub(crate) fn test(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let [a, b, exit, ..] = card.operands;
        self.admit_if(at, exit, |this| Ok(relates(this.number(a)?, card.operator, this.number(b)?)))
    }

    /// With no alternate exit, a transaction waits until something that the condition has read changes.
    #[inline(always)]
    fn admit_if(
        &mut self,
        at: At,
        exit: Operand,
        condition: impl FnOnce(&mut Self) -> Outcome<bool>,
    ) -> Outcome<Flow> {
        self.dependencies.clear();
        self.is_testing = !exit.is_given();
        let holds = condition(self);
        self.is_testing = false;
        let holds = holds?;
        if holds || exit.is_given() {
            let flow = self.go_on_if(holds, exit)?;
            self.enter(at);
            return Ok(flow);
        } else if self.dependencies.is_empty() && !self.is_probing {
            fail!(Fault::NeverRetried);
        }
        for index in 0..self.dependencies.len() {
            self.await_change(at.xact, self.dependencies[index]);
        }
        Ok(self.refused(at))
    }

    pub(crate) fn repeat(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let parameter = self.parameter_id(card.operands[0])?;
        let left = self.parameter(at.xact, parameter)?.minus(Value::ONE)?;
        self.set_parameter(at.xact, parameter, left)?;
        let flow = self.go_on_if(left.number <= 0.0, card.operands[1])?;
        self.enter(at);
        Ok(flow)
    }

    /// The chance that operand A of TRANSFER gives: a real up to 1 is a fraction.
    pub(crate) fn chance(&mut self, card: &Card) -> Outcome<Chance> {
        let chance = self.value(card.operands[0])?;
        let is_fraction = !chance.is_integer() && chance.to_number()? <= 1.0 + EPSILON;
        let thousandths = whole(if is_fraction { 1000.0 * chance.number } else { chance.number });
        Ok(Chance { stream: self.block_stream(card), thousandths })
    }

    pub(crate) fn transfer(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let [a, b, c, ..] = card.operands;
        let flow = match a {
            Operand::Omitted => self.go_to(b)?,
            Operand::Keyword(Keyword::Both | Keyword::All) => return self.choose(at, card),
            Operand::Keyword(Keyword::Pick) => {
                let (first, last) = (self.candidate(at, b)?, self.candidate(at, c)?);
                let (count, stream) = (f64::from(last) - f64::from(first) + 1.0, self.block_stream(card));
                if count < 1.0 {
                    fail!(Fault::OperandsClash { verb: Verb::Transfer, operands: "B, C" });
                }
                Flow::Jump(first + self.streams.get(stream).below(count) as BlockId)
            }
            Operand::Keyword(mode @ (Keyword::FN | Keyword::P)) => {
                let (sna, entity) = if mode == Keyword::P {
                    (Sna::P, Entity::Parameter)
                } else {
                    (Sna::FN, Entity::Function)
                };
                let id = self.id(b, entity)?;
                let number = self.attribute(sna, id)?.to_number()? + self.number_or(c, 0.0)?;
                Flow::Jump(self.block_numbered(number)?)
            }
            Operand::Keyword(Keyword::Sbr) => {
                let (flow, parameter) = (self.go_to(b)?, self.parameter_id(c)?);
                self.set_parameter(at.xact, parameter, Value::integer(at.block.into()))?;
                flow
            }
            Operand::Keyword(_) => {
                let was_delayed = self.transactions[at.xact].is(Flag::Delayed);
                self.transactions[at.xact].set(Flag::Delayed, false);
                self.go_to(if was_delayed { c } else { b })?
            }
            _ => {
                let is_taken = self.chance(card)?.comes_up(self);
                self.go_to(if is_taken { c } else { b })?
            }
        };
        self.enter(at);
        Ok(flow)
    }

    fn candidate(&mut self, at: At, operand: Operand) -> Outcome<BlockId> {
        Ok(self.optional_destination(operand)?.unwrap_or(at.block + 1))
    }

    /// TRANSFER BOTH and ALL. The transaction enters, and comes back here until a candidate admits it.
    fn choose(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        if !self.transactions[at.xact].is(Flag::Choosing) {
            self.enter(at);
            self.transactions[at.xact].set(Flag::Choosing, true);
            return Ok(Flow::Jump(at.block));
        }
        let [mode, b, c, step, ..] = card.operands;
        let first = self.candidate(at, b)?;
        if mode.is(Keyword::Both) {
            return match self.probe(at, first)? {
                Flow::Refused => self.candidate(at, c).and_then(|second| self.probe_last(at, second)),
                admitted => Ok(admitted),
            };
        }
        let last = self.optional_destination(c)?.unwrap_or(first);
        let step = self.count_from(step, 1.0, Verb::Transfer)? as BlockId;
        let mut candidate = first;
        while let Some(following) = candidate.checked_add(step).filter(|&following| following <= last) {
            match self.probe(at, candidate)? {
                Flow::Refused => candidate = following,
                admitted => return Ok(admitted),
            }
        }
        self.probe_last(at, candidate)
    }

    fn probe(&mut self, at: At, block: BlockId) -> Outcome<Flow> {
        self.spend(1)?;
        self.transactions[at.xact].set(Flag::Choosing, false);
        self.is_probing = true;
        let flow = self.attempt_rarely(At { block, ..at });
        self.is_probing = false;
        flow.map_err(|failure| failure.during(self.site(block)))
    }

    fn probe_last(&mut self, at: At, block: BlockId) -> Outcome<Flow> {
        let flow = self.probe(at, block)?;
        if flow == Flow::Refused {
            let xact = &mut self.transactions[at.xact];
            xact.set(Flag::Choosing, true);
            if xact.is(Flag::Preempted) && !xact.is(Flag::Retrying) {
                xact.place = Place::Held;
            } else if !xact.is(Flag::Retrying) {
                fail!(Fault::NeverRetried);
            }
        }
        Ok(flow)
    }

    pub(crate) fn execute_block(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let block = self.destination(card.operands[0])?;
        if self.cards[block as usize].verb == Verb::Execute {
            fail!(Fault::WrongBlock { block, verb: Verb::Execute });
        }
        self.watch();
        self.enter(at);
        self.transactions.ties_mut(at.xact).detour = Some((block, at.block + 1));
        Ok(Flow::Jump(block))
    }

    pub(crate) fn displace_block(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let [number, destination, parameter, exit, ..] = card.operands;
        let number = self.count_or(number, 0.0)?;
        let Some(xact) = self.find_transaction(number) else {
            let flow = self.go_to(exit)?;
            self.enter(at);
            return Ok(flow);
        };
        let (destination, parameter) =
            (self.destination(destination)?, self.optional_parameter_id(parameter)?);
        self.enter(at);
        if let (Some(remaining), Some(parameter)) = (self.unschedule(xact), parameter) {
            self.set_parameter(xact, parameter, remaining)?;
        }
        if !self.classic && self.is_assembling(xact) {
            // World takes it out of its assembly, and forgets to wake it.
            self.leave_assembly(xact);
            self.transactions[xact].next = destination;
        } else {
            self.displace(xact, destination);
        }
        Ok(if xact == at.xact { Flow::Off } else { Flow::Next })
    }

    /// COUNT and SELECT.
    pub(crate) fn survey(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        const LONGEST_COUNT: u32 = 32_767;
        let [a, b, c, reference, class, exit, ..] = card.operands;
        let clash = |operands| Fault::OperandsClash { verb: card.verb, operands };
        let state = card.operator.and_then(state_test);
        let sna = match (state, class) {
            (Some((sna, _)), _) | (None, Operand::Class(sna)) => sna,
            _ => fail!(clash("O, E")),
        };
        let Some(entity) = sna.entity().filter(|_| sna != Sna::MX) else { fail!(clash("E")) };
        let parameter = self.parameter_id(a)?;
        let (first, last) = (self.id(b, entity)?.number, self.id(c, entity)?.number);
        if card.verb == Verb::Count && last.saturating_sub(first) >= LONGEST_COUNT {
            fail!(clash("B, C"));
        }
        let extreme = card.operator.filter(|operator| matches!(operator, Keyword::Min | Keyword::Max));
        let mut reference = if state.is_some() || extreme.is_some() { 0.0 } else { self.number(reference)? };

        let (mut count, mut lowest) = (0_u32, 0);
        for number in first..=last {
            self.spend(1)?;
            let value = self.attribute(sna, Id::numbered(number))?.to_number()?;
            if extreme.is_some() && (count == 0 || is_beyond(value, extreme, reference)) {
                (reference, count) = (value, 0);
            }
            if state.map_or_else(
                || relates(value, card.operator, reference),
                |(_, wanted)| (value != 0.0) == wanted,
            ) {
                lowest = if count == 0 { number } else { lowest };
                count += 1;
                if card.verb == Verb::Select && extreme.is_none() {
                    break;
                }
            }
        }
        // World stores a 0 even when the transaction takes the alternate exit.
        if count > 0 || !exit.is_given() || !self.classic {
            let found = if card.verb == Verb::Count { count } else { lowest };
            self.set_parameter(at.xact, parameter, Value::integer(found.into()))?;
        }
        let flow = self.go_on_if(count > 0, exit)?;
        self.enter(at);
        Ok(flow)
    }
}

/// Whether `value` is a new minimum or maximum.
pub fn is_beyond(value: f64, extreme: Option<Keyword>, best: f64) -> bool {
    if extreme == Some(Keyword::Min) { compare(value, best).is_lt() } else { compare(value, best).is_gt() }
}
