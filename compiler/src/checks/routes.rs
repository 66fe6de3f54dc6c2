//! Paths that lead where no transaction may go, and blocks that no path leads to.

use gpss_bytecode::{Edge, Keyword, Operand, Statement, Target, Verb};
use gpss_diagnostics::Diagnostic;

use super::finding::{Finding, Remark};
use super::model::Model;

pub fn check(model: &Model) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for (index, block) in model.live_blocks() {
        let edges = if model.paths.reached[index] { model.paths.flow.edges(index) } else { &[] };
        let dead_end = || edges.iter().find_map(|edge| dead_end(model, block, edge, edges.len()));
        found.extend(transfer_without_comma(model, block).or_else(dead_end));
    }
    if !has_lost_jump(model) && !model.has_script() {
        found.extend(unreachable(model));
    }
    found
}

/// Whether some jump misses its block. That cuts blocks off, and what follows from it need not be told.
pub fn has_lost_jump(model: &Model) -> bool {
    let is_lost = |edge: &Edge| edge.target == Target::Nowhere && edge.operand.is_some();
    model.live_blocks().any(|(index, block)| {
        model.paths.flow.edges(index).iter().any(is_lost) || transfer_without_comma(model, block).is_some()
    })
}

fn dead_end(model: &Model, block: &Statement, edge: &Edge, choices: usize) -> Option<Diagnostic> {
    let (verb, why) = (block.verb, if edge.operand.is_some() { "jump" } else { "next" });
    let written = edge.operand.map(|operand| block.operand(operand));
    let is_computed = (verb == Verb::Transfer && has_computed_mode(block))
        || written.is_some_and(|operand| operand.literal().is_none() && operand.bare_name().is_none());
    // A jump through a parameter or a function may have choices that are never made.
    let tell = |finding| match is_computed {
        true => (choices == 1).then(|| Diagnostic::warning(finding)),
        false => Some(model.classic_error(finding)),
    };
    let finding = match edge.target {
        Target::Block(target) if model.block(target).verb == Verb::Generate => {
            tell(Finding::RunsIntoGenerate { verb, why })?
                .also(model.block(target).site.into(), Remark::Generate)
        }
        // A name that leads nowhere is an undefined label.
        Target::Nowhere if is_computed || written.and_then(Operand::bare_name).is_none() => {
            tell(Finding::RunsOffTheEnd { verb, why })?
        }
        _ => return None,
    };
    Some(finding.at(block.site.into()))
}

fn has_computed_mode(transfer: &Statement) -> bool {
    matches!(transfer.operand(0).keyword(), Some(Keyword::P | Keyword::FN))
}

/// `TRANSFER Next` takes the label for a chance, and has nowhere to send anyone.
fn transfer_without_comma(model: &Model, block: &Statement) -> Option<Diagnostic> {
    let name = block
        .operand(0)
        .bare_name()
        .filter(|&name| block.verb == Verb::Transfer && model.labelled(name).is_some())?;
    let name = Some(model.program.name(name)).filter(|_| !block.operand(2).is_given())?;
    let finding = Diagnostic::warning(Finding::TransferWithoutComma { name: name.into() });
    Some(finding.at(model.places.word(block.site, name)).suggest(Some(format!("TRANSFER ,{name}"))))
}

fn unreachable(model: &Model) -> Vec<Diagnostic> {
    let indices: Vec<_> =
        (0..model.program.blocks.len()).filter(|&index| !model.paths.may_be_reached(index)).collect();
    let stretches = indices.chunk_by(|one, next| one + 1 == *next);
    let found = stretches.filter_map(|stretch| {
        let (first, last) = (model.block(*stretch.first()?), model.block(*stretch.last()?));
        // Many people close every segment with a TERMINATE, needed or not.
        let is_closing =
            first.verb == Verb::Terminate && first.label_name().is_none() && !first.operand(0).is_given();
        let finding =
            Diagnostic::warning(Finding::UnreachableBlocks { count: stretch.len() }).at(first.site.into());
        match stretch.len() {
            1 => (!is_closing).then_some(finding),
            _ => Some(finding.also(last.site.into(), Remark::LastUnreachable)),
        }
    });
    found.collect()
}
