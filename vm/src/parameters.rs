//! A transaction's parameters. Reports list them by how recently they were used, so each use is stamped.

use std::cmp::Reverse;

use crate::fault::{Fault, Outcome, fail};
use crate::registry::Id;
use crate::simulation::Simulation;
use crate::transaction::XactId;
use crate::value::Value;

#[derive(Clone, Copy)]
pub struct Parameter {
    pub id: Id,
    pub value: Value,
    used: u64,
}

/// By rising number.
#[derive(Default)]
pub struct Parameters(Vec<Parameter>);

impl Parameters {
    pub fn iter(&self) -> impl Iterator<Item = &Parameter> {
        self.0.iter()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    fn position(&self, number: u32) -> Option<usize> {
        const FEW: usize = 16;
        if self.0.len() <= FEW {
            return self.0.iter().position(|parameter| parameter.id.number == number);
        }
        self.0.binary_search_by_key(&number, |parameter| parameter.id.number).ok()
    }

    /// Parameters 1, 2 and 3, then the others, the most recently used first.
    pub fn in_report_order(&self) -> Vec<Parameter> {
        let mut parameters = self.0.clone();
        parameters.sort_by_key(|parameter| (parameter.id.number.min(4), Reverse(parameter.used)));
        parameters
    }
}

impl Simulation {
    /// Counts a use of the parameter, if it exists, and returns its position and its value.
    #[inline(always)]
    fn use_parameter(&mut self, xact: XactId, id: Id) -> Option<(usize, Value)> {
        let parameters = &mut self.transactions.existing_extra(xact)?.parameters;
        let position = parameters.position(id.number)?;
        let parameter = parameters.0.get_mut(position)?;
        self.tickets += 1;
        parameter.used = self.tickets;
        Some((position, parameter.value))
    }

    #[inline(always)]
    pub(crate) fn parameter(&mut self, xact: XactId, id: Id) -> Outcome<Value> {
        match self.use_parameter(xact, id) {
            Some((_, value)) => Ok(value),
            None => self.absent_parameter(xact, id),
        }
    }

    #[cold]
    fn absent_parameter(&self, xact: XactId, id: Id) -> Outcome<Value> {
        if xact == XactId::NONE {
            fail!(Fault::NoActiveTransaction);
        } else if !self.classic {
            fail!(Fault::MissingParameter { name: self.names.spell(id) });
        }
        Ok(Value::ZERO)
    }

    /// Uses the parameter, creating it as 0 if need be, and returns its position for `parameter_at`.
    #[inline(always)]
    pub(crate) fn open_parameter(&mut self, xact: XactId, id: Id) -> Outcome<usize> {
        match self.use_parameter(xact, id) {
            Some((position, _)) => Ok(position),
            None => self.add_parameter(xact, id),
        }
    }

    #[inline(never)]
    fn add_parameter(&mut self, xact: XactId, id: Id) -> Outcome<usize> {
        let count = self.transactions.extra_mut(xact).parameters.0.len();
        self.reserve_parameters(xact, count + 1)?;
        self.tickets += 1;
        let parameters = &mut self.transactions.extra_mut(xact).parameters.0;
        let position = parameters.partition_point(|other| other.id.number < id.number);
        parameters.insert(position, Parameter { id, value: Value::ZERO, used: self.tickets });
        Ok(position)
    }

    /// This does not count as a use.
    #[inline(always)]
    pub(crate) fn parameter_at(&mut self, xact: XactId, position: usize) -> &mut Value {
        &mut self.transactions.made_extra(xact).parameters.0[position].value
    }

    #[inline]
    pub(crate) fn set_parameter(&mut self, xact: XactId, id: Id, value: Value) -> Outcome {
        let position = self.open_parameter(xact, id)?;
        *self.parameter_at(xact, position) = value;
        Ok(())
    }

    /// A SPLIT copy has its parent's parameters, with their order of use reversed.
    pub(crate) fn copy_parameters(&mut self, parent: XactId, copy: XactId) -> Outcome {
        let originals = std::mem::take(&mut self.transactions.extra_mut(parent).parameters.0);
        let reserved = self.reserve_parameters(copy, originals.len());
        let reversed =
            originals.iter().map(|&original| Parameter { used: self.tickets - original.used, ..original });
        self.transactions.extra_mut(copy).parameters.0.extend(reversed);
        self.transactions.extra_mut(parent).parameters.0 = originals;
        reserved
    }

    #[inline]
    fn reserve_parameters(&mut self, xact: XactId, count: usize) -> Outcome {
        let parameters = &mut self.transactions.extra_mut(xact).parameters.0;
        let room = parameters.capacity();
        if count <= room {
            return Ok(());
        }
        // Most transactions have one or two, and a million of them should not each pay for four.
        let wanted = count.max(room + room / 2);
        parameters.reserve_exact(wanted - parameters.len());
        self.take_cells(wanted - room)
    }
}
