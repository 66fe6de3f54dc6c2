//! What the parser must be told about the language's words.

use crate::Token;

/// The words are in either letter case.
pub trait Vocabulary {
    /// How the verb's card is laid out, if the word is a verb.
    fn layout(&self, word: &str) -> Option<Layout>;
    /// Whether, on a card that opens with two verbs, the first is meant as a label. `next` follows them.
    fn is_label_before(&self, first: &str, second: &str, next: Token) -> bool;
    /// Whether the verb takes this operator, or this sign after operand A.
    fn takes_operator(&self, verb: &str, word: &str) -> bool;
    fn sna(&self, word: &str) -> Option<SnaForm>;
    fn is_library_procedure(&self, word: &str) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub needs_operator: bool,
    pub fields: Fields,
}

/// What follows the verb and its operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fields {
    Operands,
    /// At most one operand, so that a word after the verb may as well open a comment.
    Optional,
    /// Groups of operands with `/` between them.
    Lists,
    /// Operands, then lines of points.
    Function,
    /// An expression that may hold blanks.
    Formula,
    /// A formula in which `*` is "and" and `+` is "or".
    Condition,
    /// Anything.
    Skipped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnaForm {
    /// `AC1`
    Complete,
    /// `Q`, which needs a selector.
    Class,
    /// `MX`, which needs a selector and two indices.
    Matrix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// A blank separates operands, as in GPSS World. Otherwise it ends them, and a comment follows.
    pub blanks_separate: bool,
    /// The character that marks indirect addressing: `*` or `#`.
    pub indirection: char,
}
