//! Cards at which GPSS World 5.2.2, and so the `world` dialect, goes against its own manual.

use gpss_bytecode::{EdgeKind, Keyword, Statement, Verb};
use gpss_diagnostics::Diagnostic;

use super::finding::Finding;
use super::model::Model;
use super::order::can_refuse;

pub fn check(model: &Model) -> Vec<Diagnostic> {
    let blocks = model.live_blocks().filter(|_| !model.is_classic());
    let found = blocks.filter_map(|(index, block)| {
        Some(
            Diagnostic::warning(Finding::WorldQuirk { why: quirk(model, index, block)? })
                .at(block.site.into()),
        )
    });
    found.collect()
}

fn quirk(model: &Model, index: usize, block: &Statement) -> Option<&'static str> {
    let given = |operand| block.operand(operand).is_given();
    let is = |operand, keyword| block.operand(operand).keyword() == Some(keyword);
    let edges = model.paths.flow.edges(index).iter().filter(|edge| edge.kind != EdgeKind::Next);
    let mut exits = edges.filter_map(|edge| edge.target.block());
    Some(match block.verb {
        Verb::Execute if exits.any(|target| can_refuse(model.block(target))) => "execute",
        Verb::Displace if model.has(Verb::Assemble) => "displace-assembly",
        Verb::Displace if model.has(Verb::Link) => "displace-chain",
        Verb::Displace if model.has(Verb::Preempt) || model.has(Verb::Funavail) => "delayed-twice",
        Verb::Select if given(5) && !exits.any(|exit| forgets(model.block(exit), block)) => "select",
        Verb::Funavail if is(1, Keyword::RE) => "funavail",
        Verb::Funavail if given(5) && !is(4, Keyword::RE) && model.has(Verb::Preempt) => "delayed-twice",
        Verb::Unlink if given(5) && (!given(2) || is(2, Keyword::All)) => "unlink",
        Verb::Remove if given(5) && !given(2) && (given(1) || given(3)) => "remove",
        Verb::Alter if is(2, Keyword::PR) => "alter",
        Verb::Scan if is(1, Keyword::PR) => "scan",
        _ => return None,
    })
}

/// Whether the block makes it moot what the SELECT stored.
fn forgets(block: &Statement, select: &Statement) -> bool {
    let stores = matches!(block.verb, Verb::Select | Verb::Count) && block.operand(0) == select.operand(0);
    stores || block.verb == Verb::Terminate
}
