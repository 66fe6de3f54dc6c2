//! Walks over the flow graph.

use std::cell::Cell;
use std::collections::btree_map::{BTreeMap, Entry};

use gpss_bytecode::{Edge, EdgeKind, Flow, Program, Target};

pub struct Paths {
    pub flow: Flow,
    /// For each block, the blocks that send transactions to it, and how.
    sources: Vec<Vec<(usize, EdgeKind)>>,
    /// Whether anything can get to the block by a known edge.
    pub reached: Vec<bool>,
    /// Some transaction goes to a block that is computed during the run.
    pub has_unknown_jump: bool,
    /// How many more steps the walks for single entities may take. It keeps the checks linear.
    allowance: Cell<usize>,
}

/// Whether the transaction that entered the block is the one that takes this edge.
pub fn is_own(kind: EdgeKind) -> bool {
    matches!(kind, EdgeKind::Next | EdgeKind::Jump | EdgeKind::Alternate)
}

impl Paths {
    pub fn new(program: &Program) -> Self {
        let (flow, size) = (Flow::new(program), program.blocks.len());
        let mut sources = vec![Vec::new(); size];
        for block in 0..size {
            for Edge { kind, target, .. } in flow.edges(block) {
                if let Target::Block(target) = *target {
                    sources[target].push((block, *kind));
                }
            }
        }
        let targets = |block| flow.edges(block).iter().map(|edge| edge.target);
        let entries = flow.entries().iter().copied();
        let reached = spread(size, entries.clone().filter_map(Target::block), |block| {
            targets(block).filter_map(Target::block)
        });
        let mut taken = (0..size).filter(|&block| reached[block]).flat_map(targets).chain(entries);
        let has_unknown_jump = taken.any(|target| target == Target::Unknown);
        Self { flow, sources, reached, has_unknown_jump, allowance: Cell::new(200_000 + 20 * size) }
    }

    pub fn may_be_reached(&self, block: usize) -> bool {
        self.reached[block] || self.has_unknown_jump
    }

    /// Where the transaction that entered the block can go next.
    pub fn after(&self, block: usize) -> impl Iterator<Item = usize> {
        self.flow.edges(block).iter().filter(|edge| is_own(edge.kind)).filter_map(|edge| edge.target.block())
    }

    /// The reachable blocks that send transactions here, and how.
    pub fn sources(&self, block: usize) -> impl Iterator<Item = (usize, EdgeKind)> {
        self.sources[block].iter().copied().filter(|&(source, _)| self.may_be_reached(source))
    }

    /// Where a transaction that is about to enter the block can have been.
    pub fn before(&self, block: usize) -> impl Iterator<Item = usize> {
        self.sources(block).filter(|&(_, kind)| is_own(kind)).map(|(source, _)| source)
    }

    /// For each block, whether a transaction can go from it to a goal through blocks that `pass`.
    pub fn leading_to(&self, goal: impl Fn(usize) -> bool, pass: impl Fn(usize) -> bool) -> Vec<bool> {
        let size = self.sources.len();
        spread(size, (0..size).filter(|&block| goal(block)), |block| {
            self.before(block).filter(|&at| pass(at))
        })
    }

    /// The blocks that `step` leads to from the starts, the starts included, each with its start's
    /// origin. Gives up once the allowance is spent.
    pub fn walk<Steps: Iterator<Item = usize>>(
        &self,
        starts: impl Iterator<Item = (usize, usize)>,
        step: impl Fn(usize) -> Option<Steps>,
    ) -> Option<BTreeMap<usize, usize>> {
        let mut pending: Vec<_> = starts.collect();
        let mut origins = BTreeMap::new();
        while let Some((block, origin)) = pending.pop() {
            self.allowance.set(self.allowance.get().checked_sub(1)?);
            if let Entry::Vacant(unseen) = origins.entry(block) {
                unseen.insert(origin);
                pending.extend(step(block).into_iter().flatten().map(|next| (next, origin)));
            }
        }
        Some(origins)
    }
}

fn spread<Steps: Iterator<Item = usize>>(
    size: usize,
    starts: impl Iterator<Item = usize>,
    step: impl Fn(usize) -> Steps,
) -> Vec<bool> {
    let mut seen = vec![false; size];
    let mut pending: Vec<_> = starts.collect();
    while let Some(block) = pending.pop() {
        if !std::mem::replace(&mut seen[block], true) {
            pending.extend(step(block));
        }
    }
    seen
}
