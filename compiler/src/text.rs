//! A model as plain text.

use gpss_bytecode::{Dialect, Settings, Verb};
use gpss_diagnostics::Diagnostic;
use gpss_grammar::{Card, Item};

use crate::dialect::Rules;
use crate::vocabulary::Directive;
use crate::{Options, comments, read};

/// A saved model as plain text that gives the same report.
pub fn plain_text(bytes: &[u8], options: &Options) -> Result<String, Diagnostic> {
    let read::Model { mut text, saved, .. } = read::read(bytes, options.encoding.as_deref())?;
    let by_comment = comments::read(&text, &mut Settings::default(), &mut Vec::new());
    if saved.is_some() || options.dialect.is_some_and(|dialect| Some(dialect) != by_comment) {
        let dialect = options.dialect.or(by_comment).unwrap_or(Dialect::World);
        text.insert_str(0, &comments::write(dialect, &saved.unwrap_or_default()));
    }
    if !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(text)
}

/// The text with this count on its first START, or with a START added where it has none.
pub fn with_start(text: &str, count: u64) -> String {
    let is_start_or_end = |card: &Card| {
        card.verb.text.parse() == Ok(Verb::Start) || card.verb.text.parse() == Ok(Directive::End)
    };
    let card = Rules::of_text(text).parser(text, 0).find_map(|item| match item {
        Item::Card(card) if is_start_or_end(&card) => Some(card),
        _ => None,
    });
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let index = card.as_ref().map_or(lines.len(), |card| card.verb.span.line as usize - 1);
    match card.as_ref().and_then(|card| card.operand(0)).map(|old| old.piece.span) {
        Some(old) => {
            let before: String = lines[index].chars().take(old.column as usize - 1).collect();
            let after: String = lines[index].chars().skip((old.column - 1 + old.width) as usize).collect();
            lines[index] = format!("{before}{count}{after}");
        }
        None => lines.insert(index, format!("START {count}")),
    }
    lines.join("\n") + "\n"
}
