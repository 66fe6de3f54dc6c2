//! What a run tells its caller.

use gpss_bytecode::Site;
use gpss_diagnostics::Diagnostic;

use crate::snapshot::Datum;

/// Why `Simulation::run` returned. After all but `Finished`, call it again to go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The budget is spent.
    Running,
    /// The next event lies beyond the time given to `pause_after`.
    Paused,
    /// The model asks for a report of the present state.
    Report,
    /// Every command has been performed.
    Finished,
}

/// An error stop. The simulation can still be inspected, but not run on.
#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    /// What is wrong, at the card where it came to light.
    pub diagnostic: Diagnostic,
    pub clock: f64,
    /// The number of the transaction that was moving.
    pub transaction: Option<u64>,
}

/// A transaction's try at a block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub clock: f64,
    pub transaction: u64,
    /// The number of the block that it was in; 0 if it had not entered one.
    pub from: u32,
    pub to: u32,
    /// Otherwise the block refused it.
    pub entered: bool,
}

/// Output that is not part of a report.
#[derive(Clone, Debug, PartialEq)]
pub enum Journal {
    /// The result of SHOW.
    Shown(Datum),
    /// A move by a transaction that has passed a TRACE block.
    Traced(Move),
    /// STOP or STEP halted the run before this transaction tried this block.
    Halted {
        site: Site,
        clock: f64,
        transaction: u64,
        block: u32,
    },
    Anova(Anova),
    Effects(Effects),
    /// Something went wrong, and the run went on.
    Warning(Diagnostic),
}

/// A source of variance.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// `A`, `AB`, and so on.
    pub factors: String,
    pub sum_of_squares: f64,
    pub degrees: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Anova {
    pub effects: Vec<Source>,
    pub error: Source,
    pub total: Source,
    pub orthogonal: bool,
    pub treatments: Vec<Treatment>,
}

/// The observations at one combination of levels.
#[derive(Clone, Debug, PartialEq)]
pub struct Treatment {
    /// From 1, a level for each factor.
    pub levels: Vec<u32>,
    pub count: u64,
    pub mean: f64,
    pub minimum: f64,
    pub maximum: f64,
}

/// What `SE_Effects` found.
#[derive(Clone, Debug, PartialEq)]
pub struct Effects {
    /// Each alias group, its effect, and whether it is a main effect.
    pub groups: Vec<(Source, f64, bool)>,
    pub error: Source,
    pub total: Source,
    pub grand_mean: f64,
}
