//! Items to a program.

mod blanks;
mod card;
mod condition;
mod expression;
mod function;
mod lists;
mod names;
mod operand;
mod position;
mod procedure;
mod streams;
mod verbless;

use std::collections::{HashMap, HashSet};

use gpss_bytecode::{NameId, Program, Settings, TextId};
use gpss_diagnostics::{Diagnostic, Span};
use gpss_grammar::{Item, Piece};
use serde::Serialize;

use crate::deck::Deck;
use crate::dialect::Rules;
use crate::message::{MAX_MESSAGES, Mistake, is_error};
use crate::{checks, letters};

pub struct Lowered {
    /// Without the cards that have errors.
    pub program: Program,
    pub diagnostics: Vec<Diagnostic>,
    /// The words of those cards in capitals, unless still more of the model is missing.
    left_out: Option<HashSet<String>>,
}

impl Lowered {
    /// Adds what can be said of the program as a whole. Where cards are left out, that is only the use of
    /// something that none of them could have defined.
    pub fn check(&mut self) {
        let Some(left_out) = &self.left_out else { return };
        let findings = checks::check(&self.program).into_iter();
        self.diagnostics.extend(findings.filter(|finding| {
            let name = finding.message.arguments.get("name").and_then(|name| name.as_str());
            left_out.is_empty()
                || finding.code().starts_with("undefined")
                    && name.is_some_and(|name| !left_out.contains(&name.to_uppercase()))
        }));
    }
}

struct Lowering<'a> {
    rules: Rules,
    program: Program,
    names: names::Names<'a>,
    texts: HashMap<String, TextId>,
    streams: streams::Streams,
    /// Where each block's label stands.
    labels: HashMap<NameId, Span>,
    /// The index of each procedure in the program.
    procedures: HashMap<NameId, usize>,
    /// The locals of the procedure being lowered.
    scope: HashMap<NameId, procedure::Local>,
    /// Where the END card stands, until a card follows it.
    end: Option<Span>,
    /// How many entities the ranges of INITIAL and STORAGE have covered.
    ranged: usize,
    uses_built_in_expon: bool,
    /// The errors of the item being lowered.
    errors: Vec<Diagnostic>,
    remarks: Vec<Diagnostic>,
}

pub fn lower(deck: Deck, rules: Rules, settings: Settings) -> Lowered {
    let Deck { mut items, files, mut diagnostics, mut is_partial } = deck;
    let mut lowering = Lowering {
        rules,
        program: Program { dialect: rules.dialect, settings, files, ..Program::default() },
        names: names::Names::new(&items),
        texts: HashMap::new(),
        streams: streams::Streams::default(),
        labels: HashMap::new(),
        procedures: HashMap::new(),
        scope: HashMap::new(),
        end: None,
        ranged: 0,
        uses_built_in_expon: false,
        errors: Vec::new(),
        remarks: Vec::new(),
    };
    let mut left_out = HashSet::new();
    // The items are kept to the end: a program built in the holes that they leave is slower to walk.
    for item in &mut items {
        let text = lowering.item(item);
        if !lowering.errors.is_empty() {
            left_out.extend(words(text.text));
            diagnostics.append(&mut lowering.errors);
        }
        if diagnostics.len() > MAX_MESSAGES {
            is_partial = true;
            break;
        }
    }

    let Lowering { mut program, names, remarks, .. } = lowering;
    let look_alikes = letters::check(&names.spellings);
    // Two spellings of one name would pass for many other mistakes.
    is_partial |= look_alikes.iter().any(is_error);
    diagnostics.extend(look_alikes.into_iter().chain(remarks));
    program.names = names.spellings.iter().map(|name| name.text.to_owned()).collect();
    Lowered { program, diagnostics, left_out: (!is_partial).then_some(left_out) }
}

/// What the text may define: each word, and the number in a word such as `S3`.
fn words(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.flat_map(|word| [word.to_uppercase(), word.trim_start_matches(char::is_alphabetic).to_owned()])
}

impl<'a> Lowering<'a> {
    /// Returns the part of the item that may define something.
    fn item(&mut self, item: &mut Item<'a>) -> Piece<'a> {
        match item {
            Item::Card(card) => {
                let defining = card.label.map_or(card.text, |label| label.piece);
                self.card(card);
                defining
            }
            Item::Definition(definition) => {
                self.definition(definition);
                definition.name
            }
            Item::NoVerb { text, words } => {
                self.errors.push(verbless::explain(*text, words));
                *text
            }
            Item::Broken { text, errors } => {
                self.errors.extend(errors.drain(..).map(letters::sharpen));
                *text
            }
        }
    }

    fn refuse(&mut self, error: Diagnostic) {
        if self.errors.len() <= MAX_MESSAGES {
            self.errors.push(error);
        }
    }

    fn error(&mut self, mistake: impl Serialize, at: Piece) {
        self.refuse(Diagnostic::error(mistake).at(at.span));
    }

    fn remark(&mut self, remark: Diagnostic) {
        if self.remarks.len() <= MAX_MESSAGES {
            self.remarks.push(remark);
        }
    }

    /// Refuses a form that GPSS World does not take, where that matters.
    fn not_in_world(&mut self, form: &str, at: Piece, spelling: Option<String>) {
        if self.rules.is_strict {
            self.refuse(Diagnostic::error(Mistake::NotInWorld { form }).at(at.span).suggest(spelling));
        }
    }
}
