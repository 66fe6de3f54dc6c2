//! Where a transaction can go from each block.
//!
//! Blocks are known here by their index in [`Program::blocks`], which is one less than their number.

use std::collections::HashMap;

use crate::{
    Constants, Entity, Instr, Keyword, NameId, Operand, Program, Role, Selector, Sna, Statement, Unary, Verb,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EdgeKind {
    /// On to the following block.
    Next,
    /// To a destination of TRANSFER or LOOP.
    Jump,
    /// The exit taken when a test or a search fails, or when LINK lets the transaction pass.
    Alternate,
    /// Where the copies made by SPLIT start.
    Copy,
    /// Where another transaction is sent: one that is unlinked, displaced or preempted.
    Other,
    /// The block that EXECUTE performs. The transaction then comes back by the `Next` edge.
    Execute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Block(usize),
    /// Off the last block, to a number that no block has, or to an undefined label.
    Nowhere,
    /// Computed during the run: it may be any block.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    pub kind: EdgeKind,
    pub target: Target,
    /// The operand that gives the target, A being 0.
    pub operand: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Flow {
    edges: Vec<Vec<Edge>>,
    entries: Vec<Target>,
}

impl Flow {
    pub fn new(program: &Program) -> Self {
        let mut resolver = Resolver::new(program);
        let edges = (0..program.blocks.len()).map(|index| resolver.edges(index)).collect();
        let generators = program.blocks.iter().enumerate().filter(|(_, block)| block.verb == Verb::Generate);
        let mut entries: Vec<_> = generators.map(|(index, _)| Target::Block(index)).collect();
        for command in program.commands_with(Verb::Integrate) {
            for (operand, _) in destinations(command) {
                entries.extend(resolver.targets(command.operand(operand)));
            }
        }
        Self { edges, entries }
    }

    /// Every way out of the block. TERMINATE has none, nor has a LINK that always links.
    pub fn edges(&self, block: usize) -> &[Edge] {
        &self.edges[block]
    }

    /// Where transactions are born: the GENERATE blocks, then the destinations of INTEGRATE.
    pub fn entries(&self) -> &[Target] {
        &self.entries
    }
}

impl Target {
    pub fn block(self) -> Option<usize> {
        if let Self::Block(index) = self { Some(index) } else { None }
    }
}

/// The destination operands that are given, each with the kind of edge that it makes.
fn destinations(statement: &Statement) -> impl Iterator<Item = (usize, EdgeKind)> {
    let kind = |operand| match (statement.verb, operand) {
        (Verb::Loop, _) => EdgeKind::Jump,
        (Verb::Split, _) => EdgeKind::Copy,
        (Verb::Execute, _) => EdgeKind::Execute,
        (Verb::Preempt | Verb::Funavail, _) | (Verb::Unlink | Verb::Displace, 1) => EdgeKind::Other,
        _ => EdgeKind::Alternate,
    };
    (statement.slots().into_iter().enumerate())
        .filter(|&(operand, slot)| slot.role == Role::Destination && statement.operand(operand).is_given())
        .map(move |(operand, _)| (operand, kind(operand)))
}

/// A function or a parameter: by number where its name is a constant, else by name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Number(u64),
    Name(NameId),
}

/// Every value that something can have, or `None` if that is not known.
type Values = Option<Vec<f64>>;

struct Resolver<'a> {
    blocks: &'a [Statement],
    constants: Constants,
    sets: HashMap<(Entity, Key), Values>,
    /// Some block writes a parameter whose number is computed.
    parameters_unknown: bool,
    /// How many more edges may come of ranges and sets. It keeps the graph linear in the model's size.
    allowance: usize,
}

impl<'a> Resolver<'a> {
    fn new(program: &'a Program) -> Self {
        let mut resolver = Self {
            blocks: &program.blocks,
            constants: Constants::new(program),
            sets: HashMap::new(),
            parameters_unknown: false,
            allowance: 10_000 + 8 * program.blocks.len(),
        };
        program.commands_with(Verb::Function).for_each(|function| resolver.note_function(function));
        (1u32..).zip(&program.blocks).for_each(|(number, block)| resolver.note_parameters(number, block));
        resolver
    }

    fn note(&mut self, entity: Entity, key: Key, values: Values) {
        let set = self.sets.entry((entity, key)).or_insert(Some(Vec::new()));
        match (set.as_mut(), values) {
            (Some(set), Some(values)) => set.extend(values),
            _ => *set = None,
        }
    }

    fn note_function(&mut self, function: &Statement) {
        let Some(key) = self.selected(function.label) else { return };
        let results = function.operands.iter().skip(2).step_by(2);
        let values: Values = results.map(|result| self.constants.value(result.code())).collect();
        self.note(Entity::Function, key, values.filter(|_| function.operator != Some(Keyword::C)));
    }

    /// Notes what the block may put in parameters. Only ASSIGN and TRANSFER SBR give known values.
    fn note_parameters(&mut self, number: u32, block: &Statement) {
        if block.verb == Verb::Index {
            return self.note(Entity::Parameter, Key::Number(1), None);
        }
        for (operand, slot) in block.slots().into_iter().enumerate() {
            let code = block.operand(operand).code();
            if slot.role != Role::Id(Entity::Parameter) || code.is_empty() {
                continue;
            }
            let values = match (block.verb, operand) {
                (Verb::Transfer, 1) | (Verb::Unlink | Verb::Remove, _) => continue,
                (Verb::Transfer, _) => Some(vec![number.into()]),
                (Verb::Assign, _) if block.operator.is_none() && !block.operand(2).is_given() => {
                    // Another parameter's values may not all have been noted yet.
                    let value = block.operand(1).code();
                    if matches!(value, [Instr::Sna(Sna::P, _), ..]) { None } else { self.values(value) }
                }
                _ => None,
            };
            match self.named(code) {
                Some(key) => self.note(Entity::Parameter, key, values),
                None => self.parameters_unknown = true,
            }
        }
    }

