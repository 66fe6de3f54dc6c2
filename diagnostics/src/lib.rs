//! Errors, warnings and notes as data, and their wording in each language.

mod areas;
mod catalogue;
mod diagnostic;
mod examples;
mod json;
mod language;
mod render;

pub use catalogue::Catalogue;
pub use diagnostic::{Diagnostic, Lines, Message, Severity, Span, nearest};
pub use examples::{Example, examples};
pub use language::Language;
pub use render::Source;
