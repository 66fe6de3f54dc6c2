//! The command line of `gpssvm`.

use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, ValueEnum, ValueHint, value_parser};
use gpss::{CommonFlags, ModelFlags, one_of};
use gpss_diagnostics::Diagnostic;
use gpss_lab::experiment::share::Shard;
use gpss_lab::report::Format;
use gpss_lab::results::Direction;
use gpss_lab::{Goal, Plan, Rng, Warmup};
use gpss_vm::{Limit, Limits};
use strum::IntoEnumIterator;

use crate::trace::TraceFlags;

/// The flags that make an experiment of a run.
const EXPERIMENT: [&str; 5] = ["replications", "precision", "sweep", "variants", "measure"];

/// Runs a GPSS model and prints its report, or runs an experiment on it.
#[derive(Parser, Debug)]
#[command(name = "gpssvm", version, max_term_width = 100)]
#[command(group = ArgGroup::new("experiment").args(EXPERIMENT).multiple(true).conflicts_with("TraceFlags"))]
#[command(after_help = "Exit status: 0 done, 1 model or file refused, 2 wrong usage, \
    3 the run stopped on an error, 130 interrupted.")]
pub struct Flags {
    /// The model: source (.gps) or compiled (.gbc)
    #[arg(required_unless_present_any = CommonFlags::ALONE.into_iter().chain(["merge"]), value_hint = ValueHint::FilePath)]
    pub model: Option<PathBuf>,

    /// Write the results to this file, whole or not at all
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// The form of the results [default: by the extension of FILE, or else text]
    #[arg(long, ignore_case = true)]
    pub format: Option<OutputFormat>,

    /// List what the model lets you set and measure, and do not run it
    #[arg(long)]
    pub describe: bool,

    #[command(flatten)]
    pub source: ModelFlags,

    #[command(flatten)]
    pub run: RunFlags,

    #[command(flatten)]
    pub trace: TraceFlags,

    #[command(flatten)]
    pub experiment: ExperimentFlags,

    /// How many simulations to run at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024), help_heading = "Experiments")]
    pub jobs: Option<u16>,

    /// Print the results of an experiment from all its shares
    #[arg(long, value_name = "FILE", num_args = 1.., help_heading = "Experiments")]
    #[arg(conflicts_with_all = ["model", "describe", "ModelFlags", "RunFlags", "TraceFlags", "ExperimentFlags"])]
    pub merge: Vec<PathBuf>,

    #[command(flatten)]
    pub common: CommonFlags,
}

#[derive(Args, Debug)]
pub struct RunFlags {
    /// Change the value of an EQU, or the capacity of a storage
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,

    /// End the run at this time, if it has not ended before
    #[arg(long, value_name = "TIME", value_parser = time)]
    until: Option<f64>,

    /// Start the statistics afresh at this time; `auto` finds it by MSER-5
    #[arg(long, value_name = "TIME|auto", value_parser = warmup)]
    warmup: Option<Warmup>,

    /// The seed of the PCG generator [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The generator [default: world for a plain run in the world dialect, or else pcg]
    #[arg(long, value_parser = one_of::<Rng>(), ignore_case = true)]
    rng: Option<Rng>,

    #[arg(long, value_name = "NAME=N", value_parser = limit, help = format!("Raise a limit of the run: {}", limit_names()))]
    limit: Vec<(Limit, u64)>,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Experiments")]
pub struct ExperimentFlags {
    /// Run this many times on independent random numbers, and give means with 95% intervals
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    replications: Option<u64>,

    /// Add replications until every interval is within this share of its mean, such as 2%
    #[arg(long, value_name = "PERCENT", value_parser = precision)]
    precision: Option<f64>,

    /// An expression to evaluate when each run ends, such as 'QT$Line' [default: the report's main figures]
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    measure: Vec<String>,

    /// Vary a name over 1..8, 0.5..2:0.25 or 2,4,8; several sweeps make a grid
    #[arg(long, value_name = "NAME=VALUES")]
    sweep: Vec<String>,

    /// Run each row of this CSV file, whose header names what to set
    #[arg(long, value_name = "FILE")]
    pub variants: Option<PathBuf>,

    /// Name the point of the sweep where this is least, and those that cannot be told from it
    #[arg(long, value_name = "EXPR", group = "goal", requires = "experiment", allow_hyphen_values = true)]
    minimize: Option<String>,

