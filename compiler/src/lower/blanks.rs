//! Blanks among the operands. In the classic dialect one opens a comment; in GPSS World each one is a
//! separator. Either reading can surprise the writer.

use gpss_bytecode::{Entity, Role, Slot, Statement, Verb};
use gpss_diagnostics::{Diagnostic, Severity};
use gpss_grammar::{COMMENT_GAP, Card, Expr, Kind, Operand, Remark, Separator, SyntaxError, Term};

use super::Lowering;
use super::position::{keyword, letter, slots};
use crate::message::{Aside, Mistake};

/// The card as it would be written with these operands, and commas between them.
pub fn spell(card: &Card, operands: &[Operand]) -> String {
    let mut fields: Vec<String> = operands
        .iter()
        .map(|operand| operand.value.as_ref().map_or("", |expr| expr.piece.text).to_owned())
        .collect();
    let mut operator = card.operator.map(|operator| operator.text);
    if let (Some(sign @ ("+" | "-")), Some(first)) = (operator, fields.first_mut()) {
        first.push_str(sign);
        operator = None;
    }
    let label = card.label.filter(|label| label.kind == Kind::Name).map(|label| label.piece.text);
    let words: Vec<&str> = [label, Some(card.verb.text), operator].into_iter().flatten().collect();
    format!("{} {}", words.join(" "), fields.join(",")).trim_end().to_owned()
}

/// The operands without the empty ones that blanks made. A comma and a blank count as a comma.
fn tidied<'a>(operands: &[Operand<'a>]) -> Vec<Operand<'a>> {
    let (mut tidy, mut commas) = (Vec::new(), 0);
    for (index, Operand { separator, value }) in operands.iter().enumerate() {
        commas += usize::from(index > 0 && *separator != Separator::Blank);
        if value.is_some() {
            let skipped = if tidy.is_empty() { commas } else { commas.saturating_sub(1) };
            tidy.resize(tidy.len() + skipped, Operand { separator: Separator::Comma, value: None });
            let separator = if commas == 0 && index > 0 { Separator::Blank } else { Separator::Comma };
            tidy.push(Operand { separator, value: value.clone() });
            commas = 0;
        }
    }
    tidy
}

fn given<'a, 'b>(operands: &'b [Operand<'a>]) -> impl Iterator<Item = (usize, &'b Expr<'a>)> {
    operands.iter().enumerate().filter_map(|(index, operand)| Some((index, operand.value.as_ref()?)))
}

impl<'a> Lowering<'a> {
    /// Whether the word, standing in this slot, would do something.
    fn could_work(&self, term: &Term, slot: Slot) -> bool {
        let word = term.piece.text;
        match (term.kind, slot.role) {
            _ if keyword(word, slot).is_some() => true,
            (_, Role::Keyword | Role::Ignored | Role::Class) => false,
            (Kind::Name, Role::Id(Entity::Parameter)) => self.names.is_selector(word),
            (Kind::Name, role) => self.names.defines(word, role) || self.constant(term).is_some(),
            _ => true,
        }
    }

    /// Decides about the first word of a comment that has no `;`. Returns whether the card still stands.
    pub(super) fn settle_remark(&mut self, statement: &Statement, card: &mut Card<'a>) -> bool {
        let Some(Remark { first, is_prose }) = card.remark else { return true };
        let index = card.operands.len();
        let slots = slots(statement, card);
        let with_word = Operand { separator: Separator::Comma, value: Some(first.into()) };
        let (text, span) = (first.piece.text, first.piece.span);

        if slots.first().is_some_and(|slot| slot.role == Role::Formula)
            && !is_prose
            && first.kind != Kind::Name
        {
            self.error(SyntaxError::UnexpectedText { found: text, wanted: "operator" }, first.piece);
            return false;
        }
        // A dummy ADVANCE has no operand, and the first word of its comment was taken for one.
        if let (Verb::Advance, [Operand { value: Some(word), .. }]) = (statement.verb, &card.operands[..])
            && word.root().kind == Kind::Name
            && word.piece.span.column >= card.verb.span.column + card.verb.span.width + COMMENT_GAP
            && !self.could_work(word.root(), slots[0])
        {
            card.operands.clear();
            return true;
        }
        let Some(&slot) = slots.get(index) else { return true };
        if index == 0 {
            // With no operand before it, the word stands where operand A does.
            if self.could_work(&first, slot) || !is_prose && slot.role == Role::Id(Entity::Parameter) {
                card.operands.push(with_word);
            }
            return true;
        }
        let is_unconditional = statement.verb == Verb::Transfer && card.operand(0).is_none();
        let is_needed = slot.required && (first.kind != Kind::Name || !is_prose);
        if is_needed || !is_prose && !is_unconditional && self.could_work(&first, slot) {
            let as_operand = spell(card, &[&card.operands[..], &[with_word]].concat());
            let mut error = Diagnostic::error(Mistake::OperandOrComment { text, letter: letter(index) })
                .at(span)
                .with_note(Aside::AsOperand { card: as_operand });
            if !slot.required {
                error = error.with_note(Aside::AsComment {
                    card: format!("{} ; {text}", spell(card, &card.operands)),
                });
            }
            self.refuse(error);
            return false;
        }
        true
    }

