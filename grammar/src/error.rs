//! Turns the parser's complaints into what a modeller can act on.

use gpss_diagnostics::Diagnostic;
use lalrpop_util::ParseError::{UnrecognizedEof, UnrecognizedToken};
use serde::Serialize;
use strum::VariantNames;

use crate::builder::{Builder, ParseError};
use crate::token::{Flaw, Spanned};
use crate::{MAX_NESTING, MAX_TOKENS, Piece, Token};

#[derive(Clone, Debug, Serialize, VariantNames)]
#[serde(tag = "key", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum SyntaxError<'a> {
    StrayCharacter {
        character: String,
    },
    BadNumber {
        text: &'a str,
    },
    BadSna {
        text: &'a str,
    },
    UnknownOperator {
        text: &'a str,
    },
    DecimalComma {
        text: &'a str,
    },
    /// `what` is `string`, `comment`, `bracket` or `group`.
    Unclosed {
        what: &'a str,
    },
    /// `wanted` is `value`, `name`, `operator`, `statement`, `point`, `indices`, `opening`, or a token.
    UnexpectedText {
        found: &'a str,
        wanted: &'a str,
    },
    MissingText {
        after: &'a str,
        wanted: &'a str,
    },
    /// `place` is `data`, `plus` or `card`.
    MisplacedComment {
        place: &'a str,
    },
    IndentedLineNumber,
    NestedTooDeep {
        limit: usize,
    },
    StatementTooLong {
        limit: usize,
    },
}

const OPENERS: &[Token] = &[Token::Open, Token::OpenSquare];
const CLOSERS: &[Token] = &[Token::Close, Token::CloseSquare];

/// Signs of other notations, and how GPSS spells them.
const FOREIGN_OPERATORS: [(&str, &str); 13] = [
    ("±", ","),
    ("==", "="),
    ("!=", "'NE'"),
    ("<>", "'NE'"),
    ("/=", "'NE'"),
    ("=<", "<="),
    ("=>", ">="),
    ("&&", "&"),
    ("||", "|"),
    ("**", "^"),
    ("%", "@"),
    ("!", "~"),
    ("'EQ'", "'E'"),
];

pub fn explain(error: &ParseError, tokens: &[Spanned], builder: &Builder) -> Diagnostic {
    let (index, expected) = match error {
        UnrecognizedToken { token, expected } => {
            (tokens.iter().position(|other| other == token), &expected[..])
        }
        UnrecognizedEof { expected, .. } => (None, &expected[..]),
        _ => (None, &[][..]),
    };
    let (before, rest) = tokens.split_at(index.unwrap_or(tokens.len()));
    Failure { builder, before, rest, expected }.diagnostic()
}

struct Failure<'a> {
    builder: &'a Builder<'a>,
    before: &'a [Spanned],
    /// From the token that does not fit.
    rest: &'a [Spanned],
    expected: &'a [String],
}

