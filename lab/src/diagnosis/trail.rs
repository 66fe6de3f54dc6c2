//! How a transaction got to a stop. A run is deterministic, so running it again shows its past.

use std::collections::VecDeque;

use gpss_bytecode::Program;
use gpss_diagnostics::Lines;
use gpss_vm::snapshot::Snapshot;
use gpss_vm::{Move, Simulation, Status};

use super::cards::brief;
use super::finding::Remark;

const STEPS_SHOWN: usize = 8;
/// A run of more moves than this is not repeated: the wait would be worse than the missing trail.
const MOST_MOVES: u64 = 200_000_000;
/// A long life is watched for this many moves, and then only near its end.
const MOST_WATCHED: u64 = 1_000_000;
const BATCH: u64 = 10_000;

pub fn retrace(
    program: &Program,
    snapshot: &Snapshot,
    replay: impl FnOnce() -> Option<Simulation>,
    transaction: u64,
    clock: f64,
) -> Option<Remark> {
    let moves: u64 = snapshot.blocks.iter().map(|block| block.entries).sum();
    let mut simulation = (moves <= MOST_MOVES).then(replay)??;
    let steps = last_moves(&mut simulation, transaction, clock)?.into_iter().filter_map(
        |Move { clock, to, .. }| {
            let block = program.blocks.get(to.checked_sub(1)? as usize)?;
            Some(Remark::Step { clock, line: block.site.line, card: brief(program, block) })
        },
    );
    let lines: Vec<_> = steps.collect();
    (!lines.is_empty()).then_some(Remark::Trail { steps: Lines { lines } })
}

/// Runs to the stop, watching as little as it can. Gives nothing if the stop does not come again.
fn last_moves(simulation: &mut Simulation, transaction: u64, end: f64) -> Option<VecDeque<Move>> {
    let mut trail = VecDeque::new();
    let (mut spent, mut watched, mut is_skipping) = (0, 0, false);
    let (mut watched_from, mut clock) = (0.0, 0.0);
    while spent <= MOST_MOVES {
        // Most moves create no transaction, so a quarter of those still unborn is a safe stride.
        let stride = transaction.saturating_sub(simulation.transactions_created()) / 4;
        let is_watching = stride < 4 && !is_skipping;
        let budget = if is_watching || is_skipping { BATCH } else { stride.min(BATCH) };
        simulation.observe(is_watching);
        let status = simulation.run(budget);
        spent += budget;
        simulation.take_journal();
        for step in simulation.take_moves() {
            // CLEAR sets the clock back, and numbers the transactions anew.
            if step.clock < clock {
                trail.clear();
            }
            clock = step.clock;
            if step.transaction == transaction && step.entered {
                trail.drain(..(trail.len() + 1).saturating_sub(STEPS_SHOWN));
                trail.push_back(step);
            }
        }
        match status {
            Err(stop) => return (stop.clock == end).then_some(trail),
            Ok(Status::Finished) => return None,
            Ok(Status::Paused) => {
                simulation.pause_after(f64::INFINITY);
                (is_skipping, watched_from) = (false, f64::INFINITY);
            }
            Ok(_) if is_watching => watched += budget,
            Ok(_) if !is_skipping => watched_from = simulation.clock(),
            Ok(_) => {}
        }
        let resume = end - (clock - watched_from);
        if watched > MOST_WATCHED && watched_from.is_finite() && clock < resume && !is_skipping {
            simulation.pause_after(resume);
            is_skipping = true;
            trail.clear();
        }
    }
    None
}