    /// Name the point where this is greatest
    #[arg(long, value_name = "EXPR", group = "goal", requires = "experiment", allow_hyphen_values = true)]
    maximize: Option<String>,

    /// Choose only among points whose means meet this, such as 'QT$Line <= 5'
    #[arg(long, value_name = "CONDITION", requires = "goal", allow_hyphen_values = true)]
    subject_to: Vec<String>,

    /// Run only share K of N, and write it for --merge
    #[arg(long, value_name = "K/N", value_parser = shard, requires = "experiment", conflicts_with = "precision")]
    pub shard: Option<Shard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum OutputFormat {
    Text,
    Json,
    Csv,
    Html,
}

impl From<OutputFormat> for Format {
    fn from(format: OutputFormat) -> Self {
        match format {
            OutputFormat::Text => Self::Text,
            OutputFormat::Json => Self::Json,
            OutputFormat::Csv => Self::Csv,
            OutputFormat::Html => Self::Html,
        }
    }
}

impl Flags {
    /// `recorded` is the format that the shares of a merge were asked for.
    pub fn output_format(&self, recorded: Option<&str>) -> OutputFormat {
        let extension = self.output.as_deref().and_then(|path| path.extension()?.to_str());
        let named =
            extension.into_iter().chain(recorded).find_map(|name| OutputFormat::from_str(name, true).ok());
        self.format.or(named).unwrap_or(OutputFormat::Text)
    }

    /// The plan, with no points in its grid yet but the default one.
    pub fn plan(&self) -> Result<Plan, Diagnostic> {
        let (run, experiment) = (&self.run, &self.experiment);
        let mut limits = Limits::default();
        run.limit.iter().for_each(|&(limit, most)| limits.set(limit, most));
        let goals =
            [(Direction::Minimize, &experiment.minimize), (Direction::Maximize, &experiment.maximize)];
        let goal = goals.into_iter().find_map(|(direction, objective)| {
            Some(Goal { direction, objective: objective.clone()?, subject_to: experiment.subject_to.clone() })
        });
        Ok(Plan {
            set: run.set.iter().map(|text| text.parse()).collect::<Result<_, _>>()?,
            rng: run.rng,
            seed: run.seed,
            until: run.until,
            warmup: run.warmup,
            limits,
            replications: experiment.replications,
            precision: experiment.precision,
            measures: experiment.measure.clone(),
            goal,
            ..Plan::default()
        })
    }

    pub fn sweeps(&self) -> Result<Vec<gpss_lab::experiment::Sweep>, Diagnostic> {
        self.experiment.sweep.iter().map(|text| text.parse()).collect()
    }
}

pub fn time(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|time: &f64| time.is_finite() && *time >= 0.0)
        .ok_or("expected a time, such as 480 or 2.5")
}

fn warmup(text: &str) -> Result<Warmup, &'static str> {
    if text.eq_ignore_ascii_case("auto") { Ok(Warmup::Auto) } else { time(text).map(Warmup::Until) }
}

fn precision(text: &str) -> Result<f64, &'static str> {
    let share = match text.strip_suffix('%') {
        Some(percent) => percent.trim().parse().map(|percent: f64| percent / 100.0),
        None => text.parse(),
    };
    share.ok().filter(|&share| share > 0.0 && share < 1.0).ok_or("expected a share, such as 2% or 0.02")
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    let parts = text
        .split_once('/')
        .and_then(|(number, of)| Some(Shard { number: number.parse().ok()?, of: of.parse().ok()? }));
    parts
        .filter(|shard| (1..=shard.of).contains(&shard.number))
        .ok_or("expected K/N with K from 1 to N, such as 3/8")
}

fn limit_names() -> String {
    Limit::iter().map(|limit| limit.to_string()).collect::<Vec<_>>().join(", ")
}

fn limit(text: &str) -> Result<(Limit, u64), String> {
    // Read as a float, a limit can be written as 1e9.
    let most = |text: &str| text.parse().ok().filter(|&most: &f64| most >= 1.0).map(|most| most as u64);
    let parts = text.split_once('=').and_then(|(name, value)| Some((name.parse().ok()?, most(value)?)));
    parts.ok_or_else(|| format!("expected NAME=N, where NAME is one of {}", limit_names()))
}

#[test]
fn the_flags_are_consistent() {
    <Flags as clap::CommandFactory>::command().debug_assert();
}
