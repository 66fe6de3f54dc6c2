//! The gaps of GENERATE and the delays of ADVANCE.

use gpss_bytecode::{Instr, Sna};

use crate::fault::{Fault, Outcome, fail};
use crate::link::{Card, Operand};
use crate::machine::Machine;
use crate::random::{Stream, whole_below};
use crate::registry::Handle;
use crate::simulation::Simulation;
use crate::transaction::BlockId;
use crate::value::{Value, cut, finite, snap};

/// The most delays that a block draws ahead. It starts with fewer, so that a short run wastes little.
const MOST_AHEAD: usize = 256;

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

impl Default for Delay {
    fn default() -> Self {
        Self::fixed(Value::ZERO)
    }
}

impl Delay {
    pub fn fixed(time: Value) -> Self {
        Self::Fixed { time: time.number, is_integer: time.is_integer() }
    }

    #[inline(always)]
    fn draw_from(self, streams: &mut [Stream]) -> Outcome<f64> {
        Ok(match self {
            Self::Fixed { time, .. } => time,
            Self::Spread { stream, least, width } => least + width * streams[stream as usize].fraction(),
            Self::Whole { stream, least, count } => least + streams[stream as usize].below(count),
            Self::Exponential { stream, location, scale } => {
                location + scale * streams[stream as usize].exponential()?
            }
        })
    }

    #[inline(always)]
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Fixed { is_integer: true, .. } | Self::Whole { .. })
    }

    pub fn draw(self, simulation: &mut Simulation) -> Outcome<Value> {
        let time = self.draw_from(simulation.streams.row().0)?;
        if time < 0.0 {
            fail!(Fault::NegativeTime { value: time });
        }
        Ok(Value::marked(time, self.is_integer()))
    }

    /// The next delay of the block whose quick form has this one, which cannot be negative.
    #[inline(always)]
    pub fn next(machine: &mut impl Machine, block: BlockId) -> Value {
        let mut core = machine.core();
        let block = &mut core.blocks[block];
        let time = match block.drawn_ahead.pop() {
            Some(time) => time,
            None => {
                std::hint::cold_path();
                block.delay.draw_afresh(core.streams.0, &mut block.drawn_ahead)
            }
        };
        Value::marked(time, block.is_integer)
    }

    /// On PCG a block has its stream to itself, and can draw many delays at once.
    #[inline(never)]
    fn draw_afresh(&self, streams: &mut [Stream], ahead: &mut Vec<f64>) -> f64 {
        let pcg = match *self {
            Self::Fixed { .. } => None,
            Self::Spread { stream, .. } | Self::Whole { stream, .. } | Self::Exponential { stream, .. } => {
                match streams[stream as usize].pcg() {
                    Some(pcg) => Some(pcg),
                    None => return self.draw_from(streams).unwrap_or_default(),
                }
            }
        };
        ahead.resize((2 * ahead.capacity()).clamp(8, MOST_AHEAD), self.least());
        match (*self, pcg) {
            (Self::Spread { least, width, .. }, Some(pcg)) => {
                pcg.fill_with_fractions(ahead, |draw| least + width * draw)
            }
            (Self::Whole { least, count, .. }, Some(pcg)) => {
                pcg.fill_with_fractions(ahead, |draw| least + whole_below(count, draw));
            }
            (Self::Exponential { location, scale, .. }, Some(pcg)) => {
                pcg.fill_with_exponentials(ahead, |draw| location + scale * draw);
            }
            _ => {}
        }
        ahead.pop().unwrap_or_default()
    }

    /// No draw is smaller than this.
    pub fn least(self) -> f64 {
        match self {
            Self::Fixed { time: least, .. }
            | Self::Whole { least, .. }
            | Self::Exponential { location: least, .. } => least,
            Self::Spread { least, width, .. } => least + width.min(0.0),
        }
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
    pub(crate) fn checked(&self, delay: Delay) -> Outcome<Delay> {
        finite(self.clock.number + delay.magnitude(), []).map(|_| delay)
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

    /// A value times a function's, which the classic dialect cuts.
    #[inline]
    pub(crate) fn modified(&self, value: Value, factor: Value) -> Outcome<Value> {
        let product = value.combine(factor, |a, b| a * b)?;
        Ok(if self.classic { Value::integer(cut(snap(product.number))) } else { product })
    }
}
