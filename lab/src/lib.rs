//! What people do with GPSS runs: reports, diagnoses, experiments and pictures.

pub mod report;
pub mod results;
mod statistics;
