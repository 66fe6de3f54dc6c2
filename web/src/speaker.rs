//! Puts things into the page's language.

use gpss_bytecode::SourceFile;
use gpss_diagnostics::{Catalogue, Diagnostic, Language, Message, Source};
use serde_json::{Map, Value};

pub struct Speaker {
    pub catalogue: Catalogue,
    /// The files that problems point into.
    pub sources: Vec<SourceFile>,
}

impl Speaker {
    pub fn new(locale: &str) -> Self {
        Self { catalogue: Catalogue::new(Language::from_locale(locale)), sources: Vec::new() }
    }

    /// The entry with this key. `arguments` is an object, or null.
    pub fn say(&self, key: &str, arguments: Value) -> String {
        let arguments = if let Value::Object(arguments) = arguments { arguments } else { Map::new() };
        self.catalogue.text(&Message { key: key.into(), arguments })
    }

    pub fn problems(&self, diagnostics: &[Diagnostic]) -> Value {
        let sources: Vec<_> =
            self.sources.iter().map(|file| Source { name: &file.name, text: file.text.as_deref() }).collect();
        let mut problems = self.catalogue.json_all(diagnostics, &sources);
        for (problem, diagnostic) in problems.iter_mut().zip(diagnostics) {
            let notes = diagnostic.notes.iter().map(|note| self.catalogue.text(note));
            problem["advice"] = notes.chain(self.catalogue.advice(diagnostic)).collect();
        }
        problems.into()
    }

    /// What to throw.
    pub fn refusal(&self, error: Diagnostic) -> String {
        self.problems(&[error]).to_string()
    }
}
