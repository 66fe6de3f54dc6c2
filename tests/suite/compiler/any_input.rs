//! No text makes the compiler panic, and what it accepts is a sound program.

use gpss_bytecode::Dialect::{Classic, World};
use gpss_compiler::{MAX_MESSAGES, MAX_NESTING, colour};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{codes, compiled};

const OPENINGS: [&str; 24] = [
    "",
    "10 ",
    "GENERATE ",
    "Top ADVANCE ",
    "TRANSFER ",
    "TEST L ",
    "ASSIGN ",
    "SELECT MIN ",
    "UNLINK ",
    "TERMINATE ",
    "MARK ",
    "INITIAL ",
    "STORAGE ",
    "1 STORAGE ",
    "Top MATRIX ",
    "Top EQU ",
    "Top BVARIABLE ",
    "Top FUNCTION RN1,E2¦",
    "Top FUNCTION ",
    "START ",
    "INCLUDE ",
    "CONDUCT ",
    "PROCEDURE Top(Arg) ",
    "PROCEDURE Top() BEGIN ",
];

const WORDS: [&str; 48] = [
    " ",
    " ",
    ",",
    ",",
    ",",
    "1",
    "2",
    ".5",
    "-",
    "+",
    "*",
    "#",
    "/",
    "(",
    ")",
    "[",
    "]",
    ";",
    ":",
    "=",
    "'G'",
    "\"",
    "\"a\"",
    "$",
    "&",
    "/*",
    "*/",
    "Top",
    "Arg",
    "Топ",
    "€",
    "K5",
    "X1",
    "S1",
    "Q",
    "PR",
    "MX1(1,2)",
    "FN$EXPON",
    "D2",
    "BOTH",
    "Abs(",
    "IF (1) THEN ",
    " ELSE ",
    "WHILE (Arg) DO ",
    "RETURN ",
    "GOTO ",
    "TEMPORARY ",
    " END;",
];

fn line() -> impl Strategy<Value = String> {
    (select(&OPENINGS[..]), prop::collection::vec(select(&WORDS[..]), 0..7))
        .prop_map(|(opening, words)| format!("{opening}{}", words.concat()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn jumbled_cards_are_refused_or_verified(lines in prop::collection::vec(line(), 1..3)) {
        let text = lines.join("\n").replace('¦', "\n");
        for dialect in [Classic, World] {
            if let Ok(program) = gpss_compiler::statement(&text, dialect, &Default::default()) {
                prop_assert_eq!(program.verify(), Ok(()));
            }
        }
        let compilation = compiled(&text, None);
        prop_assert!(compilation.program.is_some() || compilation.diagnostics.iter().any(|it| it.span.is_some()));
        let ranges = colour(&text);
        prop_assert!(ranges.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start));
    }
}

#[test]
fn nesting_is_limited_and_length_is_not() {
    let errors = |cards: String| codes(&compiled(&format!("{cards}¦GENERATE 1¦TERMINATE 1"), Some(World)));
    let brackets = |depth| errors(format!("Deep VARIABLE {}1{}", "(".repeat(depth), ")".repeat(depth)));
    let groups =
        |depth| errors(format!("PROCEDURE Deep() {}{}", "BEGIN ".repeat(depth), "END; ".repeat(depth)));
    for nested in [&brackets as &dyn Fn(usize) -> String, &groups] {
        assert_eq!(nested(MAX_NESTING), "");
        assert!(nested(MAX_NESTING + 1).starts_with("nested-too-deep@1"));
    }
    assert_eq!(errors(format!("Long VARIABLE {}1", "1+~1^".repeat(20_000))), "");
    assert_eq!(errors(format!("{} EQU \"{}\"", "я".repeat(100_000), "я".repeat(100_000))), "");
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let compilation = compiled(&"SIEZE Joe¦".repeat(10_000), Some(Classic));
    assert_eq!(compilation.diagnostics.len(), MAX_MESSAGES + 1);
    assert!(codes(&compilation).ends_with("too-many-messages"));
}
