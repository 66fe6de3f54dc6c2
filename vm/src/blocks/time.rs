//! GENERATE, ADVANCE, TERMINATE, PRIORITY, BUFFER and MARK.

use gpss_bytecode::Keyword;

use super::Delay;
use crate::control::Ending;
use crate::fault::{Fault, Outcome, fail};
use crate::ladder::Event;
use crate::link::Card;
use crate::machine::{Machine, defer_if, simulation};
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::timing::Timing;
use crate::transaction::{At, BlockId, Flag, Place};
use crate::value::{Value, whole};

/// Operands D and E of a GENERATE.
#[derive(Clone, Copy)]
pub struct Arrivals {
    pub limit: u64,
    pub priority: i32,
}

/// A transaction enters its GENERATE, which schedules the next arrival.
#[inline(always)]
pub fn generate(machine: &mut impl Machine, at: At, arrivals: Arrivals) -> Outcome<Flow> {
    if !machine.core().slab[at.xact].is_arriving_at(at.block) {
        simulation!(machine);
        fail!(Fault::EnteredGenerate);
    }
    if machine.core().blocks[at.block].created < arrivals.limit {
        if !machine.core().slab.has_free_slot() {
            simulation!(machine).make_room()?;
        }
        let gap = Timing::next(machine, at.block);
        // A flow that merged with the usual one would have to be tested again at every arrival.
        if add_arrival(machine, at.block, gap, arrivals.priority) == Flow::Yield {
            machine.enter(at);
            return Ok(Flow::Yield);
        }
    }
    machine.enter(at);
    Ok(Flow::Next)
}

/// There must be a free slot.
#[inline(always)]
fn add_arrival(machine: &mut impl Machine, block: BlockId, gap: Value, priority: i32) -> Flow {
    let mut core = machine.core();
    let due = core.after(gap);
    let xact = core.slab.create(block, priority, due);
    core.slab[xact].holder = block;
    // This is half of `schedule`, done here so that it joins the stores that make the transaction.
    core.slab[xact].set_due(due);
    core.blocks[block].created += 1;
    if let Some(simulation) = machine.simulation() {
        simulation.watch_creation(xact);
    }
    if gap.number > 0.0 {
        let mut core = machine.core();
        core.future_events.push(&mut core.slab, Event { due: due.number, xact });
        return Flow::Next;
    }
    std::hint::cold_path();
    machine.core().slab[xact].place = Place::Loose;
    machine.wake(xact)
}

#[inline(always)]
pub fn advance<M: Machine>(
    machine: &mut M,
    at: At,
    draw: impl FnOnce(&mut M) -> Outcome<Value>,
) -> Outcome<Flow> {
    let is_preempted = machine.core().slab[at.xact].is(Flag::Preempted);
    defer_if!(machine, is_preempted);
    let delay = draw(machine)?;
    if is_preempted && delay.number > 0.0 {
        return Ok(simulation!(machine).hold_before_advance(at, delay.number));
    }
    machine.enter(at);
    if delay.number > 0.0 {
        let due = machine.core().after(delay);
        return Ok(machine.hold(at, due));
    }
    std::hint::cold_path();
    Ok(Flow::Next)
}

#[inline(always)]
pub fn terminate(machine: &mut impl Machine, at: At, count: i64) -> Outcome<Flow> {
    let left = machine.core().termination_count.wrapping_sub(count);
    defer_if!(machine, left <= 0 || machine.core().slab.has_ties(at.xact));
    match machine.simulation() {
        Some(simulation) => {
            simulation.enter(at);
            simulation.destroy(at.xact)?;
        }
        None => {
            machine.core().slab.free(at.xact);
            machine.enter(at);
        }
    }
    *machine.core().termination_count = left;
    if left <= 0 {
        simulation!(machine).count_out();
    }
    Ok(Flow::Off)
}

impl Simulation {
    pub(crate) fn generate_block(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        if !self.transactions[at.xact].is_arriving_at(at.block) {
            fail!(Fault::EnteredGenerate);
        }
        self.schedule_arrival(at.block, card)?;
        self.enter(at);
        Ok(Flow::Next)
    }

    /// Schedules a GENERATE's next arrival, unless it has reached its limit.
    pub(crate) fn schedule_arrival(&mut self, block: BlockId, card: &Card) -> Outcome {
        let [_, _, offset, limit, priority, ..] = card.operands;
        let created = self.blocks[block as usize].created;
        if created >= self.count_or(limit, f64::INFINITY)? as u64 {
            return Ok(());
        }
        let offset = if created == 0 && offset.is_given() { self.time(offset)? } else { Value::ZERO };
        let gap = if offset.number == 0.0 { self.delay(card)? } else { self.checked(Delay::fixed(offset))? };
        let gap = gap.draw(self)?;
        let priority = self.count_or(priority, 0.0)? as i32;
        self.make_room()?;
        add_arrival(self, block, gap, priority);
        Ok(())
    }

    pub(crate) fn arrivals(&mut self, card: &Card) -> Outcome<Arrivals> {
        let [_, _, _, limit, priority, ..] = card.operands;
        let limit = self.count_or(limit, f64::INFINITY)? as u64;
        Ok(Arrivals { limit, priority: self.count_or(priority, 0.0)? as i32 })
    }

    pub(crate) fn advance_block(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        if at.block as usize + 1 == self.blocks.len() {
            fail!(Fault::PastLastBlock);
        }
        let delay = self.delay(card)?;
        advance(self, at, |this| delay.draw(this))
    }

    #[cold]
    fn hold_before_advance(&mut self, at: At, time: f64) -> Flow {
        if !self.is_probing {
            self.transactions[at.xact].place = Place::Held;
            if let Some(remaining) = &mut self.transactions.ties_mut(at.xact).remaining {
                (*remaining, self.has_whole_times) = (Value::real(time), false);
            }
        }
        self.refused(at)
    }

    pub(crate) fn terminate_block(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let count = self.count_or(card.operands[0], 0.0)?;
        terminate(self, at, count as i64)
    }

    /// A STEP goes on past the end of the count.
    fn count_out(&mut self) {
        if self.watch.steps_left.is_none() {
            self.end_run(Ending::Counted);
        }
    }

    pub(crate) fn priority(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        self.transactions[at.xact].priority = whole(self.number(card.operands[0])?) as i32;
        if card.operands[1].is(Keyword::BU) {
            return Ok(self.buffer(at));
        }
        self.enter(at);
        self.attention |= self.current_events.first().is_some();
        Ok(Flow::Next)
    }

    pub(crate) fn buffer(&mut self, at: At) -> Flow {
        self.enter(at);
        self.wake(at.xact);
        Flow::Off
    }

    pub(crate) fn mark(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        match self.optional_parameter_id(card.operands[0])? {
            Some(parameter) => self.set_parameter(at.xact, parameter, self.clock)?,
            None => self.transactions[at.xact].set_mark(self.clock),
        }
        self.enter(at);
        Ok(Flow::Next)
    }
}
