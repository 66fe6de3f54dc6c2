//! Whether, and when, the run ends.

use gpss_bytecode::{Distribution, EdgeKind, Instr, Library, Statement, Unary, Verb};
use gpss_diagnostics::{Diagnostic, Severity};

use super::finding::{Finding, Remark};
use super::model::Model;
use super::routes::has_lost_jump;

pub fn check(model: &Model) -> Vec<Diagnostic> {
    let short = never_lowered(model).or_else(|| too_few_arrivals(model, |card, at| model.constant(card, at)));
    short.into_iter().chain(endless_arrivals(model)).chain(timer_never_fires(model)).collect()
}

/// A run that is short of arrivals stops by itself, with a report, unless something keeps it busy.
pub fn endless(model: &Model) -> Option<Diagnostic> {
    let is_busy = model
        .live_blocks()
        .any(|(index, block)| is_unlimited(block) || model.paths.after(index).any(|next| next <= index));
    // `--set` may change anything but a literal.
    let short = || too_few_arrivals(model, |card, at| card.operand(at).literal()).filter(|_| is_busy);
    Some(Diagnostic { severity: Severity::Error, ..never_lowered(model).or_else(short)? })
}

fn is_unlimited(block: &Statement) -> bool {
    block.verb == Verb::Generate && !block.operand(3).is_given()
}

/// Whether the block may lower the termination count.
fn counts(block: &Statement) -> bool {
    block.verb == Verb::Terminate && block.operand(0).is_given() && block.operand(0).literal() != Some(0.0)
}

/// Whether nothing but the termination count can end a run.
fn runs_to_count(model: &Model) -> bool {
    !model.has(Verb::Stop) && !model.has_script()
}

fn never_lowered(model: &Model) -> Option<Diagnostic> {
    if !runs_to_count(model)
        || !model.has(Verb::Generate)
        || model.live_blocks().any(|(_, block)| counts(block))
    {
        return None;
    }
    if has_lost_jump(model) && model.program.blocks.iter().any(counts) {
        return None;
    }
    let start = model.program.commands_with(Verb::Start).next();
    let terminate =
        model.live_blocks().map(|(_, block)| block).filter(|block| block.verb == Verb::Terminate).last();
    let finding = Diagnostic::warning(Finding::EndlessRun);
    Some(match (start, terminate) {
        // A START given on the command line has the last block's place.
        (Some(start), Some(terminate)) if start.site != terminate.site => {
            finding.at(start.site.into()).also(terminate.site.into(), Remark::BlankTerminate)
        }
        _ => finding.at(start.or(terminate).or(model.program.blocks.last())?.site.into()),
    })
}

fn too_few_arrivals(model: &Model, value: impl Fn(&Statement, usize) -> Option<f64>) -> Option<Diagnostic> {
    let start = model.program.commands_with(Verb::Start).next()?;
    let count = start.operand(0).literal()?.trunc();
    let moves_others = |(index, _)| {
        model
            .paths
            .flow
            .edges(index)
            .iter()
            .any(|edge| matches!(edge.kind, EdgeKind::Copy | EdgeKind::Other | EdgeKind::Execute))
    };
    let is_plain = runs_to_count(model) && !model.paths.has_unknown_jump && !model.has(Verb::Integrate);
    if !is_plain || model.live_blocks().any(moves_others) {
        return None;
    }
    let counted = model.paths.leading_to(|block| counts(model.block(block)), |_| true);
    let sources =
        model.live_blocks().filter(|&(index, block)| block.verb == Verb::Generate && counted[index]);
    let sources: Vec<_> = sources.map(|(_, block)| block).collect();
    let arrivals: f64 = sources.iter().map(|source| value(source, 3)).sum::<Option<_>>()?;
    let mut amounts =
        model.live_blocks().filter(|(_, block)| counts(block)).map(|(_, block)| value(block, 0));
    let most = arrivals * amounts.try_fold(0.0, |most: f64, amount| Some(most.max(amount?)))?;
    let finding = Diagnostic::warning(Finding::TooFewArrivals { arrivals, most, count })
        .at(sources.first()?.site.into());
    (most < count).then(|| finding.also(start.site.into(), Remark::RunStarts))
}

