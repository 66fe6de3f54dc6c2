//! Reads a text item by item. An error spoils only its own card or PLUS statement.

use std::ops::Range;

use gpss_diagnostics::Diagnostic;

use crate::builder::{Builder, Parsed};
use crate::error::explain;
use crate::grammar::ItemParser;
use crate::layout::{Fielder, Head};
use crate::scanner::Scanner;
use crate::token::Place;
use crate::{Card, Fields, Item, Kind, Layout, Remark, Style, Term, Token, Vocabulary};

/// The most errors told about one item.
const MAX_ERRORS: usize = 50;

pub struct Parser<'a> {
    fielder: Fielder<'a>,
    builder: Builder<'a>,
    errors: Vec<Diagnostic>,
}

impl<'a> Parser<'a> {
    /// `text` has `\n` between its lines and is shorter than 4 GiB. `file` goes into the spans.
    pub fn new(text: &'a str, file: u32, style: Style, vocabulary: &'a dyn Vocabulary) -> Self {
        Self {
            fielder: Fielder { scanner: Scanner::new(text, style, vocabulary), tokens: Vec::new() },
            builder: Builder { text, file, ..Builder::default() },
            errors: Vec::new(),
        }
    }

    /// The tokens of the item last read, with their byte ranges.
    pub fn tokens(&self) -> impl Iterator<Item = (Range<usize>, Token)> {
        let tokens = self.fielder.tokens.iter();
        tokens.map(|&(start, token, end)| (start.offset as usize..end.offset as usize, token))
    }

    /// Runs the grammar over the tokens from this one on.
    fn parse(&mut self, first: usize) -> Option<Parsed<'a>> {
        let tokens = &self.fielder.tokens[first..];
        let input = tokens.iter().copied().filter(|&(_, token, _)| token != Token::LineNumber);
        self.builder.terms.clear();
        self.builder.steps.clear();
        let result = ItemParser::new().parse(&mut self.builder, input);
        let mut errors = std::mem::take(&mut self.builder.errors);
        // After another error, a missing END may be one that recovery skipped.
        let parsed = result.map_err(|error| errors.extend(errors.is_empty().then_some(error))).ok();
        let room = MAX_ERRORS - self.errors.len();
        self.errors.extend(errors.iter().take(room).map(|error| explain(error, tokens, &self.builder)));
        parsed
    }

    fn card(&mut self, verb: &str, layout: Layout) -> Option<Item<'a>> {
        self.fielder.operator(verb, layout);
        let opening = self.fielder.fields(verb, layout.fields);
        self.fielder.scanner.next_line();
        let mut card = match self.parse(0) {
            Some(Parsed::Card(card)) => card,
            _ => Box::default(),
        };
        card.remark = opening.map(|((start, token, end), is_prose)| {
            let kind = match token {
                Token::Number(value) => Kind::Number(value),
                Token::Sna(selector) => Kind::Sna(selector),
                _ => Kind::Name,
            };
            Remark { first: Term { kind, piece: self.builder.piece(start, end) }, is_prose }
        });
        if layout.fields == Fields::Function {
            self.points(&mut card);
        }
        Some(Item::Card(card))
    }

    /// Takes the lines beyond the promised points too, so that the compiler can tell their true count.
    fn points(&mut self, card: &mut Card<'a>) {
        let promised = card.promised_points().unwrap_or(0);
        loop {
            let first = self.fielder.tokens.len();
            let wanted = if self.errors.is_empty() { promised.saturating_sub(card.points.len()) } else { 0 };
            if !self.fielder.find_points(wanted > 0) {
                return;
            }
            let surplus = self.fielder.points(wanted);
            card.surplus = card.surplus.or(surplus.map(|at| self.builder.piece(at, at).span));
            self.fielder.scanner.next_line();
            if first < self.fielder.tokens.len()
                && let Some(Parsed::Points(points)) = self.parse(first)
            {
                card.points.extend(points);
            }
        }
    }

    fn definition(&mut self) -> Option<Item<'a>> {
        self.fielder.definition();
        let Parsed::Definition(definition) = self.parse(0)? else { return None };
        Some(Item::Definition(definition))
    }

    fn no_verb(&mut self) -> Item<'a> {
        let scanner = &mut self.fielder.scanner;
        let start = scanner.at;
        scanner.advance(scanner.rest_of_line().trim_end().len());
        let text = self.builder.piece(start, scanner.at);
        scanner.next_line();
        let words = self.fielder.tokens.iter().filter(|&&(_, token, _)| token == Token::Name);
        Item::NoVerb { text, words: words.map(|&(start, _, end)| self.builder.piece(start, end)).collect() }
    }

    fn broken(&mut self, start: Place) -> Item<'a> {
        let end = self.fielder.tokens.last().map_or(start, |&(_, _, end)| end);
        Item::Broken { text: self.builder.piece(start, end), errors: std::mem::take(&mut self.errors) }
    }
}

impl<'a> Iterator for Parser<'a> {
    type Item = Item<'a>;

    fn next(&mut self) -> Option<Item<'a>> {
        while !self.fielder.scanner.rest().is_empty() {
            self.fielder.tokens.clear();
            let start = self.fielder.scanner.at;
            let item = match self.fielder.head() {
                Head::Empty | Head::Comment => {
                    self.fielder.scanner.next_line();
                    continue;
                }
                Head::Card { verb, layout } => self.card(verb, layout),
                Head::Definition => self.definition(),
                Head::NoVerb => Some(self.no_verb()),
            };
            return item.filter(|_| self.errors.is_empty()).or_else(|| Some(self.broken(start)));
        }
        None
    }
}
