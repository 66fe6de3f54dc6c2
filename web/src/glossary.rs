//! The words of the language, each of which has a line of help in `page.ftl`.

use gpss_bytecode::{Library, Sna, Verb};
use serde::Serialize;
use serde_json::Value;
use strum::IntoEnumIterator;

use crate::speaker::Speaker;

#[derive(Serialize)]
pub struct Word {
    word: String,
    help: String,
}

impl Word {
    fn new(speaker: &Speaker, class: &str, word: impl ToString) -> Self {
        let word = word.to_string();
        Self { help: speaker.say(&format!("about-{class}-{}", word.to_lowercase()), Value::Null), word }
    }

    pub fn all(speaker: &Speaker) -> Vec<Self> {
        let verbs = Verb::iter().map(|verb| Self::new(speaker, "verb", verb));
        let snas = Sna::iter().map(|sna| Self::new(speaker, "sna", sna));
        let procedures = Library::all().map(|procedure| Self::new(speaker, "procedure", procedure));
        verbs.chain(snas).chain(procedures).collect()
    }

    /// The word in a token that the colouring gave this class.
    pub fn in_token(speaker: &Speaker, token: &str, class: &str) -> Option<Self> {
        Some(match class {
            "verb" => Self::new(speaker, class, token.parse::<Verb>().ok()?),
            "procedure" => Self::new(speaker, class, Library::named(token)?),
            "sna" => {
                let letters = token.split(|c: char| !c.is_ascii_alphabetic()).next()?;
                // `*4` is parameter 4.
                let sna = if letters.is_empty() { Ok(Sna::P) } else { token.parse().or(letters.parse()) };
                Self::new(speaker, class, sna.ok()?)
            }
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_has_its_help() {
        let words = Word::all(&Speaker::new("en"));
        let lacking: Vec<_> =
            words.iter().filter(|word| word.help.starts_with('{')).map(|word| &word.word).collect();
        assert!(lacking.is_empty(), "page.ftl lacks {lacking:?}");
    }

    #[test]
    fn an_sna_is_known_whatever_follows_its_class() {
        let class = |token| Word::in_token(&Speaker::new("en"), token, "sna").unwrap().word;
        assert_eq!(["qt$Line", "Q7", "AC1", "FN*2", "*4"].map(class), ["QT", "Q", "AC1", "FN", "P"]);
    }
}
