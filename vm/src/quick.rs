//! Quick forms of blocks, whose operands have been worked out once and for all.
//!
//! A block first runs in its general form, which numbers its names and creates its entities in the
//! order that reports show. If its operands then prove constant, later transactions skip them and
//! go straight to the same action. Giving such a name a new value undoes every quick form.

use std::num::NonZero;

use gpss_bytecode::{Distribution, Entity, Instr, Library, NameId, Verb};

use crate::blocks::{Arrivals, Branch, Delay, facility, queue, storage, time};
use crate::evaluate::fold;
use crate::fault::{Fault, Outcome, fail};
use crate::link::{Address, Card, Operand};
use crate::machine::{Machine, simulation};
use crate::names::Steadiness;
use crate::registry::Handle;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, BlockId};
use crate::value::Value;

/// A delay below this cannot take the clock past the largest number.
const SAFE_DELAY: f64 = 1e100;

/// Its size is a power of two, which makes it quick to find.
#[derive(Default)]
#[repr(align(128))]
pub struct Block {
    pub entries: u64,
    /// How many transactions a GENERATE has made.
    pub created: u64,
    pub form: Form,
    /// The delay of a quick GENERATE or ADVANCE, whether its times are integers, and those to come.
    pub delay: Delay,
    pub is_integer: bool,
    pub drawn_ahead: Vec<f64>,
}

#[derive(Clone, Copy, Default)]
#[repr(u8)]
pub enum Form {
    #[default]
    Untried,
    General,
    Generate(Arrivals),
    Advance,
    Terminate(i64),
    Goto(BlockId),
    Branch(Branch),
    Seize(Handle),
    Release(Handle),
    Enter(Handle, f64),
    Leave(Handle, f64),
    Queue(Handle, f64),
    Depart(Handle, f64),
}

/// The transaction tries the block.
#[inline(always)]
pub fn attempt(machine: &mut impl Machine, at: At) -> Outcome<Flow> {
    if at.block as usize >= machine.core().blocks.0.len() {
        simulation!(machine);
        fail!(Fault::PastLastBlock);
    }
    match machine.core().blocks[at.block].form {
        Form::Untried => simulation!(machine).attempt_first(at),
        Form::General => {
            machine.simulation().map_or(Ok(Flow::Deferred), |simulation| simulation.attempt_generally(at))
        }
        Form::Generate(arrivals) => time::generate(machine, at, arrivals),
        Form::Advance => time::advance(
            machine,
            at,
            #[inline(always)]
            |machine| Ok(Delay::next(machine, at.block)),
        ),
        Form::Terminate(count) => time::terminate(machine, at, count),
        Form::Goto(destination) => {
            machine.enter(at);
            Ok(Flow::jump(destination))
        }
        Form::Branch(branch) => {
            let way = if branch.chance.comes_up(machine) { branch.taken } else { branch.otherwise };
            machine.enter(at);
            Ok(machine.way(at, way))
        }
        Form::Seize(handle) => facility::seize(machine, at, handle),
        Form::Release(handle) => facility::release(machine, at, handle),
        Form::Enter(handle, units) => storage::enter(machine, at, handle, units),
        Form::Leave(handle, units) => storage::leave(machine, at, handle, units),
        Form::Queue(handle, units) => queue::join(machine, at, handle, units),
        Form::Depart(handle, units) => queue::depart(machine, at, handle, units),
    }
}

impl Simulation {
    /// For a block that another tries on a transaction's behalf.
    #[inline(never)]
    pub(crate) fn attempt_rarely(&mut self, at: At) -> Outcome<Flow> {
        attempt(self, at)
    }

    #[cold]
    fn attempt_first(&mut self, at: At) -> Outcome<Flow> {
        let flow = self.attempt_generally(at)?;
        let card = self.cards[at.block as usize].clone();
        self.blocks[at.block as usize].form = self.quick_form(&card, at.block).unwrap_or(Form::General);
        Ok(flow)
    }

