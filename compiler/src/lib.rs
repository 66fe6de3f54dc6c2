//! GPSS cards to bytecode.

pub mod checks;
pub mod read;

use std::io;

use gpss_bytecode::{Dialect, Program, Settings, SourceFile};
use gpss_diagnostics::Diagnostic;

/// The most bytes in a model, with the files that it includes.
pub const MAX_SOURCE_BYTES: usize = 32 << 20;

/// Where INCLUDE finds its files.
pub trait Files {
    /// `path` is relative to the model's folder, with `/` between its parts and no `..`.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;
}

/// For a model that stands alone.
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Overrules what the model says or shows.
    pub dialect: Option<Dialect>,
    /// Overrules the guess at how the text is encoded.
    pub encoding: Option<String>,
    /// Keeps the source text in the program.
    pub embed_source: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Compilation {
    /// Absent if there is an error among the diagnostics.
    pub program: Option<Program>,
    pub diagnostics: Vec<Diagnostic>,
    /// The files that the diagnostics point into, with their text.
    pub sources: Vec<SourceFile>,
}

/// Compiles a model as it was saved. `name` is its bare file name.
pub fn compile(_name: &str, _bytes: &[u8], _files: &dyn Files, _options: &Options) -> Compilation {
    Compilation::default()
}

/// Compiles what `DoCommand` is given, as a program with a name table of its own.
pub fn statement(_text: &str, _dialect: Dialect, _settings: &Settings) -> Result<Program, Diagnostic> {
    Ok(Program::default())
}

/// Compiles an expression as a program of one SHOW. Nothing is cut, and both `*` and `#` multiply.
pub fn expression(_text: &str) -> Result<Program, Diagnostic> {
    Ok(Program::default())
}

/// A saved model as plain text that gives the same report.
pub fn plain_text(_bytes: &[u8], _options: &Options) -> Result<String, Diagnostic> {
    Ok(String::new())
}

/// What a stretch of text is, for an editor to colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Comment,
    Label,
    Verb,
    Keyword,
    Name,
    Sna,
    Procedure,
    Number,
    String,
    Operator,
}

/// The byte ranges of `text` that have a class, in order.
pub fn colour(_text: &str) -> Vec<(std::ops::Range<usize>, Class)> {
    Vec::new()
}
