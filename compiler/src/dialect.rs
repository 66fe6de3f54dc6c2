//! Which dialect a text is in, and what that means for reading it.

use gpss_bytecode::{Dialect, Keyword, Library, Role, Settings, Verb};
use gpss_diagnostics::{Diagnostic, Span};
use gpss_grammar::{Card, Item, Kind, Parser, Style, Term, Token, plus_keyword};
use serde::Serialize;

use crate::message::Mistake;
use crate::vocabulary::{Directive, Words, plain_slots};
use crate::{MAX_CARDS, MAX_MESSAGES, comments};

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub dialect: Dialect,
    /// Nothing but the text's own constructs chose the dialect.
    pub is_guess: bool,
    /// What GPSS World refuses is refused.
    pub is_strict: bool,
    pub indirection: char,
}

pub struct Guess<'a> {
    pub rules: Rules,
    pub note: Diagnostic,
    /// Those of a classic text, which need not be parsed again.
    pub items: Option<Vec<Item<'a>>>,
}

impl Rules {
    pub fn new(dialect: Dialect, settings: &Settings) -> Self {
        let indirection = if settings.star_multiplies { '#' } else { '*' };
        Self { dialect, is_guess: false, is_strict: dialect == Dialect::World, indirection }
    }

    /// Judges by the text's constructs, parsing it as classic up to the first that only World has.
    pub fn guess<'a>(text: &'a str, settings: &Settings) -> Guess<'a> {
        let (mut items, mut found, mut failures) = (Vec::new(), None, 0);
        let mut parser = Self::new(Dialect::Classic, settings).parser(text, 0);
        while found.is_none()
            && items.len() <= MAX_CARDS
            && failures <= MAX_MESSAGES + 1
            && let Some(item) = parser.next()
        {
            found = sign(&item);
            failures += usize::from(item.is_faulty());
            items.push(item);
        }
        let dialect = if found.is_some() { Dialect::World } else { Dialect::Classic };
        let (sign, line) = found.map_or((None, 0), |(sign, span)| (Some(sign), span.line));
        Guess {
            rules: Self { is_guess: true, ..Self::new(dialect, settings) },
            note: Diagnostic::note(Mistake::DialectChosen { dialect, sign, line }),
            items: found.is_none().then_some(items),
        }
    }

    /// Those of a plain text, when no flag is given.
    pub fn of_text(text: &str) -> Self {
        let mut settings = Settings::default();
        match comments::read(text, &mut settings, &mut Vec::new()) {
            Some(dialect) => Self::new(dialect, &settings),
            None => Self::guess(text, &settings).rules,
        }
    }

    pub fn is_classic(self) -> bool {
        self.dialect == Dialect::Classic
    }

    pub fn parser(self, text: &str, file: u32) -> Parser<'_> {
        let style = Style { blanks_separate: !self.is_classic(), indirection: self.indirection };
        let words = if self.is_classic() { &Words(Dialect::Classic) } else { &Words(Dialect::World) };
        Parser::new(text, file, style, words)
    }
}

/// A construct that only GPSS World has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sign {
    Fraction,
    Parentheses,
    Library,
    String,
    Plus,
    Word,
}

fn sign(item: &Item) -> Option<(Sign, Span)> {
    match item {
        Item::Card(card) => card_sign(card).map(|sign| (sign, card.verb.span)),
        Item::Definition(definition) => Some((Sign::Plus, definition.keyword.span)),
        Item::Broken { text, .. } => {
            let first = text.text.split_whitespace().next()?;
            (plus_keyword(first) == Some(Token::Procedure)).then_some((Sign::Plus, text.span))
        }
        Item::NoVerb { .. } => None,
    }
}

fn card_sign(card: &Card) -> Option<Sign> {
    use Verb::{Adopt, Clear, Conduct, Displace, Equ, Initial, Integrate, Integration, Open, Plus, Seek};
    let Ok(verb) = card.verb.text.parse() else {
        return (card.verb.text.parse() == Ok(Directive::Include)).then_some(Sign::Word);
    };
    let operands = || card.operands.iter().filter_map(|operand| operand.value.as_ref());
    let exprs = || operands().chain(card.points.iter().flat_map(|(x, y)| [x, y]));
    let says = |keyword: Keyword| {
        let mut words = operands().map(|expr| expr.piece).chain(card.remark.map(|remark| remark.first.piece));
        words.any(|word| word.text.parse() == Ok(keyword))
    };
    if matches!(verb, Conduct | Integrate | Plus | Adopt | Displace | Integration | Open | Seek)
        || verb == Clear && says(Keyword::Off)
        || verb == Initial && says(Keyword::Unspecified)
    {
        return Some(Sign::Word);
    }

    let term_sign = |term: &Term| match term.kind {
        Kind::Call(_) => Library::named(term.piece.text).map(|_| Sign::Library),
        Kind::Element(_) => Some(Sign::Plus),
        Kind::Text => Some(Sign::String),
        _ => None,
    };
    exprs().flat_map(|expr| &expr.terms).find_map(term_sign).or_else(|| {
        let slots = plain_slots(verb);
        let is_formula = slots.first().is_some_and(|slot| slot.role == Role::Formula);
        if !is_formula && exprs().any(|expr| expr.root().kind == Kind::Parentheses) {
            return Some(Sign::Parentheses);
        }
        let times = slots.iter().enumerate().filter(|(_, slot)| slot.role == Role::Time || verb == Equ);
        let mut terms = times.filter_map(|(index, _)| card.operand(index)).flat_map(|expr| &expr.terms);
        terms.any(is_fraction).then_some(Sign::Fraction)
    })
}

pub fn is_fraction(term: &Term) -> bool {
    matches!(term.kind, Kind::Number(value) if value.fract() != 0.0)
}
