//! Recognises a model for GPSS/H, another language, so that it gets one error and not dozens.

use gpss_bytecode::Sna;
use gpss_diagnostics::Diagnostic;
use gpss_grammar::{Card, Item, Kind, Piece};

use crate::message::Mistake;

const VERBS: [&str; 13] = [
    "LET",
    "BLET",
    "ENDDO",
    "ENDIF",
    "PUTPIC",
    "BPUTPIC",
    "PUTSTRING",
    "BPUTSTRING",
    "GETLIST",
    "BGETLIST",
    "FILEDEF",
    "OPERCOL",
    "VCHAR",
];

const DISTRIBUTIONS: [&str; 12] = [
    "RVEXPO", "RVNORM", "RVTRI", "RVUNI", "RVGAMA", "RVBETA", "RVERL", "RVLNOR", "RVWEIB", "RVPSSN", "RVBIN",
    "RVGEO",
];

pub fn refusal(items: &[Item]) -> Option<Diagnostic> {
    let is_defined = |name: &Piece| {
        items.iter().any(|item| matches!(item, Item::Definition(definition) if definition.name.is(name.text)))
    };
    let distributions: Vec<&str> =
        DISTRIBUTIONS.into_iter().filter(|&text| !is_defined(&Piece { text, ..Piece::default() })).collect();
    let construct = items.iter().find_map(|item| match item {
        Item::NoVerb { text, words } => ampervariable(*text)
            .or_else(|| words.iter().copied().find(|word| VERBS.iter().any(|verb| word.is(verb)))),
        Item::Broken { text, .. } => ampervariable(*text),
        Item::Card(card) => call(card, &distributions),
        Item::Definition(_) => None,
    })?;
    Some(Diagnostic::error(Mistake::GpssH { construct: construct.text }).at(construct.span))
}

/// An `&` that opens a name, where GPSS World's "and" would stand between two terms.
fn ampervariable(text: Piece) -> Option<Piece> {
    let code = text.text.split(['\n', ';', '"']).next()?;
    let mut marks = code.match_indices('&').map(|(start, _)| start);
    let start = marks.find(|&start| {
        code[..start].ends_with([' ', '\t', ',', '(', '=', '+', '-', '*', '/'])
            && code[start + 1..].starts_with(|letter: char| letter.is_ascii_alphabetic())
    })?;
    let name = code[start + 1..].bytes().take_while(u8::is_ascii_alphanumeric).count();
    Some(text.part(start, start + 1 + name))
}

/// `RVEXPO(1,5)`, or an SNA written as `Q(Dock)`.
fn call<'a>(card: &Card<'a>, distributions: &[&str]) -> Option<Piece<'a>> {
    let exprs = card.operands.iter().filter_map(|operand| operand.value.as_ref());
    let calls = exprs.flat_map(|expr| &expr.terms).filter(|term| matches!(term.kind, Kind::Call(_)));
    calls.map(|term| term.piece).find(|name| {
        distributions.iter().any(|distribution| name.is(distribution))
            || name.text.parse::<Sna>().is_ok_and(|class| class.entity().is_some())
    })
}
