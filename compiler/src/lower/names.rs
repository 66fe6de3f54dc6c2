//! The table of names, and what the model defines them to be.

use std::collections::{HashMap, HashSet};

use gpss_bytecode::{Entity, NameId, Role, Verb};
use gpss_diagnostics::Diagnostic;
use gpss_grammar::{Action, Item, Kind, Piece, Selector, SyntaxError, Term};

use super::Lowering;
use crate::letters::{blame, latinised};
use crate::message::Mistake;
use crate::vocabulary::{Reserved, is_sna, reserved};

#[derive(Default)]
pub struct Names<'a> {
    /// Each name where it first stands.
    pub spellings: Vec<Piece<'a>>,
    by_capitals: HashMap<String, NameId>,
    /// Saves making capitals of a spelling that was met before.
    by_spelling: HashMap<&'a str, NameId>,
    /// The verbs that each name labels, anywhere in the model.
    definitions: HashMap<String, Vec<Verb>>,
    /// The names that some SNA selects by.
    selectors: HashSet<String>,
    procedures: HashSet<String>,
}

impl<'a> Names<'a> {
    pub fn new(items: &[Item<'a>]) -> Self {
        let mut names = Self::default();
        let mut selectors = HashSet::new();
        for item in items {
            match item {
                Item::Card(card) => {
                    if let (Some(Term { kind: Kind::Name, piece }), Ok(verb)) =
                        (card.label, card.verb.text.parse())
                    {
                        names.define(piece, verb);
                    }
                    let terms =
                        card.operands.iter().flat_map(|operand| &operand.value).flat_map(|expr| &expr.terms);
                    let named = terms.filter(|term| {
                        matches!(term.kind, Kind::Sna(Selector::Name | Selector::NamedParameter))
                    });
                    selectors.extend(named.map(|term| term.name().text));
                }
                Item::Definition(definition) => {
                    names.procedures.insert(definition.name.text.to_uppercase());
                    for step in &definition.body {
                        if let Action::Assign { target, .. } = step.action {
                            names.define(target, Verb::Equ);
                        }
                    }
                }
                Item::NoVerb { .. } | Item::Broken { .. } => {}
            }
        }
        Self { selectors: selectors.into_iter().map(str::to_uppercase).collect(), ..names }
    }

    fn define(&mut self, name: Piece, verb: Verb) {
        let verbs = self.definitions.entry(name.text.to_uppercase()).or_default();
        if !verbs.contains(&verb) {
            verbs.push(verb);
        }
    }

    fn verbs(&self, word: &str) -> &[Verb] {
        self.definitions.get(&word.to_uppercase()).map_or(&[], Vec::as_slice)
    }

    /// Whether a card defines the word as the very thing that this role asks for.
    pub fn defines(&self, word: &str, role: Role) -> bool {
        self.verbs(word).iter().any(|&verb| match role {
            Role::Destination | Role::Id(Entity::Block) => verb.is_block(),
            Role::Id(entity) => verb.defines() == Some(entity),
            _ => verb == Verb::Equ,
        })
    }

    pub fn is_procedure(&self, word: &str) -> bool {
        self.procedures.contains(&word.to_uppercase())
    }

    pub fn is_selector(&self, word: &str) -> bool {
        self.selectors.contains(&word.to_uppercase())
    }

    /// Whether the model shows that it takes the word for a name.
    pub fn is_known(&self, word: &str) -> bool {
        !self.verbs(word).is_empty() || self.is_selector(word)
    }
}

impl<'a> Lowering<'a> {
    /// A reserved word is refused once, where it first stands.
    pub(super) fn name(&mut self, name: Piece<'a>) -> NameId {
        if let Some(&id) = self.names.by_spelling.get(name.text) {
            return id;
        }
        let next = NameId(self.names.spellings.len() as u32);
        let id = *self.names.by_capitals.entry(name.text.to_uppercase()).or_insert(next);
        self.names.by_spelling.insert(name.text, id);
        if id == next {
            self.names.spellings.push(name);
            if self.rules.is_strict
                && let Some(kind) = reserved(name.text)
            {
                self.refuse_reserved(name, kind);
            }
        }
        id
    }

    /// Warns of a value such as `Р1`, which is a name only because its letter is Cyrillic.
    pub(super) fn doubt_letters(&mut self, name: Piece) {
        if !name.text.is_ascii() && is_sna(&latinised(name.text)) && !self.names.is_known(name.text) {
            self.remark(blame(name, is_sna, Diagnostic::warning(SyntaxError::BadSna { text: name.text })));
        }
    }

    pub(super) fn refuse_reserved(&mut self, name: Piece, kind: Reserved) {
        let error = Diagnostic::error(Mistake::ReservedName { name: name.text, kind });
        self.refuse(error.at(name.span));
    }
}
