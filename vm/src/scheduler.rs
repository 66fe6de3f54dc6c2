//! The main loop, and the moves between chains that all blocks share.

use crate::Limit;
use crate::fault::{Fault, Outcome, fail};
use crate::ladder::Event;
use crate::machine::make_current;
use crate::quick::attempt;
use crate::simulation::Simulation;
use crate::transaction::{At, BlockId, Flag, Place, XactId};
use crate::value::Value;

/// After a sprint that has got nowhere, this many turns are taken without trying another.
const REST: u32 = 16;

/// What became of a transaction that tried a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    /// It entered, and goes on to the following block.
    Next,
    /// It entered, and goes on to this one.
    Jump(BlockId),
    /// It entered, and has stopped moving.
    Off,
    /// It entered, and goes on to the following block unless another has overtaken it.
    Yield,
    Refused,
    /// Nothing has happened, and the simulation must try.
    Deferred,
}

impl Simulation {
    /// Moves transactions until the fuel is spent.
    pub(crate) fn move_transactions(&mut self) -> Outcome {
        self.set_horizon();
        let mut turns_until_sprint = 0_u32;
        while self.fuel > 0 {
            let next = if turns_until_sprint > 0 || self.watch.is_on {
                turns_until_sprint = turns_until_sprint.saturating_sub(1);
                self.next_to_move()
            } else {
                let fuel = self.fuel;
                let unfinished = self.sprint();
                turns_until_sprint = if self.fuel == fuel && unfinished.is_some() { REST } else { 0 };
                unfinished
            };
            match next {
                Some(xact) => self.take_turn(xact)?,
                None if self.fuel > 0 => self.advance_clock()?,
                None => {}
            }
        }
        self.active = XactId::NONE;
        Ok(())
    }

    /// Moves the active transaction until it stops, or until another could overtake it.
    #[inline(always)]
    fn take_turn(&mut self, xact: XactId) -> Outcome {
        self.transactions[xact].place = Place::Loose;
        loop {
            let at = At { xact, block: self.transactions[xact].next };
            if self.fuel <= 0
                || (self.attention && self.is_overtaken(xact))
                || (self.watch.is_on && self.halts_before(at))
            {
                self.suspend(xact);
                return Ok(());
            }
            self.fuel -= 1;
            let flow = attempt(self, at).map_err(|failure| failure.during(self.site(at.block)))?;
            if let Flow::Jump(destination) = flow {
                self.transactions[xact].next = destination;
            } else if !matches!(flow, Flow::Next | Flow::Yield) {
                return Ok(());
            }
        }
    }

    #[inline]
    fn is_overtaken(&mut self, xact: XactId) -> bool {
        self.attention = false;
        let slab = &self.transactions;
        self.current_events.first().is_some_and(|first| slab[first].key < slab[xact].rank())
    }

    /// Puts the active transaction back on the current events chain, first among its priority.
    #[cold]
    pub(crate) fn suspend(&mut self, xact: XactId) {
        self.transactions[xact].place = Place::Current;
        let rank = self.transactions[xact].rank();
        self.current_events.insert_ahead(&mut self.transactions, xact, rank);
    }

    /// Puts a transaction that is on no chain on the current events chain, last among its priority.
    #[inline]
    pub(crate) fn wake(&mut self, xact: XactId) {
        self.attention |= self.transactions[xact].priority > self.transactions[self.active].priority;
        make_current(&mut self.current_events, &mut self.transactions, xact);
    }

    /// Counts the transaction into the block.
    #[inline(always)]
    pub(crate) fn enter(&mut self, at: At) {
        self.blocks[at.block as usize].entries += 1;
        let xact = &mut self.transactions[at.xact];
        let left = xact.current;
        xact.move_into(at.block);
        if xact.is(Flag::Retrying) | self.watch.is_on {
            self.stop_retrying(at.xact);
            self.watch_entry(at, left);
        }
    }

    /// Makes sure of a free slot for a transaction.
    #[inline]
    pub(crate) fn make_room(&mut self) -> Outcome {
        if !self.transactions.slab().has_free_slot() {
            self.check_limit(Limit::Transactions, self.transactions.len())?;
            let allowed = self.limit(Limit::Transactions) - self.transactions.len();
            self.transactions.add_free_slots(1 + allowed.min(self.transactions.len() / 64));
        }
        Ok(())
    }

    pub(crate) fn create(&mut self, next: BlockId, priority: i32, mark: Value) -> Outcome<XactId> {
        self.make_room()?;
        let xact = self.transactions.slab().create(next, priority, mark);
        self.watch_creation(xact);
        Ok(xact)
    }

    #[inline(always)]
    pub(crate) fn destroy(&mut self, xact: XactId) -> Outcome {
        if self.transactions.slab().has_ties(xact) {
            self.cut_ties(xact)?;
        }
        if self.watch.is_on {
            self.watch_destruction(xact);
        }
        self.transactions.slab().free(xact);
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
        if !waiter.is_scheduled() {
            return None;
        }
        let due = waiter.due();
        waiter.place = Place::Loose;
        self.future_events.cancel(&mut self.transactions, Event { due: due.number, xact });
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
            Place::Free | Place::Loose | Place::Held | Place::Future | Place::FutureInteger => {}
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
