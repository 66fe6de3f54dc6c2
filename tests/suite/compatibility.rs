//! A `.gbc` file from any release runs in every later one.
//!
//! The files in `tests/compatibility` were compiled from the sources beside them, in format 1. Never
//! compile them again: if a test here fails, the change breaks files that people have handed out.

use std::fmt::Debug;
use std::fs;

use bincode::Decode;
use gpss_bytecode::{
    Binary, Dialect, Distribution, Instr, Keyword, Library, MatrixRef, Operand, Program, Section, Selector,
    Sna, Unary, Verb,
};

use crate::machine::{assert_expectations, compile};

const KEPT: [&str; 2] = ["tests/compatibility/world", "tests/compatibility/classic"];

fn kept(stem: &str) -> Program {
    Program::from_bytes(&fs::read(format!("{stem}.gbc")).unwrap()).unwrap()
}

/// The names of a stored enum's variants, by stored position.
fn variants<T: Decode<()> + Debug>() -> Vec<String> {
    let at = |position: u8| {
        let bytes = [&[position][..], &[0; 16]].concat();
        let (variant, _) = bincode::decode_from_slice::<T, _>(&bytes, bincode::config::standard()).ok()?;
        format!("{variant:?}").split('(').next().map(str::to_owned)
    };
    (0..).map_while(at).collect()
}

/// The pinned variants of each stored enum, in order.
fn pinned(enum_name: &str) -> Vec<&'static str> {
    let mut enums = include_str!("../compatibility/variants.txt").split("\n\n");
    let listed = enums.find_map(|text| text.strip_prefix(enum_name)?.strip_prefix(':'));
    listed.unwrap().split_whitespace().collect()
}

#[test]
fn kept_files_still_run() {
    for stem in KEPT {
        assert_expectations(&kept(stem), &fs::read_to_string(format!("{stem}.gps")).unwrap());
    }
}

#[test]
fn variants_keep_their_positions() {
    let stored = [
        ("Binary", variants::<Binary>()),
        ("Dialect", variants::<Dialect>()),
        ("Distribution", variants::<Distribution>()),
        ("Instr", variants::<Instr>()),
        ("Keyword", variants::<Keyword>()),
        ("Library", variants::<Library>()),
        ("MatrixRef", variants::<MatrixRef>()),
        ("Operand", variants::<Operand>()),
        ("Section", variants::<Section>()),
        ("Selector", variants::<Selector>()),
        ("Sna", variants::<Sna>()),
        ("Unary", variants::<Unary>()),
        ("Verb", variants::<Verb>()),
    ];
    for (name, variants) in stored {
        assert_eq!(variants, pinned(name), "a new variant of {name} goes last, and into variants.txt");
    }
}

#[test]
fn kept_files_use_every_variant() {
    let dump = format!("{:?}", KEPT.map(kept));
    let contexts: [(&str, &[&str]); 13] = [
        ("Binary", &["Binary(?)"]),
        ("Dialect", &["dialect: ?,"]),
        ("Distribution", &["Draw(?)"]),
        ("Instr", &["[?(", " ?(", " ?,"]),
        ("Keyword", &["Keyword(?)", "operator: Some(?)"]),
        ("Library", &["Library(?,", "Library(?("]),
        ("MatrixRef", &["Element(?("]),
        ("Operand", &["[?", " ?"]),
        ("Section", &["[?,", " ?,", " ?]"]),
        ("Selector", &[", ?)", ", ?("]),
        ("Sna", &["Sna(?,"]),
        ("Unary", &["Unary(?)"]),
        ("Verb", &["verb: ?,"]),
    ];
    for (name, contexts) in contexts {
        let is_used =
            |variant: &&str| contexts.iter().any(|context| dump.contains(&context.replace('?', variant)));
        let unused: Vec<&str> = pinned(name).into_iter().filter(|variant| !is_used(variant)).collect();
        assert!(unused.is_empty(), "no kept file has these of {name}: {unused:?}");
    }
}

#[test]
fn a_barber_shop_takes_under_400_bytes() {
    let program = compile(include_str!("../../examples/barber.gps"), None);
    assert_eq!(program.blocks.len(), 7);
    assert!(program.to_bytes().len() < 400);
}
