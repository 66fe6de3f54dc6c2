//! What the compiler has to say about cards that the grammar could read.

use gpss_bytecode::{Dialect, Verb};
use gpss_diagnostics::{Diagnostic, Severity};
use serde::Serialize;
use strum::VariantNames;

use crate::dialect::Sign;
use crate::vocabulary::Reserved;

/// The most errors, and the most other messages, told about one model.
pub const MAX_MESSAGES: usize = 100;

#[derive(Clone, Debug, Serialize, VariantNames)]
#[serde(tag = "key", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake<'a> {
    DialectChosen {
        dialect: Dialect,
        sign: Option<Sign>,
        line: u32,
    },
    GpssH {
        construct: &'a str,
    },
    BadSetting {
        name: &'a str,
        value: &'a str,
    },
    /// `form` is `star`, `hash`, `spacing`, `index`, `digits`, `sign` or `indirect`.
    NotInWorld {
        form: &'a str,
    },

    UnknownVerb {
        word: &'a str,
    },
    /// `found` is `label`, `name`, `colon`, `points`, `plus` or `text`.
    MissingVerb {
        found: &'a str,
    },
    MissingLabel {
        verb: Verb,
    },
    DuplicateLabel {
        name: &'a str,
    },
    ReservedName {
        name: &'a str,
        kind: Reserved,
    },
    LookAlikeNames {
        name: &'a str,
        other: &'a str,
    },
    MixedAlphabets {
        name: &'a str,
    },
    IgnoredCommand {
        verb: &'a str,
    },
    CardAfterEnd,
    /// `cause` is `name`, `outside`, `missing`, `cycle`, `deep`, `large` or `other`.
    CannotInclude {
        path: &'a str,
        cause: &'a str,
        limit: usize,
    },

    WrongOperator {
        verb: Verb,
        choices: Vec<String>,
    },
    /// `wanted` names a [`Role`](gpss_bytecode::Role) or an entity.
    MissingOperand {
        verb: Verb,
        letter: char,
        wanted: String,
    },
    WrongOperand {
        verb: Verb,
        letter: char,
        wanted: String,
        keywords: Option<String>,
    },
    ExtraOperand {
        verb: Verb,
        most: usize,
    },
    BareExpression {
        text: &'a str,
    },
    /// `read` and `meant` are a verb and an operand's letter, such as `GENERATE-C`.
    BlankSeparates {
        text: &'a str,
        letter: char,
        read: String,
        meant: Option<String>,
    },
    OperandOrComment {
        text: &'a str,
        letter: char,
    },
    FractionalConstant {
        text: &'a str,
    },

    LogicalSign {
        sign: &'a str,
    },

    FunctionType {
        text: &'a str,
    },
    PointCount {
        text: &'a str,
        promised: usize,
        found: usize,
    },
    SurplusPoints {
        promised: usize,
    },
    WrongPoint {
        kind: String,
        axis: char,
    },
    BuiltInExpon,

    ArgumentCount {
        name: String,
        wanted: u32,
        found: u32,
    },
    ExternalCall {
        name: &'a str,
    },
    DuplicateLocal {
        name: &'a str,
    },
    GotoWithoutLabel {
        name: &'a str,
    },
    BadDimensions {
        most: usize,
    },

    TooManyCards {
        limit: usize,
    },
    TooManyMessages {
        limit: usize,
    },
}

/// Labels and further lines.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "key")]
pub enum Aside<'a> {
    #[serde(rename = "compile-first-here")]
    FirstHere,
    #[serde(rename = "compile-other-name")]
    OtherName,
    #[serde(rename = "compile-end-here")]
    EndHere,
    #[serde(rename = "compile-letter")]
    Letter { letter: char, code: String, twin: char },
    #[serde(rename = "compile-world-reads")]
    WorldReads { card: String },
    #[serde(rename = "compile-as-operand")]
    AsOperand { card: String },
    #[serde(rename = "compile-as-comment")]
    AsComment { card: String },
    #[serde(rename = "compile-decimal-point")]
    DecimalPoint { text: &'a str },
}

/// Puts the messages in the order of the cards, and keeps the first of each kind.
pub fn arrange(diagnostics: &mut Vec<Diagnostic>) {
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.map(|span| (span.file, span.line)));
    let (count, mut kept) = (diagnostics.len(), [0, 0]);
    diagnostics.retain(|diagnostic| {
        let kept = &mut kept[usize::from(is_error(diagnostic))];
        *kept += 1;
        *kept <= MAX_MESSAGES
    });
    if diagnostics.len() < count {
        diagnostics.push(Diagnostic::note(Mistake::TooManyMessages { limit: MAX_MESSAGES }));
    }
}

pub fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Error
}
