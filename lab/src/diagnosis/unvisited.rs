//! Ways through the model that no transaction took.

use gpss_bytecode::{Constants, EdgeKind, Flow, Program, Verb};
use gpss_diagnostics::Diagnostic;
use gpss_vm::snapshot::Snapshot;

use super::finding::Finding;

/// A branch that was offered fewer times than this may have been missed by chance.
const ENOUGH_TRIES: u64 = 20;

/// A note for the first block of each unvisited way.
pub fn notes(program: &Program, snapshot: &Snapshot) -> Vec<Diagnostic> {
    let blocks = &snapshot.blocks;
    // After a CLEAR or a RESET the counts tell of the last period only.
    let is_whole_run = snapshot.start_time == 0.0
        && !program.commands.iter().any(|it| matches!(it.verb, Verb::Clear | Verb::Conduct));
    if !is_whole_run
        || blocks.iter().all(|block| block.entries > 0)
        || blocks.iter().all(|block| block.entries == 0)
    {
        return Vec::new();
    }
    let (flow, constants) = (Flow::new(program), Constants::new(program));
    let mut told = vec![false; blocks.len()];
    let mut notes = Vec::new();
    for (index, (card, block)) in program.blocks.iter().zip(blocks).enumerate() {
        // Constants are how a model switches its own parts off.
        let constant = |operand| constants.value(card.operand(operand).code());
        let is_switch = match card.verb {
            Verb::Generate => constant(3) == Some(0.0),
            verb => verb == Verb::Test && constant(0).and(constant(1)).is_some(),
        };
        if is_switch {
            continue;
        }
        if card.verb == Verb::Generate && block.entries == 0 {
            notes.push(Diagnostic::note(Finding::NeverReached { verb: card.verb }).at(card.site.into()));
        }
        for edge in flow.edges(index) {
            let Some(target) =
                edge.target.block().filter(|&at| blocks.get(at).is_some_and(|it| it.entries == 0))
            else {
                continue;
            };
            let is_condition = |verb| matches!(verb, Verb::Test | Verb::Gate);
            let next = &program.blocks[target];
            let (tries, finding, place) = if is_condition(next.verb)
                && edge.kind == EdgeKind::Next
                && block.current > 0
            {
                // Those that a condition with no exit refuses stay in the block before it.
                let tries = if card.verb == Verb::Advance { 0 } else { block.current };
                (tries, Finding::NeverPassed { verb: next.verb, tries }, next)
            } else if is_condition(card.verb) && edge.kind == EdgeKind::Next {
                let tries = block.entries.saturating_sub(block.current);
                (tries, Finding::NeverPassed { verb: card.verb, tries }, card)
            } else if edge.kind == EdgeKind::Other {
                continue;
            } else {
                (block.entries.saturating_sub(block.current), Finding::NeverReached { verb: card.verb }, next)
            };
            if tries >= ENOUGH_TRIES && !std::mem::replace(&mut told[target], true) {
                notes.push(Diagnostic::note(finding).at(place.site.into()));
            }
        }
    }
    notes
}
