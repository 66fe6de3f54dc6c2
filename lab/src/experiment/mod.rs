//! Replications of a model at each point of a grid.
//!
//! An [`Experiment`] hands out jobs and takes their outcomes back in the same order. Where they run,
//! and how many at once, is up to the caller and cannot change a result.

mod findings;
mod grid;
mod measure;
mod search;
pub mod share;
mod summary;
mod task;
mod variants;
mod warmup;

use std::ops::Range;
use std::sync::Arc;

use gpss_bytecode::{Program, Verb};
use gpss_diagnostics::Diagnostic;
use gpss_vm::{Generator, Host, Options, Simulation};

use crate::results::Failure;
use crate::theory::Prediction;
use crate::{Plan, Warmup, refuses_settings};
use findings::{Findings, Warnings};
pub use grid::{Grid, Sweep};
pub use measure::Compile;
use measure::Measure;
use search::Search;
use task::{Found, Purpose};
pub use task::{Job, Outcome, Task};
pub(crate) use warmup::warmup_outlasts;
use warmup::{PILOTS, Pilots};

/// Where a search for precision gives up, unless more were asked for outright.
const MOST_REPLICATIONS: u64 = 100_000;

/// What tasks need of their experiment.
struct Setup {
    program: Program,
    measures: Vec<Measure>,
    /// One for each point.
    predictions: Vec<Option<Prediction>>,
}

pub struct Experiment {
    setup: Arc<Setup>,
    plan: Plan,
    options: Options,
    search: Option<Search>,

    /// The length of the scout's run, at each point that has had one.
    lengths: Vec<f64>,
    pilots: Pilots,
    /// The pilots still to run. Point `p` has those from `p × PILOTS` on.
    pending_pilots: Range<u64>,
    /// The runs still to make. Run `n` is replication `n / points` at point `n % points`.
    pending: Range<u64>,

    warmups: Vec<Option<f64>>,
    findings: Vec<Findings>,
    /// The first point whose pilots did not settle.
    unsettled: Option<usize>,
    warnings: Warnings,
    /// Why the first failed run failed.
    cause: Option<Diagnostic>,
}

impl Experiment {
    pub fn new(program: &Program, plan: Plan, compile: Compile) -> Result<Self, Diagnostic> {
        let options = plan.options(program)?;
        let mut texts: Vec<String> = plan.measures.iter().map(|text| text.trim().to_owned()).collect();
        let search = plan.goal.as_ref().map(|goal| Search::new(goal, &mut texts)).transpose()?;
        let measures =
            texts.iter().map(|text| Measure::new(text, program, compile)).collect::<Result<_, _>>()?;

        let points = plan.grid.rows.len();
        let predictions =
            (0..points).map(|point| Prediction::new(program, &plan.overrides(Some(point)))).collect();
        let scouted = if plan.warmup == Some(Warmup::Auto) { points as u64 } else { 0 };
        Ok(Self {
            setup: Arc::new(Setup { program: without_final_resets(program), measures, predictions }),
            search,
            lengths: Vec::new(),
            pilots: Pilots::default(),
            pending_pilots: 0..scouted * PILOTS,
            pending: 0..plan.first_replications().saturating_mul(points as u64),
            warmups: vec![options.warmup; points],
            findings: (0..points).map(|_| Findings::new(texts.len())).collect(),
            unsettled: None,
            warnings: Warnings::default(),
            cause: None,
            plan,
            options,
        })
    }

    /// An experiment that only chooses the warm-up, for a single run with [`Self::options`].
    pub fn of_warmup(program: &Program, plan: Plan, compile: Compile) -> Result<Self, Diagnostic> {
        Ok(Self { pending: 0..0, ..Self::new(program, plan, compile)? })
    }

    /// The next jobs, at most `most`. There are none when the experiment is over.
    pub fn next_jobs(&mut self, most: usize) -> Vec<Job> {
        if !self.pending_pilots.is_empty() {
            return self.warmup_jobs(most);
        }
        if self.findings.iter().all(|findings| findings.failure.is_some()) {
            return Vec::new();
        }
        let points = self.points();
        let is_wanted = |job: &Job| self.findings[job.point].failure.is_none();
        let jobs: Vec<Job> =
            self.pending.clone().map(|run| self.job(run)).filter(is_wanted).take(most).collect();
        if !jobs.is_empty() {
            return jobs;
        }
        // The intervals are looked at only after set numbers of replications, so that the moment of
        // stopping does not depend on how many jobs run at once.
        let done = self.pending.end / points;
        let more = (done / 4).min(MOST_REPLICATIONS.saturating_sub(done));
        self.pending.start = self.pending.end;
        if more == 0 || self.imprecise().is_none_or(|(_, needed)| is_hopeless(done, needed)) {
            return jobs;
        }
        self.pending.end += more * points;
        self.next_jobs(most)
    }

