//! An operand as each kind of thing that a block can ask for.

use gpss_bytecode::{Entity, Selector, Site, Unary, Verb};

use super::arithmetic::unary;
use crate::fault::{Fault, Outcome, fail};
use crate::link::{Card, Operand};
use crate::random::Streams;
use crate::registry::{Handle, Id};
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::BlockId;
use crate::value::{Value, whole};

impl Simulation {
    #[inline(always)]
    pub(crate) fn value(&mut self, operand: Operand) -> Outcome<Value> {
        match operand {
            Operand::Constant(value) => Ok(value),
            Operand::Name(name) => self.names.value(name),
            Operand::Sna(sna, selector) => self.sna(sna, selector),
            Operand::CutSna(sna, selector) => unary(Unary::Cut, self.sna(sna, selector)?),
            Operand::Code(start) => self.execute(start),
            Operand::Omitted | Operand::Keyword(_) | Operand::Class(_) => Ok(Value::UNSPECIFIED),
        }
    }

    #[inline(always)]
    pub(crate) fn number(&mut self, operand: Operand) -> Outcome<f64> {
        self.value(operand)?.to_number()
    }

    #[inline]
    pub(crate) fn number_or(&mut self, operand: Operand, default: f64) -> Outcome<f64> {
        if operand.is_given() { self.number(operand) } else { Ok(default) }
    }

    #[inline]
    pub(crate) fn count_or(&mut self, operand: Operand, default: f64) -> Outcome<f64> {
        self.number_or(operand, default).map(whole)
    }

    /// A count, which is 1 if omitted.
    #[inline]
    pub(crate) fn count_from(&mut self, operand: Operand, least: f64, verb: Verb) -> Outcome<f64> {
        let value = self.count_or(operand, 1.0)?;
        if value < least {
            fail!(Fault::CountTooSmall { verb, value, least });
        }
        Ok(value)
    }

    /// Operand B of ENTER, LEAVE, QUEUE and DEPART.
    #[inline]
    pub(crate) fn units(&mut self, card: &Card) -> Outcome<f64> {
        self.count_from(card.operands[1], 0.0, card.verb)
    }

    /// The number of an entity or parameter. A bare name that has none takes a system number.
    #[inline(always)]
    pub(crate) fn id(&mut self, operand: Operand, entity: Entity) -> Outcome<Id> {
        match operand {
            Operand::Name(name) => self.names.id(name, entity),
            _ => Id::of(self.value(operand)?.number, entity),
        }
    }

    #[inline(always)]
    pub(crate) fn parameter_id(&mut self, operand: Operand) -> Outcome<Id> {
        self.id(operand, Entity::Parameter)
    }

    pub(crate) fn optional_parameter_id(&mut self, operand: Operand) -> Outcome<Option<Id>> {
        operand.is_given().then(|| self.parameter_id(operand)).transpose()
    }

    #[inline(always)]
    pub(crate) fn entity(&mut self, operand: Operand, entity: Entity) -> Outcome<Handle> {
        let id = self.id(operand, entity)?;
        self.handle(entity, id)
    }

    /// The number that an SNA's selector gives.
    #[inline(always)]
    pub(crate) fn select(&mut self, selector: Selector, entity: Entity) -> Outcome<Id> {
        match selector {
            Selector::None => Ok(Id::default()),
            Selector::Number(number) => Ok(Id::numbered(number)),
            Selector::Name(name) => self.names.id(name, entity),
            Selector::Parameter(number) => {
                Id::of(self.selected_parameter(Selector::Number(number))?.number, entity)
            }
            Selector::NamedParameter(name) => {
                Id::of(self.selected_parameter(Selector::Name(name))?.number, entity)
            }
        }
    }

    #[inline]
    pub(crate) fn destination(&mut self, operand: Operand) -> Outcome<BlockId> {
        if let Operand::Name(name) = operand
            && !self.names[name].value.is_specified()
        {
            fail!(self.no_such_block(self.names[name].spelling.clone()));
        }
        let number = self.number(operand)?;
        self.block_numbered(number)
    }

    pub(crate) fn optional_destination(&mut self, operand: Operand) -> Outcome<Option<BlockId>> {
        operand.is_given().then(|| self.destination(operand)).transpose()
    }

    /// Goes to the operand's block, or on to the next if it is omitted.
    #[inline]
    pub(crate) fn go_to(&mut self, operand: Operand) -> Outcome<Flow> {
        if operand.is_given() { self.destination(operand).map(Flow::Jump) } else { Ok(Flow::Next) }
    }

    /// Goes on to the next block after a success, and otherwise by the alternate exit.
    #[inline]
    pub(crate) fn go_on_if(&mut self, succeeded: bool, exit: Operand) -> Outcome<Flow> {
        if succeeded { Ok(Flow::Next) } else { self.go_to(exit) }
    }

    #[inline]
    pub(crate) fn block_numbered(&self, number: f64) -> Outcome<BlockId> {
        let block = whole(number) as BlockId;
        if block == 0 || block as usize >= self.blocks.len() {
            fail!(self.no_such_block(whole(number).to_string()));
        }
        Ok(block)
    }

    pub(crate) fn no_such_block(&self, block: String) -> Fault {
        Fault::NoSuchBlock { block, blocks: self.blocks.len() as u32 - 1 }
    }

    /// Where the block stands, or the last one if it is past the end.
    pub(crate) fn site(&self, block: BlockId) -> Site {
        self.cards[(block as usize).min(self.cards.len() - 1)].site
    }

    #[inline]
    pub(crate) fn selected_stream(&mut self, selector: Selector) -> Outcome<Handle> {
        let id = self.select(selector, Entity::RandomStream)?;
        self.stream(id)
    }

    #[inline]
    pub(crate) fn numbered_stream(&mut self, number: f64) -> Outcome<Handle> {
        self.stream(Id::of(number, Entity::RandomStream)?)
    }

    #[inline]
    pub(crate) fn stream(&mut self, id: Id) -> Outcome<Handle> {
        let key = if id.number == 0 { 0 } else { self.drawing_block };
        if let Some(stream) = self.streams.find(key, id.number) {
            return Ok(stream);
        }
        self.take_cells(Streams::CELLS)?;
        Ok(self.streams.obtain(key, id.number))
    }

    #[inline]
    pub(crate) fn block_stream(&mut self, card: &Card) -> Handle {
        self.streams.of_block(card.verb, card.stream, &self.settings)
    }
}
