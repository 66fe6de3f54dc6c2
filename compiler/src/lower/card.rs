//! A card to a statement: its label, its verb and its operator.

use gpss_bytecode::{Keyword, Selector, Statement, Verb};
use gpss_diagnostics::Diagnostic;
use gpss_grammar::{Card, Kind, Term};

use super::Lowering;
use super::blanks::spell;
use crate::letters::blame;
use crate::message::{Aside, Mistake};
use crate::vocabulary::{Directive, Reserved, is_sna, joined_logic};

impl<'a> Lowering<'a> {
    pub(super) fn card(&mut self, card: &mut Card<'a>) {
        if let Some(end) = self.end.take().filter(|end| end.file == card.verb.span.file) {
            self.refuse(
                Diagnostic::error(Mistake::CardAfterEnd).at(card.verb.span).also(end, Aside::EndHere),
            );
        }
        let (verb, joined) = match (card.verb.text.parse(), card.verb.text.parse()) {
            (Ok(verb), _) => (verb, None),
            (_, Ok(directive)) => return self.directive(directive, card),
            _ => (Verb::Logic, joined_logic(card.verb.text)),
        };
        let mut statement = Statement::new(verb, Vec::new(), card.verb.span.into());
        if self.is_storage_list(verb, card) {
            return self.storages(&statement, card);
        }
        statement.label = self.label(verb, card);
        if verb != Verb::Function {
            match joined.map_or_else(|| self.operator(verb, card), |operator| Ok(Some(operator))) {
                Ok(operator) => statement.operator = operator,
                Err(error) => return self.refuse(error),
            }
        }
        if !self.settle_remark(&statement, card) {
            return;
        }

        self.streams.enter(verb, card);
        if matches!(verb, Verb::Generate | Verb::Advance | Verb::Transfer) {
            statement.stream = self.streams.key();
        }
        let earlier_errors = self.errors.len();
        match verb {
            Verb::Initial => self.initials(&statement, card),
            Verb::Function => self.function(&mut statement, card),
            _ => self.operands(&mut statement, card),
        }
        self.explain_blanks(&statement, card, earlier_errors);

        if verb != Verb::Initial {
            self.add(statement);
        }
    }

    pub(super) fn add(&mut self, statement: Statement) {
        if self.errors.is_empty() {
            let program = &mut self.program;
            if statement.verb.is_block() { &mut program.blocks } else { &mut program.commands }
                .push(statement);
        }
    }

    fn directive(&mut self, directive: Directive, card: &Card<'a>) {
        if let Some(Term { kind: Kind::Name, piece }) = card.label {
            self.name(piece);
        }
        match directive {
            Directive::Include | Directive::Simulate => {}
            Directive::End => self.end = Some(card.verb.span),
            _ => self.remark(
                Diagnostic::note(Mistake::IgnoredCommand { verb: directive.into() }).at(card.verb.span),
            ),
        }
    }

    fn label(&mut self, verb: Verb, card: &Card<'a>) -> Selector {
        match card.label {
            Some(Term { kind: Kind::Name, piece }) => {
                // Wherever a value is read, the SNA would win.
                if self.rules.is_classic()
                    && matches!(verb, Verb::Equ | Verb::Integrate)
                    && is_sna(piece.text)
                {
                    self.refuse_reserved(piece, Reserved::Sna);
                }
                let name = self.name(piece);
                if verb.is_block()
                    && let Some(first) = self.labels.insert(name, piece.span)
                {
                    let error = Diagnostic::error(Mistake::DuplicateLabel { name: piece.text });
                    self.refuse(error.at(piece.span).also(first, Aside::FirstHere));
                }
                if verb.is_block() || verb.needs_label() { Selector::Name(name) } else { Selector::None }
            }
            Some(Term { piece, .. })
                if let (true, Some(_), Ok(number @ 1..)) =
                    (self.rules.is_classic(), verb.defines(), piece.text.parse()) =>
            {
                Selector::Number(number)
            }
            _ => {
                if verb.needs_label() {
                    self.error(Mistake::MissingLabel { verb }, card.verb);
                }
                Selector::None
            }
        }
    }

    fn operator(&mut self, verb: Verb, card: &Card) -> Result<Option<Keyword>, Diagnostic> {
        let (operators, is_needed) = verb.operators();
        let known = |word: &str| word.parse().ok().filter(|keyword| operators.contains(keyword));
        let wrong = || {
            let choices = operators.iter().map(Keyword::to_string).collect();
            Diagnostic::error(Mistake::WrongOperator { verb, choices })
        };
        let Some(word) = card.operator else {
            return if is_needed { Err(wrong().at(card.verb.span)) } else { Ok(None) };
        };
        let Some(operator) = known(word.text) else {
            let meant = known(word.text.trim_matches('\''))
                .or_else(|| relation(word.text).filter(|keyword| operators.contains(keyword)));
            return Err(blame(
                word,
                |latin| known(latin).is_some(),
                wrong().suggest(meant.map(|meant| meant.to_string())),
            ));
        };
        let is_suffix = matches!(operator, Keyword::Add | Keyword::Subtract);
        if !is_suffix && word.span.column > card.verb.span.column + card.verb.span.width + 1 {
            self.not_in_world("spacing", word, Some(spell(card, &card.operands)));
        }
        Ok(Some(operator))
    }
}

/// The operator that other languages spell thus.
fn relation(word: &str) -> Option<Keyword> {
    Some(match &*word.to_uppercase() {
        "=" | "==" | "EQ" => Keyword::E,
        "<>" | "!=" => Keyword::NE,
        "<" | "LT" => Keyword::L,
        "<=" => Keyword::LE,
        ">" | "GT" => Keyword::G,
        ">=" => Keyword::GE,
        _ => return None,
    })
}
