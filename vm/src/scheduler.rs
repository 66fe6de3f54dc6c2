//! The main loop, and the moves between chains that all blocks share.
//!
//! Code that takes `const CAREFUL` exists twice. The careful form serves any situation. The other
//! leaves out the checks for what only general blocks and a watched run can bring about.

use crate::Limit;
use crate::fault::{Fault, Outcome, fail};
use crate::future::Event;
use crate::retry::Source;
use crate::simulation::Simulation;
use crate::transaction::{At, BlockId, Flag, Place, XactId};
use crate::value::Value;

/// What became of a transaction that tried a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    /// It entered, and goes on to the following block.
    Next,
    /// It entered, and goes on to this one.
    Jump(BlockId),
    /// It entered, and has stopped moving.
    Off,
    Refused,
}

impl Simulation {
    /// Moves transactions until the fuel is spent.
    pub(crate) fn move_transactions(&mut self) -> Outcome {
        self.set_horizon();
        if self.watch.is_on { self.take_turns::<true>() } else { self.take_turns::<false>() }?;
        self.active = XactId::NONE;
        Ok(())
    }

    fn take_turns<const CAREFUL: bool>(&mut self) -> Outcome {
        while self.fuel > 0 {
            self.fuel -= i64::from(!CAREFUL);
            let xact = match self.current_events.pop(&mut self.transactions) {
                Some(xact) => xact,
                None => match self.advance_clock()? {
                    Some(xact) => xact,
                    None => continue,
                },
            };
            self.take_turn::<CAREFUL>(xact)?;
        }
        Ok(())
    }

    /// Moves one transaction until it stops, or until another could overtake it.
    #[inline(always)]
    fn take_turn<const CAREFUL: bool>(&mut self, xact: XactId) -> Outcome {
        self.active = xact;
        self.transactions[xact].place = Place::Loose;
        let mut block = self.transactions[xact].next;
        loop {
            let at = At { xact, block };
            if CAREFUL && self.halts_before(at) {
                self.suspend(xact);
                return Ok(());
            }
            match self.attempt::<CAREFUL>(at) {
                Ok(Flow::Next) if CAREFUL => block = self.transactions[xact].next,
                Ok(Flow::Next) => block += 1,
                Ok(Flow::Jump(destination)) => {
                    self.transactions[xact].next = destination;
                    // A loop pays for all its blocks when it goes round.
                    self.fuel -= if CAREFUL { 0 } else { 1 + i64::from(block.saturating_sub(destination)) };
                    self.attention |= self.fuel <= 0;
                    block = destination;
                }
                Ok(Flow::Off | Flow::Refused) => return Ok(()),
                Err(failure) => return Err(failure.during(self.site(block))),
            }
            if self.attention && self.must_give_way(xact) {
                self.suspend(xact);
                return Ok(());
            }
        }
    }

    #[cold]
    fn must_give_way(&mut self, xact: XactId) -> bool {
        self.attention = false;
        let slab = &self.transactions;
        self.fuel <= 0 || self.current_events.first().is_some_and(|first| slab[first].key < slab[xact].rank())
    }

    /// Puts the active transaction back on the current events chain, first among its priority.
    #[cold]
    pub(crate) fn suspend(&mut self, xact: XactId) {
        self.transactions[xact].place = Place::Current;
        let rank = self.transactions[xact].rank();
        self.current_events.insert_ahead(&mut self.transactions, xact, rank);
    }

    /// Puts a transaction that is on no chain on the current events chain, last among its priority.
    #[inline(always)]
    pub(crate) fn wake(&mut self, xact: XactId) {
        self.attention |= self.transactions[xact].priority > self.transactions[self.active].priority;
        self.transactions[xact].place = Place::Current;
        let rank = self.transactions[xact].rank();
        self.current_events.insert(&mut self.transactions, xact, rank);
    }

    #[inline(never)]
    pub(crate) fn wake_rarely(&mut self, xact: XactId) {
        self.wake(xact);
    }

    /// Puts a transaction that is on no chain on the future events chain.
    #[inline(always)]
    pub(crate) fn schedule(&mut self, xact: XactId, due: Value) {
        let waiter = &mut self.transactions[xact];
        (waiter.place, waiter.key) = (Place::Future, due.number);
        waiter.set(Flag::IntegerDue, due.is_integer());
        self.future_events.push(Event { due: due.number, xact }, self.clock.number);
    }

    /// Counts the transaction into the block.
    #[inline(always)]
    pub(crate) fn enter<const CAREFUL: bool>(&mut self, at: At) {
        self.blocks[at.block as usize].entries += 1;
        let xact = &mut self.transactions[at.xact];
        let left = xact.current;
        (xact.current, xact.next) = (at.block, at.block + 1);
        if CAREFUL {
            self.stop_retrying(at.xact);
            if self.watch.is_on {
                self.watch_entry(at, left);
            }
        }
    }

