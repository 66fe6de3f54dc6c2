//! Means and their intervals.

use statrs::distribution::{Beta, ContinuousCDF, Normal, StudentsT};

use crate::report::shortened;

/// statrs computes with the system's logarithm, whose last digits vary, and results must not.
const QUANTILE_DIGITS: usize = 7;

/// The point of Student's t that has this probability below it.
pub(crate) fn student(probability: f64, degrees: u64) -> f64 {
    let point = match StudentsT::new(0.0, 1.0, degrees as f64) {
        Ok(student) if degrees < 10_000 => student.inverse_cdf(probability),
        // Out here statrs converges badly, and the first term of Fisher's expansion is enough.
        _ => {
            let normal = Normal::standard().inverse_cdf(probability);
            normal + normal * (normal * normal + 1.0) / (4.0 * degrees as f64)
        }
    };
    shortened(point, QUANTILE_DIGITS)
}

/// The 95% point of F. Both counts of degrees are positive.
pub(crate) fn fisher_95(effect: u64, error: u64) -> f64 {
    let (effect, error) = (effect as f64, error as f64);
    let share = Beta::new(effect / 2.0, error / 2.0).map_or(0.0, |beta| beta.inverse_cdf(0.95));
    shortened(error * share / (effect * (1.0 - share)), QUANTILE_DIGITS)
}

/// The running mean and variance of a series, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub count: u64,
    pub mean: f64,
    /// The sum of squared distances from the mean.
    pub squares: f64,
}

impl Tally {
    pub fn of_zeros(count: u64) -> Self {
        Self { count, ..Self::default() }
    }

    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let distance = value - self.mean;
        self.mean += distance / self.count as f64;
        self.squares += distance * (value - self.mean);
    }

    /// A single value has none.
    pub fn standard_error(&self) -> Option<f64> {
        let count = self.count as f64;
        (self.count > 1).then(|| (self.squares / (count - 1.0) / count).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_match_the_printed_tables() {
        let points = [1, 2, 9, 120, 9_999, 10_000, 1_000_000].map(|degrees| student(0.975, degrees));
        assert_eq!(points, [12.7062, 4.302_653, 2.262_157, 1.979_93, 1.960_201, 1.960_201, 1.959_966]);
        assert_eq!([(2, 6), (1, 1)].map(|(effect, error)| fisher_95(effect, error)), [5.143_253, 161.4476]);
    }

    #[test]
    fn a_tally_keeps_its_digits_far_from_zero() {
        let mut tally = Tally::default();
        [4.0, 7.0, 13.0, 16.0].into_iter().for_each(|value| tally.add(1e9 + value));
        assert_eq!((tally.mean, tally.standard_error()), (1e9 + 10.0, Some(7.5_f64.sqrt())));
    }
}
