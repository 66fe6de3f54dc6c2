//! The two ways of running the commonest blocks, whose logic is written once, over `Machine`.
//!
//! `Simulation` is the machine that serves any situation. `Core` is only its hottest parts, borrowed
//! as slices that the optimiser can keep in registers. Where anything but the plain case comes up, a
//! block that runs on a `Core` defers to the simulation, before it has changed a thing.

use std::hint::select_unpredictable;
use std::num::NonZero;
use std::ops::{Index, IndexMut};

use gpss_bytecode::Entity;

use crate::chain::Chain;
use crate::entities::{Facility, Queue, Storage, Table};
use crate::future::FutureEvents;
use crate::ladder::Event;
use crate::names::Names;
use crate::quick::Block;
use crate::random::Streams;
use crate::registry::{Entry, Handle};
use crate::retry::Source;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::slab::Slab;
use crate::transaction::{At, BlockId, Flag, Place, Xact, XactId};
use crate::value::Value;

/// A slice that is indexed by handle or by block number.
pub struct Row<'a, T>(pub &'a mut [T]);

impl<T> Index<u32> for Row<'_, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u32) -> &T {
        &self.0[index as usize]
    }
}

impl<T> IndexMut<u32> for Row<'_, T> {
    #[inline(always)]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.0[index as usize]
    }
}

pub struct Core<'a> {
    pub blocks: Row<'a, Block>,
    pub slab: Slab<'a>,
    pub facilities: Row<'a, Entry<Facility>>,
    pub storages: Row<'a, Entry<Storage>>,
    pub queues: Row<'a, Entry<Queue>>,
    pub tables: Row<'a, Entry<Table>>,
    pub names: &'a Names,
    pub streams: &'a mut Streams,
    pub current_events: &'a mut Chain,
    pub future_events: &'a mut FutureEvents,
    pub termination_count: &'a mut i64,
    pub fuel: &'a mut i64,
    pub clock: Value,
    /// Every time is known to be an integer, so that none need be checked.
    pub has_whole_times: bool,
    pub horizon: f64,
    /// The order of events that are due together is a matter of chance.
    pub draws_ties: bool,
    pub active: XactId,
    /// The only transaction on the current events chain may be kept here instead, to save linking it.
    pub ready: At,
}

pub trait Machine {
    fn core(&mut self) -> Core<'_>;

    /// A `Core` has none.
    fn simulation(&mut self) -> Option<&mut Simulation>;

    /// Counts the active transaction into the block.
    fn enter(&mut self, at: At);

    /// Counts in a transaction that has been waiting to enter.
    fn admit(&mut self, xact: XactId);

    /// Puts a transaction that is on no chain on the current events chain, last among its priority.
    /// Returns the way on for the active one.
    fn wake(&mut self, xact: XactId) -> Flow;

    /// Holds the active transaction until it is due.
    #[inline(always)]
    fn hold(&mut self, at: At, due: Value) -> Flow {
        self.core().schedule(at.xact, due);
        Flow::Off
    }

    /// The way to a block, or on to the following one.
    #[inline(always)]
    fn way(&self, _at: At, destination: Option<NonZero<BlockId>>) -> Flow {
        destination.map_or(Flow::Next, |block| Flow::Jump(block.get()))
    }

    /// Wakes those that wait for the entity to change. A `Core` defers if there are any.
    #[inline(always)]
    fn notify(&mut self, entity: Entity, handle: Handle) {
        if let Some(simulation) = self.simulation() {
            simulation.notify(entity, handle);
        }
    }

    /// Refuses the transaction. It joins the chain that `queue_up` knows, unless it is only probing
    /// for a way on, when it waits for `source` to change.
    #[inline(always)]
    fn refuse(&mut self, at: At, source: Source, queue_up: impl FnOnce(Core<'_>)) -> Flow {
        match self.simulation() {
            Some(simulation) if simulation.is_probing => simulation.await_change(at.xact, source),
            _ => queue_up(self.core()),
        }
        self.refused(at)
    }

    #[inline(always)]
    fn refused(&mut self, at: At) -> Flow {
        self.core().slab[at.xact].set(Flag::Delayed, true);
        if let Some(simulation) = self.simulation().filter(|simulation| simulation.watch.is_on) {
            simulation.watch_refusal(at);
        }
        Flow::Refused
    }
}

/// The simulation, for a case that is not plain. On a `Core`, the block defers instead.
macro_rules! simulation {
    ($machine:ident) => {{
        std::hint::cold_path();
        match $machine.simulation() {
            Some(simulation) => simulation,
            None => return Ok($crate::scheduler::Flow::Deferred),
        }
    }};
}
pub(crate) use simulation;

/// On a `Core`, defers if the condition holds.
macro_rules! defer_if {
    ($machine:ident, $is_unusual:expr) => {
        if $machine.simulation().is_none() && $is_unusual {
            std::hint::cold_path();
            return Ok($crate::scheduler::Flow::Deferred);
        }
    };
}
pub(crate) use defer_if;

impl Machine for Simulation {
    #[inline(always)]
    fn core(&mut self) -> Core<'_> {
        Core {
            blocks: Row(&mut self.blocks),
            slab: self.transactions.slab(),
            facilities: self.facilities.row(),
            storages: self.storages.row(),
            queues: self.queues.row(),
            tables: self.tables.row(),
            names: &self.names,
            streams: &mut self.streams,
            current_events: &mut self.current_events,
            future_events: &mut self.future_events,
            termination_count: &mut self.termination_count,
            fuel: &mut self.fuel,
            clock: self.clock,
            has_whole_times: false,
            horizon: self.horizon,
            draws_ties: self.tie_stream.is_some(),
            active: self.active,
            ready: At::default(),
        }
    }

