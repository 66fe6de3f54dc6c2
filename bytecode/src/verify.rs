//! The checks that a program passes before it runs, in time linear in its size. Whatever passes can be
//! indexed, listed and run with no further look at its structure.

use std::collections::HashSet;
use std::hash::Hash;

use serde::Serialize;

use crate::{
    Instr, MatrixRef, NameId, Operand, Procedure, Program, Role, Selector, Site, Slot, Sna, Statement, Verb,
};

const MOST_DIMENSIONS: usize = 6;

/// The check that a program fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Flaw {
    /// The body is not exactly one program.
    Encoding,
    /// No such name, text, file, local or local matrix.
    Index,
    /// A name is empty, repeated or holds a control character.
    Name,
    /// A constant or a setting is not finite, or is out of range.
    Number,
    /// A block stands among the commands, or a command among the blocks.
    Verb,
    Label,
    Operator,
    Operand,
    Selector,
    Arity,
    Stack,
    Jump,
    /// A procedure is ill-formed, or its instructions stand outside one.
    Procedure,
}

type Checked = Result<(), Flaw>;

fn require(holds: bool, flaw: Flaw) -> Checked {
    if holds { Ok(()) } else { Err(flaw) }
}

fn within<T>(index: u32, table: &[T]) -> Checked {
    require((index as usize) < table.len(), Flaw::Index)
}

fn distinct<T: Eq + Hash>(mut items: impl Iterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    items.all(|item| seen.insert(item))
}

impl Program {
    /// # Errors
    /// The first check that the program fails.
    pub fn verify(&self) -> Checked {
        let tolerance = self.settings.tolerance;
        require(tolerance.is_finite() && tolerance > 0.0, Flaw::Number)?;
        self.check_names()?;

        require(self.blocks.iter().all(|block| block.verb.is_block()), Flaw::Verb)?;
        require(self.commands.iter().all(|command| !command.verb.is_block()), Flaw::Verb)?;
        require(distinct(self.blocks.iter().filter_map(Statement::label_name)), Flaw::Label)?;
        self.blocks.iter().chain(&self.commands).try_for_each(|statement| self.check_statement(statement))?;

        require(distinct(self.procedures.iter().map(|procedure| procedure.name)), Flaw::Procedure)?;
        self.procedures.iter().try_for_each(|procedure| self.check_procedure(procedure))
    }

    /// Names are printed in reports and messages, where a control character could command the terminal.
    fn check_names(&self) -> Checked {
        let mut printed = self.names.iter().chain(self.files.iter().map(|file| &file.name));
        require(!printed.any(|name| name.contains(char::is_control)), Flaw::Name)?;
        require(!self.names.iter().any(String::is_empty), Flaw::Name)?;
        require(distinct(self.names.iter().map(|name| name.to_uppercase())), Flaw::Name)?;
        within(0, &self.files)
    }

    fn check_name(&self, name: NameId) -> Checked {
        within(name.0, &self.names)
    }

    fn check_site(&self, site: Site) -> Checked {
        within(site.file, &self.files)
    }

    fn check_selector(&self, selector: Selector) -> Checked {
        match selector {
            Selector::Name(name) | Selector::NamedParameter(name) => self.check_name(name),
            Selector::None | Selector::Number(_) | Selector::Parameter(_) => Ok(()),
        }
    }

    fn check_statement(&self, statement: &Statement) -> Checked {
        let verb = statement.verb;
        self.check_site(statement.site)?;
        self.check_selector(statement.label)?;
        let label_fits = match statement.label {
            Selector::None => !verb.needs_label(),
            Selector::Name(_) => true,
            Selector::Number(_) => verb.defines().is_some(),
            Selector::Parameter(_) | Selector::NamedParameter(_) => false,
        };
        require(label_fits, Flaw::Label)?;

        let (operators, needs_operator) = verb.operators();
        require(
            statement.operator.map_or(!needs_operator, |word| operators.contains(&word)),
            Flaw::Operator,
        )?;

        let slots = statement.slots();
        require(statement.operands.len() <= slots.len(), Flaw::Operand)?;
        for (index, slot) in slots.into_iter().enumerate() {
            let operand = statement.operand(index);
            require(fits(operand, slot, verb), Flaw::Operand)?;
            if let Operand::Code(code) = operand {
                require(self.depths(code, None)?.last() == Some(&1), Flaw::Stack)?;
            }
        }
        Ok(())
    }

