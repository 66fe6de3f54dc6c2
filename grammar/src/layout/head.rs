//! What opens a line: a line number, a label, a verb and its operator.

use super::{COMMENT_GAP, Fielder};
use crate::scanner::Scanner;
use crate::token::{Flaw, Spanned};
use crate::{Fields, Layout, Token};

pub enum Head<'a> {
    Empty,
    Comment,
    Card { verb: &'a str, layout: Layout },
    Definition,
    NoVerb,
}

impl<'a> Fielder<'a> {
    /// Reads a line up to its verb. With no verb, it pushes the words found and stays before them.
    pub fn head(&mut self) -> Head<'a> {
        let is_indented = self.scanner.rest().starts_with('\t') | (self.scanner.skip_blanks() > 1);
        let before_numbers = self.scanner;
        let mut number = self.number();
        if self.at_comment() {
            return Head::Comment;
        }
        if number.is_none() && self.scanner.peek() == Token::LineEnd {
            return Head::Empty;
        }
        if self.scanner.style.blanks_separate {
            number = number.map(|(start, token, end)| {
                (start, if start.column > 1 { Token::Bad(Flaw::IndentedLineNumber) } else { token }, end)
            });
        } else if let Some((start, _, end)) = number
            && let Some(label) = self.number()
        {
            self.push((start, Token::LineNumber, end));
            number = Some(label);
        }

        let mut ahead = self.scanner;
        let Some(first) = word(&mut ahead) else {
            self.scanner = before_numbers;
            return Head::NoVerb;
        };
        let after_first = ahead;
        // Some textbooks put a colon after a label.
        if !ahead.style.blanks_separate && ahead.rest().starts_with(':') {
            ahead.advance(1);
        }
        let second = word(&mut ahead);
        let vocabulary = self.scanner.vocabulary;
        let verb_at = |word: Spanned| Some((word, vocabulary.layout(self.text_of(word))?));
        let (label, verb) = match (verb_at(first), second.and_then(verb_at)) {
            // `END     RETURN CONTROL` is a verb and its comment.
            (
                Some(verb @ (_, Layout { fields: Fields::Optional | Fields::Skipped, .. })),
                Some((second, _)),
            ) if ahead.peek() == Token::Name
                && (is_indented || second.0.column - first.2.column >= COMMENT_GAP) =>
            {
                (None, Some(verb))
            }
            (Some(_), Some(verb)) if self.is_label(first, verb.0, ahead) => (Some(first), Some(verb)),
            (Some(verb), _) => (None, Some(verb)),
            (None, verb) => (Some(first), verb),
        };

        if let Some((start, token, end)) = number {
            let is_line_number = label.is_some() && matches!(token, Token::NumberLabel(_));
            self.push((start, if is_line_number { Token::LineNumber } else { token }, end));
        }
        let Some((verb, layout)) = verb else {
            if super::plus::keyword(self.text_of(first)) == Some(Token::Procedure) {
                return Head::Definition;
            }
            [first].into_iter().chain(second).for_each(|word| self.push(word));
            return Head::NoVerb;
        };
        self.scanner = if label.is_some() { ahead } else { after_first };
        if let Some((start, _, end)) = label {
            self.push((start, Token::Label, end));
        }
        self.push((verb.0, Token::Verb, verb.2));
        Head::Card { verb: self.text_of(verb), layout }
    }

    /// Where the verb needs an operator, takes whatever stands in its place, for the compiler to judge.
    pub fn operator(&mut self, verb: &str, layout: Layout) {
        let mut ahead = self.scanner;
        ahead.skip_blanks();
        let (start, rest) = (ahead.at, ahead.rest());
        let after =
            rest.trim_start_matches(|letter: char| letter.is_alphabetic() || "'<>=!".contains(letter));
        let word = &rest[..rest.len() - after.len()];
        if !word.is_empty()
            && (after.is_empty() || after.starts_with([' ', '\t', '\r', '\n', '(', ';']))
            && (layout.needs_operator || ahead.vocabulary.takes_operator(verb, word))
        {
            ahead.advance(word.len());
            self.scanner = ahead;
            self.push((start, Token::Operator, ahead.at));
        }
    }

    /// A number and the blanks after it.
    fn number(&mut self) -> Option<Spanned> {
        let mut ahead = self.scanner;
        let (start, Token::Number(value), end) = ahead.lexeme() else { return None };
        (ahead.skip_blanks() > 0).then(|| {
            self.scanner = ahead;
            (start, Token::NumberLabel(value), end)
        })
    }

    /// A card deck may also hold lines of job control.
    pub(super) fn at_comment(&self) -> bool {
        let (rest, style) = (self.scanner.rest(), self.scanner.style);
        rest.starts_with([';', '*', style.indirection])
            || !style.blanks_separate && (rest.starts_with("//") || rest.starts_with("/*"))
    }

    fn is_label(&self, first: Spanned, second: Spanned, after: Scanner) -> bool {
        let stands_apart = matches!({ after }.lexeme().1, Token::Blank | Token::LineEnd | Token::Semicolon);
        stands_apart
            && self.scanner.vocabulary.is_label_before(
                self.text_of(first),
                self.text_of(second),
                after.peek(),
            )
    }
}

fn word(scanner: &mut Scanner) -> Option<Spanned> {
    scanner.skip_blanks();
    Some(scanner.lexeme()).filter(|word| word.1 == Token::Name && !scanner.rest().starts_with('$'))
}
