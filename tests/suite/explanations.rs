//! Every code has its words, and examples that do what they claim.

use std::collections::HashSet;

use gpss_diagnostics::{Catalogue, Language, examples};
use serde_json::Value;
use strum::{VariantArray, VariantNames};

use crate::desk::Desk;

#[test]
fn every_code_is_worded_and_explained() {
    let stages = [
        gpss_bytecode::Refusal::VARIANTS,
        gpss_compiler::read::Problem::VARIANTS,
        gpss_compiler::SyntaxError::VARIANTS,
        gpss_compiler::Mistake::VARIANTS,
        gpss_compiler::checks::Finding::VARIANTS,
        gpss_vm::Fault::VARIANTS,
        gpss_lab::diagnosis::Finding::VARIANTS,
        gpss_lab::Trouble::VARIANTS,
        gpss::Trouble::VARIANTS,
    ];
    let catalogue = Catalogue::new(Language::English);
    let mut seen = HashSet::new();
    let wrong: Vec<_> =
        stages.concat().into_iter().filter(|&code| !catalogue.is_code(code) || !seen.insert(code)).collect();
    assert!(wrong.is_empty(), "missing or used twice: {wrong:?}");
    let unused: Vec<_> = catalogue.codes().into_iter().filter(|code| !seen.contains(code)).collect();
    assert!(unused.is_empty(), "worded, but given by no stage: {unused:?}");
}

#[test]
fn every_code_has_examples() {
    let shown: HashSet<_> = examples().map(|example| example.code).collect();
    let mut missing = Catalogue::new(Language::English).codes();
    missing.retain(|code| !shown.contains(code));
    // No command can show these: the commands refuse such a file unread, and Ctrl-C is no mistake.
    assert_eq!(missing, ["file-too-large", "interrupted"]);
}

/// Fluent writes what it cannot find in braces, as `{$name}` or `{key}`.
fn has_gap(message: &Value) -> bool {
    match message {
        Value::String(text) => {
            text.split('{').skip(1).any(|rest| rest.starts_with(|c: char| c == '$' || c.is_ascii_lowercase()))
        }
        Value::Array(items) => items.iter().any(has_gap),
        Value::Object(fields) => fields.values().any(has_gap),
        _ => false,
    }
}

#[test]
fn a_wrong_example_gives_its_code_and_a_right_one_runs_without_it() {
    let mut failures = Vec::new();
    for example in examples() {
        let desk = Desk::new().with("m.gps", format!("{}\n", example.model));
        for language in
            if example.wrong { <Language as VariantArray>::VARIANTS } else { &[Language::English] }
        {
            let flags: String = example.flags.iter().map(|flag| format!(" '{flag}'")).collect();
            let style = format!("--message-format json --lang {}", language.code());
            let commands = match example.model.strip_prefix("$ ") {
                Some(commands) => commands.replace("\n$ ", "\n"),
                None => format!("gpssvm m.gps{flags}"),
            };
            let styled = |tool| format!("{tool}() {{ command {tool} \"$@\" {style}; }}\n");
            let done = desk.run(&(styled("gpssc") + &styled("gpssvm") + &commands));
            let messages: Vec<Value> =
                done.stderr.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
            let gives_code = messages.iter().any(|message| message["code"] == example.code);
            if gives_code != example.wrong
                || messages.iter().any(has_gap)
                || (!example.wrong && done.status != 0)
            {
                let said: Vec<_> = messages.iter().map(|message| &message["message"]).collect();
                let (code, wrong, status) = (example.code, example.wrong, done.status);
                failures.push(format!("{code} (wrong: {wrong}) in {language:?}: exit {status}, {said:?}"));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
