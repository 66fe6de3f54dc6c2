//! FUNCTION and its points.

use gpss_bytecode::{Keyword, Statement, Verb};
use gpss_diagnostics::Diagnostic;
use gpss_grammar::{Card, Kind};

use super::Lowering;
use super::position::{Position, slots};
use crate::letters::blame;
use crate::message::Mistake;

/// The letter of `D4`.
fn function_type(text: &str) -> Option<Keyword> {
    let (letter, count) = text.split_at_checked(1)?;
    let kind = letter.parse().ok().filter(|kind| Verb::Function.operators().0.contains(kind))?;
    count.parse::<usize>().is_ok_and(|count| count > 0).then_some(kind)
}

/// Whether a function of this type takes an x or a y of this form.
fn takes(kind: Keyword, axis: char, form: Kind) -> bool {
    match (kind, axis, form) {
        (.., Kind::Number(_)) => true,
        (Keyword::C, ..) | (Keyword::L | Keyword::M, 'x', _) | (.., Kind::Text) => false,
        (Keyword::D | Keyword::L, 'y', form) => form == Kind::Name,
        _ => true,
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn function(&mut self, statement: &mut Statement, card: &Card<'a>) {
        let position = Position { verb: Verb::Function, index: 0, slot: slots(statement, card)[0] };
        let Some(argument) = card.operand(0) else { return self.refuse(position.missing(card)) };
        statement.operands.push(self.operand(position, argument));

        let header = card.operand(1).map_or(card.verb, |header| header.piece);
        let (Some(kind), Some(promised)) = (function_type(header.text), card.promised_points()) else {
            let error = Diagnostic::error(Mistake::FunctionType { text: header.text });
            return self.refuse(blame(header, |latin| function_type(latin).is_some(), error));
        };
        statement.operator = Some(kind);
        let found = card.points.len();
        if found != promised {
            let error = Diagnostic::error(Mistake::PointCount { text: header.text, promised, found });
            self.refuse(error.at(header.span).suggest((found > 0).then(|| format!("{kind}{found}"))));
        } else if let Some(surplus) = card.surplus {
            self.remark(Diagnostic::warning(Mistake::SurplusPoints { promised }).at(surplus));
        }

        let position = Position { index: 1, ..position };
        for (axis, value) in card.points.iter().flat_map(|(x, y)| [('x', x), ('y', y)]) {
            if !takes(kind, axis, value.root().kind) {
                return self.error(Mistake::WrongPoint { kind: kind.to_string(), axis }, value.piece);
            }
            statement.operands.push(self.operand(position, value));
        }
    }
}
