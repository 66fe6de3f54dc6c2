//! Why a run stopped, and what looks wrong in one that ended.
//!
//! Nothing here watches a run. It reads the final state, and runs a stopped model again to see its past.

mod cards;
mod finding;
mod growth;
mod trail;
mod unvisited;
mod waiting;

use gpss_bytecode::{Program, Verb};
use gpss_diagnostics::{Diagnostic, Severity};
use gpss_vm::snapshot::{Datum, Snapshot};
use gpss_vm::{Simulation, Stop};

pub use cards::sources;
pub use finding::Finding;
use finding::Remark;
use waiting::Waiting;

/// How many cards, transactions or notes of one kind are shown.
const MOST_SHOWN: usize = 5;
const MOST_PARAMETERS: usize = 12;

/// The stop's message, with the clock, the transaction and how it got there.
///
/// `replay` makes a simulation as `stopped` was before it ran, if the trail is wanted.
pub fn explain(
    stop: Stop,
    stopped: &Simulation,
    program: &Program,
    replay: impl FnOnce() -> Option<Simulation>,
) -> Diagnostic {
    let Stop { diagnostic, clock, transaction } = stop;
    let limit = diagnostic.message.arguments.get("limit").and_then(|limit| limit.as_str());
    let moment = |transaction| Remark::Moment { clock, transaction };
    let snapshot = stopped.snapshot();
    match (diagnostic.code(), limit) {
        ("no-transactions-left", _) => {
            let waiting = Waiting::new(program, stopped, &snapshot);
            let deadlock = waiting.deadlock(Severity::Error, true);
            deadlock.unwrap_or_else(|| waiting.describe(diagnostic)).with_note(moment(None))
        }
        (_, Some("transactions")) => {
            let waiting = Waiting::new(program, stopped, &snapshot);
            let deadlock = waiting.deadlock(Severity::Error, false);
            deadlock
                .unwrap_or_else(|| with_crowd(diagnostic, program, &snapshot, &waiting))
                .with_note(moment(None))
        }
        // A long run has brought these about, and its last few moves would not explain them.
        ("clock-stands-still" | "limit-reached", _) => diagnostic.with_note(moment(transaction)),
        _ => {
            let notes = transaction.into_iter().flat_map(|number| parameters(stopped, number));
            let steps =
                transaction.and_then(|number| trail::retrace(program, &snapshot, replay, number, clock));
            notes.chain(steps).fold(diagnostic.with_note(moment(transaction)), Diagnostic::with_note)
        }
    }
}

/// Notes on a run that has ended. A healthy model gets none.
pub fn review(program: &Program, simulation: &Simulation, snapshot: &Snapshot) -> Vec<Diagnostic> {
    let mut notes = congestion(program, simulation, snapshot);
    // A deadlock explains every idle block behind it.
    if notes.iter().all(|note| note.severity == Severity::Note) {
        notes.extend(unvisited::notes(program, snapshot).into_iter().take(MOST_SHOWN));
    }
    notes
}

/// A warning of a deadlock, or else notes on the queues that grew throughout the run.
pub(crate) fn congestion(program: &Program, simulation: &Simulation, snapshot: &Snapshot) -> Vec<Diagnostic> {
    let can_be_freed = |verb| matches!(verb, Verb::Preempt | Verb::Funavail | Verb::Displace);
    let has_waiters = snapshot.facilities.iter().any(|facility| facility.delayed > 0)
        || snapshot.storages.iter().any(|storage| storage.delayed > 0);
    let may_be_stuck = has_waiters && !program.blocks.iter().any(|block| can_be_freed(block.verb));
    let deadlock =
        may_be_stuck.then(|| Waiting::new(program, simulation, snapshot).deadlock(Severity::Warning, false));
    deadlock.flatten().map_or_else(|| growth::notes(program, snapshot), |deadlock| vec![deadlock])
}

/// Adds where the transactions have piled up, and what they wait for if they do.
fn with_crowd(
    diagnostic: Diagnostic,
    program: &Program,
    snapshot: &Snapshot,
    waiting: &Waiting,
) -> Diagnostic {
    match snapshot.blocks.iter().zip(&program.blocks).max_by_key(|(block, _)| block.current) {
        Some((block, _)) if waiting.count() > block.current / 2 => waiting.describe(diagnostic),
        Some((block, card)) if block.current > 1 => {
            diagnostic.also(card.site.into(), Remark::Crowd { count: block.current })
        }
        _ => diagnostic,
    }
}

fn parameters(stopped: &Simulation, number: u64) -> Option<Remark> {
    let transaction = stopped.transactions().find(|transaction| transaction.number == number)?;
    let shown = transaction.parameters.iter().take(MOST_PARAMETERS).map(|parameter| match &parameter.value {
        Datum::Number(value) => format!("{} = {}", parameter.name, (value * 1e6).round() / 1e6),
        Datum::Text(text) => format!("{} = \"{text}\"", parameter.name),
        Datum::Unspecified => format!("{} = UNSPECIFIED", parameter.name),
    });
    Some(Remark::Parameters { parameters: shown.collect() }).filter(|_| !transaction.parameters.is_empty())
}
