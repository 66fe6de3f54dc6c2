//! All that a user asks of a model, from one plain run to a whole experiment.

use std::collections::HashSet;

use gpss_bytecode::{Dialect, Program};
use gpss_diagnostics::Diagnostic;
use gpss_vm::{Generator, Limits, Options};
use serde::{Deserialize, Serialize};
use strum::{EnumString, VariantNames};

use crate::experiment::Grid;
use crate::message::Trouble;
use crate::results::{Direction, Setting};
use crate::start::{require_one_start, require_start};
use crate::{Parameters, fractions};

const DEFAULT_SEED: u64 = 1;

/// Where intervals are needed and no count is given. Fewer would say too little about the variance.
const LEAST_REPLICATIONS: u64 = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub set: Vec<Setting>,
    pub rng: Option<Rng>,
    pub seed: Option<u64>,
    pub until: Option<f64>,
    pub warmup: Option<Warmup>,
    #[serde(skip)]
    pub limits: Limits,

    pub grid: Grid,
    /// With `precision`, the least number.
    pub replications: Option<u64>,
    /// The most that half an interval may be, as a fraction of its mean.
    pub precision: Option<f64>,
    /// GPSS expressions. With none and no goal, the main figures of the report are measured.
    pub measures: Vec<String>,
    pub goal: Option<Goal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
pub enum Rng {
    Pcg,
    World,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Warmup {
    Until(f64),
    /// Chosen by MSER-5 from pilot runs.
    Auto,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Goal {
    pub direction: Direction,
    pub objective: String,
    /// Comparisons, such as `QT$Line <= 5`, that the means must meet.
    pub subject_to: Vec<String>,
}

impl Plan {
    /// Whether it gives a table of estimates, and not the standard report.
    pub fn is_experiment(&self) -> bool {
        self.replications.is_some()
            || self.precision.is_some()
            || self.goal.is_some()
            || !self.measures.is_empty()
            || !self.grid.parameters.is_empty()
    }

    /// How many replications to run before looking at the intervals.
    pub(crate) fn first_replications(&self) -> u64 {
        match self.replications {
            count if self.precision.is_some() => count.unwrap_or(0).max(LEAST_REPLICATIONS),
            Some(count) => count,
            None if self.goal.is_some() && self.rng != Some(Rng::World) => LEAST_REPLICATIONS,
            None => 1,
        }
    }

    pub fn generator(&self, dialect: Dialect) -> Result<Generator, Diagnostic> {
        let fixed = |flag| Err(Diagnostic::error(Trouble::FixedGenerator { flag }));
        let replicated = self.first_replications() > 1;
        let asks_for_pcg = replicated || self.replications.is_some() || self.seed.is_some();
        match self.rng {
            Some(Rng::World) if self.seed.is_some() => fixed("--seed"),
            Some(Rng::World) if self.precision.is_some() => fixed("--precision"),
            Some(Rng::World) if replicated => fixed("--replications"),
            Some(Rng::World) => Ok(Generator::World),
            None if dialect == Dialect::World && !asks_for_pcg => Ok(Generator::World),
            _ => Ok(Generator::Pcg { seed: self.seed.unwrap_or(DEFAULT_SEED) }),
        }
    }

    /// Checks the plan against the model, and gives the options that all its runs share.
    pub fn options(&self, program: &Program) -> Result<Options, Diagnostic> {
        self.check_parameters(program)?;
        if self.until.is_none() {
            require_start(program)?;
        }
        if self.warmup.is_some() {
            require_one_start(program, "--warmup")?;
        }
        Ok(Options {
            generator: self.generator(program.dialect)?,
            overrides: self.overrides(None),
            until: self.until,
            warmup: if let Some(Warmup::Until(time)) = self.warmup { Some(time) } else { None },
            limits: self.limits.clone(),
        })
    }

    /// What `--set` gives, and what a point of the grid adds to it.
    pub(crate) fn overrides(&self, point: Option<usize>) -> Vec<(String, f64)> {
        let values = point.into_iter().flat_map(|point| self.grid.rows[point].values.iter().copied());
        let set = self.set.iter().map(|setting| (setting.name.clone(), setting.value));
        set.chain(self.grid.parameters.iter().cloned().zip(values)).collect()
    }

    fn check_parameters(&self, program: &Program) -> Result<(), Diagnostic> {
        if self.set.is_empty() && self.grid.parameters.is_empty() {
            return Ok(());
        }
        let mut seen = HashSet::new();
        let mut names = self.set.iter().map(|setting| &setting.name).chain(&self.grid.parameters);
        if let Some(name) = names.find(|name| !seen.insert(name.to_uppercase())) {
            return Err(Diagnostic::error(Trouble::SetTwice { name }));
        }
        let parameters = Parameters::of(program);
        let set = self.set.iter().map(|setting| (&setting.name, &setting.value));
        let varied = self.grid.rows.iter().flat_map(|row| self.grid.parameters.iter().zip(&row.values));
        set.chain(varied).try_for_each(|(name, &value)| parameters.check(name, value))?;
        (0..self.grid.rows.len())
            .try_for_each(|point| fractions::check(program, &self.overrides(Some(point))))
    }
}
