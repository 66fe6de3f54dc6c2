//! What an experiment has found so far.

use gpss_diagnostics::Diagnostic;

use super::findings::{Findings, estimate};
use super::{Experiment, warmup_outlasts};
use crate::figures::Figure;
use crate::message::{Remark, Trouble};
use crate::results::{Estimate, Heading, Point, Results, describe};
use crate::statistics::{Tally, student};

/// Failures after these many are only marked in the results.
const MOST_FAILURES_TOLD: usize = 5;

/// Remembers the last point of Student's t, which is slow to find and seldom differs between points.
#[derive(Default)]
struct Student(Option<(u64, f64)>);

impl Student {
    fn at(&mut self, replications: u64) -> f64 {
        self.0.take_if(|(count, _)| *count != replications);
        self.0.get_or_insert_with(|| (replications, student(0.975, replications.max(2) - 1))).1
    }
}

fn estimate_of(figure: &Figure, tally: &Tally, student: f64) -> Estimate {
    estimate(figure.expression(), Some(figure.meaning()), tally, student)
}

impl Experiment {
    pub fn results(&self) -> Results {
        let grid = &self.plan.grid;
        let mut student = Student::default();
        let points = (grid.rows.iter().zip(&self.findings).enumerate()).map(|(index, (row, findings))| {
            let student = student.at(findings.replications);
            let simulated =
                |figure: &Figure| Some(estimate_of(figure, findings.figures.get(figure)?, student));
            Point {
                labels: row.labels.clone(),
                values: row.values.clone(),
                warmup: self.warmups[index],
                replications: findings.replications,
                estimates: self.estimates(findings, student),
                theory: self.setup.predictions[index].as_ref().map(|prediction| prediction.beside(simulated)),
                failure: findings.failure.clone(),
            }
        });
        // Each variant has a best point of its own, unless the variants are all there is to choose from.
        let choices = if grid.swept > 1 { grid.swept } else { grid.rows.len() };
        let variants =
            (0..grid.rows.len() / choices).map(|variant| variant * choices..(variant + 1) * choices);
        Results {
            heading: Heading::new(&self.setup.program, &self.options),
            partial: self.runs_left() > 0 || self.has_failed(),
            labels: grid.labels.clone(),
            parameters: grid.parameters.clone(),
            points: points.collect(),
            best: variants
                .filter_map(|points| Some(self.search.as_ref()?.best(&self.findings, points)))
                .collect(),
        }
    }

    fn has_failed(&self) -> bool {
        self.findings.iter().any(|findings| findings.failure.is_some())
    }

    fn estimates(&self, findings: &Findings, student: f64) -> Vec<Estimate> {
        if self.setup.measures.is_empty() {
            return findings
                .figures
                .iter()
                .map(|(figure, tally)| estimate_of(figure, tally, student))
                .collect();
        }
        let measured =
            self.setup.measures.iter().zip(&findings.measures).filter(|(_, tally)| tally.count > 0);
        measured.map(|(measure, tally)| estimate(measure.text.clone(), None, tally, student)).collect()
    }

