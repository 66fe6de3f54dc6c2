//! GENERATE, ADVANCE, TERMINATE, PRIORITY, BUFFER and MARK.

use gpss_bytecode::{Instr, Keyword, Sna};

use crate::control::Ending;
use crate::fault::{Fault, Outcome, fail};
use crate::link::{Card, Operand};
use crate::registry::Handle;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, BlockId, Flag, Place};
use crate::value::{Value, cut, finite, snap, whole};

/// A gap or a delay whose operands are evaluated, and which has yet to be drawn.
#[derive(Clone, Copy)]
pub enum Delay {
    Fixed {
        time: f64,
        is_integer: bool,
    },
    Spread {
        stream: Handle,
        least: f64,
        width: f64,
    },
    /// The classic spread: one of `count` whole numbers.
    Whole {
        stream: Handle,
        least: f64,
        count: f64,
    },
    Exponential {
        stream: Handle,
        location: f64,
        scale: f64,
    },
}

impl Delay {
    fn fixed(time: Value) -> Self {
        Self::Fixed { time: time.number, is_integer: time.is_integer() }
    }

    /// No draw is larger than this.
    pub fn magnitude(self) -> f64 {
        match self {
            Self::Fixed { time, .. } => time,
            Self::Spread { least, width, .. } | Self::Whole { least, count: width, .. } => {
                least + width.abs()
            }
            Self::Exponential { location, scale, .. } => location + 1000.0 * scale,
        }
    }
}

/// The operands of a GENERATE, after its first arrival.
#[derive(Clone, Copy)]
pub struct Arrivals {
    pub gap: Delay,
    pub limit: u64,
    pub priority: i32,
}

impl Simulation {
    /// Operands A and B of GENERATE or ADVANCE.
    pub(crate) fn delay(&mut self, card: &Card) -> Outcome<Delay> {
        let [a, b, ..] = card.operands;
        let mean = if a.is_given() { self.time(a)? } else { Value::ZERO };
        let is_modifier = match b {
            Operand::Omitted => return self.checked(Delay::fixed(mean)),
            Operand::Sna(sna, _) => sna == Sna::FN,
            Operand::Code(code) => matches!(self.code.at(code), [Instr::UnitExponential(_)]),
            _ => false,
        };
        if is_modifier {
            let factor = self.value(b)?;
            let time = self.modified(mean, factor)?;
            return self.checked(Delay::fixed(time));
        }
        let (spread, stream) = (self.time(b)?.number, self.block_stream(card));
        let least = mean.number - spread;
        if !self.classic {
            return self.checked(Delay::Spread { stream, least, width: 2.0 * spread });
        } else if least < 0.0 || spread < 0.0 {
            fail!(Fault::NegativeTime { value: least.min(spread) });
        }
        self.checked(Delay::Whole { stream, least, count: 2.0 * spread + 1.0 })
    }

    #[inline(always)]
    fn checked(&self, delay: Delay) -> Outcome<Delay> {
        finite(self.clock.number + delay.magnitude(), []).map(|_| delay)
    }

    #[inline]
    fn time(&mut self, operand: Operand) -> Outcome<Value> {
        let time = self.value(operand)?;
        let number = time.to_number()?;
        if !self.classic {
            return Ok(time);
        } else if cut(number) != number {
            fail!(Fault::FractionalTime { value: number });
        }
        Ok(Value::integer(number))
    }

    /// A value times a function's, which the classic dialect cuts.
    #[inline]
    pub(crate) fn modified(&self, value: Value, factor: Value) -> Outcome<Value> {
        let product = value.combine(factor, |a, b| a * b)?;
        Ok(if self.classic { Value::integer(cut(snap(product.number))) } else { product })
    }

    /// The delay, and the time at which it ends.
    #[inline(always)]
    fn draw_delay(&mut self, delay: Delay) -> Outcome<(f64, Value)> {
        let (time, is_integer) = match delay {
            Delay::Fixed { time, is_integer } => (time, is_integer),
            Delay::Spread { stream, least, width } => {
                (least + width * self.streams.get(stream).fraction(), false)
            }
            Delay::Whole { stream, least, count } => (least + self.streams.get(stream).below(count), true),
            Delay::Exponential { stream, location, scale } => {
                (location + scale * self.streams.get(stream).exponential()?, false)
            }
        };
        if time < 0.0 {
            fail!(Fault::NegativeTime { value: time });
        }
        Ok((time, Value::marked(self.clock.number + time, is_integer & self.clock.is_integer())))
    }

    /// A transaction enters its GENERATE, whose next arrival `succeed` schedules.
    #[inline(always)]
    pub(crate) fn arrive<const CAREFUL: bool>(
        &mut self,
        at: At,
        succeed: impl FnOnce(&mut Self) -> Outcome,
    ) -> Outcome<Flow> {
        let xact = &self.transactions[at.xact];
        if xact.current != 0 || xact.holder != at.block {
            fail!(Fault::EnteredGenerate);
        }
        succeed(self)?;
        self.enter::<CAREFUL>(at);
        Ok(Flow::Next)
    }

