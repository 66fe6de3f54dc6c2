//! INITIAL, and the card deck's lists: `INITIAL X1,5/X2-X4,7` and `STORAGE S1,3/S2,4`. Each entity gets a
//! statement of its own.

use gpss_bytecode::{Instr, Operand, Role, Selector, Slot, Sna, Statement, Verb};
use gpss_diagnostics::Diagnostic;
use gpss_grammar::{self as tree, Binary, Card, Expr, Kind, Separator, Term};

use super::Lowering;
use super::expression::class;
use super::position::{Position, slots};
use crate::message::Mistake;
use crate::vocabulary::plain_slots;

/// The card, once for each group of its operands.
fn groups<'a>(card: &Card<'a>) -> Vec<Card<'a>> {
    let group = |operands: &[tree::Operand<'a>]| Card {
        operands: operands.to_vec(),
        text: card.text,
        verb: card.verb,
        ..Card::default()
    };
    let groups: Vec<Card> =
        card.operands.chunk_by(|_, next| next.separator != Separator::Slash).map(group).collect();
    if groups.is_empty() { vec![group(&[])] } else { groups }
}

impl<'a> Lowering<'a> {
    pub(super) fn is_storage_list(&self, verb: Verb, card: &Card) -> bool {
        let opens_with_storage =
            |expr: &Expr| matches!(expr.terms[0].kind, Kind::Sna(_)) && class(&expr.terms[0]) == Sna::S;
        verb == Verb::Storage
            && self.rules.is_classic()
            && card.label.is_none_or(|label| label.kind != Kind::Name)
            && card.operand(0).is_some_and(opens_with_storage)
    }

    pub(super) fn storages(&mut self, statement: &Statement, card: &Card<'a>) {
        let position = Position { verb: Verb::Storage, index: 1, slot: plain_slots(Verb::Storage)[0] };
        for group in groups(card) {
            let Some((Sna::S, labels)) = group.operand(0).and_then(|target| self.entities(&target.terms))
            else {
                return self.error(Mistake::MissingLabel { verb: Verb::Storage }, card.verb);
            };
            let Some(capacity) = group.operand(1) else { return self.refuse(position.missing(card)) };
            self.refuses_extra(Verb::Storage, &group, 2);
            let operands = vec![self.operand(position, capacity)];
            for label in labels {
                self.add(Statement { label, operands: operands.clone(), ..statement.clone() });
            }
        }
    }

    pub(super) fn initials(&mut self, statement: &Statement, card: &Card<'a>) {
        let slots = slots(statement, card);
        let position = |index: usize| Position { verb: Verb::Initial, index, slot: slots[index] };
        for group in groups(card) {
            let Some(target) = group.operand(0) else { return self.refuse(position(0).missing(card)) };
            let Some(targets) = self.targets(target) else {
                return self.refuse(position(0).wrong(target.piece));
            };
            self.refuses_extra(Verb::Initial, &group, 2);
            let value = group.operand(1).map(|value| self.operand(position(1), value));
            for mut operands in targets {
                if let Some(value) = &value {
                    operands.resize(4, Operand::Omitted);
                    operands.push(value.clone());
                }
                self.add(Statement { operands, ..statement.clone() });
            }
        }
    }

    /// For each target of an INITIAL: its class, its entity and any indices.
    fn targets(&mut self, target: &Expr<'a>) -> Option<Vec<Vec<Operand>>> {
        let (indices, terms) = match &target.terms[..] {
            [Term { kind: Kind::Name, piece }] => {
                return Some(vec![vec![
                    Operand::Class(Sna::MX),
                    Operand::Code(vec![Instr::Name(self.name(*piece))]),
                ]]);
            }
            [_, _, last] if matches!(last.kind, Kind::Sna(_)) => target.terms.split_at(2),
            terms => (&[][..], terms),
        };
        let (sna, entities) =
            self.entities(terms).filter(|(sna, _)| matches!(sna, Sna::X | Sna::LS | Sna::MX))?;
        let slot = Slot { role: Role::Constant, required: true, keywords: &[] };
        let position = Position { verb: Verb::Initial, index: 0, slot };
        let indices: Vec<Operand> =
            indices.iter().map(|&index| self.operand(position, &index.into())).collect();
        let operands = |entity| {
            let entity = match entity {
                Selector::Name(name) => Instr::Name(name),
                Selector::Number(number) => {
                    i32::try_from(number).map_or(Instr::Real(number.into()), Instr::Integer)
                }
                _ => return None,
            };
            Some(
                [Operand::Class(sna), Operand::Code(vec![entity])]
                    .into_iter()
                    .chain(indices.clone())
                    .collect(),
            )
        };
        entities.into_iter().map(operands).collect()
    }

    /// What `X1`, `X$Name` or the range `X1-X4` selects.
    fn entities(&mut self, terms: &[Term<'a>]) -> Option<(Sna, Vec<Selector>)> {
        use tree::Selector::{Name, Number};
        let kinds: Vec<Kind> = terms.iter().map(|term| term.kind).collect();
        let entities = match kinds[..] {
            [Kind::Sna(Name)] => vec![Selector::Name(self.name(terms[0].name()))],
            [Kind::Sna(Number(number))] => vec![Selector::Number(number)],
            [Kind::Sna(Number(first)), Kind::Sna(Number(last)), Kind::Binary(Binary::Subtract)]
                if self.rules.is_classic() && class(&terms[0]) == class(&terms[1]) && first <= last =>
            {
                self.ranged = self.ranged.saturating_add((last - first) as usize);
                if self.ranged >= crate::MAX_CARDS {
                    let error = Diagnostic::error(Mistake::TooManyCards { limit: crate::MAX_CARDS });
                    self.refuse(error.at(terms[1].piece.span));
                }
                (first..=last).take_while(|_| self.errors.is_empty()).map(Selector::Number).collect()
            }
            _ => return None,
        };
        Some((class(&terms[0]), entities))
    }
}
