//! A file's bytes to a model's text, however it was saved.

mod native;
mod typography;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use gpss_bytecode::{Settings, is_gbc};
use gpss_diagnostics::Diagnostic;
use serde::Serialize;
use strum::VariantNames;

use crate::MAX_SOURCE_BYTES;

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// Lines end in `\n`, and are numbered as the file's own editor shows them.
    pub text: String,
    /// Present for a file that GPSS World saved.
    pub saved: Option<Settings>,
    pub notes: Vec<Diagnostic>,
}

#[derive(Debug, Serialize, VariantNames)]
#[serde(tag = "key", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Problem {
    FileTooLarge { megabytes: usize },
    NotAModel { kind: FileKind },
    UnknownEncoding { name: String },
    BrokenRichText,
    DamagedSettings,
}

/// What people give in place of a model.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FileKind {
    Report,
    Simulation,
    Compiled,
    Word,
    Pdf,
    WebPage,
    Archive,
    Picture,
    Binary,
}

/// `encoding` overrules the guess at a plain text's encoding.
///
/// # Errors
/// The file is too large, is damaged or holds no model.
pub fn read(bytes: &[u8], encoding: Option<&str>) -> Result<Model, Diagnostic> {
    let not_a_model = |kind| Err(Diagnostic::error(Problem::NotAModel { kind }));
    if let Some(kind) = kind_by_signature(bytes) {
        return not_a_model(kind);
    }
    if bytes.len() > MAX_SOURCE_BYTES {
        return Err(Diagnostic::error(Problem::FileTooLarge { megabytes: MAX_SOURCE_BYTES >> 20 }));
    }
    let mut model = match native::split(bytes) {
        Some((header, rich_text)) => native::read(header, rich_text)?,
        None => Model { text: decode(bytes, encoding)?, saved: None, notes: Vec::new() },
    };
    if is_binary(&model.text) {
        return not_a_model(FileKind::Binary);
    }
    model.text = typography::straighten(&model.text);
    if is_report(&model.text) {
        return not_a_model(FileKind::Report);
    }
    if opens_with(&model.text, &["<!doctype html", "<html"]) {
        return not_a_model(FileKind::WebPage);
    }
    Ok(model)
}

/// Any plain text as it stands. A byte order mark decides the encoding, then `encoding`, then a guess.
///
/// # Errors
/// No encoding has that name.
pub fn decode(bytes: &[u8], encoding: Option<&str>) -> Result<String, Diagnostic> {
    let encoding = match encoding {
        Some(name) => Encoding::for_label_no_replacement(name.as_bytes())
            .ok_or_else(|| Diagnostic::error(Problem::UnknownEncoding { name: name.to_owned() }))?,
        // The detector would say the same, a hundred times more slowly.
        None if str::from_utf8(bytes).is_ok() => UTF_8,
        None => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            // A model has few letters to go by, and most of those that are not UTF-8 are Cyrillic.
            detector.guess(Some(b"ua"), Utf8Detection::Allow)
        }
    };
    Ok(encoding.decode(bytes).0.into_owned())
}

fn kind_by_signature(bytes: &[u8]) -> Option<FileKind> {
    let holds = |part: &[u8]| memchr::memmem::find(bytes, part).is_some();
    Some(match bytes {
        _ if is_gbc(bytes) => FileKind::Compiled,
        [0x43, 0x1F, 0, 0, ..] => FileKind::Report,
        [0x65 | 0x66, 0x1B, 0, 0, ..] => FileKind::Simulation,
        [b'%', b'P', b'D', b'F', ..] => FileKind::Pdf,
        [0xD0, 0xCF, 0x11, 0xE0, ..] => FileKind::Word,
        [b'P', b'K', 3, 4, ..] if holds(b"word/") || holds(b"opendocument.text") => FileKind::Word,
        [b'P', b'K', 3, 4, ..] | [b'R', b'a', b'r', b'!', ..] | [b'7', b'z', 0xBC, ..] => FileKind::Archive,
        [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] => FileKind::Picture,
        _ => return None,
    })
}

/// A text may be padded, or have a stray control character, but not one in twenty.
fn is_binary(text: &str) -> bool {
    let bytes = text.trim_end_matches('\0').as_bytes();
    let controls = bytes.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count();
    controls > 2 + bytes.len() / 20
}

fn opens_with(text: &str, openings: &[&str]) -> bool {
    let start = |length| text.trim_start().get(..length);
    openings.iter().any(|opening| start(opening.len()).is_some_and(|it| it.eq_ignore_ascii_case(opening)))
}

/// One of `gpssvm`'s own results, or any text with the heading of a report's summary just under its title.
fn is_report(text: &str) -> bool {
    const OWN: [&str; 4] = ["GPSS Simulation Report", "report,section,", "{\"model\":", "{\"gpss_share\":"];
    const HEADING: [&str; 5] = ["START", "TIME", "END", "TIME", "BLOCKS"];
    let mut first_lines = text.lines().filter(|line| !line.trim().is_empty()).take(4);
    opens_with(text, &OWN) || first_lines.any(|line| line.split_whitespace().take(HEADING.len()).eq(HEADING))
}

#[cfg(test)]
mod tests;
