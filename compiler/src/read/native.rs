//! Files saved by GPSS World: a binary header with the model's settings, then its text as RTF.

use gpss_bytecode::{Section, Settings};
use gpss_diagnostics::Diagnostic;
use memchr::memmem::rfind;
use rtf_parser_tt::RtfDocument;

use super::{Model, Problem};

const RTF: &[u8] = b"{\\rtf1";
/// Opens RTF whose text is raw UTF-8.
const UTF_8_RTF: &[u8] = b"{\\urtf1";

/// Editors nest a few groups. The parser keeps a state for each.
const DEEPEST_GROUP: usize = 1000;

/// Offsets here are those of version 5. In version 4 each setting stands this much earlier.
const VERSION_4_SHIFT: usize = 6362;
/// The header ends with the messages of the last translation, if that failed.
const MESSAGES: usize = 9616;
const HIDING_FLAGS: [(usize, Section); 14] = [
    (6504, Section::Names),
    (6508, Section::Blocks),
    (6512, Section::Facilities),
    (6516, Section::Queues),
    (6520, Section::Storages),
    (6524, Section::Tables),
    (6528, Section::Matrices),
    (6532, Section::Savevalues),
    (6536, Section::UserChains),
    (6540, Section::LogicSwitches),
    (6544, Section::TransactionGroups),
    (6548, Section::NumericGroups),
    (6552, Section::CurrentEvents),
    (6556, Section::FutureEvents),
];

/// The header and the RTF. A bare RTF file has an empty header, and a plain text is neither.
pub fn split(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    // The last opening, since World fills unused parts of a header with whatever was in its memory.
    let start = [RTF, UTF_8_RTF].into_iter().filter_map(|opening| rfind(bytes, opening)).max()?;
    let (header, rich_text) = bytes.split_at(start);
    let is_binary = header.iter().any(|&byte| byte < b'\t');
    (header.is_empty() || is_binary).then_some((header, rich_text))
}

pub fn read(header: &[u8], rich_text: &[u8]) -> Result<Model, Diagnostic> {
    let text = text(rich_text).ok_or_else(|| Diagnostic::error(Problem::BrokenRichText))?;
    let (saved, notes) = match settings(header) {
        None if !header.is_empty() => {
            (Some(Settings::default()), vec![Diagnostic::note(Problem::DamagedSettings)])
        }
        saved => (saved, Vec::new()),
    };
    Ok(Model { text, saved, notes })
}

fn text(rich_text: &[u8]) -> Option<String> {
    let rich_text = &rich_text[..group_length(rich_text)?];
    let document = match rich_text.strip_prefix(UTF_8_RTF) {
        Some(rest) => RtfDocument::try_from(String::from_utf8_lossy(&[RTF, rest].concat()).as_ref()),
        None => RtfDocument::from_bytes(rich_text),
    };
    Some(document.ok()?.get_text())
}

/// Where the opening brace closes. What follows is padding or the remains of an earlier, longer text.
fn group_length(rich_text: &[u8]) -> Option<usize> {
    let mut depth = 0_usize;
    let mut bytes = rich_text.iter().enumerate();
    while let Some((index, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'{' if depth == DEEPEST_GROUP => return None,
            b'{' => depth += 1,
            b'}' if depth == 1 => return Some(index + 1),
            b'}' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// `None` if an editor or a conversion of line ends has changed the header.
fn settings(header: &[u8]) -> Option<Settings> {
    let shift = match u32::from_le_bytes(*header.first_chunk()?) {
        2003 => 0,
        2002 => VERSION_4_SHIFT,
        _ => return None,
    };
    let field = |offset: usize| header.get(offset - shift..).unwrap_or_default();
    if !after_messages(field(MESSAGES))?.is_empty() {
        return None;
    }
    let integer = |offset| field(offset).first_chunk().copied().map(u32::from_le_bytes);
    let is = |offset, value| integer(offset) == Some(value);
    let tolerance = f64::from_le_bytes(*field(6456).first_chunk()?);
    Some(Settings {
        stream_errors_stop: is(6448, 1),
        tolerance: (1e-12..1.0).contains(&tolerance).then_some(tolerance)?,
        tie_stream: integer(6468)?,
        generate_stream: integer(6472)?,
        advance_stream: integer(6476)?,
        transfer_stream: integer(6480)?,
        six_places: is(6484, 1),
        scientific: is(6492, 0),
        star_multiplies: shift == 0 && is(6660, 1),
        hidden: HIDING_FLAGS
            .iter()
            .filter(|&&(offset, _)| is(offset, 1))
            .map(|&(_, section)| section)
            .collect(),
    })
}

/// Skips a count and that many messages. Each has six bytes of position, a length and its text.
fn after_messages(list: &[u8]) -> Option<&[u8]> {
    let (count, messages) = list.split_first_chunk()?;
    (0..u32::from_le_bytes(*count)).try_fold(messages, |rest, _| {
        let (&length, text) = rest.get(6..)?.split_first()?;
        text.get(length.into()..)
    })
}
