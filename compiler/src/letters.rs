//! Letters of other alphabets that look like Latin ones.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use gpss_diagnostics::Diagnostic;
use gpss_grammar::Piece;

use crate::message::{Aside, Mistake};

fn skeleton(letter: char) -> String {
    unicode_security::skeleton(letter.encode_utf8(&mut [0; 4])).collect()
}

/// The Latin capital that the capital of a Greek or Cyrillic letter looks like.
fn twin(letter: char) -> Option<char> {
    const LETTERS: RangeInclusive<char> = '\u{391}'..='\u{4FF}';
    static TWINS: LazyLock<Vec<Option<char>>> = LazyLock::new(|| {
        let latin: HashMap<String, char> = ('A'..='Z').map(|capital| (skeleton(capital), capital)).collect();
        LETTERS.map(|letter| latin.get(&skeleton(letter.to_uppercase().next()?)).copied()).collect()
    });
    LETTERS.contains(&letter).then(|| TWINS[letter as usize - *LETTERS.start() as usize])?
}

/// The word in capitals, with Latin letters for all that look like them.
pub fn latinised(word: &str) -> String {
    word.chars().map(|letter| twin(letter).unwrap_or(letter)).collect::<String>().to_uppercase()
}

/// Points at the first letter of the word that passes for a Latin one, among those that `suspect` picks by
/// their position.
fn point_at(word: Piece, suspect: impl Fn(usize, char) -> bool, diagnostic: Diagnostic) -> Diagnostic {
    let mut letters = word.text.char_indices().enumerate();
    let found = letters.find_map(|(position, (start, letter))| {
        Some((start, letter, twin(letter).filter(|_| suspect(position, letter))?))
    });
    let Some((start, letter, twin)) = found else { return diagnostic.at(word.span) };
    let code = format!("U+{:04X}", u32::from(letter));
    let span = word.part(start, start + letter.len_utf8()).span;
    diagnostic.at(span).with_note(Aside::Letter { letter, code, twin })
}

/// Points at a word that is no word of the language, or at the letter to blame if it only looks like one.
pub fn blame(word: Piece, is_right: impl Fn(&str) -> bool, diagnostic: Diagnostic) -> Diagnostic {
    let latin = latinised(word.text);
    if word.text.is_ascii() || !is_right(&latin) {
        return diagnostic.at(word.span);
    }
    point_at(word, |_, _| true, diagnostic).suggest(Some(latin))
}

/// Moves a syntax error about `Х$Total` or `'Е'` to the look-alike letter that caused it.
pub fn sharpen(error: Diagnostic) -> Diagnostic {
    let text = error.message.arguments.get("text").and_then(|text| text.as_str()).map(str::to_owned);
    let (Some(text), Some(span), "bad-sna" | "unknown-operator") = (text, error.span, error.code()) else {
        return error;
    };
    let head = Piece { text: &text, span }.part(0, text.find('$').unwrap_or(text.len()));
    if head.text.is_ascii() || !latinised(head.text).is_ascii() {
        return error;
    }
    let spelling = latinised(head.text) + &text[head.text.len()..];
    point_at(head, |_, _| true, error).suggest(Some(spelling))
}

/// Finds the names that differ only by look-alike letters, and Latin names with a stray letter in them.
pub fn check(names: &[Piece]) -> Vec<Diagnostic> {
    if names.iter().all(|name| name.text.is_ascii()) {
        return Vec::new();
    }
    let looks: Vec<String> = names.iter().map(|name| latinised(name.text)).collect();
    let mut alike: HashMap<&str, (Piece, usize)> = HashMap::with_capacity(names.len());
    for (&name, look) in names.iter().zip(&looks) {
        alike.entry(look).or_insert((name, 0)).1 += 1;
    }
    let finding = |(&name, look): (&Piece, &String)| match alike[look.as_str()] {
        (_, 1) if is_mixed(name.text) => Some(point_at(
            name,
            |_, _| true,
            Diagnostic::warning(Mistake::MixedAlphabets { name: name.text }),
        )),
        (first, _) => (first != name).then(|| clash(name, first)),
    };
    names.iter().zip(&looks).filter_map(finding).collect()
}

/// Whether the word is mostly Latin, and its other letters all look so.
fn is_mixed(word: &str) -> bool {
    let foreign = || word.chars().filter(|letter| !letter.is_ascii());
    let latin = word.chars().filter(char::is_ascii_alphabetic).count();
    (1..latin).contains(&foreign().count()) && foreign().all(|letter| twin(letter).is_some())
}

fn clash(later: Piece, earlier: Piece) -> Diagnostic {
    let pairs = || later.text.chars().zip(earlier.text.chars());
    let differ = |(one, other): (char, char)| !one.to_uppercase().eq(other.to_uppercase());
    let later_is_foreign = pairs().any(|pair| differ(pair) && !pair.0.is_ascii());
    let (name, other) = if later_is_foreign { (later, earlier) } else { (earlier, later) };
    let differences: Vec<bool> = pairs().map(differ).collect();
    let error = Diagnostic::error(Mistake::LookAlikeNames { name: name.text, other: other.text });
    point_at(name, |position, _| differences.get(position) == Some(&true), error)
        .also(other.span, Aside::OtherName)
}