    fn check_procedure(&self, procedure: &Procedure) -> Checked {
        let Procedure { name, arguments, locals, matrices, code, sites, .. } = procedure;
        let mut names = locals.iter().chain(matrices.iter().map(|matrix| &matrix.name)).chain([name]);
        names.try_for_each(|&name| self.check_name(name))?;
        sites.iter().try_for_each(|&(_, site)| self.check_site(site))?;

        let is_shape = |shape: &[u32]| (1..=MOST_DIMENSIONS).contains(&shape.len()) && !shape.contains(&0);
        let well_formed = *arguments as usize <= locals.len()
            && matrices.iter().all(|matrix| is_shape(&matrix.shape))
            && code.last() == Some(&Instr::Return)
            && sites.is_sorted_by_key(|&(start, _)| start)
            && sites.iter().all(|&(start, _)| (start as usize) < code.len());
        require(well_formed, Flaw::Procedure)?;

        // The stack is empty wherever control leaves or joins the straight line, so the depths found by
        // reading straight through hold on every path.
        let depths = self.depths(code, Some(procedure))?;
        for (&instr, &depth_after) in code.iter().zip(&depths[1..]) {
            if matches!(instr, Instr::Jump(_) | Instr::JumpUnless(_) | Instr::Return) {
                require(depth_after == 0, Flaw::Stack)?;
            }
            if let Instr::Jump(target) | Instr::JumpUnless(target) = instr {
                require(depths[..code.len()].get(target as usize) == Some(&0), Flaw::Jump)?;
            }
        }
        Ok(())
    }

    /// Checks each instruction, and gives the stack's depth before each and after the last.
    fn depths(&self, code: &[Instr], procedure: Option<&Procedure>) -> Result<Vec<u32>, Flaw> {
        let mut depth = 0_u32;
        let mut depths = vec![depth];
        for &instr in code {
            self.check_instruction(instr, procedure)?;
            let (pops, pushes) = instr.stack_effect();
            depth = depth.checked_sub(pops).ok_or(Flaw::Stack)? + pushes;
            depths.push(depth);
        }
        Ok(depths)
    }

    fn check_instruction(&self, instr: Instr, procedure: Option<&Procedure>) -> Checked {
        let procedure = procedure.ok_or(Flaw::Procedure);
        let element = |matrix, indices: u32| {
            require(indices > 0, Flaw::Arity)?;
            match matrix {
                MatrixRef::Global(name) => self.check_name(name),
                MatrixRef::Local(index) => within(index, &procedure?.matrices),
            }
        };
        match instr {
            Instr::Integer(_) | Instr::Unary(_) | Instr::Binary(_) | Instr::UnitExponential(_) => Ok(()),
            Instr::Real(number) => require(number.is_finite(), Flaw::Number),
            Instr::Text(text) => within(text.0, &self.texts),
            Instr::Name(name) | Instr::NameNumber(name) | Instr::Call(name, _) => self.check_name(name),
            Instr::Sna(sna, selector) => {
                require(sna.entity().is_none() == (selector == Selector::None), Flaw::Selector)?;
                self.check_selector(selector)
            }
            Instr::Library(library, count) => require(library.arity().contains(&count), Flaw::Arity),
            Instr::Element(matrix, indices) => element(matrix, indices),
            Instr::StoreElement(matrix, indices) => procedure.and(element(matrix, indices)),
            Instr::Local(local) | Instr::StoreLocal(local) => within(local, &procedure?.locals),
            Instr::StoreName(name) => procedure.and(self.check_name(name)),
            Instr::Pop | Instr::Jump(_) | Instr::JumpUnless(_) | Instr::Return => procedure.map(|_| ()),
        }
    }
}

fn fits(operand: &Operand, slot: Slot, verb: Verb) -> bool {
    match (operand, slot.role) {
        (Operand::Omitted, _) => !slot.required,
        (Operand::Keyword(keyword), _) => slot.keywords.contains(keyword),
        (Operand::Class(sna), Role::Class) if verb == Verb::Initial => {
            matches!(sna, Sna::X | Sna::LS | Sna::MX)
        }
        (Operand::Class(_), role) => role == Role::Class,
        (Operand::Code(_), Role::Class | Role::Keyword) => false,
        (Operand::Code(_), Role::Literal) => operand.literal().is_some_and(|number| number >= 0.0),
        (Operand::Code(_), Role::Name) => operand.bare_name().is_some(),
        (Operand::Code(_), _) => true,
    }
}

#[cfg(test)]
mod tests;
