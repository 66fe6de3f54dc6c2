//! Tests of the whole toolchain, in one binary so that it is linked once.

mod checks;
mod command_line;
mod compiler;
mod desk;
mod diagnoses;
mod experiments;
mod explanations;
mod files;
mod guides;
mod mistakes;
mod shares;
mod statistics;
mod theory;
mod variants;
