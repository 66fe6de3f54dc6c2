//! What `gpssc` writes, and where.

use std::fs;
use std::path::Path;

use gpss_bytecode::{Program, Settings};
use gpss_compiler::{NoFiles, Options, compile};

use crate::desk::{Desk, SHOP};

#[test]
fn the_file_goes_beside_the_model_and_keeps_no_comment() {
    let desk = Desk::new().with("lab/shop.gps", format!("; the answer is 42\n{SHOP}"));
    let source = |flags| {
        desk.output(&format!("gpssc lab/shop.gps {flags}"));
        Program::from_bytes(&fs::read(desk.path("lab/shop.gbc")).unwrap()).unwrap().files.remove(0)
    };
    assert_eq!((&*source("").name, source("").text), ("shop.gps", None));
    assert!(source("--embed-source").text.unwrap().contains("the answer"));
    desk.output("gpssc lab/shop.gps -o one.gbc && cd lab && gpssc shop.gps -o - | cmp - ../one.gbc");
}

#[test]
fn a_check_or_a_failure_writes_nothing() {
    let desk = Desk::new().with("bad.gps", "SIEZE Joe").with("bad.gbc", "earlier");
    desk.says("gpssc bad.gps", 1, "unknown-verb");
    desk.says("gpssc shop.gps -o shop.gps", 1, "output-is-input");
    desk.output("gpssc --check shop.gps");
    assert_eq!((desk.read("bad.gbc"), desk.read("shop.gps")), ("earlier".into(), SHOP.into()));
    assert!(!desk.path("shop.gbc").exists());
}

#[test]
fn a_listing_and_a_diagram_go_to_standard_output() {
    let desk = Desk::new();
    assert!(desk.output("gpssc shop.gps --emit listing").contains("SEIZE"));
    assert!(desk.output("gpssc shop.gps --emit diagram").contains("<svg"));
    assert!(!desk.path("shop.gbc").exists());
}

#[test]
fn the_text_takes_the_count_that_start_gives() {
    let text = |ending| {
        let desk = Desk::new().with("m.gps", format!("GENERATE 5\nTERMINATE 1\n{ending}"));
        desk.output("gpssc m.gps --emit text --start 7 | tail -n +3")
    };
    assert_eq!(text("Пуск START 100,NP ; go"), "Пуск START 7,NP ; go\n");
    assert_eq!([text(""), text("END")], ["START 7\n", "START 7\nEND\n"]);
}

#[test]
fn the_text_of_a_saved_model_gives_the_same_report() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance/native");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut changed = 0;
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "gps")) {
        let bytes = fs::read(&path).unwrap();
        let desk = Desk::new().with("saved/m.gps", &bytes);
        let text = desk.output("gpssc saved/m.gps --emit text -o m.gps && cat m.gps");
        let report = |model| desk.output(&format!("gpssvm {model} --start 1"));
        assert_eq!(report("m.gps"), report("saved/m.gps"), "{path:?}");
        let settings = |bytes| compile("", bytes, &NoFiles, &Options::default()).program.unwrap().settings;
        assert_eq!(settings(text.as_bytes()), settings(&bytes), "{path:?}");
        assert_eq!(text.contains("; setting"), settings(&bytes) != Settings::default(), "{path:?}");
        assert_eq!(desk.output("gpssc m.gps --emit text"), text, "{path:?}");
        changed += usize::from(text.contains("; setting"));
    }
    assert!(changed > 0);
}
