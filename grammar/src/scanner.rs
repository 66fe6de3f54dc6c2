//! Joins the lexer's tokens into signed numbers and SNAs, and keeps count of lines and columns.

use logos::Logos;

use crate::token::{Flaw, Place, Spanned};
use crate::{Binary, Selector, SnaForm, Style, Token, Vocabulary};

/// A copy of it is a way to look ahead.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    pub text: &'a str,
    pub vocabulary: &'a dyn Vocabulary,
    pub style: Style,
    pub at: Place,
    /// After a term, a sign or a star is an operator; elsewhere it opens a number or an SNA.
    pub after_term: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, style: Style, vocabulary: &'a dyn Vocabulary) -> Self {
        Self { text, vocabulary, style, at: Place { offset: 0, line: 1, column: 1 }, after_term: false }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at.offset as usize..]
    }

    pub fn rest_of_line(&self) -> &'a str {
        self.rest().split('\n').next().unwrap_or_default()
    }

    pub fn between(&self, start: Place, end: Place) -> &'a str {
        &self.text[start.offset as usize..end.offset as usize]
    }

    /// Moves on by this many bytes.
    pub fn advance(&mut self, bytes: usize) {
        for letter in self.rest()[..bytes].chars() {
            if letter == '\n' {
                self.at.line += 1;
                self.at.column = 0;
            }
            self.at.column += 1;
        }
        self.at.offset += bytes as u32;
    }

    /// Returns how many there were.
    pub fn skip_blanks(&mut self) -> usize {
        let count = self.rest().bytes().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r')).count();
        self.advance(count);
        count
    }

    pub fn next_line(&mut self) {
        let rest = self.rest();
        let length = rest.find('\n').map_or(rest.len(), |end| end + 1);
        self.at = Place { offset: self.at.offset + length as u32, line: self.at.line + 1, column: 1 };
        self.after_term = false;
    }

    /// The next token as the lexer sees it. It stays before the end of a line.
    pub fn lexeme(&mut self) -> Spanned {
        let start = self.at;
        let mut lexer = Token::lexer(self.rest());
        let (token, length) = match lexer.next() {
            None | Some(Ok(Token::LineEnd)) => return (start, Token::LineEnd, start),
            Some(Ok(token)) => (token, lexer.span().end),
            Some(Err(())) => (Token::Bad(Flaw::Character), self.rest().ceil_char_boundary(1)),
        };
        self.advance(length);
        (start, token, self.at)
    }

    pub fn token(&mut self) -> Spanned {
        let (start, lexeme, end) = self.lexeme();
        let text = self.between(start, end);
        let token = match lexeme {
            Token::Blank | Token::LineEnd => return (start, lexeme, end),
            Token::Name => self.word(text),
            Token::Number(value) => self.number(value),
            Token::Plus | Token::Minus if !self.after_term => match self.take_number() {
                Some(value) => self.number(if lexeme == Token::Minus { -value } else { value }),
                None => lexeme,
            },
            Token::Product(Binary::Multiply)
                if !self.after_term && text.starts_with(self.style.indirection) =>
            {
                let mut ahead = *self;
                let selector = ahead.parameter(Selector::Number, Selector::Name);
                selector.inspect(|_| *self = ahead).map_or(lexeme, Token::Sna)
            }
            _ => lexeme,
        };
        self.after_term = token.ends_term();
        (start, token, self.at)
    }

    /// The next token that is not a blank.
    pub fn significant(&mut self) -> Spanned {
        self.skip_blanks();
        self.token()
    }

    pub fn peek(mut self) -> Token {
        self.significant().1
    }

    fn take(&mut self, mark: char) -> bool {
        let found = self.rest().starts_with(mark);
        if found {
            self.advance(1);
        }
        found
    }

    fn take_number(&mut self) -> Option<f64> {
        let mut ahead = *self;
        let (_, Token::Number(value), _) = ahead.lexeme() else { return None };
        *self = ahead;
        Some(value)
    }

    fn take_name(&mut self) -> bool {
        self.rest().starts_with(char::is_alphabetic) && self.lexeme().1 == Token::Name
    }

    /// Moves over what is left of a word, and says whether there was any.
    fn take_tail(&mut self) -> bool {
        let rest = self.rest();
        let tail = rest.trim_start_matches(|letter: char| letter.is_alphanumeric() || "_.$".contains(letter));
        self.advance(rest.len() - tail.len());
        tail.len() < rest.len()
    }

    fn number(&mut self, value: f64) -> Token {
        if self.take_tail() || !value.is_finite() { Token::Bad(Flaw::Number) } else { Token::Number(value) }
    }

    /// What follows the mark of indirection.
    fn parameter(&mut self, numbered: fn(u32) -> Selector, named: Selector) -> Option<Selector> {
        let rest = self.rest();
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        if digits > 0 {
            self.advance(digits);
            return rest[..digits].parse().ok().map(numbered);
        }
        self.take('$');
        self.take_name().then_some(named)
    }

    fn word(&mut self, word: &str) -> Token {
        let class = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let digits = &word[class.len()..];
        let form = self.vocabulary.sna(class).filter(|&form| form != SnaForm::Complete);
        let selector = match form {
            Some(_) if !digits.is_empty() => digits.parse().ok().map(Selector::Number),
            Some(_) if self.take('$') => self.take_name().then_some(Selector::Name),
            Some(_) if self.take(self.style.indirection) => {
                self.parameter(Selector::Parameter, Selector::NamedParameter)
            }
            None if self.vocabulary.sna(word).is_some() => Some(Selector::None),
            _ if self.rest().starts_with('$') => None,
            _ => return Token::Name,
        };
        match (self.take_tail(), selector) {
            (false, Some(selector)) if form == Some(SnaForm::Matrix) => Token::MatrixSna(selector),
            (false, Some(selector)) => Token::Sna(selector),
            _ => Token::Bad(Flaw::Sna),
        }
    }
}
