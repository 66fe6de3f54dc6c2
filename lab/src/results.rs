//! What a run or an experiment found, as plain values. Every output format is a view of these.

use std::fmt;

use gpss_bytecode::{Dialect, Program};
use gpss_vm::{Generator, Options};
use serde::{Deserialize, Serialize};

/// What was run, in enough detail to run it again.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Heading {
    pub model: String,
    pub dialect: Dialect,
    /// `pcg` or `world`.
    pub generator: &'static str,
    /// World's generator has none but those of the model's RMULT.
    pub seed: Option<u64>,
    pub set: Vec<Setting>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub name: String,
    pub value: f64,
}

impl Heading {
    pub fn new(program: &Program, options: &Options) -> Self {
        let (generator, seed) = match options.generator {
            Generator::World => ("world", None),
            Generator::Pcg { seed } => ("pcg", Some(seed)),
        };
        let set = options.overrides.iter().cloned().map(|(name, value)| Setting { name, value }).collect();
        Self { model: model_name(program), dialect: program.dialect, generator, seed, set }
    }
}

pub(crate) fn model_name(program: &Program) -> String {
    program.files.first().map(|file| file.name.clone()).unwrap_or_default()
}

impl fmt::Display for Heading {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seed = self.seed.map_or("default".to_owned(), |seed| seed.to_string());
        write!(out, "{}, dialect {}, generator {}, seed {seed}", self.model, self.dialect, self.generator)?;
        self.set.iter().try_for_each(|setting| write!(out, ", {setting}"))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}={}", self.name, self.value)
    }
}

/// The results of an experiment.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Results {
    #[serde(flatten)]
    pub heading: Heading,
    /// It was interrupted, or a replication failed.
    pub partial: bool,
    /// The columns of a variants file that only label its rows.
    pub labels: Vec<String>,
    /// The names that vary from point to point. In a grid the last one varies fastest.
    pub parameters: Vec<String>,
    pub points: Vec<Point>,
    /// If there is a goal: one for each variant that is swept, or else just one.
    pub best: Vec<Best>,
}

/// One choice of the parameters, and what was measured there.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Point {
    /// One for each of [`Results::labels`].
    pub labels: Vec<String>,
    /// One for each of [`Results::parameters`].
    pub values: Vec<f64>,
    pub warmup: Option<f64>,
    /// How many ran to their end.
    pub replications: u64,
    pub estimates: Vec<Estimate>,
    pub theory: Option<Theory>,
    pub failure: Option<Failure>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// A GPSS expression.
    pub measure: String,
    /// In words, for a figure of the standard report.
    pub meaning: Option<String>,
    pub mean: f64,
    /// The ends of the 95% interval, which takes two replications.
    pub ci_low: Option<f64>,
    pub ci_high: Option<f64>,
}

/// What queueing theory says of the model in the long run.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Theory {
    /// In Kendall's notation, such as `M/M/2/5`.
    pub system: String,
    pub comparisons: Vec<Comparison>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    pub exact: f64,
    #[serde(flatten)]
    pub simulated: Estimate,
}

/// The replication whose error stop ended the work on a point.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Failure {
    /// From 1.
    pub replication: u64,
    /// A plain run with this seed repeats it.
    pub seed: Option<u64>,
}

/// The outcome of a search for the best point. Points are named by their index in [`Results::points`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Best {
    pub direction: Direction,
    pub objective: String,
    pub subject_to: Vec<String>,
    /// None where no point meets the conditions.
    pub point: Option<usize>,
    /// The other points that meet them, and that the replications cannot tell from the best.
    pub indistinguishable: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Minimize,
    Maximize,
}

impl Results {
    /// A point by its labels and values, as in `Tellers=3, Gap=1.5`.
    pub fn describe(&self, point: usize) -> String {
        describe(&self.points[point].labels, &self.parameters, &self.points[point].values)
    }
}

pub(crate) fn describe(labels: &[String], parameters: &[String], values: &[f64]) -> String {
    let values = parameters.iter().zip(values).map(|(name, value)| format!("{name}={value}"));
    labels.iter().cloned().chain(values).collect::<Vec<_>>().join(", ")
}