/// A gap of 0 with no limit. It is sound only if the run can end before the clock has to move.
fn endless_arrivals(model: &Model) -> Vec<Diagnostic> {
    let is_zero =
        |block: &Statement, at| !block.operand(at).is_given() || model.constant(block, at) == Some(0.0);
    let floods = |block: &Statement| is_unlimited(block) && is_zero(block, 0) && is_zero(block, 1);
    if !model.program.blocks.iter().any(floods) || !runs_to_count(model) || model.paths.has_unknown_jump {
        return Vec::new();
    }
    let takes_time = |block: &Statement| {
        block.verb == Verb::Advance && model.constant(block, 0).is_some_and(|time| time > 0.0)
    };
    let ends_at_once =
        model.paths.leading_to(|at| counts(model.block(at)), |at| !takes_time(model.block(at)));
    let found = model.live_blocks().filter(|&(index, block)| floods(block) && !ends_at_once[index]);
    let tell = |block: &Statement| match block.operand(0).bare_name() {
        Some(_) => Diagnostic::warning(Finding::EndlessArrivals),
        None => model.classic_error(Finding::EndlessArrivals),
    };
    found.map(|(_, block)| tell(block).at(block.site.into())).collect()
}

/// A stream all of whose transactions lower the count, and so end the run well before the timer.
fn timer_never_fires(model: &Model) -> Option<Diagnostic> {
    let count = model.program.commands_with(Verb::Start).next()?.operand(0).literal()?;
    let blocks = &model.program.blocks;
    let timers = (0..blocks.len()).filter_map(|at| Some((&blocks[at], timer(model, &blocks[at..], count)?)));
    let (timer, due) = timers.max_by(|one, other| one.1.total_cmp(&other.1))?;

    let is_free_exit = |at| {
        let block = model.block(at);
        !counts(block) && matches!(block.verb, Verb::Terminate | Verb::Link | Verb::Assemble)
            || model.paths.after(at).any(|next| model.block(next).verb == Verb::Generate)
    };
    let escapes = model.paths.leading_to(is_free_exit, |_| true);
    let mut streams = model.live_blocks().filter(|&(index, block)| is_unlimited(block) && !escapes[index]);
    let (stream, end) = streams.find_map(|(index, block)| {
        let end = count * mean_time(model, block)? + model.constant(block, 2).unwrap_or_default();
        (2.0 * end < due && !model.has_several_runs).then_some((index, end))
    })?;
    let path = model.paths.walk([(stream, stream)].into_iter(), |block| Some(model.paths.after(block)))?;
    let exit = path.keys().map(|&block| model.block(block)).find(|block| counts(block))?;
    let delays = path.keys().map(|&block| model.block(block)).filter(|block| block.verb == Verb::Advance);
    let end = end + delays.filter_map(|advance| mean_time(model, advance)).sum::<f64>();
    let finding = Diagnostic::warning(Finding::TimerNeverFires { count, end, due });
    (2.0 * end < due).then(|| finding.at(exit.site.into()).also(timer.site.into(), Remark::Timer))
}

/// When the blocks end the run, if they start with a timer: a GENERATE, maybe an ADVANCE, and a TERMINATE.
fn timer(model: &Model, blocks: &[Statement], count: f64) -> Option<f64> {
    let (generate, delay, terminate) = match blocks {
        [generate, advance, terminate, ..]
            if advance.verb == Verb::Advance && model.constant(generate, 3) == Some(1.0) =>
        {
            (generate, model.constant(advance, 0)?, terminate)
        }
        [generate, terminate, ..] => (generate, 0.0, terminate),
        _ => return None,
    };
    let ends = generate.verb == Verb::Generate && counts(terminate) && model.constant(terminate, 0)? >= count;
    let first = model.constant(generate, 2).filter(|&offset| offset > 0.0).or(model.constant(generate, 0));
    ends.then(|| first.unwrap_or_default() + delay)
}

/// Of a GENERATE or an ADVANCE, taking a function modifier to have mean 1.
fn mean_time(model: &Model, block: &Statement) -> Option<f64> {
    let code = block.operand(0).code();
    let value = |instr| model.mentions.constants.value(&[instr]);
    match *code.strip_suffix(&[Instr::Unary(Unary::Parentheses)]).unwrap_or(code) {
        [_, first, second, Instr::Library(Library::Draw(distribution), _)] => match distribution {
            Distribution::Exponential => Some(value(first)? + value(second)?),
            Distribution::Uniform | Distribution::DUniform => Some(value(first)?.midpoint(value(second)?)),
            Distribution::Normal => value(first),
            _ => None,
        },
        _ => model.constant(block, 0),
    }
}
