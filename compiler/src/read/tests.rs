use encoding_rs::{IBM866, KOI8_R, KOI8_U, WINDOWS_1251};
use gpss_bytecode::{Program, Section};

use super::*;

const RUSSIAN: &str = "GENERATE 18,6 ; приход клиентов\nSEIZE Мастер\n";
const UKRAINIAN: &str = "GENERATE 18,6 ; надходження клієнтів\nSEIZE Перукар\n";
const RTF: &str = r"{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0\fcharset0 Courier;}{\f1\fcharset204 Courier;}}
{\colortbl ;\red0\green0\blue0;}{\*\generator Riched20;}\uc1\pard\f0\tab GEN\cf1 ERATE 9 ; \'e9\f1\'e9\u1108?\par
\par
TERMINATE\~1\line START 1 ; \{\\\}\par
}";
const RTF_TEXT: &str = "\tGENERATE 9 ; éйє\n\nTERMINATE 1\nSTART 1 ; {\\}\n";

fn text(bytes: impl AsRef<[u8]>) -> String {
    read(bytes.as_ref(), None).unwrap().text
}

/// The code of the refusal, or for a file that is no model, its kind.
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let message = read(bytes.as_ref(), None).unwrap_err().message;
    message.arguments.get("kind").and_then(|kind| kind.as_str()).unwrap_or(&message.key).to_owned()
}

/// A file of version 5, or of version 4, with the default settings but for `changes`.
fn saved(version: u32, changes: &[(usize, u32)]) -> Vec<u8> {
    let mut header = vec![0; 9620];
    header[6456..][..8].copy_from_slice(&1e-6_f64.to_le_bytes());
    let defaults = [6468, 6472, 6476, 6480, 6492, 6528].map(|offset| (offset, 1));
    for &(offset, value) in defaults.iter().chain(changes) {
        header[offset..][..4].copy_from_slice(&value.to_le_bytes());
    }
    let (first, skipped) = if version == 5 { (2003_u32, 4) } else { (2002, 6366) };
    [&first.to_le_bytes(), &header[skipped..], RTF.as_bytes(), b"\r\n\0"].concat()
}

#[test]
fn cyrillic_code_pages_are_recognised() {
    for encoding in [UTF_8, WINDOWS_1251, KOI8_R, IBM866] {
        assert_eq!(text(encoding.encode(RUSSIAN).0), RUSSIAN, "{}", encoding.name());
    }
    for encoding in [WINDOWS_1251, KOI8_U] {
        assert_eq!(text(encoding.encode(UKRAINIAN).0), UKRAINIAN, "{}", encoding.name());
    }
}

#[test]
fn a_byte_order_mark_decides() {
    let marked = format!("\u{FEFF}{RUSSIAN}");
    assert_eq!(text(&marked), RUSSIAN);
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(text(marked.encode_utf16().flat_map(bytes_of).collect::<Vec<_>>()), RUSSIAN);
    }
}

#[test]
fn a_named_encoding_overrules_the_guess() {
    assert_eq!(read(b"; \xE9", Some("latin1")).unwrap().text, "; é\n");
    assert_eq!(read(b"; \xE9", Some("cp866")).unwrap().text, "; щ\n");
    assert_eq!(read(b"", Some("klingon")).unwrap_err().code(), "unknown-encoding");
}

#[test]
fn line_ends_and_end_marks_do_not_matter() {
    for file in ["A\r\n\r\nB\r\n", "A\r\rB", "A\n\nB\r\n\x1A", "A\n\nB\x1A\r\n", "A\0\n\n\x0CB\n\0\0\0\0"] {
        assert_eq!(text(file), "A\n\nB\n", "{file:?}");
    }
}

#[test]
fn typography_is_undone_outside_strings() {
    assert_eq!(text("ASSIGN\u{A0}1–,(P2’GE’−3)"), "ASSIGN 1-,(P2'GE'-3)\n");
    assert_eq!(text("LINK Ofﬁce,FI\u{AD}FO"), "LINK Office,FIFO\n");
    assert_eq!(text("WRITE “a — b”,(2–1)"), "WRITE \"a — b\",(2-1)\n");
    assert_eq!(text("WRITE «it’s»"), "WRITE \"it’s\"\n");
    let kept = "WRITE \"«a»\u{A0}— \"\"b–c\"\"\"\n";
    assert_eq!(text(kept), kept);
}

