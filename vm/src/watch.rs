//! What is only kept up once something asks for it: block counts as they change, traces and
//! breakpoints. Until then the scheduler runs in a form that has none of this code.

use gpss_bytecode::{Entity, Verb};

use crate::control::Ending;
use crate::fault::Outcome;
use crate::link::Card;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, BlockId, Flag, XactId};
use crate::{Journal, Move};

/// An omitted part matches anything.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Breakpoint {
    pub transaction: Option<u64>,
    pub block: Option<BlockId>,
}

impl Breakpoint {
    pub fn covers(self, other: Self) -> bool {
        (self.transaction.is_none() || self.transaction == other.transaction)
            && (self.block.is_none() || self.block == other.block)
    }
}

#[derive(Default)]
pub struct Watch {
    pub is_on: bool,
    pub breakpoints: Vec<Breakpoint>,
    /// CONTINUE passes the breakpoint that halted the run.
    pub passes_once: bool,
    /// The block entries that STEP still allows.
    pub steps_left: Option<u64>,
    is_observed: bool,
    moves: Vec<Move>,
}

impl Simulation {
    /// While this is on, every try at a block is kept for `take_moves`, and costs one unit of the budget.
    pub fn observe(&mut self, on: bool) {
        self.watch.is_observed = on;
        if on {
            self.watch();
        }
    }

    pub fn take_moves(&mut self) -> Vec<Move> {
        std::mem::take(&mut self.watch.moves)
    }

    #[inline]
    pub(crate) fn watch(&mut self) {
        if !self.watch.is_on {
            self.watch.is_on = true;
            let counts = self.current_counts();
            for (record, count) in self.block_records.iter_mut().zip(counts) {
                record.state.current = count;
            }
            self.interrupt();
        }
    }

    /// TRACE and UNTRACE.
    pub(crate) fn trace(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        self.watch();
        self.transactions[at.xact].set(Flag::Traced, card.verb == Verb::Trace);
        self.enter(at);
        Ok(Flow::Next)
    }

    /// How many transactions are in each block.
    pub(crate) fn current_counts(&self) -> Vec<u64> {
        let mut counts = vec![0; self.blocks.len()];
        for (_, xact) in self.transactions.live().filter(|(_, xact)| xact.current != 0) {
            counts[xact.current as usize] += 1;
        }
        counts
    }

    /// Whether a breakpoint or the end of a STEP halts the run.
    #[inline(always)]
    pub(crate) fn halts_before(&mut self, at: At) -> bool {
        (self.watch.steps_left.is_some() || !self.watch.breakpoints.is_empty()) && self.is_halted(at)
    }

    #[cold]
    fn is_halted(&mut self, at: At) -> bool {
        let transaction = self.transactions[at.xact].number;
        let here = Breakpoint { transaction: Some(transaction), block: Some(at.block) };
        let passes = std::mem::take(&mut self.watch.passes_once);
        let is_hit = !passes && self.watch.breakpoints.iter().any(|breakpoint| breakpoint.covers(here));
        let is_halted = is_hit || self.watch.steps_left == Some(0);
        if is_halted {
            let (site, clock) = (self.site(at.block), self.clock.number);
            self.log(Journal::Halted { site, clock, transaction, block: at.block }, 1);
            self.end_run(Ending::Halted);
        }
        is_halted
    }

    #[inline(never)]
    pub(crate) fn watch_entry(&mut self, at: At, left: BlockId) {
        if !self.watch.is_on {
            return;
        } else if left != 0 {
            self.block_records[left].state.current -= 1;
            self.notify(Entity::Block, left);
        }
        if at.block != 0 {
            self.block_records[at.block].state.current += 1;
            self.notify(Entity::Block, at.block);
        }
        if let Some(steps) = &mut self.watch.steps_left {
            *steps = steps.saturating_sub(1);
        }
        if let Some(back) = self.take_detour(at) {
            self.transactions[at.xact].next = back;
        }
        if self.transactions[at.xact].is(Flag::Traced) {
            self.log(Journal::Traced(self.describe_move(at, left, true)), 1);
        }
        if self.watch.is_observed {
            self.watch.moves.push(self.describe_move(at, left, true));
        }
    }

    #[inline(never)]
    pub(crate) fn watch_refusal(&mut self, at: At) {
        // World forgets the way back from an EXECUTE whose block refuses.
        if !self.classic {
            self.take_detour(at);
        }
        if self.watch.is_observed {
            self.watch.moves.push(self.describe_move(at, self.transactions[at.xact].current, false));
        }
    }

    #[inline(always)]
    pub(crate) fn watch_creation(&mut self, xact: XactId) {
        let number = self.transactions[xact].number;
        if let Some(by_number) = &mut self.transactions.by_number {
            by_number.insert(number, xact);
        }
    }

    pub(crate) fn watch_destruction(&mut self, xact: XactId) {
        let (number, block) = (self.transactions[xact].number, self.transactions[xact].current);
        if block != 0 {
            self.block_records[block].state.current -= 1;
        }
        if let Some(by_number) = &mut self.transactions.by_number {
            by_number.remove(&number);
        }
    }

    /// The way back, if an EXECUTE has sent the transaction to this block.
    #[inline(always)]
    fn take_detour(&mut self, at: At) -> Option<BlockId> {
        self.transactions.ties(at.xact)?.detour?;
        self.transactions
            .ties_mut(at.xact)
            .detour
            .take_if(|(block, _)| *block == at.block)
            .map(|(_, back)| back)
    }

    fn describe_move(&self, at: At, from: BlockId, entered: bool) -> Move {
        Move {
            clock: self.clock.number,
            transaction: self.transactions[at.xact].number,
            from,
            to: at.block,
            entered,
        }
    }
}
