//! The forms in which a report writes numbers. In all of them an exact half rounds away from zero.

/// A whole number, or one with a set count of decimals. It is written in place, with no allocation.
#[derive(Clone, Copy, Default)]
pub(super) struct Decimal {
    is_negative: bool,
    whole: u64,
    fraction: u64,
    places: usize,
}

impl Decimal {
    pub fn count(count: u64) -> Self {
        Self { whole: count, ..Self::default() }
    }

    pub fn signed(number: i32) -> Self {
        Self { is_negative: number < 0, ..Self::count(number.unsigned_abs().into()) }
    }

    /// `None` for a value whose whole part needs more than 63 bits. `places` is 1 to 9.
    pub fn fixed(value: f64, places: u32) -> Option<Self> {
        let size = Some(value.abs()).filter(|&size| size < 9e18)?;
        let (whole, scale) = (size as i64, 10_u64.pow(places));
        let fraction = round_scaled(size - whole as f64, scale);
        let (whole, fraction) = if fraction == scale { (whole + 1, 0) } else { (whole, fraction) };
        Some(Self {
            is_negative: value.is_sign_negative(),
            whole: whole as u64,
            fraction,
            places: places as usize,
        })
    }

    pub fn width(self) -> usize {
        let point = usize::from(self.places > 0);
        usize::from(self.is_negative) + self.whole.max(1).ilog10() as usize + 1 + point + self.places
    }

    /// Fills a field of exactly its width.
    #[inline]
    pub fn write(self, mut field: &mut [u8]) {
        if self.is_negative {
            field[0] = b'-';
            field = &mut field[1..];
        }
        if self.places > 0 {
            let (whole, fraction) = field.split_at_mut(field.len() - self.places - 1);
            fraction[0] = b'.';
            write_digits(&mut fraction[1..], self.fraction);
            field = whole;
        }
        write_digits(field, self.whole);
    }
}

fn write_digits(field: &mut [u8], mut number: u64) {
    for digit in field.iter_mut().rev() {
        *digit = b'0' + (number % 10) as u8;
        number /= 10;
    }
}

/// `fraction × scale` to the nearest whole number. A product of floats would round twice.
fn round_scaled(fraction: f64, scale: u64) -> u64 {
    let bits = fraction.to_bits();
    let shift = 1075 - (bits >> 52);
    if shift >= 128 {
        return 0;
    }
    let mantissa = u128::from(bits & ((1 << 52) - 1) | 1 << 52);
    ((mantissa * u128::from(scale) + (1 << (shift - 1))) >> shift) as u64
}

pub(super) fn fixed(value: f64, places: u32) -> String {
    // So large a value has no fraction to round.
    let Some(decimal) = Decimal::fixed(value, places) else { return format!("{value:.0$}", places as usize) };
    let mut field = vec![0; decimal.width()];
    decimal.write(&mut field);
    field.into_iter().map(char::from).collect()
}

/// The size of a value to so many significant digits: `d.ddd × 10^exponent`.
struct Rounded {
    sign: &'static str,
    digits: String,
    exponent: i32,
}

impl Rounded {
    /// `count` is 1 to 17.
    fn new(value: f64, count: usize) -> Self {
        // The standard library rounds a half to even, so ask it for more digits than can matter.
        let text = format!("{:.40e}", value.abs());
        let (mantissa, exponent) = text.split_once('e').unwrap_or(("0", "0"));
        let leading = (mantissa.bytes().filter(u8::is_ascii_digit).take(count + 1))
            .fold(0, |number, digit| number * 10 + u64::from(digit - b'0'));
        let mut digits = format!("{:0count$}", (leading + 5) / 10);
        let exponent = exponent.parse().unwrap_or(0) + i32::from(digits.len() > count);
        digits.truncate(count);
        Self { sign: if value.is_sign_negative() { "-" } else { "" }, digits, exponent }
    }

    /// The digits before the point, of which there may be none, and those after it.
    fn split(&self) -> (String, String) {
        match usize::try_from(self.exponent + 1) {
            Ok(whole) => {
                let mut digits = format!("{:0<whole$}", self.digits);
                let fraction = digits.split_off(whole);
                (digits, fraction)
            }
            Err(_) => (String::new(), "0".repeat(self.exponent.unsigned_abs() as usize - 1) + &self.digits),
        }
    }

    fn join(&self, whole: &str, fraction: &str) -> String {
        format!("{}{whole}{}{fraction}", self.sign, if fraction.is_empty() { "" } else { "." })
    }
}

