//! Groups of transactions and of numbers: JOIN, EXAMINE, REMOVE, ALTER and SCAN.

use gpss_bytecode::{Entity, Keyword, Verb};

use super::routing::is_beyond;
use crate::fault::{Fault, Outcome, fail};
use crate::link::{Card, Operand};
use crate::registry::{Handle, Id};
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, Place, XactId};
use crate::value::{Value, relates, whole};

/// What a block reads or sets in a member.
#[derive(Clone, Copy)]
enum Attribute {
    Priority,
    Parameter(Id),
}

/// Which members a block acts on.
#[derive(Clone, Copy)]
struct Filter {
    attribute: Attribute,
    relation: Option<Keyword>,
    reference: f64,
}

fn member_key(number: f64) -> u64 {
    (number + 0.0).to_bits()
}

impl Simulation {
    /// The numeric group and the member's key if there is a value, or else the transaction group.
    fn group(&mut self, group: Operand, value: Operand) -> Outcome<(Handle, Option<u64>)> {
        if !value.is_given() {
            return Ok((self.entity(group, Entity::TransactionGroup)?, None));
        }
        Ok((self.entity(group, Entity::NumericGroup)?, Some(member_key(self.number(value)?))))
    }

    fn membership(&self, xact: XactId, group: Handle) -> Option<usize> {
        self.transactions.ties(xact)?.groups.iter().position(|&(own, _)| own == group)
    }

    pub(crate) fn join(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let (group, key) = self.group(card.operands[0], card.operands[1])?;
        if let Some(key) = key {
            if self.numeric_groups[group].state.insert(key) {
                self.take_cells(1)?;
            }
            return Ok(self.enter_changing(at, Entity::NumericGroup, group));
        }
        if self.membership(at.xact, group).is_none() {
            self.take_cells(1)?;
            self.tickets += 1;
            self.transaction_groups[group].state.insert(self.tickets, at.xact);
            self.transactions.ties_mut(at.xact).groups.push((group, self.tickets));
        }
        Ok(self.enter_changing(at, Entity::TransactionGroup, group))
    }

    pub(crate) fn examine(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let is_member = match self.group(card.operands[0], card.operands[1])? {
            (group, Some(key)) => self.numeric_groups[group].state.contains(&key),
            (group, None) => self.membership(at.xact, group).is_some(),
        };
        let flow = self.go_on_if(is_member, card.operands[2])?;
        self.enter(at);
        Ok(flow)
    }

    /// Whether it was a member.
    fn leave_group(&mut self, xact: XactId, group: Handle) -> bool {
        let Some(position) = self.membership(xact, group) else { return false };
        let (_, ticket) = self.transactions.ties_mut(xact).groups.swap_remove(position);
        self.transaction_groups[group].state.remove(&ticket);
        self.return_cells(1);
        true
    }

    pub(crate) fn leave_groups(&mut self, xact: XactId) {
        while let Some(&(group, _)) = self.transactions.ties_mut(xact).groups.first() {
            self.leave_group(xact, group);
        }
    }

    pub(crate) fn remove(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let [a, limit, value, attribute, reference, exit, ..] = card.operands;
        let (group, key) = self.group(a, value)?;
        let searches =
            card.operator.is_some() || [limit, attribute, reference].iter().any(|each| each.is_given());
        let succeeded = match key {
            Some(_) if searches => {
                fail!(Fault::OperandsClash { verb: Verb::Remove, operands: "O, B, C, D, E" })
            }
            Some(key) => {
                let was_member = self.numeric_groups[group].state.remove(&key);
                self.return_cells(was_member.into());
                was_member
            }
            None if !searches => self.leave_group(at.xact, group),
            None => {
                let limit = self.member_limit(limit)?;
                let filter = self.filter(card, group, attribute, reference, limit)?;
                let is_enough = self.for_each_passing(group, filter, limit, |this, member| {
                    this.leave_group(member, group);
                    Ok(())
                })?;
                // After a search, World always takes the alternate exit.
                is_enough && self.classic
            }
        };
        let flow = self.go_on_if(succeeded, exit)?;
        self.enter_changing(
            at,
            if key.is_some() { Entity::NumericGroup } else { Entity::TransactionGroup },
            group,
        );
        Ok(flow)
    }

