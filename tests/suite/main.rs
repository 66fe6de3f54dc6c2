//! Tests of the whole toolchain, in one binary so that it is linked once.

mod checks;
mod command_line;
mod desk;
mod experiments;
mod files;
mod guides;
mod shares;
mod statistics;
mod theory;
mod variants;