/// C's `%g` as Windows prints it, with a three-digit exponent.
fn general(value: f64, significant: usize) -> String {
    let rounded = Rounded::new(value, significant);
    if (-4..significant as i32).contains(&rounded.exponent) {
        let (whole, fraction) = rounded.split();
        rounded.join(&format!("{whole:0>1}"), fraction.trim_end_matches('0'))
    } else {
        let (first, rest) = rounded.digits.split_at(1);
        format!("{}e{:+04}", rounded.join(first, rest.trim_end_matches('0')), rounded.exponent)
    }
}

fn ordinary_or_general(value: f64, places: u32, significant: usize) -> String {
    if (1e-4..=1e13).contains(&value) || !value.is_finite() {
        fixed(value, places)
    } else {
        general(value, significant)
    }
}

/// The value of a name or a savevalue.
pub(super) fn stored(value: f64, places: u32) -> String {
    ordinary_or_general(value, places, 6)
}

/// The result of SHOW.
pub(super) fn shown(value: f64) -> String {
    ordinary_or_general(value, 7, 7)
}

/// An element of a matrix, which has no exponent and no zero before the point.
pub(super) fn element(value: f64, six_places: bool) -> String {
    if six_places && value != 0.0 {
        let rounded = Rounded::new(value, 7);
        let (whole, fraction) = rounded.split();
        return rounded.join(&whole[..whole.len().min(7)], &fraction);
    }
    let mut text = gpss_vm::spell_number(value);
    text.truncate(text.find('.').map_or(text.len(), |point| point + 4));
    text
}

/// An estimate, with three decimals or as many more as show three digits of `typical`.
pub fn estimated(value: f64, typical: f64) -> String {
    let places = if typical == 0.0 { 3 } else { (2 - Rounded::new(typical, 3).exponent).clamp(3, 9) };
    fixed(value, places.unsigned_abs())
}

/// The number nearest to `value` that has only so many significant digits.
pub(crate) fn shortened(value: f64, significant: usize) -> f64 {
    format!("{value:.0$e}", significant - 1).parse().unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn an_exact_half_rounds_away_from_zero() {
        assert_eq!(fixed(0.0625, 3), "0.063");
        assert_eq!(fixed(-0.0625, 3), "-0.063");
        assert_eq!(fixed(3.125, 2), "3.13");
        assert_eq!(fixed(1.2345, 3), "1.234", "it is stored a little low");
        assert_eq!(stored(-123_456.5, 3), "-123457");
    }

    #[test]
    fn fixed_form_at_its_edges() {
        assert_eq!(fixed(-0.0001, 3), "-0.000");
        assert_eq!(fixed(9.9996, 3), "10.000");
        assert_eq!(fixed(5e-324, 3), "0.000");
        assert_eq!(fixed(-8e18, 9), "-8000000000000000000.000000000");
        assert_eq!(fixed(1e20, 3), "100000000000000000000.000");
    }

    #[test]
    fn only_ordinary_positive_values_are_stored_in_fixed_form() {
        let values =
            [7.0, 0.0004, 0.0, -0.0, -241.0, -1234.5678, -1_234_567.0, -999_999.5, -0.002, 9e-5, 1e14];
        let texts = "7.000 0.000 0 -0 -241 -1234.57 -1.23457e+006 -1e+006 -0.002 9e-005 1e+014";
        assert_eq!(values.map(|value| stored(value, 3)).join(" "), texts);
    }

    #[test]
    fn matrix_elements_have_forms_of_their_own() {
        let values = [40.0, 2.5, 0.0625, 0.00009, -1234.5678, 12_345_678.9, 0.0];
        assert_eq!(
            values.map(|value| element(value, false)).join(" "),
            "40 2.5 .062 .000 -1234.567 12345678.9 0"
        );
        assert_eq!(
            values.map(|value| element(value, true)).join(" "),
            "40.00000 2.500000 .06250000 .00009000000 -1234.568 1234568 0"
        );
    }

    #[test]
    fn a_small_estimate_keeps_three_digits() {
        assert_eq!(estimated(0.000_123_44, 0.000_123_44), "0.000123");
        assert_eq!(estimated(12.5, 12.5), "12.500");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn fixed_form_is_the_standard_one_but_for_halves(value in -1e6..1e6_f64, places in 1..=9_u32) {
            prop_assert_eq!(fixed(value, places), format!("{value:.0$}", places as usize));
        }
    }
}