#[test]
fn a_saved_file_gives_its_text_and_settings() {
    for version in [4, 5] {
        let model = read(&saved(version, &[]), None).unwrap();
        assert_eq!(model, Model { text: RTF_TEXT.into(), saved: Some(Settings::default()), notes: vec![] });

        let changes = [(6468, 0), (6476, 3), (6484, 1), (6528, 0), (6556, 1), (6660, 1)];
        let expected = Settings {
            tie_stream: 0,
            advance_stream: 3,
            six_places: true,
            hidden: vec![Section::FutureEvents],
            star_multiplies: version == 5,
            ..Settings::default()
        };
        assert_eq!(read(&saved(version, &changes), None).unwrap().saved, Some(expected));
    }
}

#[test]
fn messages_saved_in_the_header_are_no_damage() {
    let mut file = saved(5, &[(6484, 1), (9616, 1)]);
    file.splice(9620..9620, *b"\x07\0\0\0\x0A\0\x06Line 7");
    let model = read(&file, None).unwrap();
    assert!(model.saved.unwrap().six_places && model.notes.is_empty());
}

#[test]
fn a_damaged_header_gives_the_default_settings_and_a_note() {
    let file = saved(5, &[(6484, 1)]);
    let lengthened = [&file[..100], b"\r", &file[100..]].concat();
    let blanked = file.iter().map(|&byte| if byte == 0 { b' ' } else { byte }).collect();
    for damaged in [lengthened, blanked] {
        let model = read(&damaged, None).unwrap();
        assert_eq!((model.text.as_str(), model.saved), (RTF_TEXT, Some(Settings::default())));
        assert_eq!(model.notes[0].code(), "damaged-settings");
    }
}

#[test]
fn rich_text_needs_no_header() {
    assert_eq!(read(RTF.as_bytes(), None), Ok(Model { text: RTF_TEXT.into(), saved: None, notes: vec![] }));
    assert_eq!(text(r"{\urtf1\ansi\ansicpg1251 SEIZE Каса\par}"), "SEIZE Каса\n");
    assert_eq!(text("; not {\\rtf1 at all}\n"), "; not {\\rtf1 at all}\n");
}

#[test]
fn rich_text_that_is_cut_short_is_refused() {
    for length in "{\\rtf1".len()..RTF.len() {
        assert_eq!(refusal(&RTF[..length]), "broken-rich-text", "cut to {length}");
    }
}

#[test]
fn rich_text_nests_only_so_deep() {
    let nested = |depth| format!("{{\\rtf1 {}A{}}}", "{".repeat(depth), "}".repeat(depth));
    assert_eq!(text(nested(999)), "A\n");
    assert_eq!(refusal(nested(1000)), "broken-rich-text");
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let report = "\n Simulation Report\n\n   START TIME    END TIME  BLOCKS  FACILITIES\n";
    assert_eq!(refusal(report), "report");
    assert_eq!(refusal([&8003_u32.to_le_bytes(), RTF.as_bytes()].concat()), "report");
    assert_eq!(refusal(Program::default().to_bytes()), "compiled");
    assert_eq!(refusal("%PDF-1.7"), "pdf");
    assert_eq!(refusal("PK\x03\x04 word/document.xml"), "word");
    assert_eq!(refusal("PK\x03\x04 lab.gps"), "archive");
    assert_eq!(refusal(b"\x89PNG\r\n"), "picture");
    assert_eq!(refusal("S\0T\0A\0R\0T\0"), "binary");
    assert_eq!(refusal("\x7FELF\x02\0\0\x01"), "binary");
}

#[test]
fn the_size_limit_is_exact() {
    let mut file = vec![b'\n'; MAX_SOURCE_BYTES];
    assert!(read(&file, None).is_ok());
    file.push(b'\n');
    assert_eq!(refusal(file), "file-too-large");
}