    pub(crate) fn alter(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let [a, limit, target, value, attribute, reference, exit, _] = card.operands;
        let group = self.entity(a, Entity::TransactionGroup)?;
        let (limit, target, value) =
            (self.member_limit(limit)?, self.member_attribute(target)?, self.value(value)?);
        let filter = self.keeping(value, |this| this.filter(card, group, attribute, reference, limit))?;
        // World does not count the priorities that it changes: it has no limit, and never has enough.
        let is_counted = self.classic || matches!(target, Attribute::Parameter(_));
        let is_enough =
            self.for_each_passing(group, filter, limit.filter(|_| is_counted), |this, member| {
                this.disturb(member);
                // World first puts a member that can move, even the moving one, last in its priority.
                if !this.classic && (member == at.xact || this.transactions[member].place == Place::Current) {
                    this.wake_again(member);
                }
                match target {
                    // World makes 0 of a priority that is not marked as an integer.
                    Attribute::Priority if !this.classic && !value.is_integer() => {
                        this.transactions[member].priority = 0
                    }
                    Attribute::Priority => {
                        this.transactions[member].priority = whole(value.to_number()?) as i32
                    }
                    Attribute::Parameter(parameter) => this.set_parameter(member, parameter, value)?,
                }
                Ok(())
            })?;
        let flow = self.go_on_if(is_enough && is_counted, exit)?;
        self.enter(at);
        if self.transactions[at.xact].place != Place::Current {
            return Ok(flow);
        } else if let Flow::Jump(destination) = flow {
            self.transactions[at.xact].next = destination;
        }
        Ok(Flow::Off)
    }

    pub(crate) fn scan(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let [a, mut attribute, reference, source, target, exit, ..] = card.operands;
        let group = self.entity(a, Entity::TransactionGroup)?;
        // World tests parameter 1 in place of the priority.
        if attribute.is(Keyword::PR) && !self.classic {
            attribute = Operand::Constant(Value::ONE);
        }
        let filter = self.filter(card, group, attribute, reference, None)?;
        let source = self.member_attribute(source)?;
        let found = self.for_each_passing(group, filter, Some(1.0), |this, member| {
            let value = this.attribute_of(member, source)?;
            let target = this.keeping(value, |this| this.parameter_id(target))?;
            this.set_parameter(at.xact, target, value)
        })?;
        let flow = self.go_on_if(found, exit)?;
        self.enter(at);
        Ok(flow)
    }

    fn member_attribute(&mut self, operand: Operand) -> Outcome<Attribute> {
        if operand.is(Keyword::PR) {
            Ok(Attribute::Priority)
        } else {
            self.parameter_id(operand).map(Attribute::Parameter)
        }
    }

    fn attribute_of(&mut self, member: XactId, attribute: Attribute) -> Outcome<Value> {
        match attribute {
            Attribute::Priority => Ok(Value::integer(self.transactions[member].priority.into())),
            Attribute::Parameter(parameter) => self.foreign_parameter(member, parameter),
        }
    }

    /// `MIN` and `MAX` become a test of equality with the group's extreme.
    fn filter(
        &mut self,
        card: &Card,
        group: Handle,
        attribute: Operand,
        reference: Operand,
        limit: Option<f64>,
    ) -> Outcome<Option<Filter>> {
        let is_extreme = matches!(card.operator, Some(Keyword::Min | Keyword::Max));
        let clash = |operands| Fault::OperandsClash { verb: card.verb, operands };
        match (attribute.is_given(), reference.is_given()) {
            // World takes a count only together with a filter.
            (false, false) if limit.is_some() && !self.classic => fail!(clash("B")),
            (false, false) if !is_extreme => return Ok(None),
            (true, has_reference) if has_reference != is_extreme => {}
            _ => fail!(clash(match card.verb {
                Verb::Remove => "O, D, E",
                Verb::Alter => "O, E, F",
                _ => "O, B, C",
            })),
        }
        let attribute = self.member_attribute(attribute)?;
        let mut reference = self.number_or(reference, f64::NAN)?;
        if is_extreme {
            self.for_each_passing(group, None, None, |this, member| {
                let value = this.attribute_of(member, attribute)?.to_number()?;
                if reference.is_nan() || is_beyond(value, card.operator, reference) {
                    reference = value;
                }
                Ok(())
            })?;
        }
        Ok(Some(Filter { attribute, relation: card.operator, reference }))
    }

    /// Acts on the members that pass, in order of joining. Returns whether there were any, and as
    /// many as a limit asks for.
    fn for_each_passing(
        &mut self,
        group: Handle,
        filter: Option<Filter>,
        limit: Option<f64>,
        mut act: impl FnMut(&mut Self, XactId) -> Outcome,
    ) -> Outcome<bool> {
        // In growing batches, since the action may change the group and may soon have had enough.
        let (mut batch, mut from, mut count) = (Vec::new(), 0, 0.0);
        for size in (2..).map(|power| 1 << power.min(10)) {
            batch.clear();
            batch.extend(
                self.transaction_groups[group]
                    .state
                    .range(from..)
                    .take(size)
                    .map(|(&ticket, &xact)| (ticket, xact)),
            );
            self.spend(batch.len() as u64)?;
            for &(ticket, member) in &batch {
                if limit.is_some_and(|limit| count >= limit) {
                    return Ok(count > 0.0);
                }
                from = ticket + 1;
                if let Some(Filter { attribute, relation, reference }) = filter
                    && !relates(self.attribute_of(member, attribute)?.to_number()?, relation, reference)
                {
                    continue;
                }
                act(self, member)?;
                count += 1.0;
            }
            if batch.len() < size {
                break;
            }
        }
        Ok(count >= limit.unwrap_or(1.0).max(1.0))
    }
}
