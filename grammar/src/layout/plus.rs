//! A PLUS definition, which ignores line ends, and where it stops.

use super::{Fielder, Head, MAX_NESTING};
use crate::Token;
use crate::scanner::Scanner;
use crate::token::{Flaw, Spanned};

const KEYWORDS: [(&str, Token); 13] = [
    ("PROCEDURE", Token::Procedure),
    ("EXPERIMENT", Token::Procedure),
    ("BEGIN", Token::Begin),
    ("END", Token::End),
    ("IF", Token::If),
    ("THEN", Token::Then),
    ("ELSE", Token::Else),
    ("WHILE", Token::While),
    ("DO", Token::Do),
    ("GOTO", Token::Goto),
    ("RETURN", Token::Return),
    ("TEMPORARY", Token::Temporary),
    ("MATRIX", Token::Matrix),
];

/// The word of PLUS spelt thus, in either letter case.
pub fn keyword(word: &str) -> Option<Token> {
    KEYWORDS.iter().find(|(keyword, _)| keyword.eq_ignore_ascii_case(word)).map(|&(_, token)| token)
}

/// How many constructs are open.
#[derive(Default)]
struct Nesting {
    depth: usize,
    /// The depth inside each open BEGIN.
    groups: Vec<usize>,
}

impl Nesting {
    fn count(&mut self, token: Token) {
        match token {
            Token::Begin => {
                self.depth += 1;
                self.groups.push(self.depth);
            }
            Token::End => self.depth = self.groups.pop().map_or(0, |depth| depth - 1),
            Token::If | Token::While | Token::Colon | Token::Open | Token::OpenSquare => self.depth += 1,
            Token::Close | Token::CloseSquare => self.depth = self.depth.saturating_sub(1).max(self.floor()),
            _ => {}
        }
    }

    fn floor(&self) -> usize {
        self.groups.last().copied().unwrap_or(0)
    }
}

impl Fielder<'_> {
    /// Reads up to the `;` that ends the body or, where an END is missing, up to the next card.
    pub fn definition(&mut self) {
        let mut nesting = Nesting::default();
        let first = self.tokens.len();
        loop {
            let before = self.scanner;
            let (start, mut token, end) = next(&mut self.scanner);
            let opens_line = self.tokens.len() > first && start.line > before.at.line;
            if token == Token::LineEnd || opens_line && self.is_card(Scanner { at: start, ..before }, token) {
                self.scanner = before;
                self.scanner.next_line();
                return;
            }
            let opens_statement = matches!(self.last(), Some(Token::Semicolon | Token::Begin));
            let text = &self.scanner.text[start.offset as usize..];
            if opens_statement && (text.starts_with([';', '*']) || text.starts_with("//")) {
                self.push((start, Token::Bad(Flaw::CommentInPlus), end));
                self.insert(Token::Semicolon, end);
                self.scanner.advance(self.scanner.rest_of_line().len());
                continue;
            }
            nesting.count(token);
            if nesting.depth > MAX_NESTING {
                token = Token::Bad(Flaw::TooDeep);
            }
            self.push((start, token, end));
            if token == Token::Semicolon && next(&mut { self.scanner }).1 != Token::Else {
                if nesting.groups.is_empty() {
                    return;
                }
                nesting.depth = nesting.floor();
            }
        }
    }

    fn is_card(&self, scanner: Scanner, first: Token) -> bool {
        let mut ahead = Fielder { scanner, tokens: Vec::new() };
        match (first, ahead.head()) {
            (Token::Procedure, _) => true,
            (Token::Name, Head::Card { verb, .. }) => {
                keyword(verb).is_none()
                    && !scanner.vocabulary.is_library_procedure(verb)
                    && matches!(self.last(), Some(Token::Semicolon | Token::End))
                    && !matches!(ahead.scanner.peek(), Token::Equals | Token::OpenSquare | Token::Colon)
            }
            _ => false,
        }
    }
}

/// The next token past blanks, line ends and comments. `LineEnd` is the end of the text.
fn next(scanner: &mut Scanner) -> Spanned {
    loop {
        scanner.skip_blanks();
        let (start, rest) = (scanner.at, scanner.rest());
        if rest.starts_with('\n') {
            scanner.advance(1);
        } else if let Some(comment) = rest.strip_prefix("/*") {
            let Some(length) = comment.find("*/") else {
                scanner.advance(rest.len());
                return (start, Token::Bad(Flaw::OpenComment), start);
            };
            scanner.advance(length + 4);
        } else {
            let (start, token, end) = scanner.token();
            return (start, keyword(scanner.between(start, end)).unwrap_or(token), end);
        }
    }
}
