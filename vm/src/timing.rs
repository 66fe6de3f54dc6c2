//! The times of quick GENERATE and ADVANCE blocks, which are drawn without a look at an operand.

use std::rc::Rc;

use gpss_bytecode::{Distribution, Entity, Instr, Library, Selector, Sna};

use crate::blocks::{Delay, LARGEST_EXPONENTIAL, modified};
use crate::entities::Function;
use crate::fault::Outcome;
use crate::link::{Address, Card, Operand};
use crate::machine::Machine;
use crate::random::{Pcg, Streams, whole_below};
use crate::registry::Handle;
use crate::simulation::Simulation;
use crate::transaction::BlockId;
use crate::value::Value;

/// The most delays that a block draws ahead. It starts with fewer, so that a short run wastes little.
const MOST_AHEAD: usize = 256;

pub enum Timing {
    Plain(Delay),
    /// A mean times a function of `RN`, or with none, times the built-in `FN$EXPON`.
    Modified {
        stream: Handle,
        mean: Value,
        function: Option<Rc<Function>>,
        classic: bool,
    },
    /// A library distribution whose first two parameters are its bounds.
    Bounded {
        stream: Handle,
        distribution: Distribution,
        parameters: [f64; 4],
    },
}

impl Default for Timing {
    fn default() -> Self {
        Self::Plain(Delay::fixed(Value::ZERO))
    }
}

impl Timing {
    /// The next time of the block whose quick form has this timing.
    #[inline(always)]
    pub fn next(machine: &mut impl Machine, block: BlockId) -> Value {
        let mut core = machine.core();
        let block = &mut core.blocks[block];
        let time = match block.drawn_ahead.pop() {
            Some(time) => time,
            None => {
                std::hint::cold_path();
                block.timing.draw(core.streams, &mut block.drawn_ahead)
            }
        };
        Value::marked(time, block.is_integer)
    }

    /// Only a dead stream can fail, and that has stopped the block's general form already.
    #[inline(never)]
    fn draw(&self, streams: &mut Streams, ahead: &mut Vec<f64>) -> f64 {
        let time = match *self {
            Self::Plain(delay) => delay.draw_ahead(streams, ahead),
            Self::Modified { stream, mean, ref function, classic } => {
                let stream = streams.get(stream);
                let factor = match function {
                    Some(function) => Ok(function.draw_number(stream)),
                    None => stream.exponential(),
                };
                factor.and_then(|factor| modified(mean, Value::real(factor), classic)).map(|time| time.number)
            }
            Self::Bounded { stream, distribution, parameters } => {
                streams.sample(stream, distribution, parameters)
            }
        };
        time.unwrap_or_default()
    }

    /// Whether its times are integers, provided that they are all of one kind and can never stop the run.
    pub fn safe_kind(&self) -> Option<bool> {
        /// A delay below this cannot take the clock past the largest number.
        const SAFE: f64 = 1e100;
        let ((least, most), is_integer) = match *self {
            Self::Plain(delay) => (delay.bounds(), delay.is_integer()),
            Self::Modified { mean, ref function, classic, .. } => {
                let exponential = Some((0.0, LARGEST_EXPONENTIAL, false));
                let (least, most, is_integer) = function.as_ref().map_or(exponential, |own| own.range())?;
                ((least.min(mean.number), most * mean.number), classic || (is_integer && mean.is_integer()))
            }
            Self::Bounded { parameters: [least, most, ..], .. } => ((least, most), false),
        };
        (least >= 0.0 && most < SAFE).then_some(is_integer)
    }
}

impl Delay {
    /// On PCG a block has its stream to itself, and can draw many delays at once.
    #[inline(always)]
    fn draw_ahead(self, streams: &mut Streams, ahead: &mut Vec<f64>) -> Outcome<f64> {
        let pcg = match self {
            Self::Fixed { .. } => None,
            Self::Spread { stream, .. } | Self::Whole { stream, .. } | Self::Exponential { stream, .. } => {
                match streams.get(stream).pcg() {
                    Some(pcg) => Some(pcg),
                    None => return self.draw_from(streams),
                }
            }
        };
        Ok(self.fill(pcg, ahead))
    }

    #[inline(never)]
    fn fill(self, pcg: Option<&mut Pcg>, ahead: &mut Vec<f64>) -> f64 {
        ahead.resize((2 * ahead.capacity()).clamp(8, MOST_AHEAD), self.bounds().0);
        match (self, pcg) {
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
}

impl Simulation {
    /// Operands A and B, if all that varies in them is a random draw.
    pub(crate) fn steady_timing(&mut self, card: &Card) -> Option<Timing> {
        let [a, b, ..] = card.operands;
        if let Some(delay) = self.if_steady([a, b], |this| this.delay(card)) {
            return Some(Timing::Plain(delay));
        }
        self.drawing_for(card, |this| match (a, b) {
            (Operand::Code(code), Operand::Omitted) if !this.classic => this.steady_distribution(code),
            (Operand::Sna(..), Operand::Omitted) if !this.classic => this.steady_modifier(Value::ONE, a),
            (Operand::CutSna(sna, selector), Operand::Omitted) if this.classic => {
                this.steady_modifier(Value::ONE, Operand::Sna(sna, selector))
            }
            (Operand::Omitted, _) => None,
            _ => this.if_steady([a], |this| this.time(a)).and_then(|mean| this.steady_modifier(mean, b)),
        })
    }

    fn steady_distribution(&mut self, code: Address) -> Option<Timing> {
        let code = self.with_steady_names(code)?;
        let [Instr::Real(stream), ref arguments @ .., Instr::Library(Library::Draw(distribution), _)] =
            code[..]
        else {
            return None;
        };
        let parameters = match *arguments {
            [Instr::Real(a), Instr::Real(b)] => [a, b, 0.0, 0.0],
            [Instr::Real(a), Instr::Real(b), Instr::Real(c)] => [a, b, c, 0.0],
            _ => return None,
        };
        Streams::effort(distribution, parameters)?;
        let stream = self.numbered_stream(stream).ok()?;
        match distribution {
            Distribution::Exponential => Some(Timing::Plain(Delay::Exponential {
                stream,
                location: parameters[0],
                scale: parameters[1],
            })),
            Distribution::Uniform | Distribution::DUniform | Distribution::Triangular => {
                Some(Timing::Bounded { stream, distribution, parameters })
            }
            _ => None,
        }
    }

    fn steady_modifier(&mut self, mean: Value, modifier: Operand) -> Option<Timing> {
        let (stream, function) = match modifier {
            Operand::Code(code) => match *self.code.at(code) {
                [Instr::UnitExponential(key)] => (self.streams.keyed(key, 1), None),
                _ => return None,
            },
            Operand::Sna(Sna::FN, selector) => {
                let function = self.steady_entity(selector, Entity::Function)?;
                let function = self.functions[function].state.clone();
                let Operand::Sna(Sna::RN, stream @ Selector::Number(_)) = function.argument else {
                    return None;
                };
                (self.selected_stream(stream).ok()?, Some(function))
            }
            _ => return None,
        };
        Some(Timing::Modified { stream, mean, function, classic: self.classic })
    }
}
