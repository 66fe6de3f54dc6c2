//! The blocks that store values: ASSIGN, INDEX, PLUS, SAVEVALUE, MSAVEVALUE, LOGIC and TABULATE.

use gpss_bytecode::{Entity, Keyword, Verb};

use super::delay::modified;
use crate::fault::{Fault, Outcome, fail};
use crate::link::Card;
use crate::registry::{Handle, Id};
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::At;
use crate::value::{Value, whole};

/// Stores a value, or adds or subtracts it as the suffix of operand A says.
#[inline(always)]
fn update(target: &mut Value, suffix: Option<Keyword>, value: Value) -> Outcome {
    *target = match suffix {
        None => value,
        Some(Keyword::Add) => target.plus(value)?,
        Some(_) => target.minus(value)?,
    };
    Ok(())
}

impl Simulation {
    pub(crate) fn assign(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let [a, b, function, ..] = &card.operands;
        let parameter = self.parameter_id(*a)?;
        let position = self.open_parameter(at.xact, parameter)?;
        let mut value = self.value(*b)?;
        if function.is_given() {
            let function = self.entity(*function, Entity::Function)?;
            let factor = self.function(function)?;
            value = modified(value, factor, self.classic)?;
        }
        update(self.parameter_at(at.xact, position), card.operator, value)?;
        self.enter(at);
        Ok(Flow::Next)
    }

    pub(crate) fn index(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let parameter = self.parameter_id(card.operands[0])?;
        let sum = self.parameter(at.xact, parameter)?.plus(self.value(card.operands[1])?)?;
        self.set_parameter(at.xact, Id::numbered(1), sum)?;
        self.enter(at);
        Ok(Flow::Next)
    }

    pub(crate) fn plus(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let value = self.value(card.operands[0])?;
        if let Some(parameter) = self.keeping(value, |this| this.optional_parameter_id(card.operands[1]))? {
            // World's report shows this parameter by its number.
            self.set_parameter(at.xact, Id::numbered(parameter.number), value)?;
        }
        self.enter(at);
        Ok(Flow::Next)
    }

    /// Keeps a string from being collected while other operands are evaluated.
    pub(crate) fn keeping<T>(
        &mut self,
        value: Value,
        evaluate: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        self.stack.push(value);
        let result = evaluate(self);
        self.stack.pop();
        result
    }

    pub(crate) fn savevalue(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let savevalue = self.entity(card.operands[0], Entity::Savevalue)?;
        let value = self.value(card.operands[1])?;
        update(&mut self.savevalues[savevalue].state, card.operator, value)?;
        Ok(self.enter_changing(at, Entity::Savevalue, savevalue))
    }

    pub(crate) fn msavevalue(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let [a, row, column, value, ..] = card.operands;
        let matrix = self.entity(a, Entity::Matrix)?;
        let indices = [self.value(row)?, self.value(column)?];
        let value = self.value(value)?;
        update(self.cell(matrix, indices)?, card.operator, value)?;
        Ok(self.enter_changing(at, Entity::Matrix, matrix))
    }

    pub(crate) fn logic(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let switch = self.entity(card.operands[0], Entity::LogicSwitch)?;
        let state = &mut self.logic_switches[switch].state;
        *state = Value::flag(match card.operator {
            Some(Keyword::S) => true,
            Some(Keyword::R) => false,
            _ => state.number == 0.0,
        });
        Ok(self.enter_changing(at, Entity::LogicSwitch, switch))
    }

    pub(crate) fn tabulate(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let handle = self.entity(card.operands[0], Entity::Table)?;
        // A positive weight below 1 is cut to 0, and records nothing.
        let weight = self.number_or(card.operands[1], 1.0)?;
        if weight <= 0.0 {
            fail!(Fault::CountTooSmall { verb: Verb::Tabulate, value: weight, least: 1.0 });
        }
        let table = &self.tables[handle].state;
        let (argument, site) = (table.argument, table.site);
        if table.width == 0.0 {
            fail!(Fault::ZeroClassWidth { table: self.spell(Entity::Table, handle) });
        }
        let value = self.number(argument).map_err(|failure| failure.within(site))?;
        self.tables[handle].state.record(value, whole(weight));
        Ok(self.enter_changing(at, Entity::Table, handle))
    }

    /// Counts the transaction in, and wakes those that wait for the entity which it has changed.
    #[inline(always)]
    pub(crate) fn enter_changing(&mut self, at: At, entity: Entity, handle: Handle) -> Flow {
        self.enter(at);
        self.notify(entity, handle);
        Flow::Next
    }
}
