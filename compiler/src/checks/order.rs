//! Cards that stand in the wrong order.

use std::collections::HashMap;

use gpss_bytecode::{Statement, Verb};
use gpss_diagnostics::Diagnostic;

use super::finding::{Finding, Remark};
use super::mentions::Key;
use super::model::Model;

/// How many blocks apart a QUEUE and its DEPART may be, to be seen as a pair with no wait between.
const NEARBY: usize = 4;

pub fn check(model: &Model) -> Vec<Diagnostic> {
    let mut takers = HashMap::new();
    for block in model.program.blocks.iter().filter(|block| is_service(block.verb)) {
        *takers.entry(model.subject(block)).or_default() += 1;
    }
    let blocks = model.live_blocks().filter_map(|(index, block)| match block.verb {
        Verb::Generate if model.is_classic() => refusal_after_generate(model, index),
        Verb::Queue => queue_without_wait(model, index),
        verb if is_service(verb) => held_no_time(model, index, &takers),
        _ => None,
    });
    blocks.chain(show_after_start(model)).collect()
}

pub fn can_refuse(block: &Statement) -> bool {
    match block.verb {
        Verb::Gate => !block.operand(1).is_given(),
        Verb::Test => !block.operand(2).is_given(),
        verb => is_service(verb),
    }
}

fn is_service(verb: Verb) -> bool {
    matches!(verb, Verb::Seize | Verb::Preempt | Verb::Enter)
}

fn refusal_after_generate(model: &Model, generate: usize) -> Option<Diagnostic> {
    let next = model.program.blocks.get(generate + 1).filter(|next| can_refuse(next))?;
    Some(Diagnostic::warning(Finding::RefusalAfterGenerate { verb: next.verb }).at(next.site.into()))
}

/// A QUEUE and its DEPART that both stand before the wait, or both after it.
fn queue_without_wait(model: &Model, index: usize) -> Option<Diagnostic> {
    let (blocks, queue) = (&model.program.blocks, model.block(index));
    let spelling = Key::of_code(queue.operand(0).code())?;
    let is_instant = |block: &Statement| {
        matches!(
            block.verb,
            Verb::Queue | Verb::Depart | Verb::Assign | Verb::Savevalue | Verb::Mark | Verb::Tabulate
        )
    };
    let mut following =
        blocks.iter().enumerate().skip(index + 1).take(NEARBY).take_while(|(_, block)| is_instant(block));
    let (last, depart) =
        following.find(|(_, block)| block.verb == Verb::Depart && block.operand(0) == queue.operand(0))?;
    if (index + 1..=last).any(|block| model.paths.sources(block).count() > 1) {
        return None;
    }
    let before = index.checked_sub(1).map(|before| (&blocks[before], "late"));
    let after =
        blocks[last..].iter().take(NEARBY).find(|block| !is_instant(block)).map(|after| (after, "early"));
    let (wait, why) = after.into_iter().chain(before).find(|(block, _)| is_service(block.verb))?;
    let finding =
        Diagnostic::warning(Finding::QueueWithoutWait { name: model.spell(spelling), verb: wait.verb, why });
    let misplaced = if why == "early" { depart } else { queue };
    Some(finding.at(misplaced.site.into()).also(wait.site.into(), Remark::WaitsHere))
}

/// The ADVANCE of a service stands after the RELEASE or LEAVE, which follows the take at once.
fn held_no_time(model: &Model, index: usize, takers: &HashMap<Option<Key>, usize>) -> Option<Diagnostic> {
    let (blocks, take) = (&model.program.blocks, model.block(index));
    let at = (index + 1..blocks.len()).take(NEARBY).find(|&at| blocks[at].verb != Verb::Depart)?;
    let (give, name) = (&blocks[at], model.spell(Key::of_code(take.operand(0).code())?));
    let is_pair =
        matches!(give.verb, Verb::Release | Verb::Return | Verb::Leave) && give.operand(0) == take.operand(0);
    let is_straight = (index + 1..=at).all(|block| model.paths.sources(block).count() == 1);
    // Taking and giving back at once is also a way to wait at a barrier that someone else closes.
    let may_be_barrier =
        model.has(Verb::Funavail) || model.has(Verb::Sunavail) || takers[&model.subject(take)] > 1;
    (is_pair && is_straight && !may_be_barrier && blocks.get(at + 1)?.verb == Verb::Advance)
        .then(|| Diagnostic::warning(Finding::HeldNoTime { name, verb: give.verb }).at(give.site.into()))
}

fn show_after_start(model: &Model) -> impl Iterator<Item = Diagnostic> {
    let later = model.program.commands.iter().skip_while(|command| command.verb != Verb::Start);
    later
        .filter(|command| command.verb == Verb::Show)
        .map(|show| Diagnostic::warning(Finding::ShowAfterStart).at(show.site.into()))
}
