//! Strings: where they are kept, and how they convert to and from numbers.

use std::rc::Rc;

use crate::Limit;
use crate::fault::Outcome;
use crate::simulation::Simulation;
use crate::snapshot::Datum;
use crate::value::Value;

/// What keeping a string costs beyond its bytes.
pub const OVERHEAD: usize = 40;
const FIRST_COLLECTION: usize = 1 << 20;

/// A `Value` only points here, so that it can be copied freely. Unused strings are collected.
#[derive(Default)]
pub struct Texts {
    slots: Vec<Option<Rc<str>>>,
    free: Vec<u32>,
    pub bytes: usize,
    collect_above: usize,
}

impl Texts {
    pub fn add(&mut self, text: &str) -> Value {
        self.bytes += text.len() + OVERHEAD;
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize] = Some(text.into());
        Value::text(slot, leading_number(text))
    }

    pub fn get(&self, value: Value) -> Option<Rc<str>> {
        self.slots[value.text_slot()?].clone()
    }

    /// The value as a string, whatever its kind.
    pub fn spell(&self, value: Value) -> Outcome<Rc<str>> {
        self.get(value).map_or_else(|| Ok(spell_number(value.to_number()?).into()), Ok)
    }

    pub fn datum(&self, value: Value) -> Datum {
        match self.get(value) {
            Some(text) => Datum::Text(text.to_string()),
            None if value.is_specified() => Datum::Number(value.number),
            None => Datum::Unspecified,
        }
    }

    fn keep_only(&mut self, roots: impl Iterator<Item = Value>) {
        let mut used = vec![false; self.slots.len()];
        let visited = roots.map(|root| root.text_slot().map(|slot| used[slot] = true)).fold(0, |n, _| n + 1);
        for (slot, used) in (0..).zip(used) {
            if let Some(text) = self.slots[slot as usize].take_if(|_| !used) {
                self.bytes -= text.len() + OVERHEAD;
                self.free.push(slot);
            }
        }
        self.collect_above = 2 * self.bytes + visited;
    }
}

impl Simulation {
    /// This may collect every string that is neither stored nor on the stack.
    pub(crate) fn new_text(&mut self, text: &str) -> Outcome<Value> {
        self.check_limit(Limit::StringLength, text.len())?;
        self.spend(text.len() as u64 / 16 + 8)?;
        if self.texts.bytes > self.texts.collect_above + FIRST_COLLECTION {
            let roots = (self.names.values())
                .chain(self.code.texts.iter().copied())
                .chain(self.stack.iter().copied())
                .chain(self.savevalues.iter().map(|savevalue| savevalue.state))
                .chain(self.matrices.iter().flat_map(|matrix| matrix.state.elements.iter().copied()))
                .chain(self.transactions.parameter_values());
            self.texts.keep_only(roots);
            self.take_output(0)?;
        }
        Ok(self.texts.add(text))
    }
}

/// The number that a string starts with, or 0.
fn leading_number(text: &str) -> f64 {
    let text = text.trim_start_matches([' ', '\t']);
    let bytes = text.as_bytes();
    let skip =
        |at: usize, one_of: &[u8]| at + usize::from(bytes.get(at).is_some_and(|byte| one_of.contains(byte)));
    let digits = |at: usize| at + bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();

    let mantissa_end = digits(skip(digits(skip(0, b"+-")), b"."));
    let exponent = skip(mantissa_end, b"eEdD");
    let exponent =
        &text[exponent..if exponent > mantissa_end { digits(skip(exponent, b"+-")) } else { exponent }];
    let mantissa = &text[..mantissa_end];
    let number = match exponent.parse::<i32>() {
        Ok(exponent) => format!("{mantissa}e{exponent}").parse(),
        Err(_) => mantissa.parse(),
    };
    number.map_or(0.0, |number: f64| number.clamp(f64::MIN, f64::MAX))
}

/// A number as PLUS writes it: 16 significant digits, no exponent, and no zero before the point.
pub fn spell_number(number: f64) -> String {
    if number == number as i32 as f64 {
        return (number as i32).to_string();
    }
    let scientific = format!("{:.15e}", number.abs());
    let Some((mantissa, exponent)) = scientific.split_once('e') else { return scientific };
    let digits = mantissa.replace('.', "");
    let digits = digits.trim_end_matches('0');
    let sign = if number < 0.0 { "-" } else { "" };
    let exponent: isize = exponent.parse().unwrap_or(0);
    match usize::try_from(exponent + 1) {
        Ok(point) if point >= digits.len() => format!("{sign}{digits:0<point$}"),
        Ok(point) => format!("{sign}{}.{}", &digits[..point], &digits[point..]),
        Err(_) => format!("{sign}.{}{digits}", "0".repeat((exponent + 1).unsigned_abs())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_string_converts_to_its_longest_numeric_prefix() {
        let texts = ["2.5kg", "3,75", " -.5e1x", "1d2", "7e", "7e+", "abc", "", "-", "é"];
        assert_eq!(texts.map(leading_number), [2.5, 3.0, -5.0, 100.0, 7.0, 7.0, 0.0, 0.0, 0.0, 0.0]);
    }

    #[test]
    fn a_number_is_spelt_without_exponent_or_leading_zero() {
        assert_eq!(
            [42.0, -0.25, 0.0, 8.2, 1e20 / 3.0, 0.00009].map(spell_number),
            ["42", "-.25", "0", "8.199999999999999", "33333333333333330000", ".00009000000000000001"]
        );
    }

    #[test]
    fn collection_frees_only_what_no_root_holds() {
        let mut texts = Texts::default();
        let (kept, dropped) = (texts.add("kept"), texts.add("dropped"));
        texts.keep_only([kept, Value::ZERO].into_iter());
        assert_eq!((texts.get(kept).as_deref(), texts.get(dropped)), (Some("kept"), None));
        assert_eq!(texts.bytes, 4 + OVERHEAD);
    }
}
