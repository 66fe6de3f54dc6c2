//! What is wrong with a line that has no verb.

use gpss_bytecode::Verb;
use gpss_diagnostics::{Diagnostic, nearest};
use gpss_grammar::{Piece, SyntaxError, plus_keyword};

use crate::letters::{blame, latinised};
use crate::message::Mistake;
use crate::vocabulary::{joined_logic, verb_names};

/// `words` are the one or two that open the line: a label or a verb, then a verb or an operand.
pub fn explain(text: Piece, words: &[Piece]) -> Diagnostic {
    let missing = |found| Diagnostic::error(Mistake::MissingVerb { found }).at(text.span);
    if let Some((label, rest)) = text.text.split_once([' ', '\t'])
        && rest.split_whitespace().next().is_some_and(|verb| verb.parse::<Verb>().is_ok())
        && label.starts_with(char::is_alphanumeric)
    {
        return missing(if label.ends_with(':') { "colon" } else { "name" })
            .at(text.part(0, label.len()).span);
    }
    let Some(&first) = words.first() else {
        return match text.text.chars().next() {
            _ if text.text.starts_with("//") || text.text.starts_with("/*") => {
                Diagnostic::error(SyntaxError::MisplacedComment { place: "card" }).at(text.span)
            }
            Some('0'..='9' | '.' | '/') if text.text.contains(',') => missing("points"),
            _ => missing("text"),
        };
    };
    let guesses = words.iter().filter_map(|&word| Some((word, meant_verb(word.text)?)));
    let best = guesses.min_by_key(|(word, verb)| strsim::osa_distance(&latinised(word.text), verb));
    let rest = text.text[first.text.len()..].trim_start();
    if plus_keyword(first.text).is_some() || rest.starts_with('=') {
        missing("plus")
    } else if rest.starts_with(':') {
        missing(if rest.len() == 1 { "label" } else { "text" })
    } else if let Some((word, verb)) = best {
        let error = Diagnostic::error(Mistake::UnknownVerb { word: word.text }).suggest(Some(verb));
        blame(word, |latin| verb_names().any(|verb| verb == latin), error)
    } else if rest.is_empty() || rest.starts_with(';') {
        missing("label")
    } else {
        // A second word with operands after it stands where a verb does.
        let has_operands = |second: &&Piece| {
            let after = &rest[second.text.len()..];
            after.starts_with([' ', '\t'])
                && after
                    .trim_start()
                    .starts_with(|next: char| next.is_ascii_alphanumeric() || "(,".contains(next))
        };
        let word = words.get(1).filter(has_operands).unwrap_or(&first);
        Diagnostic::error(Mistake::UnknownVerb { word: word.text }).at(word.span)
    }
}

/// The verb that the word misspells, shortens, or runs together with what follows.
fn meant_verb(word: &str) -> Option<String> {
    if let Some(operator) = joined_logic(word) {
        return Some(format!("{} {operator}", Verb::Logic));
    }
    let word = latinised(word);
    let run_together = |verb: &str| {
        let rest = word.strip_prefix(verb)?;
        let operators = verb.parse::<Verb>().ok()?.operators().0;
        (rest.parse::<u32>().is_ok() || rest.parse().is_ok_and(|word| operators.contains(&word)))
            .then(|| format!("{verb} {rest}"))
    };
    verb_names().find_map(run_together).or_else(|| {
        verb_names()
            .find(|&verb| verb == word)
            .or_else(|| nearest(&word, verb_names()))
            .or_else(|| verb_names().find(|verb| word.len() >= 3 && verb.starts_with(&word)))
            .map(str::to_owned)
    })
}
