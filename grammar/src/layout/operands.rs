//! A card's operands, and where they end.

use super::{Fielder, MAX_TOKENS};
use crate::scanner::Scanner;
use crate::token::{Flaw, Spanned};
use crate::{Binary, Fields, Token};

/// The first token of a comment that has no `;`, and whether the comment reads as prose.
pub type Opening = (Spanned, bool);

impl Fielder<'_> {
    pub fn fields(&mut self, verb: &str, fields: Fields) -> Option<Opening> {
        let first = self.tokens.len();
        self.scanner.skip_blanks();
        let opening = match fields {
            Fields::Skipped => None,
            Fields::Formula | Fields::Condition => self.formula(),
            Fields::Optional if self.at_remark() => opening(self.scanner, true),
            _ => self.operands(verb, fields),
        };
        while self.tokens.len() > first
            && matches!(self.last(), Some(Token::Comma | Token::Gap | Token::Slash))
        {
            self.tokens.pop();
        }
        if fields == Fields::Condition {
            self.make_logical(first);
        }
        opening
    }

    fn at_remark(&self) -> bool {
        let next = self.scanner.peek();
        !self.scanner.style.blanks_separate
            && (next == Token::Name
                || !next.starts_term() && next != Token::Comma
                || is_starred_word(self.scanner.rest()))
    }

    fn operands(&mut self, verb: &str, fields: Fields) -> Option<Opening> {
        let first = self.tokens.len();
        let blanks_separate = self.scanner.style.blanks_separate;
        let mut in_a = true;
        loop {
            let after_term = self.scanner.after_term;
            let next @ (start, token, end) = self.scanner.token();
            match token {
                Token::LineEnd | Token::Semicolon => return None,
                // Nothing is read after a function's type.
                Token::Blank if fields == Fields::Function && !in_a && after_term => return None,
                Token::Blank if blanks_separate => {
                    if !(after_term && self.scanner.rest().starts_with(['+', '-'])) {
                        self.push((start, Token::Gap, end));
                    }
                }
                Token::Blank => {
                    let is_wide = self.scanner.skip_blanks() > 0 || self.text_of(next) == "\t";
                    if !self.operands_go_on(fields) {
                        return opening(self.scanner, is_wide);
                    }
                }
                Token::Product(Binary::Divide) if fields == Fields::Lists => {
                    self.push((start, Token::Slash, end))
                }
                Token::Plus | Token::Minus if in_a && after_term && self.takes_suffix(verb, next) => {
                    self.push((start, Token::Suffix, end));
                    if !self.scanner.rest().starts_with([',', ' ', '\t']) {
                        self.insert(Token::Comma, end);
                    }
                }
                _ => {
                    let group = self.tokens.len();
                    self.push_group(next);
                    if blanks_separate
                        && after_term
                        && token.starts_term()
                        && !self.is_call(group)
                        && group < MAX_TOKENS
                    {
                        self.tokens.insert(group, (start, Token::Gap, start));
                    }
                }
            }
            in_a &= self.tokens.len() == first || !matches!(self.last(), Some(Token::Comma | Token::Gap));
        }
    }

    fn takes_suffix(&self, verb: &str, sign: Spanned) -> bool {
        self.last() != Some(Token::Close) && self.scanner.vocabulary.takes_operator(verb, self.text_of(sign))
    }

    /// World takes a name before a parenthesis as an operand of its own. Where it would then refuse the
    /// card, the two are kept together as a call, which gets a better message.
    fn is_call(&self, group: usize) -> bool {
        let [name @ (_, Token::Name, _), (_, Token::Open, _), inside @ ..] = &self.tokens[group - 1..] else {
            return false;
        };
        let (word, vocabulary) = (self.text_of(*name), self.scanner.vocabulary);
        let opens = |token: &&Spanned| matches!(token.1, Token::Open | Token::OpenSquare);
        vocabulary.is_library_procedure(word)
            || vocabulary.sna(word).is_some()
            || inside.len() == 1
            || inside.iter().take_while(|token| !opens(token)).any(|token| token.1 == Token::Comma)
    }

    /// Whether what follows some blanks is more of the operands. Arithmetic is, so that it gets an error.
    fn operands_go_on(&self, fields: Fields) -> bool {
        let mut ahead = self.scanner;
        let next = ahead.significant().1;
        if next == Token::Comma || matches!(self.last(), Some(Token::Comma | Token::Slash)) {
            return true;
        }
        if self.last().is_some_and(Token::is_infix) {
            return next.starts_term();
        }
        match ahead.significant().1 {
            Token::Comma => matches!(next, Token::Plus | Token::Minus),
            Token::Sna(_) | Token::MatrixSna(_) if fields == Fields::Lists => {
                next == Token::Product(Binary::Divide)
            }
            Token::Number(_) | Token::Sna(_) => next.is_infix() && ends_operand(ahead.peek()),
            _ => false,
        }
    }

    fn formula(&mut self) -> Option<Opening> {
        loop {
            let rest = self.scanner.rest();
            let blanks = &rest[..self.scanner.skip_blanks()];
            let before = self.scanner;
            let next = self.scanner.token();
            if next.1.ends_card() {
                return None;
            }
            let may_end = !blanks.is_empty() && before.after_term && !before.style.blanks_separate;
            if may_end && !self.formula_goes_on(next.1, blanks != " ") {
                return opening(before, true);
            }
            self.push_group(next);
        }
    }

    /// An operator goes on with the formula, unless it is a mark before the words of a comment.
    fn formula_goes_on(&self, next: Token, is_wide: bool) -> bool {
        let mut ahead = self.scanner;
        let touches = ahead.skip_blanks() == 0;
        (next.is_infix() || next == Token::Bad(Flaw::Operator) && !is_wide)
            && match ahead.token().1 {
                Token::Name => !(is_wide && (touches || ahead.peek() == Token::Name)),
                Token::Product(_) | Token::Bad(Flaw::Operator) => false,
                _ => true,
            }
    }

    fn make_logical(&mut self, first: usize) {
        for (start, token, end) in &mut self.tokens[first..] {
            match self.scanner.between(*start, *end) {
                "*" => *token = Token::And,
                "+" => *token = Token::Or,
                _ => {}
            }
        }
    }
}

/// How many decks mark a comment, though it could be a named parameter too.
fn is_starred_word(text: &str) -> bool {
    text.strip_prefix('*').is_some_and(|word| word.starts_with(char::is_alphabetic))
}

fn ends_operand(next: Token) -> bool {
    next.ends_card() || next.is_infix() || next == Token::Comma
}

fn opening(mut ahead: Scanner, is_wide: bool) -> Option<Opening> {
    if is_starred_word(ahead.rest()) {
        return None;
    }
    ahead.after_term = false;
    let first = ahead.token();
    // As in "8-hour day" or "15% fail".
    let rest = ahead.rest();
    if rest.starts_with('%')
        || rest.strip_prefix('-').is_some_and(|word| word.starts_with(char::is_alphabetic))
    {
        return None;
    }
    let is_sentence = !ahead.peek().ends_card() && !ahead.rest().starts_with(',');
    matches!(first.1, Token::Name | Token::Number(_) | Token::Sna(_))
        .then_some((first, is_wide && is_sentence))
}
