//! The lexer, and the tokens that later steps make of what it finds.

use logos::{Lexer, Logos};

use crate::{Binary, Selector};

/// A point between two characters of the text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub offset: u32,
    pub line: u32,
    pub column: u32,
}

pub type Spanned = (Place, Token, Place);

#[derive(Clone, Copy, Debug, PartialEq, Logos)]
pub enum Token {
    #[regex(r"[ \t\r]")]
    Blank,
    /// Of the line or of the text.
    #[token("\n")]
    LineEnd,
    #[regex(r"[A-Za-z[^\x00-\x7F]]", name)]
    Name,
    #[regex(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?", |lexer| lexer.slice().parse().ok())]
    Number(f64),
    #[regex(r#""([^"\n]|"")*""#)]
    Text,

    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("^")]
    Power,
    #[regex(r"[*#]", |_| Binary::Multiply)]
    #[token("/", |_| Binary::Divide)]
    #[token("\\", |_| Binary::WholeDivide)]
    #[token("@", |_| Binary::Remainder)]
    Product(Binary),
    #[regex("<|'[lL]'", |_| Binary::Less)]
    #[regex("<=|'[lL][eE]'", |_| Binary::LessOrEqual)]
    #[regex(">|'[gG]'", |_| Binary::Greater)]
    #[regex(">=|'[gG][eE]'", |_| Binary::GreaterOrEqual)]
    Order(Binary),
    #[token("=")]
    Equals,
    #[regex("'[eE]'", |_| Binary::Equal)]
    #[regex("'[nN][eE]'", |_| Binary::NotEqual)]
    Equality(Binary),
    #[regex("&|'[aA][nN][dD]'")]
    And,
    #[regex(r"\||'[oO][rR]'")]
    Or,
    #[regex("~|'[nN][oO][tT]'")]
    Not,

    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[token("[")]
    OpenSquare,
    #[token("]")]
    CloseSquare,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token(";")]
    Semicolon,

    #[regex(r#""([^"\n]|"")*"#, |_| Flaw::OpenString)]
    #[regex(r"==|!=|<>|/=|=<|=>|&&|\|\||\*\*|%|!|'[A-Za-z[^\x00-\x7F]]+'", |_| Flaw::Operator, priority = 1)]
    Bad(Flaw),

    // Made by the scanner.
    Sna(Selector),
    MatrixSna(Selector),

    // Made by the layout of a card.
    LineNumber,
    Label,
    NumberLabel(f64),
    Verb,
    Operator,
    Suffix,
    /// A blank that separates operands.
    Gap,
    /// Between the groups of a list, or the points of a function.
    Slash,
    /// Opens a line of points.
    Data,

    // The words of PLUS.
    Procedure,
    Begin,
    End,
    If,
    Then,
    Else,
    While,
    Do,
    Goto,
    Return,
    Temporary,
    Matrix,
}

/// What is wrong with a token. It goes to the parser like any other, so that parsing can go on after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Character,
    Number,
    Sna,
    Operator,
    OpenString,
    OpenComment,
    TooDeep,
    TooLong,
    IndentedLineNumber,
    CommentInData,
    CommentInPlus,
}

/// A name may be in any alphabet. The standard library knows the letters, so the lexer need not.
fn name(lexer: &mut Lexer<Token>) -> Option<()> {
    lexer.slice().starts_with(char::is_alphabetic).then(|| {
        let rest = lexer.remainder();
        lexer
            .bump(rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(rest.len()));
    })
}

impl Token {
    /// Whether an operator may come next.
    pub(crate) fn ends_term(self) -> bool {
        use Token::*;
        matches!(self, Name | Number(_) | Text | Sna(_) | Close | CloseSquare)
    }

    pub(crate) fn starts_term(self) -> bool {
        use Token::*;
        matches!(self, Name | Number(_) | Text | Sna(_) | MatrixSna(_) | Open)
    }

    pub(crate) fn is_infix(self) -> bool {
        use Token::*;
        matches!(self, Plus | Minus | Power | Product(_) | Order(_) | Equals | Equality(_) | And | Or)
    }

    /// Whether a card's operands stop here.
    pub fn ends_card(self) -> bool {
        matches!(self, Self::LineEnd | Self::Semicolon)
    }
}
