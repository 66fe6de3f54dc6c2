//! An operand's place on its card: what may stand there, and what to say when something else does.

use gpss_bytecode::{Keyword, Operand, Role, Slot, Statement, Verb};
use gpss_diagnostics::{Diagnostic, nearest};
use gpss_grammar::{Card, Expr, Kind, Piece, Term};

use super::expression::Cuts;
use crate::letters::blame;
use crate::message::Mistake;
use crate::vocabulary::{Reserved, reserved};

/// Where an operand stands.
#[derive(Clone, Copy)]
pub struct Position {
    pub verb: Verb,
    pub index: usize,
    pub slot: Slot,
}

pub fn letter(index: usize) -> char {
    ('A'..='Z').nth(index).unwrap_or('Z')
}

pub fn keyword(word: &str, slot: Slot) -> Option<Keyword> {
    slot.keywords.iter().copied().find(|&keyword| word.eq_ignore_ascii_case(keyword.into()))
}

/// The slots that the card's operands stand in.
pub fn slots(statement: &Statement, card: &Card) -> Vec<Slot> {
    // The table asks only which operands are given, and which keyword or class they are.
    let sketch = |operand: &gpss_grammar::Operand| match operand.value.as_ref().map(|expr| expr.piece.text) {
        Some(text)
            if statement.verb == Verb::Transfer
                && let Ok(mode) = text.parse() =>
        {
            Operand::Keyword(mode)
        }
        Some(text) => text.parse().map_or(Operand::Code(Vec::new()), Operand::Class),
        None => Operand::Omitted,
    };
    let mut slots =
        Statement { operands: card.operands.iter().take(5).map(sketch).collect(), ..statement.clone() }
            .slots();
    // These two are stored otherwise than they are written.
    match statement.verb {
        Verb::Function => slots.truncate(2),
        Verb::Initial => slots = vec![slots[0], slots[4]],
        _ => {}
    }
    slots
}

impl Position {
    fn wanted(self) -> String {
        match self.slot.role {
            Role::Id(entity) => entity.to_string(),
            _ if self.verb == Verb::Report => "report".to_owned(),
            _ if self.verb == Verb::Conduct => "experiment".to_owned(),
            Role::Class if self.verb == Verb::Initial => "target".to_owned(),
            Role::Value if self.verb == Verb::Initial => "initial".to_owned(),
            role => format!("{role:?}").to_lowercase(),
        }
    }

    pub fn missing(self, card: &Card) -> Diagnostic {
        let mistake =
            Mistake::MissingOperand { verb: self.verb, letter: letter(self.index), wanted: self.wanted() };
        Diagnostic::error(mistake).at(card.verb.span.to(card.text.span))
    }

    pub fn wrong(self, found: Piece) -> Diagnostic {
        let names: Vec<&str> = self.slot.keywords.iter().map(<&str>::from).collect();
        let keywords = (!names.is_empty()).then(|| names.join(", "));
        let mistake = Mistake::WrongOperand {
            verb: self.verb,
            letter: letter(self.index),
            wanted: self.wanted(),
            keywords,
        };
        let shortened = names.iter().copied().find(|name| found.text.to_uppercase().starts_with(name));
        let error =
            Diagnostic::error(mistake).suggest(nearest(found.text, names.iter().copied()).or(shortened));
        blame(found, |latin| names.contains(&latin), error)
    }

    /// Whether an operand of this form may stand here.
    pub fn takes(self, root: &Term) -> bool {
        let is_unsigned = matches!(root.kind, Kind::Number(value) if value.is_sign_positive());
        match (self.verb, self.slot.role, root.kind) {
            (Verb::Conduct, _, kind) => {
                matches!(kind, Kind::Call(_)) && reserved(root.piece.text) != Some(Reserved::Procedure)
            }
            (_, Role::Keyword | Role::Class, _) => false,
            (_, Role::Literal, _) => is_unsigned,
            (_, Role::Name, kind) => kind == Kind::Name,
            (Verb::Qtable, Role::Id(_), kind) => is_unsigned || kind == Kind::Name,
            (Verb::Rmult, _, kind) => is_unsigned || !matches!(kind, Kind::Number(_) | Kind::Text),
            (_, Role::Constant, kind) => matches!(kind, Kind::Number(_) | Kind::Name),
            (Verb::Initial, _, kind) => matches!(kind, Kind::Number(_) | Kind::Name | Kind::Text),
            (_, Role::Id(_) | Role::Destination | Role::Count, Kind::Number(_) | Kind::Text) => is_unsigned,
            _ => true,
        }
    }

    /// What the classic dialect cuts in this operand.
    pub fn cuts(self, expr: &Expr) -> Cuts {
        match (self.verb, self.index, self.slot.role) {
            (Verb::Variable, ..) => Cuts::Everything,
            (Verb::Fvariable, ..) | (Verb::Function, 0, _) => Cuts::AllButFunctions,
            (Verb::Generate | Verb::Advance, 1, _) if expr.terms.len() == 1 => Cuts::AllButFunctions,
            (Verb::Link, ..) => Cuts::Nothing,
            (Verb::Bvariable, ..) | (.., Role::Time | Role::Number | Role::Value) => Cuts::Snas,
            _ => Cuts::Nothing,
        }
    }
}
