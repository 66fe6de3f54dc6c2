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
    fn position(&self, number: u32) -> Result<usize, usize> {
        const FEW: usize = 8;
        if self.0.len() <= FEW
            && let Some(position) = self.0.iter().position(|parameter| parameter.id.number == number)
        {
            return Ok(position);
        }
        self.0.binary_search_by_key(&number, |parameter| parameter.id.number)
    }

    /// Parameters 1, 2 and 3, then the others, the most recently used first.
    pub fn in_report_order(&self) -> Vec<Parameter> {
        let mut parameters = self.0.clone();
        parameters.sort_by_key(|parameter| (parameter.id.number.min(4), Reverse(parameter.used)));
        parameters
    }
}

impl Simulation {
    #[inline(always)]
    fn use_parameter(&mut self, xact: XactId, position: usize) -> &mut Value {
        self.tickets += 1;
        let parameter = &mut self.transactions.extra_mut(xact).parameters.0[position];
        parameter.used = self.tickets;
        &mut parameter.value
    }

    #[inline(always)]
    fn find_parameter(&self, xact: XactId, id: Id) -> Result<usize, usize> {
        self.transactions.extra(xact).map_or(Err(0), |extra| extra.parameters.position(id.number))
    }

    #[inline]
    pub(crate) fn parameter(&mut self, xact: XactId, id: Id) -> Outcome<Value> {
        match self.find_parameter(xact, id) {
            Ok(position) => Ok(*self.use_parameter(xact, position)),
            Err(_) if xact == XactId::NONE => fail!(Fault::NoActiveTransaction),
            Err(_) if self.classic => Ok(Value::ZERO),
            Err(_) => fail!(Fault::MissingParameter { name: self.names.spell(id) }),
        }
    }

    /// Uses the parameter, creating it as 0 if need be, and returns its position for `parameter_at`.
    #[inline]
    pub(crate) fn open_parameter(&mut self, xact: XactId, id: Id) -> Outcome<usize> {
        let position = match self.find_parameter(xact, id) {
            Ok(position) => position,
            Err(position) => {
                let count = self.transactions.extra_mut(xact).parameters.0.len();
                self.reserve_parameters(xact, count + 1)?;
                let parameter = Parameter { id, value: Value::ZERO, used: 0 };
                self.transactions.extra_mut(xact).parameters.0.insert(position, parameter);
                position
            }
        };
        self.use_parameter(xact, position);
        Ok(position)
    }

    /// This does not count as a use.
    #[inline(always)]
    pub(crate) fn parameter_at(&mut self, xact: XactId, position: usize) -> &mut Value {
        &mut self.transactions.extra_mut(xact).parameters.0[position].value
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
