//! What people do with GPSS runs: reports, diagnoses, experiments and pictures.

mod message;
pub mod picture;
pub mod report;
pub mod results;
mod start;
pub mod statistics;

pub use start::set_start;
