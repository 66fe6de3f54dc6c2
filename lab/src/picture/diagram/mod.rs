//! The block diagram.

mod layout;
mod shape;

use askama::Template;
use gpss_bytecode::{Flow, Program, Target, Verb};
use gpss_vm::snapshot;

use self::layout::{LANES, Lane, Strip, goes_down};
use self::shape::{Shape, shape};
use super::clip;

/// How many columns of blocks can still be read on a printed page.
pub const PAGE_COLUMNS: usize = 3;

const ROW: i32 = 80;
/// From a column's left edge to the centres of its blocks.
const LEFT: i32 = 166;
/// From those centres to the first lane.
const RIGHT: i32 = 112;
const LANE: i32 = 9;
const COLUMN: i32 = LEFT + RIGHT + LANE * LANES as i32;
/// Characters in a line of operands, and in a label.
const LINE: usize = 22;
const LABEL: usize = 11;

#[derive(Template)]
#[template(path = "diagram.svg")]
struct Diagram {
    width: i32,
    height: i32,
    blocks: Vec<Block>,
    lines: Vec<Line>,
    connectors: Vec<Connector>,
}

struct Block {
    number: usize,
    x: i32,
    y: i32,
    shape: Shape,
    card: String,
    label: String,
    /// The verb, then the operands, each with its baseline.
    text: Vec<(i32, String)>,
    /// The destinations to which no line is drawn.
    far: String,
    /// Entries, and transactions now in the block.
    counts: Option<(u64, u64)>,
}

struct Line {
    path: String,
    head: String,
    dashed: bool,
}

/// A circle with a block's number, at both sides of a cut between strips.
struct Connector {
    x: i32,
    y: i32,
    number: usize,
}

/// How many columns can be read in this many pixels.
pub fn columns_in(width: u32) -> usize {
    (f64::from(width) / f64::from(COLUMN) + 0.3) as usize
}

/// Draws the model in at most this many columns, with the counts of a run if there are any.
pub fn diagram(program: &Program, counts: &[snapshot::Block], columns: usize) -> String {
    let flow = Flow::new(program);
    let mut diagram =
        Diagram { width: COLUMN, height: ROW, blocks: vec![], lines: vec![], connectors: vec![] };
    for strip in layout::strips(program, &flow, columns.max(1)) {
        for (index, far) in strip.blocks.clone().zip(&strip.far) {
            let counts = counts.get(index).map(|block| (block.entries, block.current));
            diagram.blocks.push(Block::new(program, &strip, index, far, counts));
        }
        diagram.join(&flow, &strip);
        strip.lanes.iter().for_each(|lane| diagram.jump(lane));
        diagram.width = diagram.width.max((strip.column as i32 + 1) * COLUMN);
        diagram.height = diagram.height.max((strip.row + strip.blocks.len() + 1) as i32 * ROW);
    }
    diagram.to_string()
}

impl Block {
    fn new(
        program: &Program,
        strip: &Strip,
        index: usize,
        far: &[Target],
        counts: Option<(u64, u64)>,
    ) -> Self {
        let statement = &program.blocks[index];
        let card = program.card(statement);
        let (lines, width) = if statement.verb == Verb::Terminate { (1, 8) } else { (2, LINE) };
        let operands: Vec<char> = clip(&card.operands, lines * width).chars().collect();
        let text: Vec<_> = [card.verb.clone()].into_iter().chain(wrap(&operands)).collect();
        let shape = shape(statement.verb);
        let first = if shape.pointed { -8 } else { 4 - 6 * (text.len() as i32 - 1) };
        let far: Vec<_> = far.iter().take(LABEL).map(|&target| destination(program, target)).collect();
        Self {
            number: index + 1,
            x: strip.column as i32 * COLUMN + LEFT,
            y: (strip.row + index - strip.blocks.start + 1) as i32 * ROW,
            shape,
            card: clip(format!("{} {} {}", card.label, card.verb, card.operands).trim(), 500),
            label: clip(&card.label, LABEL),
            text: (first..).step_by(12).zip(text).collect(),
            far: clip(&far.join(","), LABEL),
            counts,
        }
    }

    fn top(&self) -> i32 {
        self.y - self.shape.half_height
    }

    fn bottom(&self) -> i32 {
        self.y + self.shape.half_height
    }
}

/// In one line or two, broken after a comma where both halves then fit.
fn wrap(operands: &[char]) -> impl Iterator<Item = String> {
    let cut = match operands.len().checked_sub(LINE) {
        Some(over @ 1..) => (over..=LINE).rfind(|&cut| operands[cut - 1] == ',').unwrap_or(LINE),
        _ => operands.len(),
    };
    [&operands[..cut], &operands[cut..]].into_iter().filter(|line| !line.is_empty()).map(String::from_iter)
}

/// The block's label, or its number if it has none that fits.
fn destination(program: &Program, target: Target) -> String {
    let Some(index) = target.block() else { return "?".into() };
    let label = program.blocks[index].label_name().map(|label| program.name(label));
    label
        .filter(|label| label.chars().nth(LABEL).is_none())
        .map_or_else(|| (index + 1).to_string(), String::from)
}

impl Diagram {
    /// The arrows from each block to the following one.
    fn join(&mut self, flow: &Flow, strip: &Strip) {
        let continues = |block: usize| flow.edges(block).iter().any(|edge| goes_down(block, edge));
        let Block { x, y, .. } = self.blocks[strip.blocks.start];
        if strip.blocks.start.checked_sub(1).is_some_and(continues) {
            self.connectors.push(Connector { x, y: y - 62, number: strip.blocks.start + 1 });
            self.down(x, y - 50, self.blocks[strip.blocks.start].top());
        }
        for index in strip.blocks.clone().filter(|&index| continues(index)) {
            let block = &self.blocks[index];
            if index + 1 < strip.blocks.end {
                self.down(x, block.bottom(), self.blocks[index + 1].top());
            } else {
                self.connectors.push(Connector { x, y: block.y + 56, number: index + 2 });
                self.down(x, block.bottom(), block.y + 44);
            }
        }
    }

    fn down(&mut self, x: i32, from: i32, to: i32) {
        let head = format!("M{x} {to}l-3.5-7h7z");
        self.lines.push(Line { path: format!("M{x} {from}V{}", to - 6), head, dashed: false });
    }

    fn jump(&mut self, lane: &Lane) {
        let target = &self.blocks[lane.target];
        let (x, top) = (target.x, target.top());
        let (side, above) = (x + RIGHT + LANE * lane.number as i32, target.y - ROW / 2 - 1);
        let mut path = format!("M{} {above}H{}q-5 0-5 5V{}", side - 5, x + 5, top - 6);
        for source in lane.sources.iter().map(|&source| &self.blocks[source]) {
            let turn = if source.y < above { 5 } else { -5 };
            let start = format!("M{} {}", x + source.shape.reach, source.y);
            path += &format!("{start}H{}q5 0 5 {turn}V{}q0 {turn}-5 {turn}", side - 5, above - turn);
        }
        let head = format!("M{x} {top}l-3.5-7h7zM{} {above}l7-3.5v7z", x + 40);
        self.lines.push(Line { path, head, dashed: lane.dashed });
    }
}
