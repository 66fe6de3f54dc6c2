//! Errors, warnings and notes as data, and their wording in each language.

mod diagnostic;

pub use diagnostic::{Diagnostic, Message, Severity, Span, nearest};