impl Failure<'_> {
    fn piece(&self, &(start, _, end): &Spanned) -> Piece<'_> {
        self.builder.piece(start, end)
    }

    fn expects(&self, terminal: &str) -> bool {
        self.expected.iter().any(|expected| expected.trim_matches('"') == terminal)
    }

    fn diagnostic(&self) -> Diagnostic {
        self.words_after_operands()
            .or_else(|| self.marked_comment())
            .or_else(|| self.flaw())
            .or_else(|| self.decimal_comma())
            .or_else(|| self.unclosed())
            .unwrap_or_else(|| self.misfit())
    }

    fn flaw(&self) -> Option<Diagnostic> {
        let found @ (_, Token::Bad(flaw), _) = self.rest.first()? else { return None };
        Some(flawed(*flaw, self.piece(found)))
    }

    fn decimal_comma(&self) -> Option<Diagnostic> {
        let ([.., (start, Token::Number(_), _)], [(_, Token::Comma, _), (_, Token::Number(_), end), ..]) =
            (self.before, self.rest)
        else {
            return None;
        };
        let Piece { text, span } = self.builder.piece(*start, *end);
        let is_data = self.before[0].1 == Token::Data;
        // Among points, the comma that does not fit is seldom the one to mend.
        let suggestion = (!is_data).then(|| text.replace(',', "."));
        (!text.contains(['.', ' ', '\t']))
            .then(|| Diagnostic::error(SyntaxError::DecimalComma { text }).at(span).suggest(suggestion))
    }

    /// Where blanks separate operands, a comment with no `;` is read as more of them.
    fn words_after_operands(&self) -> Option<Diagnostic> {
        let pair = self.before.windows(2).find(|pair| pair[0].1 == Token::Gap && pair[1].1 == Token::Name)?;
        Some(Diagnostic::error(SyntaxError::MisplacedComment { place: "card" }).at(self.piece(&pair[1]).span))
    }

    /// A comment that opens with `//`, `/*` or stars.
    fn marked_comment(&self) -> Option<Diagnostic> {
        let (last, found) = (self.before.last()?, self.rest.first()?);
        let opens = |token: &Spanned, marks: &[&str]| {
            let (before, text) = self.builder.text.split_at(token.0.offset as usize);
            before.ends_with([' ', '\t']) && marks.iter().any(|mark| text.starts_with(mark))
        };
        let mark = match found.1 {
            Token::Bad(Flaw::OpenComment | Flaw::CommentInPlus | Flaw::CommentInData) => return None,
            _ if opens(last, &["//", "/*"]) => last,
            _ if opens(found, &["//", "/*", "* ", "***"])
                || last.1 == Token::Gap && opens(found, &["**"]) =>
            {
                found
            }
            _ => return None,
        };
        let is_plus = self.before.iter().take(2).any(|token| token.1 == Token::Procedure);
        let place = if is_plus { "plus" } else { "card" };
        Some(Diagnostic::error(SyntaxError::MisplacedComment { place }).at(self.piece(mark).span))
    }

    fn unclosed(&self) -> Option<Diagnostic> {
        let (what, opener) = if self.rest.is_empty() && self.expects("END") {
            ("group", last_open(self.before, &[Token::Begin], &[Token::End])?)
        } else {
            let ends = |token: &Spanned| matches!(token.1, Token::Semicolon | Token::Then | Token::Do);
            let statement = self.before.rsplit(ends).next()?.iter().chain(self.rest.split(ends).next()?);
            let statement: Vec<Spanned> = statement.copied().collect();
            ("bracket", last_open(&statement, OPENERS, CLOSERS)?)
        };
        Some(Diagnostic::error(SyntaxError::Unclosed { what }).at(self.piece(&opener).span))
    }

    fn wanted(&self) -> &'static str {
        let is_data = self.before.first().is_some_and(|token| token.1 == Token::Data);
        match (self.before.last().map(|token| token.1), self.rest.first().map(|token| token.1)) {
            (Some(Token::MatrixSna(_)), _) => return "indices",
            (_, Some(Token::Close | Token::CloseSquare))
                if last_open(self.before, OPENERS, CLOSERS).is_none() =>
            {
                return "opening";
            }
            _ if is_data => return "point",
            _ => {}
        }
        let terminals = [
            ("BEGIN", "statement"),
            ("number", "value"),
            ("name", "name"),
            ("THEN", "THEN"),
            ("DO", "DO"),
            (";", ";"),
            ("+", "operator"),
            ("=", "="),
            (")", ")"),
            ("(", "("),
            ("[", "["),
        ];
        terminals
            .into_iter()
            .find(|(terminal, _)| self.expects(terminal))
            .map_or("operator", |(_, wanted)| wanted)
    }

    fn misfit(&self) -> Diagnostic {
        let wanted = self.wanted();
        let last = self.before.last().map(|token| self.piece(token)).unwrap_or_default();
        match self.rest.first().map(|token| self.piece(token)) {
            Some(found)
                if !found.text.trim().is_empty()
                    && (found.span.line == last.span.line || wanted == "statement") =>
            {
                Diagnostic::error(SyntaxError::UnexpectedText { found: found.text, wanted }).at(found.span)
            }
            _ => Diagnostic::error(SyntaxError::MissingText { after: last.text, wanted }).at(last.span),
        }
    }
}

fn last_open(tokens: &[Spanned], openers: &[Token], closers: &[Token]) -> Option<Spanned> {
    let mut open = Vec::new();
    for token in tokens {
        if openers.contains(&token.1) {
            open.push(*token);
        } else if closers.contains(&token.1) {
            open.pop();
        }
    }
    open.pop()
}

fn flawed(flaw: Flaw, piece: Piece) -> Diagnostic {
    let text = piece.text;
    let error = match flaw {
        Flaw::Character => SyntaxError::StrayCharacter { character: text.chars().map(visible).collect() },
        Flaw::Number => SyntaxError::BadNumber { text },
        Flaw::Sna => SyntaxError::BadSna { text },
        Flaw::Operator => SyntaxError::UnknownOperator { text },
        Flaw::OpenString => SyntaxError::Unclosed { what: "string" },
        Flaw::OpenComment => SyntaxError::Unclosed { what: "comment" },
        Flaw::TooDeep => SyntaxError::NestedTooDeep { limit: MAX_NESTING },
        Flaw::TooLong => SyntaxError::StatementTooLong { limit: MAX_TOKENS },
        Flaw::IndentedLineNumber => SyntaxError::IndentedLineNumber,
        Flaw::CommentInData => SyntaxError::MisplacedComment { place: "data" },
        Flaw::CommentInPlus => SyntaxError::MisplacedComment { place: "plus" },
    };
    let suggestion = match text.split_once('$') {
        Some((class, number)) if flaw == Flaw::Sna && number.parse::<u32>().is_ok() => {
            Some(format!("{class}{number}"))
        }
        _ => FOREIGN_OPERATORS
            .iter()
            .find(|(foreign, _)| piece.is(foreign))
            .map(|(_, ours)| (*ours).to_owned()),
    };
    Diagnostic::error(error).at(piece.span).suggest(suggestion)
}

/// A character beyond printable ASCII may be invisible, so it is shown by its code too.
fn visible(character: char) -> String {
    match character {
        _ if character.is_ascii_graphic() => character.to_string(),
        _ if character.is_control() => format!("U+{:04X}", u32::from(character)),
        _ => format!("{character} (U+{:04X})", u32::from(character)),
    }
}
