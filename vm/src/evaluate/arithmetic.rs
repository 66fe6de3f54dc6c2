//! The operators of expressions.

use gpss_bytecode::{Binary, Instr, Unary};

use crate::fault::{Fault, Outcome, fail};
use crate::value::{EPSILON, Value, cut, finite, floor, is_settled, snap};

#[inline(always)]
pub fn unary(operator: Unary, a: Value) -> Outcome<Value> {
    Ok(match operator {
        Unary::Parentheses => a.as_real(),
        Unary::Plus => Value::real(a.to_number()?),
        Unary::Negate => Value::real(-a.to_number()?),
        Unary::Not => Value::real((a.to_number()?.abs() < EPSILON).into()),
        Unary::Cut if a.is_number() => Value::integer(cut(snap(a.number))),
        Unary::Cut => a,
    })
}

#[inline(always)]
pub fn binary(operator: Binary, left: Value, right: Value) -> Outcome<Value> {
    let (a, b) = (left.number, right.number);
    let number =
        |result| Ok(Value::real(if is_settled(result) { result } else { settle(result, [left, right])? }));
    let truth = |holds: bool| {
        if a.is_nan() || b.is_nan() {
            fail!(Fault::UnspecifiedValue);
        }
        Ok(Value::real(holds.into()))
    };
    let quotient = || -> Outcome<f64> {
        if b.abs() < EPSILON {
            fail!(Fault::DivisionByZero);
        }
        Ok(a / b)
    };
    match operator {
        Binary::Add => number(a + b),
        Binary::Subtract => number(a - b),
        Binary::Multiply => number(a * b),
        Binary::Divide => number(quotient()?),
        Binary::WholeDivide => number(floor(snap(quotient()?))),
        Binary::Remainder | Binary::RoughRemainder if b < EPSILON => fail!(Fault::DivisionByZero),
        Binary::Remainder => number(floor(snap(a - b * floor(snap(a / b))))),
        Binary::RoughRemainder => number(rough_remainder(a, b)),
        Binary::Power => truth(true).and_then(|_| number(libm::pow(a, b))),
        Binary::Less => truth(a < b - EPSILON),
        Binary::LessOrEqual => truth(a < b + EPSILON),
        Binary::Greater => truth(a > b + EPSILON),
        Binary::GreaterOrEqual => truth(a > b - EPSILON),
        Binary::Equal => truth((a - b).abs() < EPSILON),
        Binary::NotEqual => truth((a - b).abs() >= EPSILON),
        Binary::And => truth(a != 0.0 && b != 0.0),
        Binary::Or => truth(a != 0.0 || b != 0.0),
    }
}

#[cold]
fn settle(result: f64, inputs: [Value; 2]) -> Outcome<f64> {
    finite(result, inputs).map(snap)
}

/// World scales the quotient's fraction back up. Its tolerance covers the rounding error of a quotient
/// below about 10^7, so `1e10@7` is 3 and not 4.
#[inline(always)]
fn rough_remainder(a: f64, b: f64) -> f64 {
    if (0.0..b).contains(&a) {
        return floor(snap(a));
    }
    let quotient = a / b + if b * EPSILON < 1.0 { EPSILON } else { 0.0 };
    floor((quotient - floor(quotient)) * b)
}

/// Appends an instruction to code. An operator that follows its constant operands replaces them
/// with its result, unless it would stop the run.
pub fn fold(code: &mut Vec<Instr>, instruction: Instr) {
    let constant = |depth: usize| match code.len().checked_sub(depth).map(|index| code[index]) {
        Some(Instr::Integer(number)) => Some(Value::integer(number.into())),
        Some(Instr::Real(number)) => Some(Value::real(number)),
        _ => None,
    };
    let result = match (instruction, constant(2), constant(1)) {
        (Instr::Unary(operator), _, Some(a)) => unary(operator, a).ok(),
        (Instr::Binary(operator), Some(a), Some(b)) => binary(operator, a, b).ok(),
        _ => None,
    };
    let Some(result) = result else { return code.push(instruction) };
    code.truncate(code.len() - instruction.stack_effect().0 as usize);
    let integer = result.number as i32;
    let is_integer = result.is_integer() && f64::from(integer) == result.number;
    code.push(if is_integer { Instr::Integer(integer) } else { Instr::Real(result.number) });
}

#[test]
fn whole_division_and_remainder_round_down() {
    let apply =
        |operator, a, b| binary(operator, Value::real(a), Value::real(b)).ok().map(|value| value.number);
    assert_eq!(apply(Binary::WholeDivide, -7.0, 2.0), Some(-4.0));
    assert_eq!(apply(Binary::WholeDivide, 0.3, 0.1), Some(3.0));
    assert_eq!(apply(Binary::Remainder, -7.0, 3.0), Some(2.0));
    assert_eq!(apply(Binary::Remainder, 8.0, 2.7), Some(2.0));
    assert_eq!(apply(Binary::Remainder, 1e10, 7.0), Some(4.0));
    assert_eq!(apply(Binary::Remainder, 8.0, -1.0), None);
}