    fn quick_form(&mut self, card: &Card, block: BlockId) -> Option<Form> {
        let [a, b, c, d, e, ..] = card.operands;
        Some(match card.verb {
            Verb::Generate => {
                self.keep_delay(card, block)?;
                Form::Generate(self.if_steady([d, e], |this| this.arrivals(card))?)
            }
            Verb::Advance => self.keep_delay(card, block).map(|()| Form::Advance)?,
            Verb::Terminate => {
                let count = self.if_steady([a], |this| this.count_from(a.or(Value::ZERO), 0.0, card.verb))?;
                Form::Terminate(count as i64)
            }
            Verb::Transfer if !a.is_given() => {
                Form::Goto(self.if_steady([b], |this| this.optional_destination(b))??)
            }
            Verb::Transfer => Form::Branch(self.if_steady([a, b, c], |this| {
                let (otherwise, taken) = (this.optional_destination(b)?, this.optional_destination(c)?);
                let [otherwise, taken] = [otherwise, taken].map(|block| block.and_then(NonZero::new));
                Ok(Branch { chance: this.chance(card)?, otherwise, taken })
            })?),
            Verb::Seize => Form::Seize(self.steady_use(card, Entity::Facility)?.0),
            Verb::Release | Verb::Return => Form::Release(self.steady_use(card, Entity::Facility)?.0),
            Verb::Enter => {
                self.steady_use(card, Entity::Storage).map(|(id, units)| Form::Enter(id, units))?
            }
            Verb::Leave => {
                self.steady_use(card, Entity::Storage).map(|(id, units)| Form::Leave(id, units))?
            }
            Verb::Queue => self.steady_use(card, Entity::Queue).map(|(id, units)| Form::Queue(id, units))?,
            Verb::Depart => {
                self.steady_use(card, Entity::Queue).map(|(id, units)| Form::Depart(id, units))?
            }
            _ => return None,
        })
    }

    /// The entity of operand A, and the units of operand B.
    fn steady_use(&mut self, card: &Card, entity: Entity) -> Option<(Handle, f64)> {
        let [a, b, ..] = card.operands;
        self.if_steady([a, b], |this| Ok((this.entity(a, entity)?, this.units(card)?)))
    }

    /// Keeps the delay of a GENERATE or ADVANCE, if it is steady and can never stop the run.
    fn keep_delay(&mut self, card: &Card, block: BlockId) -> Option<()> {
        let [a, b, ..] = card.operands;
        let delay =
            self.if_steady([a, b], |this| this.delay(card)).or_else(|| self.steady_exponential(card))?;
        let block = &mut self.blocks[block as usize];
        (block.delay, block.is_integer) = (delay, delay.is_integer());
        (delay.least() >= 0.0 && delay.magnitude() < SAFE_DELAY).then_some(())
    }

    fn steady_exponential(&mut self, card: &Card) -> Option<Delay> {
        const DRAW: Instr = Instr::Library(Library::Draw(Distribution::Exponential), 3);
        let ([Operand::Code(code), Operand::Omitted, ..], false) = (card.operands, self.classic) else {
            return None;
        };
        let [Instr::Real(stream), Instr::Real(location), Instr::Real(scale), DRAW] =
            self.with_steady_names(code)?[..]
        else {
            return None;
        };
        let stream = self.drawing_for(card, |this| this.numbered_stream(stream)).ok()?;
        Some(Delay::Exponential { stream, location, scale })
    }

    /// Works something out from operands, if evaluating them does nothing but give the same each time.
    fn if_steady<const N: usize, T>(
        &mut self,
        operands: [Operand; N],
        evaluate: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Option<T> {
        let is_steady = operands.into_iter().all(|operand| match operand {
            Operand::Omitted | Operand::Constant(_) => true,
            Operand::Name(name) => self.build_in(name).is_some(),
            Operand::Code(code) => {
                matches!(self.with_steady_names(code).as_deref(), Some([Instr::Real(_) | Instr::Integer(_)]))
            }
            Operand::Keyword(_) | Operand::Class(_) | Operand::Sna(..) | Operand::CutSna(..) => false,
        });
        if is_steady { evaluate(self).ok() } else { None }
    }

    /// The code with numbers in place of its names, and all that can be worked out from them.
    pub(crate) fn with_steady_names(&mut self, code: Address) -> Option<Vec<Instr>> {
        let mut folded = Vec::new();
        for instruction in self.code.at(code).to_vec() {
            let instruction = match instruction {
                Instr::Name(name) => Instr::Real(self.build_in(name)?),
                Instr::Integer(number) => Instr::Real(number.into()),
                other => other,
            };
            fold(&mut folded, instruction);
        }
        Some(folded)
    }

    /// The name's number, if quick forms may rely on it.
    fn build_in(&mut self, name: NameId) -> Option<f64> {
        let name = &mut self.names[name];
        (name.value.is_number() && name.steadiness != Steadiness::Varies).then(|| {
            name.steadiness = Steadiness::BuiltIn;
            name.value.number
        })
    }

    #[cold]
    pub(crate) fn forget_quick_forms(&mut self) {
        for block in &mut self.blocks {
            (block.form, block.drawn_ahead) = Default::default();
        }
        self.forget_user_chain_orders();
    }
}
