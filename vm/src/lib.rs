//! The GPSS virtual machine.

mod host;
mod options;
mod outcome;
pub mod snapshot;

pub use host::{Host, OutsideFolder};
pub use options::{Generator, Limit, Limits, Options};
pub use outcome::{Anova, Effects, Journal, Move, Source, Status, Stop, Treatment};
