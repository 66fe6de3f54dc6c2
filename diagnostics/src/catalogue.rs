//! Putting messages into words, with Fluent.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::areas::AREAS;
use crate::{Language, Message, examples};

/// An argument is cut after this many characters.
const LONGEST_ARGUMENT: usize = 500;

type Bundle = FluentBundle<FluentResource>;

/// The messages of one language. An area is parsed only when one of its messages is needed.
pub struct Catalogue {
    language: Language,
    bundles: Vec<OnceLock<Bundle>>,
}

#[derive(Serialize)]
#[serde(tag = "key")]
pub(crate) enum Frame<'a> {
    #[serde(rename = "frame-error")]
    Error,
    #[serde(rename = "frame-warning")]
    Warning,
    #[serde(rename = "frame-note")]
    Note,
    #[serde(rename = "frame-help")]
    Help,
    #[serde(rename = "frame-suggestion")]
    Suggestion { text: &'a str, shape: &'a str },
    #[serde(rename = "frame-wrong")]
    Wrong,
    #[serde(rename = "frame-right")]
    Right,
}

impl Catalogue {
    pub fn new(language: Language) -> Self {
        Self { language, bundles: AREAS.iter().map(|_| OnceLock::new()).collect() }
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// A message that the catalogue lacks shows as `{key}`, as a missing argument does in Fluent.
    pub fn text(&self, message: &Message) -> String {
        self.format(&message.key, None, &message.arguments).unwrap_or_else(|| format!("{{{}}}", message.key))
    }

    /// The text of a variant, as [`Message::new`] takes it.
    pub fn say(&self, variant: impl Serialize) -> String {
        self.text(&Message::new(variant))
    }

    /// What to do about it.
    pub fn help(&self, message: &Message) -> Option<String> {
        self.format(&message.key, Some("help"), &message.arguments)
    }

    /// A paragraph on the code, and its examples.
    pub fn explain(&self, code: &str) -> Option<String> {
        let mut text = format!("{code}\n\n{}\n", self.format(code, Some("explain"), &Map::new())?);
        for example in examples().filter(|example| example.code == code) {
            let verdict = self.say(if example.wrong { Frame::Wrong } else { Frame::Right });
            let flags = example.flags.join(" ");
            let flags = if flags.is_empty() { flags } else { format!(" ({flags})") };
            text += &format!("\n{verdict}{flags}:\n\n");
            text.extend(example.model.lines().map(|card| format!("    {card}\n")));
        }
        Some(text)
    }

    /// The key of every message.
    pub fn keys(&self) -> impl Iterator<Item = &'static str> + use<> {
        let language = self.language;
        AREAS.iter().flat_map(move |area| keys_of(area.messages(language)))
    }

    /// The keys that are codes, sorted: those with an explanation.
    pub fn codes(&self) -> Vec<&'static str> {
        let mut codes: Vec<_> = self.keys().filter(|key| self.is_code(key)).collect();
        codes.sort_unstable();
        codes
    }

    pub fn is_code(&self, key: &str) -> bool {
        self.format(key, Some("explain"), &Map::new()).is_some()
    }

    fn format(&self, key: &str, attribute: Option<&str>, arguments: &Map<String, Value>) -> Option<String> {
        let bundle = self.bundle_with(key)?;
        let entry = bundle.get_message(key)?;
        let pattern = match attribute {
            Some(name) => entry.get_attribute(name)?.value(),
            None => entry.value()?,
        };
        let arguments: FluentArgs =
            arguments.iter().map(|(name, value)| (name, self.argument(value))).collect();
        Some(bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned())
    }

    fn bundle_with(&self, key: &str) -> Option<&Bundle> {
        let mut parsed = self.bundles.iter().filter_map(OnceLock::get);
        parsed.find(|bundle| bundle.has_message(key)).or_else(|| {
            let sources = AREAS.iter().map(|area| area.messages(self.language));
            let (source, bundle) =
                sources.zip(&self.bundles).find(|(source, _)| keys_of(source).any(|k| k == key))?;
            Some(bundle.get_or_init(|| self.parse(source)))
        })
    }

    fn parse(&self, source: &str) -> Bundle {
        let mut bundle = Bundle::new_concurrent(self.language.code().parse().into_iter().collect());
        bundle.set_use_isolating(false);
        // A test holds the files free of errors.
        bundle
            .add_resource_overriding(FluentResource::try_new(source.into()).unwrap_or_else(|(rest, _)| rest));
        bundle
    }

    /// A list is joined with commas, and a message inside a message is put into words.
    fn argument(&self, value: &Value) -> FluentValue<'static> {
        match value.as_f64() {
            // Fluent's plural rules panic beyond 64-bit integers.
            Some(number) if number == 0.0 || (1e-6..1e15).contains(&number.abs()) => rounded(number).into(),
            _ => self.words(value).into(),
        }
    }

    fn words(&self, value: &Value) -> String {
        match value {
            Value::Null => "none".into(),
            Value::Bool(truth) => truth.to_string(),
            Value::Number(number) => match number.as_f64() {
                Some(real) if number.is_f64() && (1e-6..1e15).contains(&real.abs()) => {
                    rounded(real).to_string()
                }
                _ => number.to_string(),
            },
            Value::String(text) => {
                let shown: String = text.chars().take(LONGEST_ARGUMENT).map(printable).collect();
                if text.chars().nth(LONGEST_ARGUMENT).is_some() { shown + "…" } else { shown }
            }
            Value::Array(items) => self.list(items, ", "),
            Value::Object(fields) => match (fields.get("key"), fields.get("lines")) {
                (Some(Value::String(key)), _) => {
                    self.format(key, None, fields).unwrap_or_else(|| key.clone())
                }
                (_, Some(Value::Array(lines))) => self.list(lines, "\n"),
                _ => value.to_string(),
            },
        }
    }

    fn list(&self, items: &[Value], separator: &str) -> String {
        items.iter().map(|item| self.words(item)).collect::<Vec<_>>().join(separator)
    }
}

fn keys_of(source: &str) -> impl Iterator<Item = &str> {
    let entries = source.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_alphabetic()));
    entries.filter_map(|line| Some(line.split_once('=')?.0.trim_end()))
}

/// To six decimals, so that 0.1 + 0.2 reads as 0.3.
fn rounded(number: f64) -> f64 {
    format!("{number:.6}").parse().unwrap_or(number) + 0.0
}

/// Keeps a model's text from steering the terminal.
pub(crate) fn printable(character: char) -> char {
    if character.is_control() && character != '\t' { char::REPLACEMENT_CHARACTER } else { character }
}
