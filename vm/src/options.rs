//! How a program is to be run.

use serde::Serialize;
use strum::{Display, EnumIter, EnumString};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub generator: Generator,
    /// Each replaces the value in every EQU, or the capacity in every STORAGE, that has this label.
    pub overrides: Vec<(String, f64)>,
    /// The clock at which the run ends with a report, if its termination count has not ended it.
    pub until: Option<f64>,
    /// The clock at which the statistics start afresh.
    pub warmup: Option<f64>,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Generator {
    /// GPSS World's generator, and its random order of tied events.
    #[default]
    World,
    /// PCG, with tied events in the order scheduled. Every stream derives from the seed.
    Pcg { seed: u64 },
}

/// Something that a run may only have so much of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString, Serialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Limit {
    /// Transactions alive at once.
    Transactions,
    /// Entities, parameters, group members, table classes and matrix elements, all together.
    Cells,
    /// PLUS calls in progress at once.
    Recursion,
    /// Bytes in one string.
    StringLength,
    /// Bytes in all strings, data streams and journal entries, and in the files written.
    Output,
    /// Block entries and PLUS steps while the clock and the termination count stand still.
    Steps,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits([u64; 6]);

impl Default for Limits {
    fn default() -> Self {
        Self([5_000_000, 20_000_000, 10_000, 1_000_000, 256_000_000, 200_000_000])
    }
}

impl Limits {
    pub fn get(&self, limit: Limit) -> u64 {
        self.0[limit as usize]
    }

    pub fn set(&mut self, limit: Limit, most: u64) {
        self.0[limit as usize] = most;
    }
}
