//! A card's operands, each judged and lowered by its slot.

use gpss_bytecode::{Entity, Instr, Keyword, Operand, Role, Slot, Statement, Unary, Verb};
use gpss_diagnostics::{Diagnostic, nearest};
use gpss_grammar::{Binary, Card, Expr, Kind, Piece, Selector, SyntaxError, Term};

use super::Lowering;
use super::expression::Cuts;
use crate::dialect::is_fraction;
use crate::letters::blame;
use crate::message::{Aside, Mistake};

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
    fn takes(self, root: &Term) -> bool {
        let is_unsigned = matches!(root.kind, Kind::Number(value) if value.is_sign_positive());
        match (self.verb, self.slot.role, root.kind) {
            (Verb::Conduct, _, kind) => matches!(kind, Kind::Call(_)),
            (_, Role::Keyword | Role::Class, _) => false,
            (_, Role::Literal, _) => is_unsigned,
            (_, Role::Name, kind) => kind == Kind::Name,
            (Verb::Rmult, ..) | (Verb::Qtable, Role::Id(_), _) => is_unsigned || root.kind == Kind::Name,
            (_, Role::Constant, kind) => matches!(kind, Kind::Number(_) | Kind::Name),
            (Verb::Initial, _, kind) => matches!(kind, Kind::Number(_) | Kind::Name | Kind::Text),
            (_, Role::Id(_) | Role::Destination | Role::Count, Kind::Number(_) | Kind::Text) => is_unsigned,
            _ => true,
        }
    }

    /// What the classic dialect cuts in this operand.
    fn cuts(self, expr: &Expr) -> Cuts {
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

impl<'a> Lowering<'a> {
    pub(super) fn operands(&mut self, statement: &mut Statement, card: &Card<'a>) {
        let verb = statement.verb;
        let slots = slots(statement, card);
        let mut count = card.operands.len();
        // A card deck's EQU may go on to name a kind of entity.
        if self.rules.is_classic()
            && verb == Verb::Equ
            && count == 2
            && card.operand(1).is_some_and(|kind| kind.root().kind == Kind::Name)
        {
            count = 1;
        }
        if verb == Verb::Transfer && self.is_split_probability(card)
            || !self.counts_operands(verb, card, count, slots.len())
        {
            return;
        }
        for (index, &slot) in slots.iter().enumerate() {
            let position = Position { verb, index, slot };
            match card.operand(index) {
                Some(expr) => statement.operands.push(self.operand(position, expr)),
                None if slot.required => return self.refuse(position.missing(card)),
                None if index < count => statement.operands.push(Operand::Omitted),
                None => {}
            }
        }
    }

    /// Refuses more than `most` operands. Returns whether they fit.
    pub(super) fn counts_operands(&mut self, verb: Verb, card: &Card, count: usize, most: usize) -> bool {
        let Some(extra) = (most..count).find_map(|index| card.operand(index)) else { return true };
        let mut error = Diagnostic::error(Mistake::ExtraOperand { verb, most }).at(extra.piece.span);
        match (1..count).rev().find_map(|index| split_number(card, index)) {
            Some(number) if most == 1 => error = decimal_comma(number),
            Some(number) => error = error.with_note(Aside::DecimalPoint { text: number.text }),
            None => {}
        }
        self.refuse(error);
        false
    }

    /// `TRANSFER 0,3,,Away` is a valid card, but nobody means it.
    fn is_split_probability(&mut self, card: &Card) -> bool {
        let Some(number) = split_number(card, 1).filter(|number| number.text.starts_with("0,")) else {
            return false;
        };
        let mut diagnostic = decimal_comma(number);
        let is_error = self.rules.is_classic() || self.rules.is_guess || card.operands.len() > 4;
        if is_error {
            self.refuse(diagnostic);
        } else {
            diagnostic.severity = gpss_diagnostics::Severity::Warning;
            self.remark(diagnostic);
        }
        is_error
    }

    pub(super) fn operand(&mut self, position: Position, expr: &Expr<'a>) -> Operand {
        let Position { verb, slot, .. } = position;
        let (root, text) = (expr.root(), expr.piece.text);
        let is_classic = self.rules.is_classic();
        if let Some(keyword) = keyword(text, slot) {
            return Operand::Keyword(keyword);
        }
        match (verb, slot.role) {
            (_, Role::Class) if let Ok(class) = text.parse() => return Operand::Class(class),
            // What card decks write here: the word in full, and the size of a matrix's elements.
            (Verb::Priority, Role::Keyword) if is_classic && text.parse() == Ok(Verb::Buffer) => {
                return Operand::Keyword(Keyword::BU);
            }
            (Verb::Matrix, Role::Ignored) if is_classic => return Operand::Omitted,
            (_, Role::Id(_) | Role::Destination)
                if is_classic && matches!(root.kind, Kind::Sna(_)) && self.names.defines(text, slot.role) =>
            {
                return Operand::Code(vec![Instr::Name(self.name(expr.piece))]);
            }
            _ => {}
        }

        let constant = self.constant(root).filter(|_| expr.terms.len() == 1);
        let root = &constant.unwrap_or(*root);
        if slot.role != Role::Formula && self.needs_parentheses(expr, slot.role) {
            let error = Diagnostic::error(Mistake::BareExpression { text }).at(expr.piece.span);
            self.refuse(error.suggest(Some(format!("({text})"))));
        } else if !position.takes(root) {
            self.refuse(position.wrong(expr.piece));
        } else if is_classic && slot.role == Role::Time && is_fraction(root) {
            self.error(Mistake::FractionalConstant { text }, expr.piece);
        } else if verb == Verb::Generate
            && matches!(root.kind, Kind::Sna(Selector::Parameter(_) | Selector::NamedParameter))
        {
            self.not_in_world("indirect", expr.piece, None);
        } else if (verb.is_block() || verb == Verb::Initial)
            && let Some(integer) = integer(root)
        {
            return Operand::Code(vec![Instr::Integer(integer)]);
        }

        let mut code = Vec::new();
        self.expression(expr, position.cuts(expr), &mut code);
        let reads = |term: &Term| matches!(term.kind, Kind::Sna(_) | Kind::Call(_));
        let is_computed_time =
            slot.role == Role::Time && root.kind == Kind::Parentheses && expr.terms.iter().any(reads);
        if is_classic
            && (is_computed_time || matches!(verb, Verb::Variable | Verb::Fvariable))
            && code.last() != Some(&Instr::Unary(Unary::Cut))
        {
            code.push(Instr::Unary(Unary::Cut));
        }
        if verb == Verb::Conduct && self.errors.is_empty() && !matches!(code.last(), Some(Instr::Call(..))) {
            self.refuse(position.wrong(expr.piece));
        }
        Operand::Code(code)
    }

    /// A card deck may name a block by its distance from a label: `Next+2`.
    fn needs_parentheses(&self, expr: &Expr, role: Role) -> bool {
        match expr.terms[..] {
            [
                Term { kind: Kind::Name, .. },
                Term { kind: Kind::Number(_), .. },
                Term { kind: Kind::Binary(Binary::Add | Binary::Subtract), .. },
            ] => !(self.rules.is_classic() && matches!(role, Role::Destination | Role::Id(Entity::Block))),
            _ => matches!(
                expr.root().kind,
                Kind::Unary(_) | Kind::Binary(_) | Kind::Call(_) | Kind::Element(_)
            ),
        }
    }
}

/// A literal that GPSS World marks as an integer.
fn integer(term: &Term) -> Option<i32> {
    let digits = term.piece.text.trim_start_matches(['+', '-', 'K', 'k']);
    match term.kind {
        Kind::Number(value) if digits.len() <= 9 && is_digits(digits) => Some(value as i32),
        _ => None,
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The operand before this one and this one, where they could be one number with a decimal comma.
fn split_number<'a>(card: &Card<'a>, index: usize) -> Option<Piece<'a>> {
    let (whole, fraction) = (card.operand(index - 1)?.piece, card.operand(index)?.piece);
    if !is_digits(whole.text) || !is_digits(fraction.text) {
        return None;
    }
    let (start, _) =
        card.text.text.char_indices().nth((whole.span.column - card.text.span.column) as usize)?;
    let number = format!("{},{}", whole.text, fraction.text);
    card.text.text[start..].starts_with(&number).then(|| card.text.part(start, start + number.len()))
}

fn decimal_comma(number: Piece) -> Diagnostic {
    let error = Diagnostic::error(SyntaxError::DecimalComma { text: number.text });
    error.at(number.span).suggest(Some(number.text.replace(',', ".")))
}
