//! The commands that define entities and give values.

use std::rc::Rc;

use gpss_bytecode::{Entity, Keyword, Selector, Sna, Verb};

use crate::entities::{Function, Matrix, Table, Variable, element_count};
use crate::fault::Outcome;
use crate::link::{Card, Operand};
use crate::registry::{Handle, Id};
use crate::simulation::Simulation;
use crate::value::Value;

impl Simulation {
    pub(crate) fn define(&mut self, card: &Card) -> Outcome {
        let [a, ..] = card.operands;
        let Some(entity) = card.verb.defines() else {
            return match (card.verb, card.label) {
                (Verb::Equ, Selector::Name(name)) => {
                    self.find_an_active_transaction()?;
                    let value = self.value(a)?.as_real();
                    // A name that also labels a storage is that storage's number, and stays so.
                    let value = self
                        .overridden(card)
                        .filter(|_| !self.will_define_storage(card.label))
                        .unwrap_or(value);
                    self.names.numbered(name);
                    self.assign_name(name, value)
                }
                (Verb::Integrate, Selector::Name(name)) => self.define_integration(name, card),
                (Verb::Initial, _) => self.initial(card),
                _ => Ok(()),
            };
        };
        let id = self.select(card.label, entity)?;
        match entity {
            Entity::Storage => self.define_storage(id, card),
            Entity::Matrix => self.define_matrix(id, card),
            Entity::Table => self.define_table(id, card),
            Entity::Function => {
                if self.functions.find(id.number).is_some() {
                    self.forget_modified_timings();
                }
                let handle = self.create_entity(entity, id)?;
                self.functions[handle].state = Rc::new(Function::new(card));
                Ok(())
            }
            _ => {
                let handle = self.create_entity(entity, id)?;
                let is_boolean = card.verb == Verb::Bvariable;
                self.variables[handle].state = Variable { formula: a, is_boolean, site: card.site };
                self.forget_user_chain_orders();
                Ok(())
            }
        }
    }

    /// The value that the caller has put in place of the model's. A numbered storage is called `S3`.
    fn overridden(&self, card: &Card) -> Option<Value> {
        if self.control.overrides.is_empty() {
            return None;
        }
        let label = match card.label {
            Selector::Name(name) => self.names[name].spelling.to_uppercase(),
            Selector::Number(number) => format!("S{number}"),
            _ => return None,
        };
        self.control.overrides.iter().rfind(|(name, _)| *name == label).map(|&(_, value)| Value::real(value))
    }

    fn define_storage(&mut self, id: Id, card: &Card) -> Outcome {
        let capacity = self.overridden(card).map_or(card.operands[0], Operand::Constant);
        let capacity = self.count_from(capacity, 0.0, Verb::Storage)?;
        let handle = self.create_entity(Entity::Storage, id)?;
        let storage = &mut self.storages[handle].state;
        storage.redefine(capacity, self.clock.number);
        Ok(())
    }

    fn define_matrix(&mut self, id: Id, card: &Card) -> Outcome {
        let sizes = card.operands[1..].iter().filter(|size| size.is_given());
        let shape = sizes
            .map(|&size| Ok(self.count_from(size, 1.0, Verb::Matrix)? as u32))
            .collect::<Outcome<Vec<_>>>()?;
        let elements = element_count(&shape);
        let former =
            self.matrices.find(id.number).map_or(0, |former| self.matrices[former].state.elements.len());
        self.exchange_cells(former, elements)?;
        let handle = self.create_entity(Entity::Matrix, id)?;
        self.matrices[handle].state = Matrix { shape, elements: vec![Value::ZERO; elements] };
        Ok(())
    }

    fn define_table(&mut self, id: Id, card: &Card) -> Outcome {
        let [a, first_limit, width, classes, ..] = card.operands;
        let queue = (card.verb == Verb::Qtable).then(|| self.entity(a, Entity::Queue)).transpose()?;
        let (first_limit, width) = (self.number(first_limit)?, self.number(width)?);
        let classes = self.count_from(classes, 1.0, card.verb)? as usize;
        let former =
            self.tables.find(id.number).map_or(0, |former| self.tables[former].state.frequencies.len());
        self.exchange_cells(former, classes)?;
        let handle = self.create_entity(Entity::Table, id)?;

        let argument = if queue.is_some() { Operand::Omitted } else { a };
        let frequencies = vec![0.0; classes];
        let table =
            Table { argument, site: card.site, queue, first_limit, width, frequencies, ..Table::default() };
        if let Some(former) = std::mem::replace(&mut self.tables[handle].state, table).queue {
            self.queues[former].state.qtables.retain(|&other| other != handle);
        }
        if let Some(queue) = queue {
            self.queues[queue].state.qtables.push(handle);
        }
        Ok(())
    }

    fn exchange_cells(&mut self, former: usize, wanted: usize) -> Outcome {
        self.take_cells(wanted.saturating_sub(former))?;
        self.return_cells(former.saturating_sub(wanted));
        self.spend(wanted as u64 / 8)
    }

    fn initial(&mut self, card: &Card) -> Outcome {
        let [class, target, row, column, value, ..] = card.operands;
        let entity = match class {
            Operand::Class(Sna::X) => Entity::Savevalue,
            Operand::Class(Sna::LS) => Entity::LogicSwitch,
            _ => Entity::Matrix,
        };
        let handle: Handle = self.entity(target, entity)?;
        let indices = [self.value(row)?, self.value(column)?];
        let value = match value {
            Operand::Omitted => Value::ONE,
            Operand::Keyword(Keyword::Unspecified) => Value::UNSPECIFIED,
            Operand::Name(name) => self.names.numbered(name),
            _ => self.value(value)?,
        };
        match entity {
            Entity::Savevalue => self.savevalues[handle].state = value,
            Entity::LogicSwitch => {
                self.logic_switches[handle].state = Value::marked(value.to_number()?, value.is_integer())
            }
            _ if row.is_given() => *self.cell(handle, indices)? = value,
            _ => self.matrices[handle].state.elements.fill(value),
        }
        self.notify(entity, handle);
        Ok(())
    }
}
