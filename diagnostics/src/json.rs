//! A diagnostic as an editor takes it. `docs/diagnostics.md` describes the fields.

use serde_json::{Value, json};

use crate::render::Deck;
use crate::{Catalogue, Diagnostic, Source, Span};

impl Catalogue {
    /// Displayed, the value is one line.
    pub fn json(&self, diagnostic: &Diagnostic, sources: &[Source]) -> Value {
        self.json_in(diagnostic, &Deck::new(sources))
    }

    /// Use it for several diagnostics: it reads the sources only once.
    pub fn json_all<'a>(
        &self,
        diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
        sources: &[Source],
    ) -> Vec<Value> {
        let deck = Deck::new(sources);
        diagnostics.into_iter().map(|diagnostic| self.json_in(diagnostic, &deck)).collect()
    }

    fn json_in(&self, diagnostic: &Diagnostic, deck: &Deck) -> Value {
        let place = |span: Span| {
            let width = deck.width(span);
            json!({ "file": deck.name(span), "line": span.line, "column": span.column.max(1), "width": width })
        };
        let related = diagnostic.related.iter();
        let related =
            related.map(|(span, label)| json!({ "span": place(*span), "message": self.text(label) }));
        json!({
            "severity": diagnostic.severity,
            "code": diagnostic.code(),
            "message": self.text(&diagnostic.message),
            "span": diagnostic.span.map(place),
            "related": Value::from_iter(related),
            "notes": Value::from_iter(diagnostic.notes.iter().map(|note| self.text(note))),
            "help": self.help(&diagnostic.message),
            "suggestion": diagnostic.suggestion,
        })
    }
}