    /// The measure that is furthest from the precision asked for, and about how many replications it needs.
    pub(super) fn imprecise(&self) -> Option<(String, f64)> {
        let precision = self.plan.precision?;
        let mut student = Student::default();
        let running = self.findings.iter().filter(|findings| findings.failure.is_none());
        let excesses = running.flat_map(|findings| {
            self.estimates(findings, student.at(findings.replications)).into_iter().filter_map(|estimate| {
                let excess = (estimate.ci_high? - estimate.mean) / (precision * estimate.mean.abs());
                (excess > 1.0).then_some((estimate.measure, findings.replications as f64 * excess * excess))
            })
        });
        excesses.max_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// What the user should know beside the results, which are this experiment's.
    pub fn remarks(&self, results: &Results) -> Vec<Diagnostic> {
        let warnings = self.warnings.0.iter().map(|(warning, points)| {
            let points: Vec<_> = points.iter().filter_map(|&point| self.describe(point)).collect();
            let place = (!points.is_empty()).then(|| Remark::AtPoints { points: points.join("; ") });
            place.into_iter().fold(warning.clone(), Diagnostic::with_note)
        });
        let mut remarks: Vec<_> = warnings.collect();
        remarks.extend(
            self.unsettled
                .map(|index| Diagnostic::warning(Trouble::WarmupUnsettled { point: self.describe(index) })),
        );
        let mut ends = self.warmups.iter().zip(&self.findings);
        remarks.extend(ends.find_map(|(&warmup, findings)| warmup_outlasts(warmup, findings.earliest_end?)));
        if let Some((measure, _)) = self.imprecise().filter(|_| self.runs_left() == 0) {
            let replications = self.pending.end / self.points();
            remarks.push(Diagnostic::warning(Trouble::PrecisionNotReached { measure, replications }));
        }
        if results.best.iter().any(|best| best.point.is_none()) {
            remarks.push(Diagnostic::warning(Trouble::NoBestPoint));
        }
        remarks
    }

    /// Why the first failed replication failed, and how to repeat it and the next few.
    pub fn failures(&self) -> Vec<Diagnostic> {
        let failures =
            self.findings.iter().enumerate().filter_map(|(point, at)| Some((point, at.failure.as_ref()?)));
        let mut failures: Vec<_> = failures.collect();
        failures.sort_by_key(|(_, failure)| failure.replication);
        let told = failures.into_iter().take(MOST_FAILURES_TOLD).map(|(point, failure)| {
            let (replication, flags) = (failure.replication, self.flags_to_repeat(point, failure.seed));
            Diagnostic::error(Trouble::ReplicationFailed { replication, point: self.describe(point), flags })
        });
        self.cause.clone().into_iter().chain(told).collect()
    }

    /// None where the experiment has no grid.
    fn describe(&self, point: usize) -> Option<String> {
        let (grid, row) = (&self.plan.grid, &self.plan.grid.rows[point]);
        Some(describe(&row.labels, &grid.parameters, &row.values)).filter(|text| !text.is_empty())
    }

    /// Tells the warm-up that [`Self::of_warmup`] chose.
    pub fn warmup_remarks(&self) -> Vec<Diagnostic> {
        let chosen = self.warmups[0].map(|time| Diagnostic::note(Trouble::WarmupChosen { time }));
        let unsettled = self.unsettled.map(|_| Diagnostic::warning(Trouble::WarmupUnsettled { point: None }));
        chosen.into_iter().chain(unsettled).collect()
    }

    fn flags_to_repeat(&self, point: usize, seed: Option<u64>) -> String {
        let options = self.options(point, 0);
        let mut flags = vec![seed.map_or("--rng world".to_owned(), |seed| format!("--seed {seed}"))];
        flags.extend(options.overrides.iter().map(|(name, value)| format!("--set {name}={value}")));
        flags.extend(options.until.map(|time| format!("--until {time}")));
        flags.extend(options.warmup.map(|time| format!("--warmup {time}")));
        // A cause with no place in the model is in a measure, which a plain run would not evaluate.
        if self.cause.as_ref().is_some_and(|cause| cause.span.is_none()) {
            let quoted = |text: &str| format!("--measure '{}'", text.replace('\'', r"'\''"));
            flags.extend(self.setup.measures.iter().map(|measure| quoted(&measure.text)));
        }
        flags.join(" ")
    }
}

impl Results {
    /// The best points as notes, for a format that has no place for them.
    pub fn best_as_notes(&self) -> Vec<Diagnostic> {
        let notes = self.best.iter().filter_map(|best| {
            let rivals: Vec<_> = best.indistinguishable.iter().map(|&point| self.describe(point)).collect();
            let rivals = (!rivals.is_empty()).then(|| rivals.join("; "));
            Some(Diagnostic::note(Trouble::BestPoint { point: self.describe(best.point?), rivals }))
        });
        notes.collect()
    }
}
