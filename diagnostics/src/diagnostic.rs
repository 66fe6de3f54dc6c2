//! What a stage has to say, before it is put into words.

use serde::Serialize;
use serde_json::{Map, Value};

/// A stretch of one source line. Lines and columns count characters from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Span {
    /// 0 is the model; its included files follow.
    pub file: u32,
    pub line: u32,
    pub column: u32,
    /// 0 stands for the rest of the card.
    pub width: u32,
}

impl Span {
    /// From the start of `self` to the end of `last`, if that is on the same line.
    #[must_use]
    pub fn to(self, last: Self) -> Self {
        let width = (last.column + last.width).saturating_sub(self.column);
        Self { width: if last.line == self.line { width } else { 0 }, ..self }
    }
}

/// A key of the Fluent catalogue, with its arguments.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub key: String,
    pub arguments: Map<String, Value>,
}

impl Message {
    /// `variant` belongs to an enum marked `#[serde(tag = "key", rename_all = "kebab-case")]`:
    /// its name is the key, and its fields are the arguments.
    pub fn new(variant: impl Serialize) -> Self {
        let Ok(Value::Object(mut arguments)) = serde_json::to_value(variant) else {
            unreachable!("a message is a tagged enum")
        };
        let Some(Value::String(key)) = arguments.remove("key") else { unreachable!("its tag is `key`") };
        Self { key, arguments }
    }
}

/// An argument that shows each item on a line of its own. A plain list is joined with commas.
#[derive(Serialize)]
pub struct Lines<T> {
    pub lines: Vec<T>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// Its key is the diagnostic's stable code. The entry's `.help` says what to do.
    pub message: Message,
    pub span: Option<Span>,
    /// Other places that bear on it, each with a label.
    pub related: Vec<(Span, Message)>,
    /// Further lines under the quoted cards.
    pub notes: Vec<Message>,
    /// What was probably meant: a name, or a whole card.
    pub suggestion: Option<String>,
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl Serialize) -> Self {
        let message = Message::new(message);
        Self { severity, message, span: None, related: Vec::new(), notes: Vec::new(), suggestion: None }
    }

    pub fn error(message: impl Serialize) -> Self {
        Self::new(Severity::Error, message)
    }

    pub fn warning(message: impl Serialize) -> Self {
        Self::new(Severity::Warning, message)
    }

    pub fn note(message: impl Serialize) -> Self {
        Self::new(Severity::Note, message)
    }

    pub fn code(&self) -> &str {
        &self.message.key
    }

    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        self
    }

    #[must_use]
    pub fn also(mut self, span: Span, label: impl Serialize) -> Self {
        self.related.push((span, Message::new(label)));
        self
    }

    #[must_use]
    pub fn with_note(mut self, note: impl Serialize) -> Self {
        self.notes.push(Message::new(note));
        self
    }

    #[must_use]
    pub fn suggest(mut self, suggestion: Option<impl Into<String>>) -> Self {
        self.suggestion = suggestion.map(Into::into);
        self
    }
}

/// The candidate that `word` is most likely a misspelling of, in either letter case.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_uppercase();
    let length = word.chars().count();
    let slips = length.div_ceil(4).min(3);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= slips)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_uppercase()), candidate))
        .filter(|&(distance, _)| (1..=slips).contains(&distance) && distance < length)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}
