//! Moves transactions on a `Core`, for as long as all is plain.

use std::mem::{swap, take};

use crate::machine::{Core, Machine};
use crate::quick::attempt;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, XactId};

impl Core<'_> {
    /// Takes it off its chain. There is none if the clock cannot simply be moved on to it.
    #[inline(always)]
    fn next_to_move(&mut self) -> Option<At> {
        let at = if self.ready.xact != XactId::NONE {
            At { xact: take(&mut self.ready.xact), ..self.ready }
        } else if let Some(xact) = self.current_events.pop(&mut self.slab) {
            self.slab.at(xact)
        } else {
            let xact = self.advance_to_plain_event()?;
            self.slab.at(xact)
        };
        self.active = at.xact;
        Some(at)
    }

    #[inline(always)]
    fn sprint(&mut self) -> Option<XactId> {
        let mut at = self.next_to_move()?;
        loop {
            match self.take_turn(at) {
                Flow::Off | Flow::Refused => {
                    *self.fuel -= 1;
                    if *self.fuel <= 0 {
                        return None;
                    }
                    at = self.next_to_move()?;
                }
                Flow::Yield if self.ready.xact != XactId::NONE => {
                    at = self.slab.at(at.xact);
                    swap(&mut at, &mut self.ready);
                    self.active = at.xact;
                }
                _ => return Some(at.xact),
            }
        }
    }

    /// Moves a transaction from block to block, and returns what has ended that.
    #[inline(always)]
    fn take_turn(&mut self, At { xact, mut block }: At) -> Flow {
        loop {
            // The simulation will meet the same fault, and knows how to show it.
            match attempt(self, At { xact, block }).unwrap_or(Flow::Deferred) {
                Flow::Next => block += 1,
                Flow::Jump(destination) => {
                    (self.slab[xact].current, self.slab[xact].next) = (block, destination);
                    // A loop pays for all its blocks when it goes round.
                    *self.fuel -= 1 + i64::from(block.saturating_sub(destination));
                    block = destination;
                    if *self.fuel <= 0 {
                        return Flow::Deferred;
                    }
                }
                Flow::Off => return Flow::Off,
                Flow::Yield => {
                    self.slab[xact].move_into(block);
                    return Flow::Yield;
                }
                Flow::Refused => {
                    self.slab[xact].stand_before(block);
                    return Flow::Refused;
                }
                Flow::Deferred => {
                    self.slab[xact].stand_before(block);
                    return Flow::Deferred;
                }
            }
        }
    }
}

impl Simulation {
    /// Returns the transaction that cannot go on plainly, if any.
    pub(crate) fn sprint(&mut self) -> Option<XactId> {
        if self.has_whole_times { self.sprint_in::<true>() } else { self.sprint_in::<false>() }
    }

    #[inline(never)]
    fn sprint_in<const WHOLE_TIMES: bool>(&mut self) -> Option<XactId> {
        self.on_core(
            #[inline(always)]
            |core| {
                core.has_whole_times = WHOLE_TIMES;
                core.sprint()
            },
        )
    }

    #[inline(always)]
    pub(crate) fn next_to_move(&mut self) -> Option<XactId> {
        self.on_core(
            #[inline(always)]
            |core| core.next_to_move().map(|at| at.xact),
        )
    }

    #[inline(always)]
    fn on_core<T>(&mut self, work: impl FnOnce(&mut Core<'_>) -> T) -> T {
        let mut core = self.core();
        let result = work(&mut core);
        core.link_ready();
        (self.clock, self.active) = (core.clock, core.active);
        self.attention = self.current_events.first().is_some();
        result
    }
}
