//! The message files, and what the renderer makes of awkward input.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use gpss_diagnostics::{Catalogue, Diagnostic, Language, Severity, Source, Span, examples};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use strum::VariantArray;

/// The variables that a pattern uses, those of the messages that it refers to included.
fn variables(pattern: &Pattern<&str>, file: &BTreeMap<String, &Pattern<&str>>) -> BTreeSet<String> {
    let of_inline = |inline: &InlineExpression<&str>| match inline {
        InlineExpression::VariableReference { id } => BTreeSet::from([id.name.to_owned()]),
        InlineExpression::MessageReference { id, attribute } => {
            let key = attribute.as_ref().map_or(id.name.into(), |it| format!("{}.{}", id.name, it.name));
            variables(file.get(&key).unwrap_or_else(|| panic!("{key} is not in the same file")), file)
        }
        _ => BTreeSet::new(),
    };
    let found = pattern.elements.iter().flat_map(|element| match element {
        PatternElement::TextElement { .. } => BTreeSet::new(),
        PatternElement::Placeable { expression: Expression::Inline(inline) } => of_inline(inline),
        PatternElement::Placeable { expression: Expression::Select { selector, variants } } => variants
            .iter()
            .flat_map(|variant| variables(&variant.value, file))
            .chain(of_inline(selector))
            .collect(),
    });
    found.collect()
}

/// Each `key` and `key.attribute` of a language, with its variables.
fn outline(language: Language) -> BTreeMap<String, BTreeSet<String>> {
    let mut outline = BTreeMap::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("messages").join(language.code());
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let text = fs::read_to_string(&path).unwrap();
        let resource = fluent_syntax::parser::parse(text.as_str())
            .unwrap_or_else(|(_, errors)| panic!("{path:?}: {errors:?}"));
        let mut patterns = Vec::new();
        for entry in &resource.body {
            let Entry::Message(message) = entry else { continue };
            let key = message.id.name;
            patterns.extend(message.value.iter().map(|value| (key.to_owned(), value)));
            patterns.extend(message.attributes.iter().map(|it| (format!("{key}.{}", it.id.name), &it.value)));
        }
        let file = patterns.iter().cloned().collect();
        for (key, pattern) in patterns {
            assert!(
                outline.insert(key.clone(), variables(pattern, &file)).is_none(),
                "{path:?} repeats {key}"
            );
        }
    }
    outline
}

#[test]
fn every_language_has_the_same_keys_attributes_and_variables() {
    let english = outline(Language::English);
    for &language in Language::VARIANTS {
        let other = outline(language);
        let keys: BTreeSet<_> = english.keys().chain(other.keys()).collect();
        let differing: Vec<_> = keys.into_iter().filter(|&key| english.get(key) != other.get(key)).collect();
        assert!(differing.is_empty(), "{language:?} differs in {differing:?}");
        let built_in: BTreeSet<_> = Catalogue::new(language).keys().collect();
        assert_eq!(built_in, other.keys().map(String::as_str).filter(|key| !key.contains('.')).collect());
    }
}

#[test]
fn an_explanation_needs_no_arguments() {
    let outline = outline(Language::English);
    let needy: Vec<_> =
        outline.iter().filter(|(key, used)| key.ends_with(".explain") && !used.is_empty()).collect();
    assert!(needy.is_empty(), "{needy:?}");
}

#[test]
fn examples_come_in_pairs_and_belong_to_codes() {
    let catalogue = Catalogue::new(Language::English);
    let sides: BTreeSet<_> = examples().map(|example| (example.code, example.wrong)).collect();
    for &(code, wrong) in &sides {
        assert!(catalogue.is_code(code) && sides.contains(&(code, !wrong)), "{code}");
    }
    let text = catalogue.explain("spread-above-mean").unwrap();
    let (wrong, right) = text.split_once("Right:").unwrap();
    assert!(wrong.contains("Wrong:") && wrong.contains("5,9") && right.contains("7,2"), "{text}");
    assert_eq!(catalogue.explain("frame-help"), None);
}