    fn named(&self, code: &[Instr]) -> Option<Key> {
        match (self.constants.value(code), code) {
            (Some(number), _) => Some(Key::Number(number as u64)),
            (None, &[Instr::Name(name) | Instr::NameNumber(name)]) => {
                (!self.constants.is_defined(name)).then_some(Key::Name(name))
            }
            _ => None,
        }
    }

    fn selected(&self, selector: Selector) -> Option<Key> {
        match selector {
            Selector::Number(number) => Some(Key::Number(number.into())),
            Selector::Name(name) => self.named(&[Instr::Name(name)]),
            _ => None,
        }
    }

    fn set(&mut self, entity: Entity, key: Option<Key>) -> Values {
        if entity == Entity::Parameter && self.parameters_unknown {
            return None;
        }
        let values = self.sets.get(&(entity, key?))?.as_ref()?;
        self.allowance = self.allowance.checked_sub(values.len())?;
        Some(values.clone())
    }

    fn values(&mut self, code: &[Instr]) -> Values {
        let keeps_value = |instr: &Instr| matches!(instr, Instr::Unary(Unary::Cut | Unary::Parentheses));
        match *code {
            [Instr::Sna(sna @ (Sna::FN | Sna::P), selector), ref rest @ ..]
                if rest.iter().all(keeps_value) =>
            {
                self.set(sna.entity()?, self.selected(selector))
            }
            _ => self.constants.value(code).map(|value| vec![value]),
        }
    }

    fn target(&self, number: f64) -> Target {
        let index = ((number * (1.0 + 1e-9)) as usize).checked_sub(1);
        index.filter(|&index| index < self.blocks.len()).map_or(Target::Nowhere, Target::Block)
    }

    fn located(&self, numbers: Values) -> Vec<Target> {
        let Some(numbers) = numbers else { return vec![Target::Unknown] };
        let mut targets: Vec<_> = numbers.into_iter().map(|number| self.target(number)).collect();
        targets.sort_unstable();
        targets.dedup();
        targets
    }

    fn targets(&mut self, operand: &Operand) -> Vec<Target> {
        if operand.bare_name().is_some_and(|name| !self.constants.is_defined(name)) {
            return vec![Target::Nowhere];
        }
        let numbers = self.values(operand.code());
        self.located(numbers)
    }

    fn edges(&mut self, index: usize) -> Vec<Edge> {
        let block = &self.blocks[index];
        let next = Edge { kind: EdgeKind::Next, target: self.target(index as f64 + 2.0), operand: None };
        let mut edges = Vec::new();
        let mut add = |kind, operand, targets: Vec<Target>| {
            edges.extend(targets.into_iter().map(|target| Edge { kind, target, operand: Some(operand) }));
        };
        let goes_on = if block.verb == Verb::Transfer {
            let choices = match block.operand(0) {
                Operand::Keyword(Keyword::All | Keyword::Pick | Keyword::FN | Keyword::P) => {
                    let numbers = self.candidates(index);
                    add(EdgeKind::Jump, 1, self.located(numbers));
                    0..0
                }
                Operand::Omitted | Operand::Keyword(Keyword::Sbr) => 1..2,
                _ => 1..3,
            };
            let (given, omitted): (Vec<_>, Vec<_>) = choices.partition(|&at| block.operand(at).is_given());
            given.into_iter().for_each(|at| add(EdgeKind::Jump, at, self.targets(block.operand(at))));
            !omitted.is_empty()
        } else {
            destinations(block).for_each(|(at, kind)| add(kind, at, self.targets(block.operand(at))));
            !matches!(block.verb, Verb::Terminate | Verb::Link)
        };
        if block.verb == Verb::Split && !block.operand(1).is_given() {
            edges.push(Edge { kind: EdgeKind::Copy, ..next });
        }
        if goes_on {
            edges.insert(0, next);
        }
        edges
    }

    /// The block numbers among which TRANSFER ALL, PICK, FN or P chooses.
    fn candidates(&mut self, index: usize) -> Values {
        let block = &self.blocks[index];
        let constant = |operand: usize, default: f64| match block.operand(operand) {
            Operand::Omitted => Some(default),
            given => self.constants.value(given.code()),
        };
        let next = index as f64 + 2.0;
        let (first, last, step) = match block.operand(0).keyword()? {
            Keyword::All => (constant(1, next)?, constant(2, 0.0)?, constant(3, 1.0)?.trunc().max(1.0)),
            Keyword::Pick => (constant(1, next)?, constant(2, next)?, 1.0),
            mode => {
                let entity = if mode == Keyword::FN { Entity::Function } else { Entity::Parameter };
                let offset = constant(2, 0.0)?;
                let values = self.set(entity, self.named(block.operand(1).code()))?;
                return Some(values.into_iter().map(|value| value + offset).collect());
            }
        };
        let more = ((last - first) / step) as usize;
        self.allowance = self.allowance.checked_sub(more)?;
        Some((0..=more).map(|count| first + count as f64 * step).collect())
    }
}
