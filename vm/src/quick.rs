//! Quick forms of blocks, whose operands have been worked out once and for all.
//!
//! A block first runs in its general form, which numbers its names and creates its entities in the
//! order that reports show. If its operands then prove constant, later transactions skip them and
//! go straight to the same action. Giving such a name a new value undoes every quick form.

use std::num::NonZero;

use gpss_bytecode::{Entity, Instr, NameId, Selector, Verb};

use crate::blocks::{Action, Arrivals, Branch, action_of, facility, queue, storage, time};
use crate::check::Check;
use crate::evaluate::fold;
use crate::fault::{Fault, Outcome, fail};
use crate::link::{Address, Card, Operand};
use crate::machine::{Machine, simulation};
use crate::names::Steadiness;
use crate::registry::Handle;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::timing::Timing;
use crate::transaction::{At, BlockId};
use crate::value::Value;

/// Its size is a power of two, which makes it quick to find.
#[derive(Default)]
#[repr(align(128))]
pub struct Block {
    pub entries: u64,
    /// How many transactions a GENERATE has made.
    pub created: u64,
    pub form: Form,
    /// The timing of a quick GENERATE or ADVANCE, whether its times are integers, and those to come.
    pub timing: Timing,
    pub is_integer: bool,
    pub drawn_ahead: Vec<f64>,
}

#[derive(Clone, Copy, Default)]
#[repr(u8)]
pub enum Form {
    #[default]
    Untried,
    General(Action),
    Generate(Arrivals),
    Advance,
    Terminate(i64),
    Goto(BlockId),
    Branch(Branch),
    Check(Check),
    Seize(Handle),
    Release(Handle),
    Enter(Handle, f64),
    Leave(Handle, f64),
    Queue(Handle),
    Depart(Handle),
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
        Form::General(action) => match machine.simulation() {
            Some(simulation) => action(simulation, at, &simulation.cards[at.block as usize].clone()),
            None => Ok(Flow::Deferred),
        },
        Form::Generate(arrivals) => time::generate(machine, at, arrivals),
        Form::Advance => time::advance(
            machine,
            at,
            #[inline(always)]
            |machine| Ok(Timing::next(machine, at.block)),
        ),
        Form::Terminate(count) => time::terminate(machine, at, count),
        Form::Goto(destination) => {
            machine.enter(at);
            Ok(Flow::Jump(destination))
        }
        Form::Branch(branch) => {
            let way = if branch.chance.comes_up(machine) { branch.taken } else { branch.otherwise };
            machine.enter(at);
            Ok(machine.way(at, way))
        }
        Form::Check(check) => check.attempt(machine, at),
        Form::Seize(handle) => facility::seize(machine, at, handle),
        Form::Release(handle) => facility::release(machine, at, handle),
        Form::Enter(handle, units) => storage::enter(machine, at, handle, units),
        Form::Leave(handle, units) => storage::leave(machine, at, handle, units),
        Form::Queue(handle) => queue::join(machine, at, handle, 1),
        Form::Depart(handle) => queue::depart(machine, at, handle, 1),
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
        let card = self.cards[at.block as usize].clone();
        let action = action_of(card.verb);
        let flow = action(self, at, &card)?;
        self.blocks[at.block as usize].form =
            self.quick_form(&card, at.block).unwrap_or(Form::General(action));
        Ok(flow)
    }

    fn quick_form(&mut self, card: &Card, block: BlockId) -> Option<Form> {
        let [a, b, c, d, e, ..] = card.operands;
        Some(match card.verb {
            Verb::Generate => {
                self.keep_timing(card, block)?;
                Form::Generate(self.if_steady([d, e], |this| this.arrivals(card))?)
            }
            Verb::Advance => self.keep_timing(card, block).map(|()| Form::Advance)?,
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
            Verb::Test | Verb::Gate => Form::Check(self.steady_check(card)?),
            Verb::Seize => Form::Seize(self.steady_use(card, Entity::Facility)?.0),
            Verb::Release | Verb::Return => Form::Release(self.steady_use(card, Entity::Facility)?.0),
            Verb::Enter => {
                self.steady_use(card, Entity::Storage).map(|(id, units)| Form::Enter(id, units))?
            }
            Verb::Leave => {
                self.steady_use(card, Entity::Storage).map(|(id, units)| Form::Leave(id, units))?
            }
            Verb::Queue | Verb::Depart => match self.steady_use(card, Entity::Queue)? {
                (queue, 1.0) if card.verb == Verb::Queue => Form::Queue(queue),
                (queue, 1.0) => Form::Depart(queue),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// The entity of operand A, and the units of operand B.
    fn steady_use(&mut self, card: &Card, entity: Entity) -> Option<(Handle, f64)> {
        let [a, b, ..] = card.operands;
        self.if_steady([a, b], |this| Ok((this.entity(a, entity)?, this.units(card)?)))
    }

    pub(crate) fn steady_entity(&mut self, selector: Selector, entity: Entity) -> Option<Handle> {
        let operand = match selector {
            Selector::Number(number) => Operand::Constant(Value::integer(number.into())),
            Selector::Name(name) => Operand::Name(name),
            _ => return None,
        };
        self.if_steady([operand], |this| this.entity(operand, entity))
    }

    /// Keeps the timing of a GENERATE or ADVANCE, if it is steady and can never stop the run.
    fn keep_timing(&mut self, card: &Card, block: BlockId) -> Option<()> {
        let timing = self.steady_timing(card)?;
        let block = &mut self.blocks[block as usize];
        (block.is_integer, block.timing) = (timing.safe_kind()?, timing);
        Some(())
    }

    /// Works something out from operands, if evaluating them does nothing but give the same each time.
    pub(crate) fn if_steady<const N: usize, T>(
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

    /// A function has been defined anew. Other blocks keep their forms, and so what they have drawn ahead.
    pub(crate) fn forget_modified_timings(&mut self) {
        for block in self.blocks.iter_mut().filter(|block| matches!(block.timing, Timing::Modified { .. })) {
            (block.form, block.timing) = Default::default();
        }
    }

    #[cold]
    pub(crate) fn forget_quick_forms(&mut self) {
        for block in &mut self.blocks {
            (block.form, block.drawn_ahead) = Default::default();
        }
        self.forget_user_chain_orders();
    }
}

#[test]
fn a_block_takes_no_more_than_its_alignment() {
    assert_eq!(size_of::<Block>(), 128);
}
