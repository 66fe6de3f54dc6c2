//! The comment lines that state a model's dialect and settings: `; dialect: world` and
//! `; setting tie-stream: 2`. They let a plain text stand for a file that GPSS World saved.

use gpss_bytecode::{Dialect, Section, Settings};
use gpss_diagnostics::{Diagnostic, Span};
use strum::IntoEnumIterator;

use crate::message::Mistake;

enum Setting<'a> {
    Stream(&'a mut u32),
    Tolerance(&'a mut f64),
    Switch(&'a mut bool),
}

fn by_name(settings: &mut Settings) -> [(&'static str, Setting<'_>); 9] {
    [
        ("tie-stream", Setting::Stream(&mut settings.tie_stream)),
        ("generate-stream", Setting::Stream(&mut settings.generate_stream)),
        ("advance-stream", Setting::Stream(&mut settings.advance_stream)),
        ("transfer-stream", Setting::Stream(&mut settings.transfer_stream)),
        ("stream-errors-stop", Setting::Switch(&mut settings.stream_errors_stop)),
        ("tolerance", Setting::Tolerance(&mut settings.tolerance)),
        ("six-places", Setting::Switch(&mut settings.six_places)),
        ("scientific", Setting::Switch(&mut settings.scientific)),
        ("star-multiplies", Setting::Switch(&mut settings.star_multiplies)),
    ]
}

impl Setting<'_> {
    fn get(&self) -> String {
        match self {
            Self::Stream(number) => number.to_string(),
            Self::Tolerance(number) => format!("{number:e}"),
            Self::Switch(switch) => (if **switch { "on" } else { "off" }).to_owned(),
        }
    }

    fn set(self, value: &str) -> Option<()> {
        match self {
            Self::Stream(number) => *number = value.parse().ok()?,
            Self::Tolerance(number) => {
                *number = value.parse().ok().filter(|n: &f64| n.is_finite() && *n > 0.0)?
            }
            Self::Switch(switch) => *switch = either(value, "on", "off")?,
        }
        Some(())
    }
}

fn either(value: &str, yes: &str, no: &str) -> Option<bool> {
    (value == yes || value == no).then_some(value == yes)
}

/// Each setting's name and value.
fn values(mut settings: Settings) -> Vec<(String, String)> {
    let visibility = |section| if settings.hidden.contains(&section) { "hidden" } else { "shown" };
    let mut values: Vec<_> =
        Section::iter().map(|section| (section.to_string(), visibility(section).to_owned())).collect();
    values.extend(by_name(&mut settings).map(|(name, setting)| (name.to_owned(), setting.get())));
    values
}

/// A line for the dialect, and one for each setting that is not the default.
pub fn write(dialect: Dialect, settings: &Settings) -> String {
    let pairs = values(settings.clone()).into_iter().zip(values(Settings::default()));
    let changed = pairs.filter(|(ours, default)| ours != default);
    let lines = changed.map(|((name, value), _)| format!("; setting {name}: {value}\n"));
    [format!("; dialect: {dialect}\n")].into_iter().chain(lines).collect()
}

/// Applies the text's settings, and returns the first dialect that it states.
pub fn read(text: &str, settings: &mut Settings, diagnostics: &mut Vec<Diagnostic>) -> Option<Dialect> {
    let mut dialect = None;
    for (line, text) in (1..).zip(text.lines()) {
        let comment = text.trim_start().strip_prefix(';');
        let Some((name, value)) = comment.and_then(|comment| comment.split_once(':')) else { continue };
        let (name, value) = (name.trim().to_lowercase(), value.trim().to_lowercase());
        let value = value.split([' ', '\t', ',', ';']).next().unwrap_or_default();
        let outcome = match name.strip_prefix("setting ") {
            Some(name) => apply(name, value, settings),
            None if name == "dialect" => value.parse().ok().map(|stated| dialect = dialect.or(Some(stated))),
            None => continue,
        };
        if outcome.is_none() && diagnostics.len() <= crate::MAX_MESSAGES {
            let span = Span { line, column: 1, ..Span::default() };
            diagnostics.push(Diagnostic::warning(Mistake::BadSetting { name: &name, value }).at(span));
        }
    }
    dialect
}

/// Fails on a bad value. An unknown name is an ordinary comment, such as `; setting up: 5 minutes`.
fn apply(name: &str, value: &str, settings: &mut Settings) -> Option<()> {
    if let Ok(section) = name.parse::<Section>() {
        let hides = either(value, "hidden", "shown")?;
        let is_hidden =
            |&other: &Section| if other == section { hides } else { settings.hidden.contains(&other) };
        settings.hidden = Section::iter().filter(is_hidden).collect();
        return Some(());
    }
    by_name(settings)
        .into_iter()
        .find(|(known, _)| *known == name)
        .map_or(Some(()), |(_, setting)| setting.set(value))
}
