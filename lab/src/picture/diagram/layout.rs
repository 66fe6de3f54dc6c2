//! Where the blocks stand, and how the jumps run.
//!
//! Blocks keep their order, in *strips*: one for each GENERATE, cut up where it would be too long.
//! A jump within a strip runs in a lane on its right. Any other is a short arrow with the name of
//! its destination, as in the textbooks.

use std::collections::BTreeMap;
use std::ops::Range;

use gpss_bytecode::{Edge, EdgeKind, Flow, Program, Target, Verb};

pub const LANES: usize = 6;

/// Strips are about this long, unless a GENERATE ends them sooner.
const SHORTEST_CUT: usize = 20;
const LONGEST_CUT: usize = 60;

pub struct Strip {
    pub blocks: Range<usize>,
    pub column: usize,
    /// The row of its first block.
    pub row: usize,
    pub lanes: Vec<Lane>,
    /// For each block, the destinations to which no line is drawn.
    pub far: Vec<Vec<Target>>,
}

/// The jumps to one block.
pub struct Lane {
    /// 0 is nearest to the blocks.
    pub number: usize,
    pub sources: Vec<usize>,
    pub target: usize,
    /// It carries copies or other transactions, not the one that moves.
    pub dashed: bool,
}

/// Whether the edge is the arrow straight down from `block`.
pub fn goes_down(block: usize, edge: &Edge) -> bool {
    edge.target == Target::Block(block + 1) && !is_dashed(edge)
}

fn is_dashed(edge: &Edge) -> bool {
    matches!(edge.kind, EdgeKind::Copy | EdgeKind::Other | EdgeKind::Execute)
}

/// Puts each strip under the shortest column so far.
pub fn strips(program: &Program, flow: &Flow, columns: usize) -> Vec<Strip> {
    let longest = program.blocks.len().div_ceil(columns).clamp(SHORTEST_CUT, LONGEST_CUT);
    let mut heights = vec![0; columns];
    let mut strips = Vec::new();
    let mut first = 0;
    for process in program.blocks.chunk_by(|_, block| block.verb != Verb::Generate) {
        let length = process.len().div_ceil(process.len().div_ceil(longest));
        for piece in process.chunks(length) {
            let column = (0..columns).min_by_key(|&column| heights[column]).unwrap_or(0);
            strips.push(Strip::new(flow, first..first + piece.len(), column, heights[column]));
            heights[column] += piece.len() + 1;
            first += piece.len();
        }
    }
    strips
}

impl Strip {
    fn new(flow: &Flow, blocks: Range<usize>, column: usize, row: usize) -> Self {
        let mut far = vec![Vec::new(); blocks.len()];
        let mut jumps = BTreeMap::<_, Vec<_>>::new();
        for block in blocks.clone() {
            for edge in
                flow.edges(block).iter().filter(|edge| edge.operand.is_some() && !goes_down(block, edge))
            {
                match edge.target.block().filter(|target| blocks.contains(target)) {
                    Some(target) => jumps.entry((target, is_dashed(edge))).or_default().push(block),
                    None => far[block - blocks.start].push(edge.target),
                }
            }
        }
        let mut wanted: Vec<_> = jumps
            .into_iter()
            .map(|((target, dashed), sources)| Lane { number: 0, sources, target, dashed })
            .collect();
        // Short jumps take the inner lanes, so that nested ones do not cross.
        wanted.sort_by_key(|lane| lane.span().len());
        let mut lanes: Vec<Lane> = Vec::new();
        for lane in wanted {
            let is_free =
                |&number: &usize| !lanes.iter().any(|other| other.number == number && other.meets(&lane));
            match (0..LANES).find(is_free) {
                Some(number) => lanes.push(Lane { number, ..lane }),
                None => lane
                    .sources
                    .iter()
                    .for_each(|source| far[source - blocks.start].push(Target::Block(lane.target))),
            }
        }
        Self { blocks, column, row, lanes, far }
    }
}

impl Lane {
    /// In half rows: a jump leaves from a block's middle, and arrives just above its target.
    fn span(&self) -> Range<usize> {
        let (arrival, departures) = (2 * self.target, self.sources.iter().map(|source| 2 * source + 1));
        departures.clone().fold(arrival, usize::min)..departures.fold(arrival, usize::max) + 1
    }

    fn meets(&self, other: &Self) -> bool {
        let (own, other) = (self.span(), other.span());
        own.start < other.end && other.start < own.end
    }
}
