//! A chart's scale.

/// Maps values to pixels.
pub struct Axis {
    low: f64,
    high: f64,
    step: f64,
    from: f64,
    to: f64,
}

impl Axis {
    /// An axis that runs exactly over the finite ones of `values`, between two pixels.
    pub fn over(values: impl IntoIterator<Item = f64>, (from, to): (f64, f64)) -> Self {
        let finite = values.into_iter().filter(|value| value.abs() < 1e300);
        let (low, high) = finite
            .map(|value| (value, value))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or_default();
        let too_narrow = high - low <= (1e-9 * high.abs()).max(1e-300);
        let (low, high) = if too_narrow { (low.min(0.0), high.max(1.0)) } else { (low, high) };
        let rough = (high - low) / 6.0;
        let power = libm::exp10(libm::log10(rough).floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|digit| digit * power >= rough).unwrap_or(10.0) * power;
        Self { low, high, step, from, to }
    }

    /// With no tick between whole numbers.
    pub fn whole(self) -> Self {
        Self { step: self.step.max(1.0), ..self }
    }

    /// Widened to end at ticks.
    pub fn rounded(self) -> Self {
        let (low, high) = ((self.low / self.step).floor(), (self.high / self.step).ceil());
        Self { low: low * self.step, high: high * self.step, ..self }
    }

    /// To a tenth of a pixel.
    pub fn pixel(&self, value: f64) -> f64 {
        let share = ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0);
        ((self.from + share * (self.to - self.from)) * 10.0).round() / 10.0
    }

    pub fn ticks(&self) -> Vec<(f64, String)> {
        let (first, last) = ((self.low / self.step - 1e-6).ceil(), (self.high / self.step + 1e-6).floor());
        let values = (first as i64..=last as i64).map(|count| count as f64 * self.step);
        values.map(|value| (self.pixel(value), figure(value))).collect()
    }
}

/// A number in few characters, without the dust that binary fractions leave.
pub fn figure(value: f64) -> String {
    let value = format!("{value:.9e}").parse().unwrap_or(value) + 0.0;
    if value == 0.0 || (1e-4..1e7).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64]) -> Vec<String> {
        Axis::over(values.iter().copied(), (0.0, 100.0))
            .rounded()
            .ticks()
            .into_iter()
            .map(|tick| tick.1)
            .collect()
    }

    #[test]
    fn ticks_are_round_and_cover_the_values() {
        assert_eq!(labels(&[0.0, 47.0]), ["0", "10", "20", "30", "40", "50"]);
        assert_eq!(labels(&[-0.1, 0.3]), ["-0.1", "0", "0.1", "0.2", "0.3"]);
    }

    #[test]
    fn any_values_give_a_few_ticks() {
        let odd = [0.0, 5.0, -5.0, 1e-310, 1e15, 1e15 + 1.0, f64::MAX, f64::MIN, f64::INFINITY, f64::NAN];
        for (a, b) in odd.iter().flat_map(|&a| odd.map(|b| (a, b))) {
            assert!((2..=9).contains(&labels(&[a, b]).len()), "{a} and {b}");
        }
    }
}
