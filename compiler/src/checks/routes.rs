//! Paths that lead where no transaction may go, and blocks that no path leads to.

use gpss_bytecode::{Edge, EdgeKind, Keyword, Operand, Statement, Target, Verb};
use gpss_diagnostics::Diagnostic;

use super::finding::{Finding, Remark};
use super::model::Model;

pub fn check(model: &Model) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let mut is_routed = true;
    for (index, block) in model.live_blocks() {
        let no_comma = transfer_without_comma(model, block);
        let is_sure = model.paths.reached[index] && no_comma.is_none();
        let edges = model.paths.flow.edges(index).iter().filter(|_| is_sure);
        found.extend(edges.filter_map(|edge| dead_end(model, block, edge)).take(1));
        // Such mistakes cut blocks off, and are told already.
        let is_lost = |edge: &Edge| edge.target == Target::Nowhere && edge.operand.is_some();
        is_routed &= no_comma.is_none() && !model.paths.flow.edges(index).iter().any(is_lost);
        found.extend(no_comma);
    }
    if is_routed && !model.has_script() {
        found.extend(unreachable(model));
    }
    found
}

fn dead_end(model: &Model, block: &Statement, edge: &Edge) -> Option<Diagnostic> {
    let (verb, why) = (block.verb, if edge.operand.is_some() { "jump" } else { "next" });
    let written = edge.operand.map(|operand| block.operand(operand));
    // A jump through a parameter or a function may have choices that are never made.
    let is_plain = |operand: &Operand| operand.literal().is_some() || operand.bare_name().is_some();
    let is_computed = verb == Verb::Transfer && edge.kind == EdgeKind::Jump && has_computed_mode(block);
    if is_computed || !written.is_none_or(is_plain) {
        return None;
    }
    let finding = match edge.target {
        Target::Block(target) if model.block(target).verb == Verb::Generate => model
            .classic_error(Finding::RunsIntoGenerate { verb, why })
            .also(model.block(target).site.into(), Remark::Generate),
        Target::Nowhere if written.is_none_or(|operand| operand.literal().is_some()) => {
            model.classic_error(Finding::RunsOffTheEnd { verb, why })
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
