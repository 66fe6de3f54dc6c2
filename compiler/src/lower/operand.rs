//! A card's operands, each judged and lowered by its slot.

use gpss_bytecode::{Entity, Instr, Keyword, Operand, Role, Statement, Unary, Verb};
use gpss_diagnostics::{Diagnostic, Severity};
use gpss_grammar::{Binary, Card, Expr, Kind, Piece, SyntaxError, Term};

use super::Lowering;
use super::condition::arithmetic_sign;
use super::position::{Position, keyword, slots};
use crate::dialect::is_fraction;
use crate::message::{Aside, Mistake};

impl<'a> Lowering<'a> {
    pub(super) fn operands(&mut self, statement: &mut Statement, card: &Card<'a>) {
        let verb = statement.verb;
        let slots = slots(statement, card);
        // A card deck's EQU may go on to name a kind of entity: `DOCK EQU 2,F`.
        let names_kind = self.rules.is_classic()
            && verb == Verb::Equ
            && card.operand(1).is_some_and(|kind| kind.root().kind == Kind::Name);
        if verb == Verb::Transfer && self.refuses_split_probability(card)
            || self.refuses_extra(verb, card, slots.len() + usize::from(names_kind))
        {
            return;
        }
        statement.operands.reserve_exact(card.operands.len());
        for (index, &slot) in slots.iter().enumerate() {
            let position = Position { verb, index, slot };
            match card.operand(index) {
                Some(expr) => statement.operands.push(self.operand(position, expr)),
                None if slot.required => return self.refuse(position.missing(card)),
                None if index < card.operands.len() => statement.operands.push(Operand::Omitted),
                None => {}
            }
        }
    }

    pub(super) fn refuses_extra(&mut self, verb: Verb, card: &Card, most: usize) -> bool {
        let Some((index, extra)) =
            (most..card.operands.len()).find_map(|index| Some((index, card.operand(index)?)))
        else {
            return false;
        };
        let error = Diagnostic::error(Mistake::ExtraOperand { verb, most }).at(extra.piece.span);
        self.refuse(match (1..=index.min(most)).rev().find_map(|index| split_number(card, index)) {
            Some(number) if most == 1 => decimal_comma(number),
            Some(number) => error.with_note(Aside::DecimalPoint { text: number.text }),
            None => error,
        });
        true
    }

    /// `TRANSFER 0,3,,Away` is a valid card, but nobody means it.
    fn refuses_split_probability(&mut self, card: &Card) -> bool {
        let Some(number) = split_number(card, 1).filter(|number| number.text.starts_with("0,")) else {
            return false;
        };
        let is_error = self.rules.is_classic() || self.rules.is_guess || card.operands.len() > 4;
        if is_error {
            self.refuse(decimal_comma(number));
        } else {
            self.remark(Diagnostic { severity: Severity::Warning, ..decimal_comma(number) });
        }
        is_error
    }

    pub(super) fn operand(&mut self, position: Position, expr: &Expr<'a>) -> Operand {
        if let Some(operand) = self.word(position, expr) {
            return operand;
        }
        let root = self.constant(expr.root()).unwrap_or(*expr.root());
        if let Some(error) = self.objection(position, expr, &root) {
            self.refuse(error);
            return Operand::Omitted;
        }
        match (position.verb, position.index, root.kind) {
            (Verb::Generate, _, Kind::Sna(_)) if root.piece.text.contains(self.rules.indirection) => {
                self.not_in_world("indirect", expr.piece, None);
            }
            (Verb::Bvariable, ..) if let Some(sign) = arithmetic_sign(expr) => {
                self.remark(Diagnostic::warning(Mistake::LogicalSign { sign: sign.text }).at(sign.span));
            }
            (Verb::Test, 0, Kind::Number(_)) if root.piece.text.starts_with(['+', '-']) => {
                self.not_in_world("sign", expr.piece, Some(format!("({})", expr.piece.text)));
            }
            _ => {}
        }
        Operand::Code(match integer(&root) {
            Some(integer) if position.verb.is_block() || position.verb == Verb::Initial => {
                vec![Instr::Integer(integer)]
            }
            _ => self.code(position, expr),
        })
    }

