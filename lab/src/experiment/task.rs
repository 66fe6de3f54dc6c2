//! One simulation of an experiment, which can be run anywhere and in slices.

use std::sync::Arc;

use gpss_diagnostics::Diagnostic;
use gpss_vm::{Journal, Simulation, Status, Stop};

use super::Setup;
use super::findings::Observation;
use super::warmup::INTERVALS;
use crate::diagnosis;
use crate::figures::main_figures;

/// A simulation that the experiment wants run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Job {
    pub(super) point: usize,
    pub(super) purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    /// Finds the length of a run.
    Scout,
    Pilot {
        number: u64,
        length: f64,
    },
    /// From 0.
    Replication(u64),
}

/// What a job gave, for [`super::Experiment::record`].
pub struct Outcome {
    pub(super) job: Job,
    pub(super) found: Found,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Outcome {
    pub fn is_failure(&self) -> bool {
        matches!(self.found, Found::Failure(_))
    }
}

pub(super) enum Found {
    Length(f64),
    Series(Vec<f64>),
    Observation(Observation),
    /// The cause is not kept in a share.
    Failure(Option<Box<Diagnostic>>),
}

pub struct Task {
    setup: Arc<Setup>,
    job: Job,
    simulation: Simulation,
    warnings: Vec<Diagnostic>,
    /// For a pilot: the area under the content of all entities, at the end of each interval so far.
    areas: Vec<f64>,
}

impl Task {
    pub(super) fn new(setup: Arc<Setup>, job: Job, simulation: Simulation) -> Self {
        let mut task = Self { setup, job, simulation, warnings: Vec::new(), areas: vec![0.0] };
        task.pause_for_next_sample();
        task
    }

    /// Runs for at most `budget` moves. Once it has given the outcome, the task is spent.
    pub fn advance(&mut self, budget: u64) -> Option<Outcome> {
        let status = self.simulation.run(budget);
        for entry in self.simulation.take_journal() {
            if let Journal::Warning(warning) = entry {
                self.warnings.push(warning);
            }
        }
        let stop = match status {
            Ok(Status::Running | Status::Report) => return None,
            Ok(Status::Paused) if self.sample() => return None,
            Ok(Status::Paused | Status::Finished) => None,
            Err(stop) => Some(stop),
        };
        Some(Outcome { job: self.job, found: self.found(stop), warnings: std::mem::take(&mut self.warnings) })
    }

    fn next_sample_time(&self) -> Option<f64> {
        let Purpose::Pilot { length, .. } = self.job.purpose else { return None };
        (self.areas.len() <= INTERVALS).then(|| length * self.areas.len() as f64 / INTERVALS as f64)
    }

    fn pause_for_next_sample(&mut self) -> bool {
        self.next_sample_time().map(|time| self.simulation.pause_after(time)).is_some()
    }

    /// Returns whether more samples are wanted.
    fn sample(&mut self) -> bool {
        let area = self
            .next_sample_time()
            .map(|time| self.simulation.levels(time).iter().map(|level| level.area).sum::<f64>());
        self.areas.extend(area);
        self.pause_for_next_sample()
    }

    /// A stop in a scout or a pilot only shortens it. If it is likely, a replication will meet it too.
    fn found(&mut self, stop: Option<Box<Stop>>) -> Found {
        match (self.job.purpose, stop) {
            (Purpose::Scout, _) => Found::Length(self.simulation.clock()),
            (Purpose::Pilot { .. }, _) => {
                Found::Series(self.areas.windows(2).map(|ends| ends[1] - ends[0]).collect())
            }
            (Purpose::Replication(_), Some(stop)) => {
                let cause = diagnosis::explain(*stop, &self.simulation, &self.setup.program, || None);
                Found::Failure(Some(Box::new(cause)))
            }
            (Purpose::Replication(_), None) => {
                self.observe().map_or_else(|error| Found::Failure(Some(Box::new(error))), Found::Observation)
            }
        }
    }

    fn observe(&mut self) -> Result<Observation, Diagnostic> {
        let Setup { program, measures, predictions } = &*self.setup;
        if self.job.purpose == Purpose::Replication(0) {
            self.warnings.extend(diagnosis::congestion(
                program,
                &self.simulation,
                &self.simulation.snapshot(),
            ));
        }
        let prediction = predictions[self.job.point].as_ref();
        let mut figures = Vec::new();
        if measures.is_empty() || prediction.is_some() {
            let state = self.simulation.snapshot();
            figures = main_figures(&state);
            figures.extend(prediction.and_then(|prediction| prediction.own_figure(&state)));
        }
        let measures =
            measures.iter().map(|measure| measure.take(&mut self.simulation)).collect::<Result<_, _>>()?;
        Ok(Observation { end_time: self.simulation.clock(), measures, figures })
    }
}
