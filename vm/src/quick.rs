//! Quick forms of blocks, whose operands have been worked out once and for all.
//!
//! A block first runs in its general form, which numbers its names and creates its entities in the
//! order that reports show. If its operands then prove constant, later transactions skip them and
//! go straight to the same action. Giving such a name a new value undoes every quick form.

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
            |machine| Delay::next(machine, at.block),
        ),
        Form::Terminate(count) => time::terminate(machine, at, count),
        Form::Goto(destination) => {
            machine.enter(at);
            Ok(Flow::Jump(destination))
        }
        Form::Branch(branch) => {
            let is_taken = branch.chance.comes_up(machine);
            machine.enter(at);
            Ok(if is_taken { branch.taken } else { branch.otherwise }.map_or(Flow::Next, Flow::Jump))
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
        let operands =
            if card.verb == Verb::Generate || card.verb == Verb::Advance { &[b, d, e] } else { &[a, b, c] };
        if !operands.iter().all(|&operand| self.is_steady(operand)) {
            return None;
        }
        let form = |simulation: &mut Self| -> Outcome<Option<Form>> {
            let this = simulation;
            Ok(Some(match card.verb {
                Verb::Generate | Verb::Advance => {
                    let Some(delay) = this.steady_delay(card)? else { return Ok(None) };
                    let block = &mut this.blocks[block as usize];
                    (block.delay, block.is_integer) = (delay, delay.is_integer());
                    if card.verb == Verb::Advance {
                        Form::Advance
                    } else {
                        Form::Generate(this.arrivals(card)?)
                    }
                }
                Verb::Terminate => {
                    Form::Terminate(this.count_from(a.or(Value::ZERO), 0.0, card.verb)? as i64)
                }
                Verb::Transfer if !a.is_given() && b.is_given() => Form::Goto(this.destination(b)?),
                Verb::Transfer if a.is_given() => Form::Branch(Branch {
                    chance: this.chance(card)?,
                    otherwise: this.optional_destination(b)?,
                    taken: this.optional_destination(c)?,
                }),
                Verb::Seize => Form::Seize(this.entity(a, Entity::Facility)?),
                Verb::Release | Verb::Return => Form::Release(this.entity(a, Entity::Facility)?),
                Verb::Enter => Form::Enter(this.entity(a, Entity::Storage)?, this.units(card)?),
                Verb::Leave => Form::Leave(this.entity(a, Entity::Storage)?, this.units(card)?),
                Verb::Queue => Form::Queue(this.entity(a, Entity::Queue)?, this.units(card)?),
                Verb::Depart => Form::Depart(this.entity(a, Entity::Queue)?, this.units(card)?),
                _ => return Ok(None),
            }))
        };
        form(self).ok().flatten()
    }

    /// The delay of a GENERATE or ADVANCE whose operand B is steady.
    fn steady_delay(&mut self, card: &Card) -> Outcome<Option<Delay>> {
        let [a, b, ..] = card.operands;
        let delay = if self.is_steady(a) {
            self.delay(card)?
        } else if let (Operand::Code(code), Operand::Omitted, false) = (a, b, self.classic)
            && let Some([Instr::Real(stream), Instr::Real(location), Instr::Real(scale), draw]) =
                self.with_steady_names(code).as_deref()
            && *draw == Instr::Library(Library::Draw(Distribution::Exponential), 3)
        {
            Delay::Exponential {
                stream: self.drawing_for(card, |this| this.numbered_stream(*stream))?,
                location: *location,
                scale: *scale,
            }
        } else {
            return Ok(None);
        };
        Ok((delay.least() >= 0.0 && delay.magnitude() < SAFE_DELAY).then_some(delay))
    }

    /// Whether evaluating the operand does nothing but give the same value each time.
    fn is_steady(&mut self, operand: Operand) -> bool {
        match operand {
            Operand::Omitted | Operand::Constant(_) => true,
            Operand::Name(name) => self.build_in(name).is_some(),
            Operand::Code(code) => {
                matches!(self.with_steady_names(code).as_deref(), Some([Instr::Real(_) | Instr::Integer(_)]))
            }
            Operand::Keyword(_) | Operand::Class(_) | Operand::Sna(..) | Operand::CutSna(..) => false,
        }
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