    /// Schedules a GENERATE's next arrival, unless it has reached its limit.
    pub(crate) fn generate(&mut self, block: BlockId, card: &Card) -> Outcome {
        let [_, _, offset, limit, priority, ..] = card.operands;
        let created = self.blocks[block as usize].created;
        if created >= self.count_or(limit, f64::INFINITY)? as u64 {
            return Ok(());
        }
        let offset = if created == 0 && offset.is_given() { self.time(offset)? } else { Value::ZERO };
        let gap = if offset.number == 0.0 { self.delay(card)? } else { self.checked(Delay::fixed(offset))? };
        let drawn = self.draw_delay(gap)?;
        let priority = self.count_or(priority, 0.0)? as i32;
        self.add_arrival::<true>(block, drawn, priority)
    }

    pub(crate) fn arrivals(&mut self, card: &Card, gap: Delay) -> Outcome<Arrivals> {
        let [_, _, _, limit, priority, ..] = card.operands;
        let limit = self.count_or(limit, f64::INFINITY)? as u64;
        Ok(Arrivals { gap, limit, priority: self.count_or(priority, 0.0)? as i32 })
    }

    #[inline(always)]
    pub(crate) fn next_arrival<const CAREFUL: bool>(
        &mut self,
        block: BlockId,
        arrivals: Arrivals,
    ) -> Outcome {
        if self.blocks[block as usize].created >= arrivals.limit {
            return Ok(());
        }
        let drawn = self.draw_delay(arrivals.gap)?;
        self.add_arrival::<CAREFUL>(block, drawn, arrivals.priority)
    }

    #[inline(always)]
    fn add_arrival<const CAREFUL: bool>(
        &mut self,
        block: BlockId,
        (gap, due): (f64, Value),
        priority: i32,
    ) -> Outcome {
        self.blocks[block as usize].created += 1;
        let xact = self.create::<CAREFUL>(block, priority, due)?;
        self.transactions[xact].holder = block;
        if gap > 0.0 {
            self.schedule(xact, due);
        } else {
            self.wake_rarely(xact);
        }
        Ok(())
    }

    pub(crate) fn advance_block(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        if at.block as usize + 1 == self.blocks.len() {
            fail!(Fault::PastLastBlock);
        }
        let delay = self.delay(card)?;
        self.advance::<true>(at, delay)
    }

    #[inline(always)]
    pub(crate) fn advance<const CAREFUL: bool>(&mut self, at: At, delay: Delay) -> Outcome<Flow> {
        let (time, due) = self.draw_delay(delay)?;
        if time > 0.0 && self.transactions[at.xact].is(Flag::Preempted) {
            return Ok(self.hold_before_advance(at, time));
        }
        self.enter::<CAREFUL>(at);
        if time == 0.0 {
            return Ok(Flow::Next);
        }
        self.schedule(at.xact, due);
        Ok(Flow::Off)
    }

    #[cold]
    fn hold_before_advance(&mut self, at: At, time: f64) -> Flow {
        if !self.is_probing {
            self.transactions[at.xact].place = Place::Held;
            if let Some(remaining) = &mut self.transactions.ties_mut(at.xact).remaining {
                *remaining = Value::real(time);
            }
        }
        self.refused::<true>(at)
    }

    #[inline(always)]
    pub(crate) fn terminate<const CAREFUL: bool>(&mut self, at: At, count: i64) -> Outcome<Flow> {
        self.enter::<CAREFUL>(at);
        self.destroy::<CAREFUL>(at.xact)?;
        self.termination_count = self.termination_count.saturating_sub(count);
        if self.termination_count <= 0 && self.watch.steps_left.is_none() {
            self.end_run(Ending::Counted);
        }
        Ok(Flow::Off)
    }

    pub(crate) fn priority(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        self.transactions[at.xact].priority = whole(self.number(card.operands[0])?) as i32;
        if card.operands[1].is(Keyword::BU) {
            return Ok(self.buffer(at));
        }
        self.enter::<true>(at);
        self.attention |= self.current_events.first().is_some();
        Ok(Flow::Next)
    }

    pub(crate) fn buffer(&mut self, at: At) -> Flow {
        self.enter::<true>(at);
        self.wake(at.xact);
        Flow::Off
    }

    pub(crate) fn mark(&mut self, at: At, parameter: Operand) -> Outcome<Flow> {
        match self.optional_parameter_id(parameter)? {
            Some(parameter) => self.set_parameter(at.xact, parameter, self.clock)?,
            None => self.transactions[at.xact].set_mark(self.clock),
        }
        self.enter::<true>(at);
        Ok(Flow::Next)
    }
}
