//! The program as text: each card, and under it the code of its operands.

use std::fmt::{self, Display, Formatter};

use crate::{Instr, MatrixRef, Operand, Procedure, Program, Site, Statement, Verb};

impl Program {
    pub fn listing(&self) -> String {
        Listing(self).to_string()
    }
}

struct Listing<'a>(&'a Program);

impl Display for Listing<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self(program) = self;
        let model = program.files.first().map_or("", |file| &file.name);
        writeln!(out, "{model}, {} dialect", program.dialect)?;
        for (title, statements) in [("BLOCKS", &program.blocks), ("COMMANDS", &program.commands)] {
            writeln!(out, "\n{title}")?;
            (1..)
                .zip(statements)
                .try_for_each(|(number, statement)| self.statement(out, number, statement))?;
        }
        program.procedures.iter().try_for_each(|procedure| self.procedure(out, procedure))
    }
}

impl Listing<'_> {
    fn statement(&self, out: &mut Formatter<'_>, number: u32, statement: &Statement) -> fmt::Result {
        writeln!(
            out,
            "{number:>5}  {:<48} ; {}",
            self.0.card(statement).to_string(),
            self.site(statement.site)
        )?;
        for (index, operand) in statement.operands.iter().enumerate() {
            let Operand::Code(code) = operand else { continue };
            let slot = match (statement.verb, index) {
                (Verb::Function, 1..) => format!("{}{}", ["y", "x"][index % 2], index.div_ceil(2)),
                _ => ('A'..='Z').nth(index).map(String::from).unwrap_or_default(),
            };
            let code: Vec<_> = code.iter().map(|&instr| self.instruction(instr, None)).collect();
            writeln!(out, "{slot:>20}  {}", code.join("; "))?;
        }
        Ok(())
    }

    fn procedure(&self, out: &mut Formatter<'_>, procedure: &Procedure) -> fmt::Result {
        let kind = if procedure.is_experiment { "EXPERIMENT" } else { "PROCEDURE" };
        let arguments = procedure.locals.iter().take(procedure.arguments as usize);
        let arguments: Vec<_> = arguments.map(|&name| self.0.name(name)).collect();
        writeln!(out, "\n{kind} {}({})", self.0.name(procedure.name), arguments.join(","))?;
        let mut sites = procedure.sites.iter().peekable();
        for (at, &instr) in (0..).zip(&procedure.code) {
            let text = self.instruction(instr, Some(procedure));
            match std::iter::from_fn(|| sites.next_if(|(first, _)| *first <= at)).last() {
                Some(&(_, site)) => writeln!(out, "{at:>5}  {text:<48} ; {}", self.site(site))?,
                None => writeln!(out, "{at:>5}  {text}")?,
            }
        }
        Ok(())
    }

    fn site(&self, Site { file, line, .. }: Site) -> String {
        match self.0.files.get(file as usize).filter(|_| file > 0) {
            Some(included) => format!("{}:{line}", included.name),
            None => format!("line {line}"),
        }
    }

    fn instruction(&self, instr: Instr, within: Option<&Procedure>) -> String {
        let Self(program) = self;
        let name = |name: Option<_>| name.map_or("?", |name| program.name(name));
        let local = |index: u32| name(within.and_then(|body| body.locals.get(index as usize).copied()));
        let matrix = |matrix| match matrix {
            MatrixRef::Global(global) => program.name(global),
            MatrixRef::Local(index) => {
                name(within.and_then(|body| Some(body.matrices.get(index as usize)?.name)))
            }
        };
        match instr {
            Instr::Integer(number) => format!("integer {number}"),
            Instr::Real(number) => format!("real {number:?}"),
            Instr::Text(text) => format!("text {:?}", program.text(text)),
            Instr::Name(id) => format!("name {}", program.name(id)),
            Instr::NameNumber(id) => format!("name-number {}", program.name(id)),
            Instr::Sna(sna, selector) => format!("sna {sna}{}", program.selector_text(selector)),
            Instr::Unary(operator) => format!("{operator:?}").to_lowercase(),
            Instr::Binary(operator) => format!("{operator:?}").to_lowercase(),
            Instr::Library(procedure, count) => format!("library {procedure}/{count}"),
            Instr::Call(id, count) => format!("call {}/{count}", program.name(id)),
            Instr::Element(which, count) => format!("element {}/{count}", matrix(which)),
            Instr::UnitExponential(_) => "unit-exponential".into(),
            Instr::Local(index) => format!("local {}", local(index)),
            Instr::StoreLocal(index) => format!("store-local {}", local(index)),
            Instr::StoreName(id) => format!("store-name {}", program.name(id)),
            Instr::StoreElement(which, count) => format!("store-element {}/{count}", matrix(which)),
            Instr::Pop => "pop".into(),
            Instr::Jump(to) => format!("jump {to}"),
            Instr::JumpUnless(to) => format!("jump-unless {to}"),
            Instr::Return => "return".into(),
        }
    }
}
