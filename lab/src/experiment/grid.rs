//! The points of an experiment.

use std::str::FromStr;

use gpss_diagnostics::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::message::Trouble;
use crate::parameters::{assignment, number};

const MOST_POINTS: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub(crate) labels: Vec<String>,
    pub(crate) parameters: Vec<String>,
    pub(crate) rows: Vec<Row>,
    /// How many neighbouring rows belong to one variant, and differ only in what is swept.
    pub(crate) swept: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Row {
    pub labels: Vec<String>,
    pub values: Vec<f64>,
}

/// The one point at which nothing varies.
impl Default for Grid {
    fn default() -> Self {
        Self { labels: Vec::new(), parameters: Vec::new(), rows: vec![Row::default()], swept: 1 }
    }
}

impl Grid {
    /// Repeats every point for each value of the sweep.
    pub fn sweep(&mut self, Sweep { name, values }: &Sweep) -> Result<(), Diagnostic> {
        check_size(self.rows.len().saturating_mul(values.len()))?;
        let with = |row: &Row, value| Row { values: [&row.values[..], &[value]].concat(), ..row.clone() };
        self.rows =
            self.rows.iter().flat_map(|row| values.iter().map(move |&value| with(row, value))).collect();
        self.parameters.push(name.clone());
        self.swept *= values.len();
        Ok(())
    }

    /// Holds for every grid that was built here, and is in doubt for one read from a file.
    pub(crate) fn is_sound(&self) -> bool {
        let fits =
            |row: &Row| row.labels.len() == self.labels.len() && row.values.len() == self.parameters.len();
        self.swept > 0 && (1..=MOST_POINTS).contains(&self.rows.len()) && self.rows.iter().all(fits)
    }
}

pub(super) fn check_size(points: usize) -> Result<(), Diagnostic> {
    if points > MOST_POINTS {
        Err(Diagnostic::error(Trouble::TooManyPoints { most: MOST_POINTS }))
    } else {
        Ok(())
    }
}

/// `NAME=1..8`, `NAME=0.5..2:0.25` or `NAME=2,4,8`.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    name: String,
    values: Vec<f64>,
}

impl FromStr for Sweep {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let bad = |problem| Diagnostic::error(Trouble::BadSweep { text, problem });
        let number = |text| number(text).ok_or_else(|| bad("form"));
        let (name, values) = assignment(text).ok_or_else(|| bad("form"))?;
        let Some((first, rest)) = values.split_once("..") else {
            return Ok(Self { name, values: values.split(',').map(number).collect::<Result<_, _>>()? });
        };
        let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
        match (number(first)?, number(last)?, number(step)?) {
            _ if last.starts_with('.') => Err(bad("form")),
            (first, last, _) if first > last => Err(bad("backwards")),
            (.., step) if step <= 0.0 => Err(bad("step")),
            (first, last, step) => Ok(Self { name, values: range(first, last, step)? }),
        }
    }
}

/// Steps of 0.1 give 0.3 and reach their end, which sums of floats do not.
fn range(first: f64, last: f64, step: f64) -> Result<Vec<f64>, Diagnostic> {
    let steps = ((last - first) / step + 1e-9) as usize;
    check_size(steps.saturating_add(1))?;
    let decimals = |number: f64| number.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let decimals = decimals(first).max(decimals(step));
    let values = (0..=steps).map(|index| first + index as f64 * step);
    // Adding zero turns -0 into 0.
    Ok(values.map(|value| format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Result<Vec<f64>, String> {
        text.parse().map(|sweep: Sweep| sweep.values).map_err(|error| error.code().to_owned())
    }

    #[test]
    fn the_three_forms() {
        assert_eq!(values("N=1..3").unwrap(), [1.0, 2.0, 3.0]);
        assert_eq!(values("N=0.5..1.1:0.25").unwrap(), [0.5, 0.75, 1.0]);
        assert_eq!(values("N = 2, 4, 8").unwrap(), [2.0, 4.0, 8.0]);
    }

    #[test]
    fn decimal_steps_give_decimal_values() {
        assert_eq!(values("N=-0.3..0.3:0.1").unwrap(), [-0.3, -0.2, -0.1, 0.0, 0.1, 0.2, 0.3]);
    }

    #[test]
    fn what_is_no_sweep_is_refused() {
        for text in
            ["N", "=1..2", "N=", "N=1..", "N=0...8", "N=3..1", "N=1..2:0", "N=1,,2", "N=nan", "N=0,5..2"]
        {
            assert_eq!(values(text).unwrap_err(), "bad-sweep", "{text}");
        }
        assert_eq!(values("N=-1e308..1e308").unwrap_err(), "too-many-points");
    }
}
