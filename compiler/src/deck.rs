//! A model's items in order, with those of its included files in place.

use std::io;

use gpss_bytecode::SourceFile;
use gpss_diagnostics::Diagnostic;
use gpss_grammar::{Card, Item, Kind};
use typed_arena::Arena;

use crate::dialect::Rules;
use crate::message::Mistake;
use crate::vocabulary::Directive;
use crate::{Files, MAX_CARDS, MAX_INCLUDE_DEPTH, MAX_MESSAGES, MAX_SOURCE_BYTES, read};

/// What each INCLUDE counts for beyond its file's size, so that there cannot be millions of them.
const INCLUDE_COST: usize = 4096;

#[derive(Default)]
pub struct Deck<'a> {
    pub items: Vec<Item<'a>>,
    pub files: Vec<SourceFile>,
    pub diagnostics: Vec<Diagnostic>,
    /// Part of the model was not read, so nothing can be said about what it lacks.
    pub is_partial: bool,
}

pub struct Loader<'a> {
    pub rules: Rules,
    pub files: &'a dyn Files,
    pub encoding: Option<&'a str>,
    /// Holds the texts of included files.
    pub texts: &'a Arena<String>,
}

/// How far loading has come.
#[derive(Default)]
struct Progress<'a> {
    deck: Deck<'a>,
    /// The files being read, outermost first.
    open: Vec<String>,
    bytes: usize,
    failures: usize,
}

impl<'a> Loader<'a> {
    /// `parsed` are the items of the model's own text, if they are at hand.
    pub fn load(&self, name: &str, text: &'a str, parsed: Option<Vec<Item<'a>>>) -> Deck<'a> {
        let mut progress = Progress { bytes: text.len(), ..Progress::default() };
        let file = progress.number(name, text);
        match parsed {
            Some(items) => self.file(name, items, &mut progress),
            None => self.file(name, self.rules.parser(text, file), &mut progress),
        }
        progress.deck
    }

    fn file(&self, name: &str, items: impl IntoIterator<Item = Item<'a>>, progress: &mut Progress<'a>) {
        progress.open.push(name.to_owned());
        for item in items {
            if progress.failures > MAX_MESSAGES {
                progress.deck.is_partial = true;
                break;
            }
            match &item {
                Item::Card(card) if progress.deck.items.len() >= MAX_CARDS => {
                    let error = Diagnostic::error(Mistake::TooManyCards { limit: MAX_CARDS });
                    progress.fail(error.at(card.verb.span), MAX_MESSAGES + 1);
                }
                Item::Card(card) if card.verb.text.parse() == Ok(Directive::Include) => {
                    if let Err(error) = self.include(card, name, progress) {
                        progress.fail(error.at(card.operand(0).map_or(card.verb, |path| path.piece).span), 1);
                    }
                }
                _ => progress.failures += usize::from(item.is_faulty()),
            }
            progress.deck.items.push(item);
        }
        progress.open.pop();
    }

    fn include(&self, card: &Card, from: &str, progress: &mut Progress<'a>) -> Result<(), Diagnostic> {
        let literal = card.operand(0).map(|path| path.root()).filter(|term| term.kind == Kind::Text);
        let written = literal.map(|term| term.unquoted()).unwrap_or_default();
        let refuse =
            |cause, limit| Diagnostic::error(Mistake::CannotInclude { path: &written, cause, limit });
        if written.is_empty() || written.contains(char::is_control) || card.operands.len() > 1 {
            return Err(refuse("name", 0));
        }
        let path = beside(from, &written).ok_or_else(|| refuse("outside", 0))?;
        if progress.open.contains(&path) {
            return Err(refuse("cycle", 0));
        }
        if progress.open.len() > MAX_INCLUDE_DEPTH {
            return Err(refuse("deep", MAX_INCLUDE_DEPTH));
        }
        let too_large = || refuse("large", MAX_SOURCE_BYTES >> 20);
        if progress.bytes > MAX_SOURCE_BYTES {
            return Err(too_large());
        }
        let bytes = self.files.read(&path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => refuse("missing", 0),
            io::ErrorKind::FileTooLarge => too_large(),
            _ => refuse("other", 0),
        })?;
        progress.bytes += bytes.len() + INCLUDE_COST;
        if progress.bytes > MAX_SOURCE_BYTES {
            return Err(too_large());
        }
        let text = self.texts.alloc(read::read(&bytes, self.encoding)?.text);
        let parser = self.rules.parser(text, progress.number(&path, text));
        self.file(&path, parser, progress);
        Ok(())
    }
}

impl Progress<'_> {
    /// A file that is included twice keeps its number.
    fn number(&mut self, name: &str, text: &str) -> u32 {
        let files = &mut self.deck.files;
        files.iter().position(|file| file.name == name).unwrap_or_else(|| {
            files.push(SourceFile { name: name.to_owned(), text: Some(text.to_owned()) });
            files.len() - 1
        }) as u32
    }

    fn fail(&mut self, error: Diagnostic, weight: usize) {
        self.deck.diagnostics.push(error);
        self.deck.is_partial = true;
        self.failures += weight;
    }
}

/// The path from the model's folder to what the file `from` calls `written`, unless it leaves that folder.
fn beside(from: &str, written: &str) -> Option<String> {
    if written.starts_with(['/', '\\']) || written.contains(':') {
        return None;
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in written.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
