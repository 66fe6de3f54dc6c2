//! Values, and the tolerances with which GPSS cuts and compares them.

use std::cmp::Ordering;

use gpss_bytecode::Keyword;

use crate::fault::{Fault, Outcome, fail};

pub const EPSILON: f64 = 1e-9;

/// Every value carries the number that it converts to, so arithmetic never looks at its kind.
/// That of UNSPECIFIED is NaN, which spoils any result and is caught where overflow is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    pub number: f64,
    kind: u32,
}

const REAL: u32 = 0;
const INTEGER: u32 = 1;
const UNSPECIFIED: u32 = 2;
/// A string's kind is this plus its slot in `Texts`.
const TEXT: u32 = 3;

impl Default for Value {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Value {
    pub const ONE: Self = Self::integer(1.0);
    pub const ZERO: Self = Self::integer(0.0);
    pub const UNSPECIFIED: Self = Self { number: f64::NAN, kind: UNSPECIFIED };

    pub const fn real(number: f64) -> Self {
        Self { number, kind: REAL }
    }

    pub const fn integer(number: f64) -> Self {
        Self { number, kind: INTEGER }
    }

    pub fn marked(number: f64, is_integer: bool) -> Self {
        Self { number, kind: is_integer.into() }
    }

    pub fn flag(holds: bool) -> Self {
        Self::integer(holds.into())
    }

    pub fn text(slot: u32, number: f64) -> Self {
        Self { number, kind: TEXT + slot }
    }

    /// An expression gives a real, whatever number went into it.
    pub fn as_real(self) -> Self {
        if self.is_integer() { Self::real(self.number) } else { self }
    }

    pub fn is_integer(self) -> bool {
        self.kind == INTEGER
    }

    /// The sum of a time and a delay, which must both be numbers.
    #[inline(always)]
    pub fn later_by(self, delay: Self) -> Self {
        Self { number: self.number + delay.number, kind: self.kind & delay.kind }
    }

    pub fn is_specified(self) -> bool {
        self.kind != UNSPECIFIED
    }

    pub fn is_number(self) -> bool {
        self.kind < UNSPECIFIED
    }

    pub fn text_slot(self) -> Option<usize> {
        self.kind.checked_sub(TEXT).map(|slot| slot as usize)
    }

    #[inline]
    pub fn to_number(self) -> Outcome<f64> {
        if !self.is_specified() {
            fail!(Fault::UnspecifiedValue);
        }
        Ok(self.number)
    }

    /// The arithmetic of blocks: it moves nothing to a whole number, and integers give an integer.
    #[inline]
    pub fn combine(self, other: Self, operation: impl FnOnce(f64, f64) -> f64) -> Outcome<Self> {
        let number = finite(operation(self.number, other.number), [self, other])?;
        Ok(Self::marked(number, self.is_integer() & other.is_integer()))
    }

    #[inline]
    pub fn plus(self, other: Self) -> Outcome<Self> {
        self.combine(other, |a, b| a + b)
    }

    #[inline]
    pub fn minus(self, other: Self) -> Outcome<Self> {
        self.combine(other, |a, b| a - b)
    }
}

/// The result of an operation on `inputs`, unless it has overflowed or one of them is UNSPECIFIED.
#[inline]
pub fn finite<const N: usize>(result: f64, inputs: [Value; N]) -> Outcome<f64> {
    if !result.is_finite() {
        let specified = inputs.iter().all(|input| input.is_specified());
        fail!(if specified { Fault::Overflow } else { Fault::UnspecifiedValue });
    }
    Ok(result)
}

/// Numbers from here on are left as they are: they have at most a half for a fraction.
const LARGE: f64 = (1_u64 << 51) as f64;

/// The nearest whole number to one below `LARGE`. The standard library's roundings are function calls
/// on processors that the build must still serve, and a cast has to saturate.
#[inline(always)]
pub fn nearest(number: f64) -> f64 {
    (number + 3.0 * LARGE) - 3.0 * LARGE
}

/// The same for a number that is not negative, read from a sum's low bits.
#[inline(always)]
pub fn nearest_index(number: f64) -> u64 {
    (number + 2.0 * LARGE).to_bits() - (2.0 * LARGE).to_bits()
}

#[inline(always)]
pub fn floor(number: f64) -> f64 {
    let nearest = if number.abs() < LARGE { nearest(number) } else { number };
    nearest - std::hint::select_unpredictable(nearest > number, 1.0, 0.0)
}

/// Toward zero.
#[inline(always)]
pub fn cut(number: f64) -> f64 {
    floor(number.abs()).copysign(number) + 0.0
}

/// A number as a count, an index or an entity's number.
#[inline]
pub fn whole(number: f64) -> f64 {
    cut(number * (1.0 + EPSILON))
}

/// Moves a result that falls just short of a whole number up to it.
#[inline]
pub fn snap(number: f64) -> f64 {
    if is_settled(number) {
        return number;
    }
    std::hint::cold_path();
    let nearest = nearest(number);
    let shortfall = nearest.abs() - number.abs();
    if shortfall > 0.0 && shortfall < EPSILON { nearest } else { number }
}

/// Whether a number is finite, and either whole or well away from being so. Nearly all results are.
#[inline(always)]
pub fn is_settled(number: f64) -> bool {
    let distance = (nearest(number) - number).abs();
    distance * (distance - EPSILON) >= 0.0
}

/// The comparison of TEST and of function look-ups: numbers that agree to one part in 10⁹ are equal.
#[inline]
pub fn compare(a: f64, b: f64) -> Ordering {
    let scale = if a == 0.0 || b == 0.0 { 1.0 } else { a.abs().max(b.abs()) };
    if (a - b).abs() <= EPSILON * scale {
        Ordering::Equal
    } else if a < b {
        Ordering::Less
    } else {
        Ordering::Greater
    }
}

/// Whether `a relation b` holds. With no relation, that is equality.
#[inline]
pub fn relates(a: f64, relation: Option<Keyword>, b: f64) -> bool {
    let order = compare(a, b);
    match relation {
        Some(Keyword::NE) => order.is_ne(),
        Some(Keyword::L) => order.is_lt(),
        Some(Keyword::LE) => order.is_le(),
        Some(Keyword::G) => order.is_gt(),
        Some(Keyword::GE) => order.is_ge(),
        _ => order.is_eq(),
    }
}

/// An average with nothing to divide by is 0.
pub fn ratio(sum: f64, count: f64) -> f64 {
    if count == 0.0 { 0.0 } else { sum / count }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cutting_forgives_rounding_error_only() {
        assert_eq!([5.9, 2.99999, 2.999_999_999_9, 999.999_999_5].map(whole), [5.0, 2.0, 3.0, 1000.0]);
        assert_eq!([8.2 - 0.2, -0.3 / 0.1, 999.999_999_5].map(snap), [8.0, -3.0, 999.999_999_5]);
    }

    #[test]
    fn comparison_is_relative_except_at_zero() {
        assert_eq!(compare(2000.0 + 2e-8, 2000.0), Ordering::Equal);
        assert_eq!(compare(1e-12, 2e-12), Ordering::Less);
        assert_eq!(compare(1e-12, 0.0), Ordering::Equal);
    }
}
