//! The distribution of the time that a GENERATE or an ADVANCE draws.

use gpss_bytecode::{Binary, Constants, Distribution, Instr, Library, Statement, Unary};

/// Bounds the recursion below.
const LONGEST_CODE: usize = 100;

#[derive(Clone, Copy, Debug)]
pub(super) struct Law {
    pub mean: f64,
    pub variance: f64,
    pub is_exponential: bool,
}

impl Law {
    pub fn exponential(mean: f64) -> Self {
        Self { mean, variance: mean * mean, is_exponential: true }
    }

    pub fn general(mean: f64, variance: f64) -> Self {
        Self { mean, variance, is_exponential: false }
    }

    /// From operands A and B. None unless every draw is independent and from one known distribution.
    pub fn of_block(block: &Statement, constants: &Constants) -> Option<Self> {
        let (mean, spread) = (block.operand(0).code(), block.operand(1));
        let law = if spread.is_given() {
            let (mean, spread) = (constants.value(mean)?, constants.value(spread.code())?);
            Self::general(mean, spread * spread / 3.0)
        } else {
            Self::of_code(Some(mean).filter(|code| code.len() <= LONGEST_CODE)?, constants)?
        };
        (law.mean > 0.0).then_some(law)
    }

    /// The law of the sum of two independent times.
    pub fn plus(self, other: Self) -> Self {
        Self::general(self.mean + other.mean, self.variance + other.variance)
    }

    fn times(self, factor: f64) -> Self {
        Self { mean: self.mean * factor, variance: self.variance * factor * factor, ..self }
    }

    fn of_code(code: &[Instr], constants: &Constants) -> Option<Self> {
        if let Some(value) = constants.value(code) {
            return Some(Self::general(value, 0.0));
        }
        let (last, rest) = code.split_last()?;
        let law = |code| Self::of_code(code, constants);
        let scaled = |code, factor| Some(law(code)?.times(constants.value(factor)?));
        match (*last, arguments(rest).as_slice()) {
            (Instr::Unary(Unary::Parentheses | Unary::Plus), &[inner]) => law(inner),
            (Instr::Binary(Binary::Add), &[left, right]) => Some(law(left)?.plus(law(right)?)),
            (Instr::Binary(Binary::Multiply), &[left, right]) if constants.value(left).is_some() => {
                scaled(right, left)
            }
            (Instr::Binary(Binary::Multiply), &[left, right]) => scaled(left, right),
            (Instr::Binary(Binary::Divide), &[left, right]) => {
                Some(law(left)?.times(constants.value(right)?.recip()))
            }
            (Instr::Library(Library::Draw(distribution), _), arguments) => {
                let values: Option<Vec<f64>> = arguments.iter().map(|code| constants.value(code)).collect();
                Self::of_draw(distribution, values?.get(1..)?)
            }
            _ => None,
        }
    }

    fn of_draw(distribution: Distribution, parameters: &[f64]) -> Option<Self> {
        use Distribution::*;
        let square = |value: f64| value * value;
        Some(match (distribution, parameters) {
            (Exponential, &[0.0, scale]) => Self::exponential(scale),
            (Exponential, &[offset, scale]) => Self::general(offset + scale, square(scale)),
            (Uniform, &[low, high]) => Self::general((low + high) / 2.0, square(high - low) / 12.0),
            (DUniform, &[low, high]) if low.fract() == 0.0 && high.fract() == 0.0 => {
                Self::general((low + high) / 2.0, (square(high - low + 1.0) - 1.0) / 12.0)
            }
            // A negative time stops the run, so the left tail has to be negligible.
            (Normal, &[mean, deviation]) if mean >= 5.0 * deviation => Self::general(mean, square(deviation)),
            (Gamma, &[offset, scale, shape]) => Self::general(offset + scale * shape, square(scale) * shape),
            (Triangular, &[low, high, mode]) => {
                let spread = square(high - low) + square(mode - low) + square(high - mode);
                Self::general((low + high + mode) / 3.0, spread / 36.0)
            }
            (Weibull, &[offset, scale, shape]) => {
                let [first, second] = [1.0, 2.0].map(|order| libm::tgamma(1.0 + order / shape));
                Self::general(offset + scale * first, square(scale) * (second - square(first)))
            }
            (LogNormal, &[offset, scale, shape]) => {
                let mean = libm::exp(scale + square(shape) / 2.0);
                Self::general(offset + mean, square(mean) * libm::expm1(square(shape)))
            }
            _ => return None,
        })
    }
}

/// The pieces of stack code that each leave one of its values.
fn arguments(code: &[Instr]) -> Vec<&[Instr]> {
    let mut starts = Vec::new();
    for (index, instr) in code.iter().enumerate() {
        // The result of an instruction starts where its first operand does.
        match instr.stack_effect().0 as usize {
            0 => starts.push(index),
            popped => starts.truncate((starts.len() + 1).saturating_sub(popped)),
        }
    }
    starts.push(code.len());
    starts.windows(2).map(|piece| &code[piece[0]..piece[1]]).collect()
}
