//! Quick forms of blocks, whose operands have been worked out once and for all.
//!
//! A block first runs in its general form, which numbers its names and creates its entities in the
//! order that reports show. If its operands then prove constant, later transactions skip them and
//! go straight to the same action. Giving such a name a new value undoes every quick form.

use gpss_bytecode::{Distribution, Entity, Instr, Library, NameId, Verb};

use crate::blocks::{Arrivals, Branch, Delay};
use crate::evaluate::fold;
use crate::fault::{Fault, Outcome, fail};
use crate::link::{Address, Card, Operand};
use crate::names::Steadiness;
use crate::registry::Handle;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, BlockId};

/// A delay below this cannot take the clock past the largest number.
const SAFE_DELAY: f64 = 1e100;

#[derive(Default)]
pub struct Block {
    pub entries: u64,
    /// How many transactions a GENERATE has made.
    pub created: u64,
    pub form: Form,
}

#[derive(Clone, Copy, Default)]
#[repr(u8)]
pub enum Form {
    #[default]
    Untried,
    General,
    Generate(Arrivals),
    Advance(Delay),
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

impl Simulation {
    #[inline(always)]
    pub(crate) fn attempt<const CAREFUL: bool>(&mut self, at: At) -> Outcome<Flow> {
        let Some(block) = self.blocks.get(at.block as usize) else { fail!(Fault::PastLastBlock) };
        match block.form {
            Form::Untried => self.attempt_first(at),
            Form::General => self.attempt_generally(at),
            Form::Generate(arrivals) => self
                .arrive::<CAREFUL>(at, |simulation| simulation.next_arrival::<CAREFUL>(at.block, arrivals)),
            Form::Advance(delay) => self.advance::<CAREFUL>(at, delay),
            Form::Terminate(count) => self.terminate::<CAREFUL>(at, count),
            Form::Goto(destination) => {
                self.enter::<CAREFUL>(at);
                Ok(Flow::Jump(destination))
            }
            Form::Branch(branch) => {
                let taken = self.is_taken(branch.stream, branch.thousandths);
                self.enter::<CAREFUL>(at);
                Ok(if taken { branch.taken } else { branch.otherwise })
            }
            Form::Seize(facility) => self.seize::<CAREFUL>(at, facility),
            Form::Release(facility) => self.release::<CAREFUL>(at, facility),
            Form::Enter(storage, units) => self.enter_storage::<CAREFUL>(at, storage, units),
            Form::Leave(storage, units) => self.leave_storage::<CAREFUL>(at, storage, units),
            Form::Queue(queue, units) => self.join_queue::<CAREFUL>(at, queue, units),
            Form::Depart(queue, units) => self.depart::<CAREFUL>(at, queue, units),
        }
    }

    /// For a block that another tries on a transaction's behalf.
    #[inline(never)]
    pub(crate) fn attempt_rarely(&mut self, at: At) -> Outcome<Flow> {
        self.attempt::<true>(at)
    }

    #[cold]
    fn attempt_first(&mut self, at: At) -> Outcome<Flow> {
        let flow = self.attempt_generally(at)?;
        let card = self.cards[at.block as usize].clone();
        self.blocks[at.block as usize].form = self.quick_form(&card).unwrap_or(Form::General);
        Ok(flow)
    }

    fn quick_form(&mut self, card: &Card) -> Option<Form> {
        let [a, b, c, d, e, ..] = card.operands;
        let operands =
            if card.verb == Verb::Generate || card.verb == Verb::Advance { &[b, d, e] } else { &[a, b, c] };
        if !operands.iter().all(|&operand| self.is_steady(operand)) {
            return None;
        }
        let form = |simulation: &mut Self| -> Outcome<Option<Form>> {
            let this = simulation;
            Ok(Some(match card.verb {
                Verb::Generate => match this.steady_delay(card)? {
                    Some(gap) => Form::Generate(this.arrivals(card, gap)?),
                    None => return Ok(None),
                },
                Verb::Advance => return Ok(this.steady_delay(card)?.map(Form::Advance)),
                Verb::Terminate => Form::Terminate(this.count_or(a, 0.0)? as i64),
                Verb::Transfer if !a.is_given() && b.is_given() => Form::Goto(this.destination(b)?),
                Verb::Transfer if a.is_given() => Form::Branch(Branch {
                    stream: this.block_stream(card),
                    thousandths: this.thousandths(a)?,
                    otherwise: this.go_to(b)?,
                    taken: this.go_to(c)?,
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
            Delay::Exponential { stream: self.numbered_stream(*stream)?, location: *location, scale: *scale }
        } else {
            return Ok(None);
        };
        Ok((delay.magnitude() < SAFE_DELAY).then_some(delay))
    }

    /// Whether evaluating the operand does nothing but give the same value each time.
    fn is_steady(&mut self, operand: Operand) -> bool {
        match operand {
            Operand::Omitted | Operand::Constant(_) => true,
            Operand::Name(name) => self.build_in(name).is_some(),
            Operand::Code(code) => {
                matches!(self.with_steady_names(code).as_deref(), Some([Instr::Real(_) | Instr::Integer(_)]))
            }
            Operand::Keyword(_) | Operand::Class(_) | Operand::Sna(..) => false,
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
    pub(crate) fn forget_quick_forms(&mut self, changed: NameId) {
        self.names[changed].steadiness =
            if self.control.is_running { Steadiness::Varies } else { Steadiness::Unused };
        self.blocks.iter_mut().for_each(|block| block.form = Form::Untried);
        self.forget_user_chain_orders();
    }
}
