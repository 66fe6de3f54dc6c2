//! Assembly sets: SPLIT, ADOPT, ASSEMBLE, GATHER and MATCH.

use std::collections::hash_map::Entry;

use gpss_bytecode::Verb;

use crate::chain::Chain;
use crate::fault::Outcome;
use crate::link::Card;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::slab::Transactions;
use crate::transaction::{At, BlockId, Flag, Place, XactId};
use crate::value::{Value, whole};

/// The members of one set that wait in one block. It exists only while there are some.
#[derive(Default)]
pub struct Assembly {
    members: Chain,
    /// How many more must arrive.
    needed: f64,
}

impl Simulation {
    pub(crate) fn split(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let [count, destination, serial, ..] = card.operands;
        let count = self.count_from(count, 0.0, Verb::Split)?;
        let mut serial = match self.optional_parameter_id(serial)? {
            Some(parameter) => {
                let position = self.open_parameter(at.xact, parameter)?;
                let value = self.parameter_at(at.xact, position);
                *value = value.plus(Value::ONE)?;
                Some((parameter, whole(value.number)))
            }
            None => None,
        };
        self.enter(at);
        let (parent, set) = (self.transactions[at.xact], self.transactions.assembly_set(at.xact));
        for _ in 0..count as u64 {
            let copy = self.create(parent.next, parent.priority, parent.mark())?;
            self.transactions[copy].set(Flag::Traced, parent.is(Flag::Traced));
            self.transactions.extra_mut(copy).assembly_set = set;
            self.copy_parameters(at.xact, copy)?;
            if let Some((parameter, number)) = &mut serial {
                *number += 1.0;
                self.set_parameter(copy, *parameter, Value::integer(*number))?;
            }
            if let Some(destination) = self.for_member(copy, |this| this.optional_destination(destination))? {
                self.transactions[copy].next = destination;
            }
            self.wake(copy);
        }
        Ok(Flow::Next)
    }

    pub(crate) fn adopt(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        self.transactions.extra_mut(at.xact).assembly_set =
            self.count_from(card.operands[0], 1.0, Verb::Adopt)? as u64;
        self.enter(at);
        Ok(Flow::Next)
    }

    /// ASSEMBLE and GATHER.
    pub(crate) fn assemble(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let count = self.count_from(card.operands[0], 1.0, card.verb)?;
        self.enter(at);
        let key = (at.block, self.transactions.assembly_set(at.xact));
        let (assembly, is_first) = match self.assemblies.entry(key) {
            Entry::Vacant(_) if count == 1.0 => return Ok(Flow::Next),
            Entry::Vacant(vacancy) => {
                (vacancy.insert(Assembly { members: Chain::default(), needed: count }), true)
            }
            Entry::Occupied(known) => (known.into_mut(), false),
        };
        assembly.needed -= 1.0;
        let is_complete = assembly.needed <= 0.0;
        if is_first || card.verb == Verb::Gather {
            wait_in(assembly, &mut self.transactions, at);
        } else {
            self.destroy(at.xact)?;
        }
        if is_complete && let Some(mut assembly) = self.assemblies.remove(&key) {
            while let Some(member) = assembly.members.pop(&mut self.transactions) {
                self.let_out(member);
            }
        }
        Ok(Flow::Off)
    }

    pub(crate) fn match_block(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let partner: BlockId = self.destination(card.operands[0])?;
        self.expect_match_block(partner)?;
        self.enter(at);
        let set = self.transactions.assembly_set(at.xact);
        let Some(relative) =
            self.assemblies.get(&(partner, set)).and_then(|assembly| assembly.members.first())
        else {
            wait_in(self.assemblies.entry((at.block, set)).or_default(), &mut self.transactions, at);
            return Ok(Flow::Off);
        };
        self.leave_assembly(relative);
        self.let_out(relative);
        if self.transactions[at.xact].is(Flag::Preempted) {
            self.let_out(at.xact);
            return Ok(Flow::Off);
        }
        Ok(Flow::Next)
    }

    /// One that is preempted stays in the block, and its relatives leave without it.
    fn let_out(&mut self, xact: XactId) {
        if self.transactions[xact].is(Flag::Preempted) {
            self.transactions[xact].place = Place::Held;
        } else {
            self.wake(xact);
        }
    }

    pub(crate) fn is_assembling(&self, xact: XactId) -> bool {
        let xact = &self.transactions[xact];
        xact.place == Place::Assembly && self.cards[xact.holder as usize].verb == Verb::Assemble
    }

    pub(crate) fn leave_assembly(&mut self, xact: XactId) {
        let key = (self.transactions[xact].holder, self.transactions.assembly_set(xact));
        self.transactions[xact].place = Place::Loose;
        if let Entry::Occupied(mut assembly) = self.assemblies.entry(key) {
            assembly.get_mut().members.remove(&mut self.transactions, xact);
            if assembly.get().members.first().is_none() {
                assembly.remove();
            }
        }
    }
}

fn wait_in(assembly: &mut Assembly, slab: &mut Transactions, at: At) {
    (slab[at.xact].place, slab[at.xact].holder) = (Place::Assembly, at.block);
    assembly.members.push(slab, at.xact);
}
