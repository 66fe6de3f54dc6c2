//! What the replications at one point add up to. Its size does not depend on how many there were.

use std::collections::{BTreeMap, BTreeSet};

use gpss_diagnostics::Diagnostic;
use serde::{Deserialize, Serialize};

use super::search::BATCHES;
use crate::figures::Figure;
use crate::results::{Estimate, Failure};
use crate::statistics::Tally;

/// What one replication gave.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Observation {
    pub end_time: f64,
    pub measures: Vec<f64>,
    pub figures: Vec<(Figure, f64)>,
}

#[derive(Default)]
pub(super) struct Findings {
    pub replications: u64,
    pub measures: Vec<Tally>,
    /// An entity that a replication never met counts as 0 there, as its SNAs would.
    pub figures: BTreeMap<Figure, Tally>,
    /// The objective, with replication `r` in batch `r % BATCHES`.
    pub batches: Vec<Tally>,
    pub earliest_end: Option<f64>,
    pub failure: Option<Failure>,
}

impl Findings {
    pub fn new(measures: usize) -> Self {
        Self { measures: vec![Tally::default(); measures], ..Self::default() }
    }

    pub fn add(&mut self, observation: Observation, objective: Option<usize>) {
        let Observation { end_time, measures, figures } = observation;
        if let Some(&value) = objective.and_then(|index| measures.get(index)) {
            let batch = (self.replications % BATCHES) as usize;
            self.batches.resize(self.batches.len().max(batch + 1), Tally::default());
            self.batches[batch].add(value);
        }
        self.measures.iter_mut().zip(measures).for_each(|(tally, value)| tally.add(value));
        for (figure, value) in figures {
            self.figures.entry(figure).or_insert(Tally::of_zeros(self.replications)).add(value);
        }
        self.figures
            .values_mut()
            .filter(|tally| tally.count == self.replications)
            .for_each(|tally| tally.add(0.0));
        self.earliest_end = Some(self.earliest_end.map_or(end_time, |earliest| earliest.min(end_time)));
        self.replications += 1;
    }
}

/// The first warning of each kind at each card, with the points at which it was given.
#[derive(Default)]
pub(super) struct Warnings(pub Vec<(Diagnostic, BTreeSet<usize>)>);

impl Warnings {
    const MOST: usize = 10;

    pub fn add(&mut self, warning: Diagnostic, point: usize) {
        let is_alike = |other: &Diagnostic| (other.code(), other.span) == (warning.code(), warning.span);
        if let Some((_, points)) = self.0.iter_mut().find(|(other, _)| is_alike(other)) {
            points.insert(point);
        } else if self.0.len() < Self::MOST {
            self.0.push((warning, [point].into()));
        }
    }
}

/// `student` is the point of Student's t for the tally's count.
pub(super) fn estimate(measure: String, meaning: Option<String>, tally: &Tally, student: f64) -> Estimate {
    let (mean, margin) = (tally.mean, tally.standard_error().map(|error| student * error));
    Estimate {
        measure,
        meaning,
        mean,
        ci_low: margin.map(|it| mean - it),
        ci_high: margin.map(|it| mean + it),
    }
}
