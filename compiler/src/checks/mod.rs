//! What a teacher would find in a whole model before it runs.
//!
//! A check speaks only when it is sure. Whatever is computed during the run, or could be set up by
//! `DoCommand`, gets the benefit of the doubt.

mod ending;
mod entities;
mod finding;
mod functions;
mod holding;
mod mentions;
mod model;
mod names;
mod operands;
mod order;
mod paths;
mod place;
mod quirks;
mod routes;

use std::collections::HashMap;

use gpss_bytecode::Program;
use gpss_diagnostics::{Diagnostic, Severity};

pub use finding::Finding;
use finding::Remark;
use model::Model;

/// How many warnings or notes of one code are shown.
const MOST_ALIKE: usize = 10;

/// Every finding, in the order of the cards. Where the program has its text, they mark the very word.
pub fn check(program: &Program) -> Vec<Diagnostic> {
    let model = Model::new(program);
    let checks = [
        names::check,
        entities::check,
        routes::check,
        holding::check,
        order::check,
        ending::check,
        operands::check,
        functions::check,
        quirks::check,
    ];
    let mut found: Vec<_> = checks.into_iter().flat_map(|check| check(&model)).collect();
    found.sort_by_key(|finding| finding.span);
    found.dedup();
    abridged(found)
}

/// An error if the run would go on for ever, unless something other than START ends it.
pub fn endless(program: &Program) -> Option<Diagnostic> {
    ending::endless(&Model::new(program))
}

fn abridged(found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut totals: HashMap<String, usize> = HashMap::new();
    found.iter().for_each(|finding| *totals.entry(finding.code().into()).or_default() += 1);
    let mut seen: HashMap<String, usize> = HashMap::new();
    let shown = found.into_iter().filter_map(|finding| {
        let count = seen.entry(finding.code().into()).or_default();
        *count += 1;
        let more = totals[finding.code()] - *count;
        if finding.severity == Severity::Error || *count < MOST_ALIKE || (*count, more) == (MOST_ALIKE, 0) {
            Some(finding)
        } else {
            (*count == MOST_ALIKE).then(|| finding.with_note(Remark::MoreAlike { count: more }))
        }
    });
    shown.collect()
}
