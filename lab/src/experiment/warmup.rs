//! Finding the end of the warm-up by MSER-5.
//!
//! A scout run finds how long the model runs. Pilot runs then record how many transactions are in
//! its queues and equipment during each equal part of that time, and MSER-5 reads their average.

use gpss_diagnostics::Diagnostic;

use crate::message::Trouble;
use crate::report::shortened;
use crate::statistics::Tally;

pub(super) const PILOTS: u64 = 5;
pub(super) const INTERVALS: usize = 500;
const BATCH: usize = 5;

/// The pilots of one point, summed.
#[derive(Default)]
pub(super) struct Pilots {
    count: u64,
    sums: Vec<f64>,
}

pub(super) struct Choice {
    pub time: f64,
    /// The series was still drifting in the middle of the run, which is as far as MSER looks.
    pub unsettled: bool,
}

impl Pilots {
    /// Returns the choice once the last pilot is in. `length` is that of the scout's run.
    pub fn add(&mut self, series: Vec<f64>, length: f64) -> Option<Choice> {
        // Runs that end on a count differ in length, and the shortest decides.
        self.sums = if self.count == 0 {
            series
        } else {
            self.sums.iter().zip(series).map(|(sum, more)| sum + more).collect()
        };
        self.count += 1;
        (self.count == PILOTS).then(|| {
            let batches: Vec<f64> =
                std::mem::take(self).sums.chunks_exact(BATCH).map(|batch| batch.iter().sum()).collect();
            let dropped = truncation(&batches);
            let time = length * (dropped * BATCH) as f64 / INTERVALS as f64;
            Choice { time: shortened(time, 3), unsettled: dropped > 0 && dropped == batches.len() / 2 }
        })
    }
}

/// How many values to drop from the start, at most half, so that the mean of the rest has the least error.
fn truncation(series: &[f64]) -> usize {
    let mut rest = Tally::default();
    let errors = series.iter().enumerate().rev().map(|(dropped, &value)| {
        rest.add(value);
        (rest.squares / (rest.count * rest.count) as f64, dropped)
    });
    let candidates = errors.filter(|&(_, dropped)| dropped <= series.len() / 2);
    candidates
        .min_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)))
        .map_or(0, |(_, dropped)| dropped)
}

/// Warns of a run that ended before its warm-up did.
pub(crate) fn warmup_outlasts(warmup: Option<f64>, end: f64) -> Option<Diagnostic> {
    let warmup = warmup.filter(|&warmup| warmup > 0.0 && warmup >= end)?;
    Some(Diagnostic::warning(Trouble::WarmupTooLong { warmup, end }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn noise(index: usize) -> f64 {
        (index % 3) as f64 / 10.0
    }

    #[test]
    fn a_transient_is_dropped_and_nothing_more() {
        let series: Vec<f64> =
            (0..100).map(|index| if index < 12 { index as f64 } else { 20.0 } + noise(index)).collect();
        assert_eq!(truncation(&series), 12);
        assert_eq!(truncation(&[7.0; 100]), 0);
        assert_eq!(truncation(&[]), 0);
    }

    #[test]
    fn a_series_that_keeps_rising_is_unsettled() {
        let mut pilots = Pilots::default();
        let rising = || (0..INTERVALS).map(|index| index as f64).collect();
        let choice = (0..PILOTS).find_map(|_| pilots.add(rising(), 1000.0)).unwrap();
        assert_eq!((choice.time, choice.unsettled), (500.0, true));
    }
}
