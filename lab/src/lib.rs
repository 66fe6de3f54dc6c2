//! What people do with GPSS runs: reports, diagnoses, experiments and pictures.

mod description;
pub mod diagnosis;
mod entities;
pub mod experiment;
mod figures;
mod fractions;
mod message;
mod parameters;
pub mod picture;
mod plan;
pub mod report;
pub mod results;
mod run;
mod start;
mod statistics;
mod theory;

pub use description::{Description, Measurable};
pub use message::Trouble;
pub use parameters::{Kind, Parameter, Parameters, refuses_settings};
pub use plan::{Goal, Plan, Rng, Warmup};
pub use run::Run;
pub use start::{lacks_start, set_start};