    /// Where World's reading of a blank is a surprise, says so, in place of the errors that it caused.
    pub(super) fn explain_blanks(&mut self, statement: &Statement, card: &Card<'a>, earlier_errors: usize) {
        if card.operands.iter().all(|operand| operand.separator != Separator::Blank) {
            return;
        }
        let has_failed = self.errors.len() > earlier_errors;
        let Some(mut surprise) = self
            .split_call(card)
            .or_else(|| self.stray_word(statement, card, has_failed))
            .or_else(|| shifted(statement.verb, card))
        else {
            return;
        };
        if has_failed || self.rules.is_guess {
            surprise.severity = Severity::Error;
            self.errors.truncate(earlier_errors);
            self.refuse(surprise);
        } else {
            self.remark(surprise);
        }
    }

    /// World reads `Cost(2)` as two operands, and does not call the procedure.
    fn split_call(&self, card: &Card) -> Option<Diagnostic> {
        card.operands.windows(2).find_map(|pair| {
            let (name, argument) = (pair[0].value.as_ref()?.piece, pair[1].value.as_ref()?);
            let is_call = pair[1].separator == Separator::Blank
                && argument.root().kind == Kind::Parentheses
                && self.names.is_procedure(name.text);
            is_call.then(|| {
                let text = &format!("{}{}", name.text, argument.piece.text);
                let warning = Diagnostic::warning(Mistake::BareExpression { text });
                warning.at(name.span.to(argument.piece.span)).suggest(Some(format!("({text})")))
            })
        })
    }

    /// A word after a blank that is of no use as an operand, and so opens a comment.
    fn stray_word(&self, statement: &Statement, card: &Card, has_failed: bool) -> Option<Diagnostic> {
        let (tidy, slots) = (tidied(&card.operands), slots(statement, card));
        let is_stray = |&(index, expr): &(usize, &Expr)| {
            let is_of_use = |slot: &Slot| {
                slot.required
                    || matches!(slot.role, Role::Class | Role::Id(Entity::Parameter))
                    || self.could_work(expr.root(), *slot)
            };
            expr.terms[0].kind == Kind::Name
                && expr.root().kind != Kind::Parentheses
                && (tidy[index].separator == Separator::Blank || index == 0 && slots.len() < 2)
                && !slots.get(index).is_some_and(is_of_use)
        };
        let ((index, expr), (read, _)) =
            given(&tidy).zip(given(&card.operands)).find(|(operand, _)| is_stray(operand))?;
        let spelling = format!("{} ; {} ...", spell(card, &tidy[..index]), expr.piece.text);
        let diagnostic = if has_failed {
            Diagnostic::error(SyntaxError::MisplacedComment { place: "card" })
        } else {
            surprise(statement.verb, card, expr, read, None)
        };
        Some(diagnostic.at(expr.piece.span).suggest(Some(spelling)))
    }
}

/// An operand that a blank beside another separator has moved along.
fn shifted(verb: Verb, card: &Card) -> Option<Diagnostic> {
    let tidy = tidied(&card.operands);
    let ((meant, expr), (read, _)) =
        given(&tidy).zip(given(&card.operands)).find(|(meant, read)| meant.0 != read.0)?;
    Some(surprise(verb, card, expr, read, Some(meant)).suggest(Some(spell(card, &tidy))))
}

fn surprise(verb: Verb, card: &Card, expr: &Expr, read: usize, meant: Option<usize>) -> Diagnostic {
    let place = |index| format!("{verb}-{}", letter(index));
    let (text, letter) = (expr.piece.text, letter(read));
    Diagnostic::warning(Mistake::BlankSeparates { text, letter, read: place(read), meant: meant.map(place) })
        .at(expr.piece.span)
        .with_note(Aside::WorldReads { card: spell(card, &card.operands) })
}
