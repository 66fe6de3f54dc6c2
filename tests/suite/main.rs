//! Tests of the whole toolchain, in one binary so that it is linked once.

mod checks;
mod command_line;
mod compatibility;
mod compiler;
mod decompiling;
mod desk;
mod diagnoses;
mod examples;
mod experiments;
mod explanations;
mod files;
mod guides;
mod machine;
mod mistakes;
mod pictures;
mod properties;
mod quick;
mod quirks;
mod scheduling;
mod shares;
mod statistics;
mod theory;
mod variants;
