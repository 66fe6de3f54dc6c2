//! What the grammar's actions write into.

use gpss_diagnostics::Span;

use crate::token::Place;
use crate::{Action, Card, Definition, Expr, Kind, Piece, Step, Term};

pub type ParseError = lalrpop_util::ParseError<Place, crate::Token, std::convert::Infallible>;

/// What one run of the grammar reads.
pub enum Parsed<'a> {
    Card(Box<Card<'a>>),
    Points(Vec<(Expr<'a>, Expr<'a>)>),
    Definition(Box<Definition<'a>>),
}

/// An LR parser reduces in postfix order, so the actions have only to append.
#[derive(Default)]
pub struct Builder<'a> {
    pub text: &'a str,
    pub file: u32,
    pub terms: Vec<Term<'a>>,
    pub steps: Vec<Step<'a>>,
    pub errors: Vec<ParseError>,
}

impl<'a> Builder<'a> {
    pub fn piece(&self, start: Place, end: Place) -> Piece<'a> {
        let width = if start.line == end.line { end.column - start.column } else { 0 };
        Piece {
            text: &self.text[start.offset as usize..end.offset as usize],
            span: Span { file: self.file, line: start.line, column: start.column, width },
        }
    }

    pub fn term(&mut self, kind: Kind, piece: Piece<'a>) {
        self.terms.push(Term { kind, piece });
    }

    /// The terms so far, as one expression.
    pub fn expr(&mut self, piece: Piece<'a>) -> Expr<'a> {
        Expr { piece, terms: self.terms.drain(..).collect() }
    }

    pub fn step(&mut self, piece: Piece<'a>, action: Action<'a>) {
        self.steps.push(Step { span: piece.span, action });
    }
}
