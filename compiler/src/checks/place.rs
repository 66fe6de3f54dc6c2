//! Finding a word on a card, since the program knows only where the card starts.

use std::cell::OnceCell;

use gpss_bytecode::{Program, Site};
use gpss_diagnostics::Span;

/// Only this many characters of a line are searched.
const LONGEST_LINE: usize = 1000;
/// The points of a function are sought on this many lines below its card.
const DATA_LINES: u32 = 50;

pub struct Places<'a> {
    program: &'a Program,
    lines: OnceCell<Vec<Vec<&'a str>>>,
}

impl<'a> Places<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, lines: OnceCell::new() }
    }

    /// The word among the card's operands, or the whole card if it is not found.
    pub fn word(&self, site: Site, word: &str) -> Span {
        let word = word.to_uppercase();
        let mut words = self.words(site).into_iter().filter(|(_, span)| span.column > site.column);
        words.find(|(text, _)| text.to_uppercase() == word).map_or(site.into(), |(_, span)| span)
    }

    /// A function's point, counted from 0, or its card if that is not found.
    pub fn point(&self, site: Site, point: usize, x: f64) -> Span {
        let lines = (1..=DATA_LINES).map(|below| Site { line: site.line.saturating_add(below), ..site });
        let mut values = lines.flat_map(|line| self.words(line)).skip(2 * point);
        match (values.next(), values.next()) {
            (Some((text, first)), Some((_, last))) if text.parse() == Ok(x.abs()) => first.to(last),
            _ => site.into(),
        }
    }

    /// The names and numbers on the site's line, before any comment.
    fn words(&self, site: Site) -> Vec<(&'a str, Span)> {
        let files = self.program.files.iter().map(|file| file.text.as_deref().unwrap_or_default());
        let lines = self.lines.get_or_init(|| files.map(|text| text.lines().collect()).collect());
        let line =
            lines.get(site.file as usize).and_then(|file| file.get(site.line.checked_sub(1)? as usize));
        let line = line.copied().unwrap_or_default();
        let card = line[..line.floor_char_boundary(LONGEST_LINE)].split(';').next().unwrap_or_default();
        let mut column = 1;
        let words = card.split(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '.')).map(|word| {
            let span = Span { column, width: word.chars().count() as u32, ..site.into() };
            column += span.width + 1;
            (word, span)
        });
        words.filter(|(word, _)| !word.is_empty()).collect()
    }
}
