//! Takes a stored program in: joins its names to those already known, and readies its operands.

use std::rc::Rc;

use gpss_bytecode as stored;
use gpss_bytecode::{
    Instr, Keyword, MatrixRef, NameId, Program, Selector, Site, Sna, Statement, TextId, Unary, Verb,
};

use crate::entities::{BlockRecord, element_count};
use crate::evaluate::fold;
use crate::quick::Block;
use crate::registry::Id;
use crate::simulation::Simulation;
use crate::value::Value;

/// An index into `Code::instructions`.
pub type Address = u32;

/// The simple forms need no interpreter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Operand {
    #[default]
    Omitted,
    Keyword(Keyword),
    Class(Sna),
    Constant(Value),
    Name(NameId),
    Sna(Sna, Selector),
    /// An SNA as the classic dialect cuts it.
    CutSna(Sna, Selector),
    Code(Address),
}

impl Operand {
    pub fn is_given(self) -> bool {
        !matches!(self, Self::Omitted)
    }

    pub fn is(self, keyword: Keyword) -> bool {
        matches!(self, Self::Keyword(own) if own == keyword)
    }

    pub fn or(self, default: Value) -> Self {
        if self.is_given() { self } else { Self::Constant(default) }
    }

    pub fn constant(self) -> Option<f64> {
        match self {
            Self::Constant(value) => Some(value.number),
            _ => None,
        }
    }
}

/// A block or a command.
pub struct Card {
    pub verb: Verb,
    pub label: Selector,
    pub operator: Option<Keyword>,
    /// A to H.
    pub operands: [Operand; 8],
    /// A function's x and y, in turn.
    pub points: Vec<Operand>,
    pub site: Site,
    pub stream: u32,
}

impl Card {
    pub fn new(verb: Verb, site: Site) -> Self {
        let (operands, points) = Default::default();
        Self { verb, label: Selector::None, operator: None, operands, points, site, stream: 0 }
    }
}

pub struct Procedure {
    pub is_experiment: bool,
    pub arguments: u32,
    pub locals: Vec<NameId>,
    /// The values in its frame: its locals, then its matrices' elements.
    pub frame_size: usize,
    pub start: Address,
    pub sites: Vec<(Address, Site)>,
}

pub struct LocalMatrix {
    pub name: NameId,
    pub shape: Vec<u32>,
    /// Where its elements start in the frame.
    pub offset: usize,
}

#[derive(Default)]
pub struct Code {
    /// Every piece ends in `Return`.
    pub instructions: Vec<Instr>,
    pub texts: Vec<Value>,
    pub procedures: Vec<Procedure>,
    pub matrices: Vec<LocalMatrix>,
}

impl Code {
    /// An operand's instructions.
    pub fn at(&self, start: Address) -> &[Instr] {
        let rest = &self.instructions[start as usize..];
        rest.split(|instruction| *instruction == Instr::Return).next().unwrap_or(rest)
    }
}

pub struct Linked {
    pub blocks: Vec<Card>,
    pub commands: Vec<Card>,
}

struct Linker<'a> {
    code: &'a mut Code,
    names: Vec<NameId>,
    first_text: u32,
    first_matrix: u32,
    /// Where every statement is said to stand, for a program that has no file of its own.
    site: Option<Site>,
}

impl Simulation {
    pub(crate) fn link(&mut self, program: &Program) -> Linked {
        self.link_at(program, None)
    }

    pub(crate) fn link_at(&mut self, program: &Program, site: Option<Site>) -> Linked {
        let first_text = self.code.texts.len() as u32;
        self.code.texts.extend(program.texts.iter().map(|text| self.texts.add(text)));
        let names = program.names.iter().map(|name| self.names.intern(name)).collect();
        let mut linker = Linker { code: &mut self.code, names, first_text, first_matrix: 0, site };
        for procedure in &program.procedures {
            let name = linker.name(procedure.name);
            self.names.numbered(name);
            self.names[name].procedure = Some(linker.procedure(procedure));
        }
        let mut cards = |statements: &[Statement]| statements.iter().map(|each| linker.card(each)).collect();
        Linked { blocks: cards(&program.blocks), commands: cards(&program.commands) }
    }

    pub(crate) fn install_blocks(&mut self, blocks: Vec<Card>) {
        let spare = Card::new(Verb::Buffer, blocks.first().map_or_else(Site::default, |first| first.site));
        for (number, card) in (0..).zip([spare].into_iter().chain(blocks)) {
            let mut id = Id::numbered(number);
            if let Selector::Name(label) = card.label {
                id = Id::named(number, label);
                (self.names[label].value, self.names[label].is_label) = (Value::integer(number.into()), true);
            }
            self.block_records.define(id, BlockRecord::default());
            self.blocks.push(Block::default());
            self.cards.push(Rc::new(card));
        }
    }
}

