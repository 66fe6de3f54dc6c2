//! The VM's only ways to the outside.

use gpss_bytecode::{Dialect, Program, Settings};
use gpss_diagnostics::Diagnostic;

/// A path leads out of the model's folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutsideFolder;

pub trait Host {
    /// The bytes of a file below the model's folder, or `None` if it cannot be had.
    /// `path` is relative, has `/` between its parts, and no `..`.
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>, OutsideFolder>;

    /// Compiles the one statement or PLUS definition that `DoCommand` was given.
    fn translate(&self, text: &str, dialect: Dialect, settings: &Settings) -> Result<Program, Diagnostic>;
}
