//! Messages on standard error, and the exit status.

use std::io::{self, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use gpss_bytecode::SourceFile;
use gpss_diagnostics::{Catalogue, Diagnostic, Severity, Source};

/// Why a command ends early. Whoever returns it has already said why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Exit {
    /// Nobody reads the output any more, as after `| head`.
    PipeClosed = 0,
    Refused = 1,
    Usage = 2,
    Stopped = 3,
    Interrupted = 130,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

impl std::error::Error for Exit {}

/// Lets a command give up in the middle of [`crate::write_output`], which then leaves its file alone.
impl From<Exit> for io::Error {
    fn from(exit: Exit) -> Self {
        Self::other(exit)
    }
}

pub struct Console {
    pub catalogue: Catalogue,
    /// Messages are JSON, one to a line.
    pub json: bool,
    /// The codes of the warnings and notes to keep quiet about.
    pub allowed: Vec<String>,
}

impl Console {
    pub fn say(&self, diagnostic: &Diagnostic, sources: &[SourceFile]) {
        self.say_all([diagnostic], sources);
    }

    pub fn say_all<'a>(&self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>, sources: &[SourceFile]) {
        let mut wanted = diagnostics.into_iter().filter(|diagnostic| !self.allows(diagnostic)).peekable();
        if wanted.peek().is_none() {
            return;
        }
        let sources: Vec<_> =
            sources.iter().map(|file| Source { name: &file.name, text: file.text.as_deref() }).collect();
        let text = if self.json {
            self.catalogue.json_all(wanted, &sources).iter().map(|message| format!("{message}\n")).collect()
        } else {
            self.catalogue.render_all(
                wanted,
                &sources,
                AutoStream::choice(&io::stderr()) != ColorChoice::Never,
            )
        };
        // If standard error is closed, there is nowhere left to complain.
        anstream::stderr().write_all(text.as_bytes()).ok();
    }

    /// Says why a model or a file is refused.
    pub fn refuse(&self, diagnostic: Diagnostic) -> Exit {
        self.say(&diagnostic, &[]);
        Exit::Refused
    }

    /// Says what is wrong with the command line.
    pub fn misuse(&self, diagnostic: Diagnostic) -> Exit {
        self.say(&diagnostic, &[]);
        Exit::Usage
    }

    fn allows(&self, diagnostic: &Diagnostic) -> bool {
        diagnostic.severity != Severity::Error && self.allowed.iter().any(|code| code == diagnostic.code())
    }
}