    fn warmup_jobs(&self, most: usize) -> Vec<Job> {
        let scout = |point| Job { point, purpose: Purpose::Scout };
        let pilot = |pilot: u64| {
            let point = (pilot / PILOTS) as usize;
            Job { point, purpose: Purpose::Pilot { number: pilot % PILOTS, length: self.lengths[point] } }
        };
        match self.lengths.len()..self.findings.len() {
            unscouted if unscouted.is_empty() => self.pending_pilots.clone().map(pilot).take(most).collect(),
            unscouted => unscouted.map(scout).take(most).collect(),
        }
    }

    pub fn start(&self, job: Job, host: Box<dyn Host>) -> Task {
        // Pilots count down from the top, so that they share no random numbers with a replication.
        let pilot = |number: u64| Options {
            generator: Generator::Pcg { seed: mixed(self.seed().unwrap_or(0), u64::MAX - number) },
            ..self.options(job.point, 0)
        };
        let options = match job.purpose {
            Purpose::Scout => pilot(0),
            Purpose::Pilot { number, .. } => pilot(number),
            Purpose::Replication(replication) => self.options(job.point, replication),
        };
        Task::new(Arc::clone(&self.setup), job, Simulation::new(&self.setup.program, &options, host))
    }

    /// The options of one replication, counted from 0. Every point has the same seed for it.
    pub fn options(&self, point: usize, replication: u64) -> Options {
        Options {
            generator: self
                .seed()
                .map_or(Generator::World, |seed| Generator::Pcg { seed: mixed(seed, replication) }),
            overrides: self.plan.overrides(Some(point)),
            warmup: self.warmups[point],
            ..self.options.clone()
        }
    }

    /// Takes outcomes in the order of their jobs.
    pub fn record(&mut self, Outcome { job: Job { point, purpose }, found, warnings }: Outcome) {
        if let Purpose::Replication(replication) = purpose {
            self.pending.start = replication * self.points() + point as u64 + 1;
        }
        // A job that was handed out before its point failed counts for nothing.
        if self.findings[point].failure.is_some() {
            return;
        }
        warnings.into_iter().for_each(|warning| self.warnings.add(warning, point));
        match found {
            Found::Length(length) => self.lengths.push(length),
            Found::Series(series) => {
                self.pending_pilots.start += 1;
                if let Some(choice) = self.pilots.add(series, self.lengths[point]) {
                    self.warmups[point] = Some(choice.time);
                    self.unsettled = self.unsettled.or(choice.unsettled.then_some(point));
                }
            }
            Found::Observation(observation) => {
                self.findings[point].add(observation, self.search.as_ref().map(|search| search.objective));
            }
            Found::Failure(cause) => {
                let Purpose::Replication(replication) = purpose else { return };
                let seed = self.seed().map(|seed| mixed(seed, replication));
                self.findings[point].failure = Some(Failure { replication: replication + 1, seed });
                self.cause = self.cause.take().or(cause.map(|cause| *cause));
            }
        }
    }

    /// The runs that are planned so far and not yet recorded, without those that choose the warm-up.
    pub fn runs_left(&self) -> u64 {
        self.pending.end.saturating_sub(self.pending.start)
    }

    /// How many runs have been recorded, and how many are planned so far.
    pub fn progress(&self) -> (u64, u64) {
        (self.pending.start, self.pending.end)
    }

    /// The failure that shows the plan itself to be wrong, so that there is no point in going on.
    pub fn refusal(&self) -> Option<&Diagnostic> {
        self.cause.as_ref().filter(|cause| refuses_settings(cause, &self.plan.overrides(Some(0))))
    }

    fn job(&self, run: u64) -> Job {
        Job { point: (run % self.points()) as usize, purpose: Purpose::Replication(run / self.points()) }
    }

    pub fn program(&self) -> &Program {
        &self.setup.program
    }

    fn points(&self) -> u64 {
        self.findings.len() as u64
    }

    fn seed(&self) -> Option<u64> {
        if let Generator::Pcg { seed } = self.options.generator { Some(seed) } else { None }
    }
}

/// Whether so many replications are needed that going on is pointless, as when a mean is 0.
fn is_hopeless(done: u64, needed: f64) -> bool {
    done >= 1000 && needed > 10.0 * MOST_REPLICATIONS as f64
}

/// The seed of a replication, by SplitMix64's finaliser. That of the first is the experiment's own.
fn mixed(seed: u64, replication: u64) -> u64 {
    let bits = replication.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    // 53 bits, so that a seed survives a JSON reader that has only floats.
    seed ^ ((bits ^ (bits >> 31)) >> 11)
}

/// A RESET or a CLEAR after the last run would wipe out what is to be measured.
fn without_final_resets(program: &Program) -> Program {
    let mut program = program.clone();
    if let Some(last) =
        program.commands.iter().rposition(|command| matches!(command.verb, Verb::Start | Verb::Continue))
    {
        let after = program.commands.split_off(last);
        program
            .commands
            .extend(after.into_iter().filter(|command| !matches!(command.verb, Verb::Reset | Verb::Clear)));
    }
    program
}