    /// An operand that its place makes a keyword, a class or a name, whatever else it looks like.
    fn word(&mut self, Position { verb, slot, .. }: Position, expr: &Expr<'a>) -> Option<Operand> {
        let text = expr.piece.text;
        if let Some(keyword) = keyword(text, slot) {
            return Some(Operand::Keyword(keyword));
        }
        match (verb, slot.role) {
            (_, Role::Class) => text.parse().ok().map(Operand::Class),
            _ if !self.rules.is_classic() => None,
            // What card decks write here: the word in full, and the size of a matrix's elements.
            (Verb::Priority, Role::Keyword) if text.parse() == Ok(Verb::Buffer) => {
                Some(Operand::Keyword(Keyword::BU))
            }
            (Verb::Matrix, Role::Ignored) => Some(Operand::Omitted),
            (_, Role::Id(_) | Role::Destination) if matches!(expr.root().kind, Kind::Sna(_)) => {
                let is_name = self.names.defines(text, slot.role) || self.names.is_selector(text);
                is_name.then(|| Operand::Code(vec![Instr::Name(self.name(expr.piece))]))
            }
            _ => None,
        }
    }

    fn objection(&self, position: Position, expr: &Expr, root: &Term) -> Option<Diagnostic> {
        let (Piece { text, span }, role) = (expr.piece, position.slot.role);
        if role != Role::Formula && self.needs_parentheses(expr, role) {
            let is_spread = role == Role::Time && text.contains("+-");
            let meant = if is_spread { text.replace("+-", ",") } else { format!("({text})") };
            Some(Diagnostic::error(Mistake::BareExpression { text }).at(span).suggest(Some(meant)))
        } else if !position.takes(root) {
            Some(position.wrong(expr.piece))
        } else if self.rules.is_classic() && role == Role::Time && is_fraction(root) {
            Some(Diagnostic::error(Mistake::FractionalConstant { text }).at(span))
        } else {
            None
        }
    }

    /// A card deck may name a block by its distance from a label: `Next+2`.
    fn needs_parentheses(&self, expr: &Expr, role: Role) -> bool {
        let is_offset = || {
            let kinds: Vec<Kind> = expr.terms.iter().map(|term| term.kind).collect();
            matches!(kinds[..], [Kind::Name, Kind::Number(_), Kind::Binary(Binary::Add | Binary::Subtract)])
        };
        matches!(expr.root().kind, Kind::Unary(_) | Kind::Binary(_) | Kind::Call(_) | Kind::Element(_))
            && !(self.rules.is_classic()
                && matches!(role, Role::Destination | Role::Id(Entity::Block))
                && is_offset())
    }

    fn code(&mut self, position: Position, expr: &Expr<'a>) -> Vec<Instr> {
        const CUT: Instr = Instr::Unary(Unary::Cut);
        if !matches!(position.slot.role, Role::Id(_) | Role::Destination) {
            expr.terms
                .iter()
                .filter(|term| term.kind == Kind::Name)
                .for_each(|name| self.doubt_letters(name.piece));
        }
        let mut code = Vec::with_capacity(expr.terms.len());
        self.expression(expr, position.cuts(expr), &mut code);
        // A time made of constants alone is left for the VM to refuse if it has a fraction.
        let reads = |term: &Term| matches!(term.kind, Kind::Sna(_) | Kind::Call(_));
        let is_computed_time = position.slot.role == Role::Time
            && expr.root().kind == Kind::Parentheses
            && expr.terms.iter().any(reads);
        let must_be_whole = is_computed_time || matches!(position.verb, Verb::Variable | Verb::Fvariable);
        if self.rules.is_classic() && must_be_whole && code.last() != Some(&CUT) {
            code.push(CUT);
        }
        code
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
