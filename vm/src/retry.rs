//! Retry chains: transactions that a test has refused wait on the entities that it read.

use gpss_bytecode::Entity;

use crate::entities::with_registry;
use crate::registry::Handle;
use crate::simulation::Simulation;
use crate::slab::Transactions;
use crate::transaction::{Flag, Place, XactId};

/// Whose retry chain is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Clock,
    Entity(Entity, Handle),
}

#[derive(Default)]
pub struct RetryChain {
    /// Each with its ticket. An entry whose transaction now holds another ticket has left.
    entries: Vec<(XactId, u64)>,
    waiting: u64,
}

impl RetryChain {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.waiting == 0
    }

    pub fn len(&self) -> u64 {
        self.waiting
    }

    fn drop_those_that_left(&mut self, slab: &Transactions) {
        if self.entries.len() as u64 > self.waiting {
            self.entries
                .retain(|&(xact, ticket)| slab.ties(xact).is_some_and(|ties| ties.retry_ticket == ticket));
        }
    }
}

impl Simulation {
    #[inline(always)]
    fn retry_chain(&mut self, source: Source) -> &mut RetryChain {
        match source {
            Source::Clock => &mut self.clock_retry,
            Source::Entity(entity, handle) => {
                with_registry!(&mut self, entity, all => &mut all[handle].retry)
            }
        }
    }

    /// Notes that the test being evaluated depends on this source.
    #[inline(always)]
    pub(crate) fn depend_on(&mut self, source: Source) {
        if self.is_testing && self.dependencies.last() != Some(&source) {
            self.dependencies.push(source);
        }
    }

    /// Puts a refused transaction on the source's retry chain, unless it is there already.
    pub(crate) fn await_change(&mut self, xact: XactId, source: Source) {
        let is_first = !self.transactions[xact].is(Flag::Retrying);
        self.transactions[xact].set(Flag::Retrying, true);
        let ties = self.transactions.ties_mut(xact);
        if is_first {
            self.tickets += 1;
            ties.retry_ticket = self.tickets;
        } else if ties.retries.contains(&source) {
            return;
        }
        ties.retries.push(source);
        let ticket = ties.retry_ticket;

        let mut chain = std::mem::take(self.retry_chain(source));
        if chain.entries.len() as u64 > 2 * chain.waiting + 16 {
            chain.drop_those_that_left(&self.transactions);
        }
        chain.entries.push((xact, ticket));
        chain.waiting += 1;
        *self.retry_chain(source) = chain;
        match source {
            Source::Clock => self.set_horizon(),
            Source::Entity(Entity::Block, _) => self.watch(),
            Source::Entity(..) => {}
        }
    }

    #[inline(always)]
    pub(crate) fn stop_retrying(&mut self, xact: XactId) {
        if self.transactions[xact].is(Flag::Retrying) {
            self.leave_retry_chains(xact);
        }
    }

    #[inline(never)]
    fn leave_retry_chains(&mut self, xact: XactId) {
        self.transactions[xact].set(Flag::Retrying, false);
        self.transactions.ties_mut(xact).retry_ticket = 0;
        while let Some(source) = self.transactions.ties_mut(xact).retries.pop() {
            self.retry_chain(source).waiting -= 1;
        }
    }

    /// Wakes those that wait for the entity to change. They stay on its chain until a block admits them.
    #[inline(always)]
    pub(crate) fn notify(&mut self, entity: Entity, handle: Handle) {
        let source = Source::Entity(entity, handle);
        if !self.retry_chain(source).is_empty() {
            self.wake_retriers(source);
        }
    }

    #[cold]
    pub(crate) fn wake_retriers(&mut self, source: Source) {
        let mut chain = std::mem::take(self.retry_chain(source));
        chain.drop_those_that_left(&self.transactions);
        self.fuel -= chain.entries.len() as i64;
        for &(xact, _) in &chain.entries {
            match self.transactions[xact].place {
                Place::Loose if xact == self.active => {}
                Place::Loose | Place::Current => self.wake_again(xact),
                _ => {}
            }
        }
        *self.retry_chain(source) = chain;
    }

    /// Wakes a transaction that may be on the current events chain already.
    #[inline]
    pub(crate) fn wake_again(&mut self, xact: XactId) {
        if self.transactions[xact].place == Place::Current {
            self.current_events.remove(&mut self.transactions, xact);
        }
        self.wake(xact);
    }
}
