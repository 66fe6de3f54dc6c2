//! Each rule by which the dialect is chosen.

use gpss_bytecode::Dialect::{self, Classic, World};
use gpss_compiler::{Class, NoFiles, Options, colour, compile};

use super::{codes, compiled};

const SAVED: &[u8] = include_bytes!("../../conformance/native/block-streams.gps");

/// The dialect, and whether a note told of it.
#[track_caller]
fn choice(cards: &str, flag: Option<Dialect>) -> (Dialect, bool) {
    let compilation = compiled(&format!("GENERATE 9¦{cards}¦TERMINATE 1"), flag);
    let is_told = codes(&compilation).contains("dialect-chosen");
    (compilation.program.unwrap_or_else(|| panic!("{cards}: {:?}", compilation.diagnostics)).dialect, is_told)
}

#[test]
fn the_flag_comes_before_the_comment_and_that_before_the_text() {
    assert_eq!(choice("; dialect: world", Some(Classic)), (Classic, false));
    assert_eq!(choice("  ;Dialect : WORLD, for the real clock", None), (World, false));
    assert_eq!(choice("; dialect: classic¦ADVANCE (P1+1)", None), (Classic, false));
}

#[test]
fn a_file_that_world_saved_is_world() {
    let compilation = compile("m.gps", SAVED, &NoFiles, &Options::default());
    assert!(!codes(&compilation).contains("dialect-chosen"));
    assert_eq!(compilation.program.unwrap().dialect, World);
}

#[test]
fn a_construct_that_only_world_has_makes_it_world() {
    for cards in [
        "ADVANCE 2.5",
        "ADVANCE 2,.5",
        "Rate EQU 0.25",
        "ADVANCE (5)",
        "Root VARIABLE SQR(2)",
        "SAVEVALUE 1,\"text\"",
        "PROCEDURE One() RETURN 1;",
        "Grid MATRIX ,2,2¦Cell VARIABLE Grid[1,1]",
        "CLEAR OFF",
        "INITIAL X1,UNSPECIFIED",
        "ADOPT 1",
        "DISPLACE 1,1",
    ] {
        assert_eq!(choice(cards, None), (World, true), "{cards}");
    }
}

#[test]
fn anything_else_is_classic() {
    for cards in [
        "ADVANCE 9,2 ; (Exponential(1,0,2.5))",
        "ADVANCE 9 about 2.5 \"ticks\"",
        "TRANSFER .25,,Out¦Out ADVANCE 1",
        "Half FVARIABLE (P1+1)#0.5",
        "Fun FUNCTION RN1,C2¦0,0.5/1,2.5",
        "OPEN ADVANCE 1",
    ] {
        assert_eq!(choice(cards, None), (Classic, true), "{cards}");
    }
}

#[test]
fn a_form_that_the_two_read_differently_is_an_error_unless_the_dialect_is_stated() {
    let model = "GENERATE 12, 4¦ADVANCE 2.5¦TERMINATE 1";
    let (guessed, stated) = (compiled(model, None), compiled(model, Some(World)));
    assert_eq!(
        (codes(&guessed), guessed.program.is_some()),
        ("dialect-chosen blank-separates@1".into(), false)
    );
    assert_eq!((codes(&stated), stated.program.is_some()), ("blank-separates@1".into(), true));
}

#[test]
fn a_gpss_h_model_gets_one_error_that_names_the_construct() {
    for (cards, construct) in [
        ("INTEGER &I,&J¦LET &I=5", "&I"),
        ("ADVANCE 2*&Mean", "&Mean"),
        ("PUTPIC LINES=2¦mean is **.**", "PUTPIC"),
        ("ADVANCE RVEXPO(1,2.5)", "RVEXPO"),
        ("TEST L Q(Dock),3", "Q"),
    ] {
        let compilation = compiled(&format!("SIMULATE¦{cards}¦SIEZE Dock¦END"), None);
        assert_eq!(codes(&compilation), "gpss-h@2", "{cards}");
        assert_eq!(compilation.diagnostics[0].message.arguments["construct"], construct);
    }
    assert_eq!(choice("Both BVARIABLE F1 &LS1", None), (Classic, true));
}

#[test]
fn text_is_coloured_as_it_is_read() {
    let text = "* head\nTop TEST L Q$Line,3 it's long\nADVANCE Gap ; wait";
    let classes: Vec<_> = colour(text).into_iter().map(|(range, class)| (&text[range], class)).collect();
    assert_eq!(
        classes,
        [
            ("* head", Class::Comment),
            ("Top", Class::Label),
            ("TEST", Class::Verb),
            ("L", Class::Keyword),
            ("Q$Line", Class::Sna),
            (",", Class::Operator),
            ("3", Class::Number),
            ("it's long", Class::Comment),
            ("ADVANCE", Class::Verb),
            ("Gap", Class::Name),
            ("; wait", Class::Comment),
        ]
    );
}
