//! Classes a model's text for an editor.

use std::ops::Range;

use gpss_bytecode::{Keyword, Library};
use gpss_grammar::Token;
use serde::Serialize;

use crate::MAX_SOURCE_BYTES;
use crate::dialect::Rules;

/// What a stretch of text is, for an editor to colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Comment,
    Label,
    Verb,
    Keyword,
    Name,
    Sna,
    Procedure,
    Number,
    String,
    Operator,
}

/// The byte ranges of `text` that have a class, in order.
pub fn colour(text: &str) -> Vec<(Range<usize>, Class)> {
    if text.len() > MAX_SOURCE_BYTES {
        return Vec::new();
    }
    let (mut ranges, mut end) = (Vec::new(), 0);
    let mut parser = Rules::of_text(text).parser(text, 0);
    while parser.next().is_some() {
        for (range, token) in parser.tokens().filter(|(range, _)| !range.is_empty()) {
            ranges.extend(comment(text, end..range.start));
            end = range.end;
            ranges.extend(class(token, &text[range.clone()]).map(|class| (range, class)));
        }
    }
    ranges.extend(comment(text, end..text.len()));
    ranges
}

/// Whatever the parser passed over, blanks apart, is a comment.
fn comment(text: &str, between: Range<usize>) -> Option<(Range<usize>, Class)> {
    let skipped = &text[between.clone()];
    let range = between.end - skipped.trim_start().len()..between.start + skipped.trim_end().len();
    (!range.is_empty()).then_some((range, Class::Comment))
}

fn class(token: Token, text: &str) -> Option<Class> {
    use Token::*;
    Some(match token {
        Label | NumberLabel(_) | LineNumber => Class::Label,
        Verb => Class::Verb,
        Operator | Procedure | Begin | End | If | Then | Else | While | Do | Goto | Return | Temporary
        | Matrix => Class::Keyword,
        Name if Library::named(text).is_some() => Class::Procedure,
        Name if text.len() > 1 && text.parse::<Keyword>().is_ok() => Class::Keyword,
        Name => Class::Name,
        Sna(_) | MatrixSna(_) => Class::Sna,
        Number(_) => Class::Number,
        Text => Class::String,
        Blank | LineEnd | Gap | Data | Bad(_) => return None,
        _ => Class::Operator,
    })
}
