//! A diagnostic as a terminal shows it.

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};

use crate::catalogue::{Frame, printable};
use crate::{Catalogue, Diagnostic, Severity, Span};

/// A card is quoted up to this many characters.
const LONGEST_QUOTE: usize = 1000;

/// A file that spans point into, by its place in the list.
#[derive(Clone, Copy, Debug)]
pub struct Source<'a> {
    pub name: &'a str,
    pub text: Option<&'a str>,
}

/// The sources, split into lines once.
pub(crate) struct Deck<'a>(Vec<(&'a str, Vec<&'a str>)>);

impl<'a> Deck<'a> {
    pub fn new(sources: &[Source<'a>]) -> Self {
        Self(
            sources.iter().map(|file| (file.name, file.text.unwrap_or_default().lines().collect())).collect(),
        )
    }

    pub fn name(&self, span: Span) -> &'a str {
        self.0.get(span.file as usize).map_or("?", |file| file.0)
    }

    /// The characters of the span's line, padded with blanks as far as its column.
    fn line(&self, span: Span) -> Option<Vec<char>> {
        let line = self.0.get(span.file as usize)?.1.get((span.line as usize).checked_sub(1)?)?;
        let line = Some(line).filter(|line| !line.is_empty())?;
        let column = Some(span.column.max(1) as usize).filter(|&column| column <= LONGEST_QUOTE)?;
        let mut characters: Vec<char> = line.chars().take(LONGEST_QUOTE).map(printable).collect();
        characters.resize(characters.len().max(column), ' ');
        Some(characters)
    }

    /// How many characters the span covers. The rest of a card ends before its comment.
    pub fn width(&self, span: Span) -> usize {
        let Some(line) = self.line(span) else { return span.width as usize };
        let rest = &line[span.column.max(1) as usize - 1..];
        let card = rest.split(|&c| c == ';').next().unwrap_or(rest);
        match span.width {
            0 => card.iter().rposition(|c| !c.is_whitespace()).map_or(1, |last| last + 1),
            width => rest.len().min(width as usize),
        }
    }

    /// The quoted card with the span marked, or the place alone if the card is not at hand.
    fn quote(&self, span: Span, kind: AnnotationKind, label: Option<String>) -> Element<'static> {
        let name: String = self.name(span).chars().map(printable).collect();
        let (number, column) = (span.line as usize, span.column.max(1) as usize);
        let Some(line) = self.line(span) else {
            return match label {
                Some(label) => {
                    Level::NOTE.no_name().message(format!("{name}:{number}:{column}: {label}")).into()
                }
                None => Origin::path(name).line(number).char_column(column).into(),
            };
        };
        let offset = |characters: usize| line[..characters].iter().map(|c| c.len_utf8()).sum();
        let mark = kind.span(offset(column - 1)..offset(column - 1 + self.width(span))).label(label);
        Snippet::source(String::from_iter(&line)).path(name).line_start(number).annotation(mark).into()
    }
}

impl Catalogue {
    /// With no line break at its end. A diagnostic with no place and no notes is one line.
    pub fn render(&self, diagnostic: &Diagnostic, sources: &[Source], colour: bool) -> String {
        self.render_in(diagnostic, &Deck::new(sources), colour)
    }

    /// Ready to print. Use it for several diagnostics: it reads the sources only once.
    pub fn render_all<'a>(
        &self,
        diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
        sources: &[Source],
        colour: bool,
    ) -> String {
        let deck = Deck::new(sources);
        let texts = diagnostics.into_iter().map(|diagnostic| self.render_in(diagnostic, &deck, colour));
        texts.map(|text| if text.contains('\n') { text + "\n\n" } else { text + "\n" }).collect()
    }

    fn render_in(&self, diagnostic: &Diagnostic, deck: &Deck, colour: bool) -> String {
        let (level, name) = match diagnostic.severity {
            Severity::Error => (Level::ERROR, Frame::Error),
            Severity::Warning => (Level::WARNING, Frame::Warning),
            Severity::Note => (Level::NOTE, Frame::Note),
        };
        let mut title = self.text(&diagnostic.message);
        let mut advice = self.advice(diagnostic);
        if diagnostic.span.is_none() && diagnostic.related.is_empty() && diagnostic.notes.is_empty() {
            title = advice.drain(..).fold(title, |line, help| format!("{line}; {help}")).replace('\n', " ");
        }
        let footer = |level: Level<'static>, name, text| level.with_name(self.say(name)).message(text);
        let mut related: Vec<_> =
            diagnostic.related.iter().map(|(span, label)| (*span, self.text(label))).collect();
        // A label at the diagnostic's own place goes under its card, which is quoted once.
        let own =
            related.iter().position(|&(span, _)| Some(span) == diagnostic.span && deck.line(span).is_some());
        let own = own.map(|at| related.remove(at).1);
        let group = (level.with_name(self.say(name)).primary_title(title).id(diagnostic.code()))
            .elements(diagnostic.span.map(|span| deck.quote(span, AnnotationKind::Primary, own)))
            .elements(
                related
                    .into_iter()
                    .map(|(span, label)| deck.quote(span, AnnotationKind::Context, Some(label))),
            )
            .elements(diagnostic.notes.iter().map(|note| footer(Level::NOTE, Frame::Note, self.text(note))))
            .elements(advice.into_iter().map(|help| footer(Level::HELP, Frame::Help, help)));
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }

    /// The help and the suggestion, in words.
    pub fn advice(&self, diagnostic: &Diagnostic) -> Vec<String> {
        let suggestion = diagnostic.suggestion.as_deref().map(|text| {
            let shape = if text.contains(char::is_whitespace) { "card" } else { "word" };
            self.say(Frame::Suggestion { text, shape })
        });
        self.help(&diagnostic.message).into_iter().chain(suggestion).collect()
    }
}
