//! The syntax tree. Expressions and PLUS statements are stored flat, so nothing recurses over them.

use gpss_diagnostics::{Diagnostic, Span};

/// A stretch of the source text, and where it stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl Piece<'_> {
    /// Whether it is this word, in either letter case.
    pub fn is(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    /// The part between these byte offsets.
    #[must_use]
    pub fn part(&self, start: usize, end: usize) -> Self {
        let count = |text: &str| text.chars().count() as u32;
        let text = &self.text[start..end];
        let column = self.span.column + count(&self.text[..start]);
        Self { text, span: Span { column, width: count(text), ..self.span } }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item<'a> {
    Card(Box<Card<'a>>),
    Definition(Box<Definition<'a>>),
    /// A line with no verb, from after its line number; `words` are the one or two that open it.
    NoVerb {
        text: Piece<'a>,
        words: Vec<Piece<'a>>,
    },
    /// A card or a definition that could not be read.
    Broken {
        text: Piece<'a>,
        errors: Vec<Diagnostic>,
    },
}

impl Item<'_> {
    pub fn is_faulty(&self) -> bool {
        matches!(self, Self::NoVerb { .. } | Self::Broken { .. })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card<'a> {
    /// From the label to the last operand.
    pub text: Piece<'a>,
    /// A name, or else the number before the verb, which may be a line number.
    pub label: Option<Term<'a>>,
    pub verb: Piece<'a>,
    /// The word after the verb, or the sign after operand A.
    pub operator: Option<Piece<'a>>,
    /// The last one is not empty.
    pub operands: Vec<Operand<'a>>,
    pub remark: Option<Remark<'a>>,
    /// The x and y of a function's points.
    pub points: Vec<(Expr<'a>, Expr<'a>)>,
    /// Data that follows the last promised point on its line, and is not read.
    pub surplus: Option<Span>,
}

impl<'a> Card<'a> {
    /// Operand A is 0.
    pub fn operand(&self, index: usize) -> Option<&Expr<'a>> {
        self.operands.get(index)?.value.as_ref()
    }

    /// The number in a function's operand B, such as `D4`.
    pub fn promised_points(&self) -> Option<usize> {
        let mut letters = self.operand(1)?.piece.text.chars();
        letters.next().filter(|letter| letter.is_alphabetic())?;
        letters.as_str().parse().ok()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Operand<'a> {
    /// What stands before it; a comma for operand A.
    pub separator: Separator,
    pub value: Option<Expr<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    Comma,
    /// A blank, or the edge of a parenthesis.
    Blank,
    /// Opens the next group of a list.
    Slash,
}

/// The first word of a comment that has no `;`, where that word looks like an operand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Remark<'a> {
    pub first: Term<'a>,
    /// It is set well apart from the operands, and more words follow.
    pub is_prose: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expr<'a> {
    pub piece: Piece<'a>,
    /// In postfix order, and never empty.
    pub terms: Vec<Term<'a>>,
}

impl<'a> Expr<'a> {
    /// The term that is evaluated last.
    pub fn root(&self) -> &Term<'a> {
        &self.terms[self.terms.len() - 1]
    }
}

impl<'a> From<Term<'a>> for Expr<'a> {
    fn from(term: Term<'a>) -> Self {
        Self { piece: term.piece, terms: vec![term] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Term<'a> {
    pub kind: Kind,
    /// The literal, name, SNA or operator itself, without its operands.
    pub piece: Piece<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number(f64),
    Text,
    Name,
    /// `MX` follows its two indices.
    Sna(Selector),
    Unary(Unary),
    Binary(Binary),
    Parentheses,
    /// Follows this many arguments.
    Call(u32),
    /// Follows this many indices.
    Element(u32),
}

impl<'a> Term<'a> {
    /// How many of the values before it, in postfix order, it takes.
    pub fn operands(&self) -> usize {
        match self.kind {
            Kind::Sna(_) if self.class().eq_ignore_ascii_case("MX") => 2,
            Kind::Number(_) | Kind::Text | Kind::Name | Kind::Sna(_) => 0,
            Kind::Unary(_) | Kind::Parentheses => 1,
            Kind::Binary(_) => 2,
            Kind::Call(count) | Kind::Element(count) => count as usize,
        }
    }

    /// An SNA without its selector. `*4` is of class `P`.
    pub fn class(&self) -> &'a str {
        let text = self.piece.text;
        match text.find(|letter: char| !letter.is_ascii_alphabetic()) {
            Some(0) => "P",
            Some(end) if self.kind != Kind::Sna(Selector::None) => &text[..end],
            _ => text,
        }
    }

    /// A name, or the name in an SNA's selector.
    pub fn name(&self) -> Piece<'a> {
        let text = self.piece.text;
        self.piece.part(text.rfind(['$', '*', '#']).map_or(0, |mark| mark + 1), text.len())
    }

    /// The characters of a string.
    pub fn unquoted(&self) -> String {
        self.piece.text[1..self.piece.text.len() - 1].replace("\"\"", "\"")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector {
    /// `AC1`
    None,
    /// `Q4`
    Number(u32),
    /// `Q$Dock`
    Name,
    /// `Q*4`
    Parameter(u32),
    /// `Q*Slot`
    NamedParameter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Plus,
    Negate,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Binary {
    Add, Subtract, Multiply, Divide, WholeDivide, Remainder, Power,
    Less, LessOrEqual, Greater, GreaterOrEqual, Equal, NotEqual, And, Or,
}

/// A PLUS procedure or experiment.
#[derive(Clone, Debug, PartialEq)]
pub struct Definition<'a> {
    /// PROCEDURE or EXPERIMENT.
    pub keyword: Piece<'a>,
    pub name: Piece<'a>,
    pub arguments: Vec<Piece<'a>>,
    pub body: Vec<Step<'a>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step<'a> {
    pub span: Span,
    pub action: Action<'a>,
}

/// A simple PLUS statement, or an edge of a compound one.
#[derive(Clone, Debug, PartialEq)]
pub enum Action<'a> {
    Assign { target: Piece<'a>, indices: Vec<Expr<'a>>, value: Expr<'a> },
    Call(Expr<'a>),
    Return(Option<Expr<'a>>),
    Label(Piece<'a>),
    Goto(Piece<'a>),
    Temporary(Vec<Piece<'a>>),
    TemporaryMatrix { name: Piece<'a>, shape: Vec<Expr<'a>> },
    If(Expr<'a>),
    Else,
    EndIf,
    While(Expr<'a>),
    EndWhile,
}