#[test]
fn a_locale_names_a_language() {
    let languages = ["uk_UA.UTF-8", "ru-RU", "RU", "C", "", "ukulele", "de_DE"].map(Language::from_locale);
    assert_eq!(languages.map(Language::code), ["uk", "ru", "ru", "en", "en", "en", "en"]);
}

#[test]
fn numbers_are_printed_as_people_write_them() {
    let catalogue = Catalogue::new(Language::Russian);
    for (value, text) in
        [(0.1 + 0.2, "0.3"), (3.0, "3"), (-0.0, "0"), (1e300, "1e+300"), (-2.5e-9, "-2.5e-9")]
    {
        let message = catalogue.say(json!({ "key": "negative-time", "value": value }));
        assert!(message.ends_with(&format!(": {text}")), "{message}");
    }
}

fn spread(span: Span) -> Diagnostic {
    Diagnostic::warning(json!({ "key": "spread-above-mean", "mean": 5, "spread": 9 })).at(span)
}

#[test]
fn a_place_is_shown_with_or_without_its_card() {
    let span = |line| Span { file: 0, line, column: 2, width: 0 };
    let diagnostic = spread(span(2)).also(span(1), json!({ "key": "checks-timer" }));
    let catalogue = Catalogue::new(Language::English);
    let render = |text| catalogue.render(&diagnostic, &[Source { name: "m.gps", text }], false);
    let quoted = render(Some("\tGENERATE 9\n\tADVANCE 5,9 ; стрижка\n"));
    assert!(quoted.contains("2 |     ADVANCE 5,9 ; стрижка\n  |     ^^^^^^^^^^^\n"), "{quoted}");
    for text in [quoted, render(None), render(Some("short"))] {
        assert!(
            text.contains("m.gps:2:2") && text.contains("m.gps:1:2") && text.contains("the timer"),
            "{text}"
        );
    }
}

#[test]
fn a_message_with_no_place_is_one_line() {
    let note = Diagnostic::new(Severity::Note, json!({ "key": "endless-run" }));
    let text = Catalogue::new(Language::Ukrainian).render_all([&note], &[], false);
    assert!(text.starts_with("примітка[endless-run]: прогін") && text.contains("--until"), "{text}");
    assert_eq!(text.lines().count(), 1);
}

#[test]
fn json_gives_the_width_of_the_card() {
    let source = Source { name: "m.gps", text: Some("  ADVANCE 5,9  ; cut") };
    let value = Catalogue::new(Language::English)
        .json(&spread(Span { file: 0, line: 1, column: 3, width: 0 }), &[source]);
    assert_eq!(value["span"], json!({ "file": "m.gps", "line": 1, "column": 3, "width": 11 }));
    assert_eq!([&value["severity"], &value["code"]], ["warning", "spread-above-mean"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_span_in_any_text_is_shown_and_stays_text(
        pieces in prop::collection::vec((prop::sample::select(vec!["A", " ", "\t", "ж", "漢", "\u{301}", "\u{200d}", "😀", "\x1b", "\u{9b}", "\r", "\n", ";"]), prop_oneof![1..3usize, 1..400usize]), 0..10),
        line in 1..3u32,
        column in prop_oneof![1..20u32, 1..1200u32, Just(u32::MAX)],
        width in prop_oneof![0..20u32, 0..1200u32, Just(u32::MAX)],
    ) {
        let text: String = pieces.iter().map(|(piece, times)| piece.repeat(*times)).collect();
        let span = Span { file: 0, line, column, width };
        let diagnostic = spread(span).suggest(Some(&text));
        let shown = Catalogue::new(Language::English).render(&diagnostic, &[Source { name: "m.gps", text: Some(&text) }], false);
        prop_assert!(shown.contains(&format!("m.gps:{line}:{column}\n")), "{shown}");
        prop_assert!(!shown.contains(['\x1b', '\u{9b}', '\r']), "{shown:?}");
    }
}
