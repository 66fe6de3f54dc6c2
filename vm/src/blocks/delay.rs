//! The gaps of GENERATE and the delays of ADVANCE.

use gpss_bytecode::{Instr, Sna};

use crate::fault::{Fault, Outcome, fail};
use crate::link::{Card, Operand};
use crate::random::Streams;
use crate::registry::Handle;
use crate::simulation::Simulation;
use crate::value::{Value, cut, finite, snap};

/// No exponential draw with mean 1 is larger.
pub const LARGEST_EXPONENTIAL: f64 = 1000.0;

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
    pub fn fixed(time: Value) -> Self {
        Self::Fixed { time: time.number, is_integer: time.is_integer() }
    }

    #[inline(always)]
    pub fn draw_from(self, streams: &mut Streams) -> Outcome<f64> {
        Ok(match self {
            Self::Fixed { time, .. } => time,
            Self::Spread { stream, least, width } => least + width * streams.get(stream).fraction(),
            Self::Whole { stream, least, count } => least + streams.get(stream).below(count),
            Self::Exponential { stream, location, scale } => {
                location + scale * streams.get(stream).exponential()?
            }
        })
    }

    #[inline(always)]
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Fixed { is_integer: true, .. } | Self::Whole { .. })
    }

    pub fn draw(self, simulation: &mut Simulation) -> Outcome<Value> {
        let time = self.draw_from(&mut simulation.streams)?;
        if time < 0.0 {
            fail!(Fault::NegativeTime { value: time });
        }
        Ok(Value::marked(time, self.is_integer()))
    }

    /// No draw lies outside these.
    pub fn bounds(self) -> (f64, f64) {
        match self {
            Self::Fixed { time, .. } => (time, time),
            Self::Spread { least, width, .. } => (least + width.min(0.0), least + width.abs()),
            Self::Whole { least, count, .. } => (least, least + count),
            Self::Exponential { location, scale, .. } => (location, location + LARGEST_EXPONENTIAL * scale),
        }
    }
}

/// A value times a function's, which the classic dialect cuts.
#[inline(always)]
pub fn modified(value: Value, factor: Value, classic: bool) -> Outcome<Value> {
    let product = value.combine(factor, |a, b| a * b)?;
    Ok(if classic { Value::integer(cut(snap(product.number))) } else { product })
}

impl Simulation {
    /// Operands A and B of GENERATE or ADVANCE.
    pub(crate) fn delay(&mut self, card: &Card) -> Outcome<Delay> {
        self.drawing_for(card, |this| this.evaluate_delay(card))
    }

    /// On PCG, what a block draws for its times comes from streams of its own, so that a change
    /// elsewhere in the model leaves those times alone.
    #[inline(always)]
    pub(crate) fn drawing_for<T>(&mut self, card: &Card, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        self.drawing_block = card.stream;
        let result = evaluate(self);
        self.drawing_block = 0;
        result
    }

    #[inline(always)]
    fn evaluate_delay(&mut self, card: &Card) -> Outcome<Delay> {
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
            let time = modified(mean, factor, self.classic)?;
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
    pub(crate) fn checked(&self, delay: Delay) -> Outcome<Delay> {
        finite(self.clock.number + delay.bounds().1, []).map(|_| delay)
    }

    #[inline]
    pub(crate) fn time(&mut self, operand: Operand) -> Outcome<Value> {
        let time = self.value(operand)?;
        let number = time.to_number()?;
        if !self.classic {
            return Ok(time);
        } else if cut(number) != number {
            fail!(Fault::FractionalTime { value: number });
        }
        Ok(Value::integer(number))
    }
}