    /// Marks the transaction as refused. It then joins a chain of the entity that `queue_up` knows,
    /// unless it is only probing for a way on, when it waits for `source` to change.
    #[inline(always)]
    pub(crate) fn refuse<const CAREFUL: bool>(
        &mut self,
        at: At,
        source: Source,
        queue_up: impl FnOnce(&mut Self),
    ) -> Flow {
        if CAREFUL && self.is_probing {
            self.await_change(at.xact, source);
        } else {
            queue_up(self);
        }
        self.refused::<CAREFUL>(at)
    }

    #[inline(always)]
    pub(crate) fn refused<const CAREFUL: bool>(&mut self, at: At) -> Flow {
        self.transactions[at.xact].set(Flag::Delayed, true);
        if CAREFUL && self.watch.is_on {
            self.watch_refusal(at);
        }
        Flow::Refused
    }

    #[inline(always)]
    pub(crate) fn create<const CAREFUL: bool>(
        &mut self,
        next: BlockId,
        priority: i32,
        mark: Value,
    ) -> Outcome<XactId> {
        if !self.transactions.has_free_slot() {
            self.grow_slab()?;
        }
        let xact = self.transactions.create(next, priority, mark);
        if CAREFUL && let Some(by_number) = &mut self.transactions.by_number {
            by_number.insert(self.transactions.created, xact);
        }
        Ok(xact)
    }

    #[inline(never)]
    fn grow_slab(&mut self) -> Outcome {
        self.check_limit(Limit::Transactions, self.transactions.slots())?;
        self.transactions.add_free_slot();
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn destroy<const CAREFUL: bool>(&mut self, xact: XactId) -> Outcome {
        if self.transactions[xact].has_ties() {
            self.cut_ties(xact)?;
        }
        if CAREFUL && self.watch.is_on {
            self.watch_destruction(xact);
        }
        self.transactions.free(xact);
        Ok(())
    }

    #[inline(never)]
    fn cut_ties(&mut self, xact: XactId) -> Outcome {
        if self.transactions[xact].owned != 0
            && let Some(facility) = self.facilities.iter().find(|facility| facility.state.owner == xact)
        {
            fail!(Fault::DestroyedOwner { facility: self.names.spell(facility.id) });
        }
        if self.transactions.ties(xact).is_some() {
            self.leave_groups(xact);
            self.leave_interrupt_chains(xact);
        }
        self.transactions.extra_mut(xact).clear();
        Ok(())
    }

    /// The live transaction with this number.
    pub(crate) fn find_transaction(&mut self, number: f64) -> Option<XactId> {
        if self.transactions.by_number.is_none() {
            self.watch();
            self.transactions.by_number =
                Some(self.transactions.live().map(|(id, xact)| (xact.number, id)).collect());
        }
        self.transactions.by_number.as_ref()?.get(&(number as u64)).copied()
    }

    /// Takes a transaction off the future events chain, if it is there, and returns the time it had left.
    pub(crate) fn unschedule(&mut self, xact: XactId) -> Option<Value> {
        let waiter = &mut self.transactions[xact];
        if waiter.place != Place::Future {
            return None;
        }
        waiter.place = Place::Loose;
        let due = waiter.due();
        self.future_events.cancel(Event { due: due.number, xact });
        Some(Value::marked(due.number - self.clock.number, due.is_integer() && self.clock.is_integer()))
    }

    /// Sends a transaction to a block, from whatever it was waiting for.
    pub(crate) fn displace(&mut self, xact: XactId, destination: BlockId) {
        self.unschedule(xact);
        self.stop_retrying(xact);
        let (holder, slab) = (self.transactions[xact].holder, &mut self.transactions);
        match slab[xact].place {
            Place::Current => self.current_events.remove(slab, xact),
            Place::FacilityDelay => self.facilities[holder].state.delay.remove(slab, xact),
            Place::FacilityPending => self.facilities[holder].state.pending.remove(slab, xact),
            Place::StorageDelay => self.storages[holder].state.delay.remove(slab, xact),
            Place::UserChain => self.pull_from_user_chain(xact),
            Place::Assembly => self.leave_assembly(xact),
            Place::Free | Place::Loose | Place::Held | Place::Future => {}
        }
        if self.transactions.ties(xact).is_some() {
            let ties = self.transactions.ties_mut(xact);
            ties.detour = None;
            // World keeps the remaining time, and so delays the transaction twice.
            ties.remaining.take_if(|_| self.classic);
        }
        self.transactions[xact].set(Flag::Choosing, false);
        self.transactions[xact].next = destination;
        self.wake(xact);
    }
}