    #[inline(always)]
    fn simulation(&mut self) -> Option<&mut Simulation> {
        Some(self)
    }

    #[inline(always)]
    fn enter(&mut self, at: At) {
        Simulation::enter(self, at);
    }

    #[inline(always)]
    fn admit(&mut self, xact: XactId) {
        self.enter(At { xact, block: self.transactions[xact].next });
    }

    #[inline(always)]
    fn wake(&mut self, xact: XactId) -> Flow {
        Simulation::wake(self, xact);
        Flow::Next
    }
}

impl Machine for Core<'_> {
    #[inline(always)]
    fn core(&mut self) -> Core<'_> {
        Core {
            blocks: Row(self.blocks.0),
            slab: self.slab.reborrow(),
            facilities: Row(self.facilities.0),
            storages: Row(self.storages.0),
            queues: Row(self.queues.0),
            tables: Row(self.tables.0),
            streams: self.streams,
            current_events: self.current_events,
            future_events: self.future_events,
            termination_count: self.termination_count,
            fuel: self.fuel,
            ..*self
        }
    }

    #[inline(always)]
    fn simulation(&mut self) -> Option<&mut Simulation> {
        None
    }

    /// The transaction's own blocks are written down only when it jumps or stops.
    #[inline(always)]
    fn enter(&mut self, at: At) {
        self.blocks[at.block].entries += 1;
    }

    #[inline(always)]
    fn admit(&mut self, xact: XactId) {
        let block = self.slab[xact].next;
        self.enter(At { xact, block });
        self.slab[xact].move_into(block);
    }

    #[inline(always)]
    fn wake(&mut self, xact: XactId) -> Flow {
        if self.ready.xact == XactId::NONE && self.current_events.first().is_none() {
            self.ready = self.slab.at(xact);
        } else {
            std::hint::cold_path();
            self.link_ready();
            make_current(self.current_events, &mut self.slab, xact);
        }
        if self.slab[xact].priority > self.slab[self.active].priority {
            std::hint::cold_path();
            return Flow::Yield;
        }
        Flow::Next
    }

    /// The choice may be a matter of chance, which a branch would often guess wrong.
    #[inline(always)]
    fn way(&self, at: At, destination: Option<NonZero<BlockId>>) -> Flow {
        Flow::Jump(select_unpredictable(
            destination.is_some(),
            destination.map_or(0, NonZero::get),
            at.block + 1,
        ))
    }

    /// If nothing else can happen before then, the transaction simply goes on at that time.
    #[inline(always)]
    fn hold(&mut self, at: At, due: Value) -> Flow {
        if self.is_alone_until(due.number) {
            self.clock = due;
            return Flow::Next;
        }
        self.slab[at.xact].move_into(at.block);
        self.schedule(at.xact, due);
        Flow::Off
    }
}

#[inline(never)]
pub fn make_current(current_events: &mut Chain, slab: &mut [Xact], xact: XactId) {
    slab[xact].place = Place::Current;
    let rank = slab[xact].rank();
    current_events.insert(slab, xact, rank);
}

impl Core<'_> {
    #[inline(always)]
    pub fn link_ready(&mut self) {
        if let Some(xact) = std::mem::take(&mut self.ready.xact).some() {
            make_current(self.current_events, &mut self.slab, xact);
        }
    }

    /// Puts a transaction that is on no chain on the future events chain.
    #[inline(always)]
    pub fn schedule(&mut self, xact: XactId, due: Value) {
        self.slab[xact].set_due(due);
        self.future_events.push(&mut self.slab, Event { due: due.number, xact });
    }
}
