//! GPSS cards to bytecode.
//!
//! `read` turns a file into text, `dialect` decides how to parse it, `deck` parses it with the files that
//! it includes, `lower` makes the program, and `checks` looks at that program as a whole.

pub mod checks;
mod colour;
mod comments;
mod deck;
mod dialect;
mod gpss_h;
mod letters;
mod lower;
mod message;
pub mod read;
mod text;
mod vocabulary;

use std::io;

use gpss_bytecode::{Dialect, Program, Settings, SourceFile};
use gpss_diagnostics::Diagnostic;
use typed_arena::Arena;

pub use colour::{Class, colour};
use deck::Loader;
use dialect::{Guess, Rules};
pub use gpss_grammar::{MAX_NESTING, SyntaxError};
use message::is_error;
pub use message::{MAX_MESSAGES, Mistake};
pub use text::{plain_text, with_start};

/// The most bytes in a model, with the files that it includes.
pub const MAX_SOURCE_BYTES: usize = 32 << 20;
/// The most cards in a model.
pub const MAX_CARDS: usize = 2_000_000;
/// How deep files may include each other.
pub const MAX_INCLUDE_DEPTH: usize = 16;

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
pub fn compile(name: &str, bytes: &[u8], files: &dyn Files, options: &Options) -> Compilation {
    let name = name.replace(char::is_control, "\u{FFFD}");
    let refused = |error, sources| Compilation { program: None, diagnostics: vec![error], sources };
    let encoding = options.encoding.as_deref();
    let read::Model { text, saved, notes: mut diagnostics } = match read::read(bytes, encoding) {
        Ok(model) => model,
        Err(error) => return refused(error, vec![SourceFile { name, text: None }]),
    };

    let texts = Arena::new();
    let by_format = saved.is_some().then_some(Dialect::World);
    let mut settings = saved.unwrap_or_default();
    let by_comment = comments::read(&text, &mut settings, &mut diagnostics);
    let (rules, parsed) = match options.dialect.or(by_comment).or(by_format) {
        Some(dialect) => (Rules::new(dialect, &settings), None),
        None => {
            let Guess { rules, note, items } = Rules::guess(&text, &settings);
            diagnostics.push(note);
            (rules, items)
        }
    };

    let deck = Loader { rules, files, encoding, texts: &texts }.load(&name, &text, parsed);
    if let Some(error) = gpss_h::refusal(&deck.items) {
        return refused(error, deck.files);
    }
    let mut lowered = lower::lower(deck, rules, settings);
    lowered.check();
    diagnostics.extend(lowered.diagnostics);
    message::arrange(&mut diagnostics);

    let mut program = lowered.program;
    let sources = program.files.clone();
    if !options.embed_source {
        program.files.iter_mut().for_each(|file| file.text = None);
    }
    Compilation { program: (!diagnostics.iter().any(is_error)).then_some(program), diagnostics, sources }
}

/// Compiles what `DoCommand` is given, as a program with a name table of its own.
pub fn statement(text: &str, dialect: Dialect, settings: &Settings) -> Result<Program, Diagnostic> {
    fragment(text, Rules::new(dialect, settings), settings.clone())
}

/// Compiles an expression as a program of one SHOW. Nothing is cut, and both `*` and `#` multiply.
pub fn expression(text: &str) -> Result<Program, Diagnostic> {
    let settings = Settings::default();
    let rules = Rules { is_strict: false, ..Rules::new(Dialect::World, &settings) };
    fragment(&format!("SHOW {}", text.replace('\n', " ")), rules, settings)
}

/// A fragment refers to things that it does not define, so it is not checked as a whole.
fn fragment(text: &str, rules: Rules, settings: Settings) -> Result<Program, Diagnostic> {
    let texts = Arena::new();
    let deck = Loader { rules, files: &NoFiles, encoding: None, texts: &texts }.load("", text, None);
    let lowered = lower::lower(deck, rules, settings);
    lowered.diagnostics.into_iter().find(is_error).map_or(Ok(lowered.program), Err)
}
