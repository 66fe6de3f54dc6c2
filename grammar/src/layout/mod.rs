//! Between lexer and grammar: classes words by their place, turns blanks into separators, and drops
//! comments.

mod head;
mod operands;
mod plus;
mod points;

pub use head::Head;
pub use plus::keyword;

use crate::Token;
use crate::scanner::Scanner;
use crate::token::{Flaw, Place, Spanned};

/// How deep brackets, and PLUS statements, may stand inside each other.
pub const MAX_NESTING: usize = 200;
/// The most tokens in a card with its points, or in a PLUS definition.
pub const MAX_TOKENS: usize = 1_000_000;

/// So many blanks after a verb reach past the operands of a card deck, to its comments.
pub const COMMENT_GAP: u32 = 12;

pub struct Fielder<'a> {
    pub scanner: Scanner<'a>,
    /// Those of the item being read.
    pub tokens: Vec<Spanned>,
}

impl<'a> Fielder<'a> {
    fn push(&mut self, (start, token, end): Spanned) {
        match self.tokens.len().cmp(&MAX_TOKENS) {
            std::cmp::Ordering::Less => self.tokens.push((start, token, end)),
            std::cmp::Ordering::Equal => self.tokens.push((start, Token::Bad(Flaw::TooLong), end)),
            std::cmp::Ordering::Greater => {}
        }
        self.scanner.after_term = token.ends_term();
    }

    /// Pushes a token that has no text.
    fn insert(&mut self, token: Token, at: Place) {
        self.push((at, token, at));
    }

    fn last(&self) -> Option<Token> {
        self.tokens.last().map(|&(_, token, _)| token)
    }

    fn text_of(&self, (start, _, end): Spanned) -> &'a str {
        self.scanner.between(start, end)
    }

    /// Pushes the token and, if it opens a bracket, all up to the closing one or the end of the card.
    fn push_group(&mut self, mut next: Spanned) {
        let mut depth = 0_usize;
        loop {
            match next.1 {
                Token::Open | Token::OpenSquare => depth += 1,
                Token::Close | Token::CloseSquare => depth = depth.saturating_sub(1),
                _ => {}
            }
            self.push(if depth > MAX_NESTING { (next.0, Token::Bad(Flaw::TooDeep), next.2) } else { next });
            if depth == 0 {
                return;
            }
            let before = self.scanner;
            next = self.scanner.significant();
            if next.1.ends_card() {
                self.scanner = before;
                return;
            }
        }
    }
}
