//! A PLUS definition to stack code with jumps.

use std::collections::HashMap;

use gpss_bytecode::{Instr, Library, LocalMatrix, NameId, Procedure};
use gpss_diagnostics::{Diagnostic, Span, nearest};
use gpss_grammar::{Action, Definition, Expr, Kind, Piece, Step};

use super::Lowering;
use super::expression::Cuts;
use crate::message::{Aside, Mistake};
use crate::vocabulary::Reserved;

const MAX_DIMENSIONS: usize = 6;

/// An index into a procedure's locals or its matrices.
#[derive(Clone, Copy)]
pub enum Local {
    Variable(u32),
    Matrix(u32),
}

/// The jumps of a procedure whose targets are not yet known.
#[derive(Default)]
struct Jumps<'a> {
    /// For each open IF, ELSE or WHILE: where it starts, and its jump to its end.
    open: Vec<(usize, usize)>,
    gotos: Vec<(usize, Piece<'a>)>,
    labels: HashMap<NameId, (usize, Span)>,
}

/// Aims the jump at this index.
fn aim(code: &mut [Instr], jump: usize, target: usize) {
    if let Instr::Jump(to) | Instr::JumpUnless(to) = &mut code[jump] {
        *to = target as u32;
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn definition(&mut self, definition: &Definition<'a>) {
        if self.rules.is_classic() && Library::named(definition.name.text).is_some() {
            self.refuse_reserved(definition.name, Reserved::Procedure);
        }
        let mut procedure = Procedure {
            name: self.name(definition.name),
            is_experiment: definition.keyword.is("EXPERIMENT"),
            arguments: definition.arguments.len() as u32,
            locals: Vec::new(),
            matrices: Vec::new(),
            code: Vec::new(),
            sites: vec![(0, definition.keyword.span.into())],
        };
        self.declare_all(definition, &mut procedure);

        let mut jumps = Jumps::default();
        for step in &definition.body {
            let start = procedure.code.len() as u32;
            self.step(step, &mut procedure.code, &mut jumps);
            if procedure.code.len() as u32 > start {
                procedure.sites.pop_if(|&mut (earlier, _)| earlier == start);
                procedure.sites.push((start, step.span.into()));
            }
        }
        procedure.code.extend([Instr::Real(0.0), Instr::Return]);
        self.aim_gotos(&jumps, &mut procedure.code);
        self.scope = HashMap::new();

        if self.errors.is_empty() {
            let procedures = &mut self.program.procedures;
            match *self.procedures.entry(procedure.name).or_insert(procedures.len()) {
                index if index < procedures.len() => procedures[index] = procedure,
                _ => procedures.push(procedure),
            }
        }
    }

    /// A declaration covers the whole procedure, wherever it stands.
    fn declare_all(&mut self, definition: &Definition<'a>, procedure: &mut Procedure) {
        for &argument in &definition.arguments {
            self.declare(argument, None, procedure);
        }
        for step in &definition.body {
            match &step.action {
                Action::Temporary(names) => {
                    names.iter().for_each(|&name| self.declare(name, None, procedure))
                }
                Action::TemporaryMatrix { name, shape } => self.declare(*name, Some(shape), procedure),
                _ => {}
            }
        }
    }

    fn declare(&mut self, word: Piece<'a>, shape: Option<&[Expr]>, procedure: &mut Procedure) {
        let name = self.name(word);
        let local = match (self.scope.get(&name), shape) {
            (Some(&Local::Variable(index)), None) if index >= procedure.arguments => return,
            (Some(_), _) => return self.error(Mistake::DuplicateLocal { name: word.text }, word),
            (None, None) => {
                procedure.locals.push(name);
                Local::Variable(procedure.locals.len() as u32 - 1)
            }
            (None, Some(shape)) => {
                let size = |expr: &Expr| match expr.root().kind {
                    Kind::Number(size) if size >= 1.0 => Some(size as u32),
                    _ => None,
                };
                match shape.iter().map(size).collect() {
                    Some(sizes) if shape.len() <= MAX_DIMENSIONS => {
                        procedure.matrices.push(LocalMatrix { name, shape: sizes })
                    }
                    _ => return self.error(Mistake::BadDimensions { most: MAX_DIMENSIONS }, word),
                }
                Local::Matrix(procedure.matrices.len() as u32 - 1)
            }
        };
        self.scope.insert(name, local);
    }

    fn step(&mut self, step: &Step<'a>, code: &mut Vec<Instr>, jumps: &mut Jumps<'a>) {
        let start = code.len();
        match &step.action {
            Action::Assign { target, indices, value } => {
                indices.iter().chain([value]).for_each(|expr| self.expression(expr, Cuts::Snas, code));
                let name = self.name(*target);
                code.push(match self.scope.get(&name) {
                    _ if !indices.is_empty() => {
                        Instr::StoreElement(self.matrix(*target), indices.len() as u32)
                    }
                    Some(&Local::Variable(local)) => Instr::StoreLocal(local),
                    _ => Instr::StoreName(name),
                });
            }
            Action::Call(call) => {
                self.expression(call, Cuts::Snas, code);
                code.push(Instr::Pop);
            }
            Action::Return(value) => {
                match value {
                    Some(value) => self.expression(value, Cuts::Snas, code),
                    None => code.push(Instr::Real(0.0)),
                }
                code.push(Instr::Return);
            }
            Action::Label(label) => {
                if let Some((_, first)) = jumps.labels.insert(self.name(*label), (start, label.span)) {
                    let error = Diagnostic::error(Mistake::DuplicateLabel { name: label.text });
                    self.refuse(error.at(label.span).also(first, Aside::FirstHere));
                }
            }
            Action::Goto(label) => {
                jumps.gotos.push((start, *label));
                code.push(Instr::Jump(0));
            }
            Action::If(test) | Action::While(test) => {
                self.expression(test, Cuts::Snas, code);
                jumps.open.push((start, code.len()));
                code.push(Instr::JumpUnless(0));
            }
            Action::Else | Action::EndIf | Action::EndWhile => {
                let (opening, exit) = jumps.open.pop().expect("the grammar pairs the edges of a statement");
                match step.action {
                    Action::Else => {
                        jumps.open.push((start, start));
                        code.push(Instr::Jump(0));
                    }
                    Action::EndWhile => code.push(Instr::Jump(opening as u32)),
                    _ => {}
                }
                let end = code.len();
                aim(code, exit, end);
            }
            Action::Temporary(_) | Action::TemporaryMatrix { .. } => {}
        }
    }

    fn aim_gotos(&mut self, jumps: &Jumps<'a>, code: &mut [Instr]) {
        for &(jump, label) in &jumps.gotos {
            if let Some(&(target, _)) = jumps.labels.get(&self.name(label)) {
                aim(code, jump, target);
            } else if self.errors.len() <= crate::MAX_MESSAGES {
                let mut labels: Vec<&str> =
                    jumps.labels.keys().map(|name| self.names.spellings[name.0 as usize].text).collect();
                labels.sort_unstable();
                let error = Diagnostic::error(Mistake::GotoWithoutLabel { name: label.text }).at(label.span);
                self.refuse(error.suggest(nearest(label.text, labels)));
            }
        }
    }
}