impl Linker<'_> {
    fn name(&self, name: NameId) -> NameId {
        self.names[name.0 as usize]
    }

    fn selector(&self, selector: Selector) -> Selector {
        match selector {
            Selector::Name(name) => Selector::Name(self.name(name)),
            Selector::NamedParameter(name) => Selector::NamedParameter(self.name(name)),
            other => other,
        }
    }

    fn matrix(&self, matrix: MatrixRef) -> MatrixRef {
        match matrix {
            MatrixRef::Global(name) => MatrixRef::Global(self.name(name)),
            MatrixRef::Local(index) => MatrixRef::Local(self.first_matrix + index),
        }
    }

    fn address(&self) -> Address {
        self.code.instructions.len() as Address
    }

    /// Appends the instruction, working out at once what needs only constants.
    fn emit(&mut self, instruction: Instr) {
        let instruction = match instruction {
            Instr::Text(text) => Instr::Text(TextId(self.first_text + text.0)),
            Instr::Name(name) => Instr::Name(self.name(name)),
            Instr::NameNumber(name) => Instr::NameNumber(self.name(name)),
            Instr::StoreName(name) => Instr::StoreName(self.name(name)),
            Instr::Call(name, count) => Instr::Call(self.name(name), count),
            Instr::Sna(sna, selector) => Instr::Sna(sna, self.selector(selector)),
            Instr::Element(matrix, count) => Instr::Element(self.matrix(matrix), count),
            Instr::StoreElement(matrix, count) => Instr::StoreElement(self.matrix(matrix), count),
            other => other,
        };
        fold(&mut self.code.instructions, instruction);
    }

    fn operand(&mut self, operand: &stored::Operand) -> Operand {
        let start = self.address();
        match operand {
            stored::Operand::Omitted => return Operand::Omitted,
            stored::Operand::Keyword(keyword) => return Operand::Keyword(*keyword),
            stored::Operand::Class(sna) => return Operand::Class(*sna),
            stored::Operand::Code(code) => code.iter().for_each(|&instruction| self.emit(instruction)),
        }
        let simple = match self.code.instructions[start as usize..] {
            [Instr::Integer(number)] => Operand::Constant(Value::integer(number.into())),
            [Instr::Real(number)] => Operand::Constant(Value::real(number)),
            [Instr::Name(name)] => Operand::Name(name),
            [Instr::Sna(sna, selector)] => Operand::Sna(sna, selector),
            [Instr::Sna(sna, selector), Instr::Unary(Unary::Cut)] => Operand::CutSna(sna, selector),
            _ => {
                self.emit(Instr::Return);
                return Operand::Code(start);
            }
        };
        self.code.instructions.truncate(start as usize);
        simple
    }

    fn card(&mut self, statement: &Statement) -> Card {
        let mut card = Card {
            label: self.selector(statement.label),
            operator: statement.operator,
            stream: statement.stream,
            ..Card::new(statement.verb, self.site.unwrap_or(statement.site))
        };
        let lettered = if statement.verb == Verb::Function { 1 } else { card.operands.len() };
        for (index, operand) in statement.operands.iter().enumerate() {
            let operand = self.operand(operand);
            if index < lettered {
                card.operands[index] = operand;
            } else {
                card.points.push(operand);
            }
        }
        card
    }

    fn procedure(&mut self, procedure: &stored::Procedure) -> u32 {
        self.first_matrix = self.code.matrices.len() as u32;
        let mut frame_size = procedure.locals.len();
        for matrix in &procedure.matrices {
            let (name, shape) = (self.name(matrix.name), matrix.shape.clone());
            let elements = element_count(&shape);
            self.code.matrices.push(LocalMatrix { name, shape, offset: frame_size });
            frame_size = frame_size.saturating_add(elements);
        }

        let start = self.address();
        let mut addresses = Vec::with_capacity(procedure.code.len());
        for &instruction in &procedure.code {
            addresses.push(self.address());
            self.emit(instruction);
        }
        let last = self.address() - 1;
        let moved = |index: u32| addresses.get(index as usize).map_or(last, |&address| address.min(last));
        for instruction in &mut self.code.instructions[start as usize..] {
            if let Instr::Jump(target) | Instr::JumpUnless(target) = instruction {
                *target = moved(*target);
            }
        }

        self.code.procedures.push(Procedure {
            is_experiment: procedure.is_experiment,
            arguments: procedure.arguments,
            locals: procedure.locals.iter().map(|&local| self.name(local)).collect(),
            frame_size,
            start,
            sites: procedure
                .sites
                .iter()
                .map(|&(index, site)| (moved(index), self.site.unwrap_or(site)))
                .collect(),
        });
        self.code.procedures.len() as u32 - 1
    }
}
