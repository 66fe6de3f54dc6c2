//! The values that can be known before a run.

use std::collections::HashMap;

use crate::{Binary, Instr, NameId, Program, Unary, Verb};

/// Block labels, and the names that EQU sets to one number and nothing changes.
#[derive(Clone, Debug, Default)]
pub struct Constants {
    /// `None` stands for a name whose value is computed, or changes.
    values: HashMap<NameId, Option<f64>>,
}

impl Constants {
    pub fn new(program: &Program) -> Self {
        let mut constants = Self::default();
        for (number, block) in (1u32..).zip(&program.blocks) {
            constants.values.extend(block.label_name().map(|label| (label, Some(number.into()))));
        }
        let stored = program
            .procedures
            .iter()
            .flat_map(|procedure| &procedure.code)
            .filter_map(|instr| if let Instr::StoreName(name) = instr { Some(*name) } else { None });
        let integrated = program.commands_with(Verb::Integrate).filter_map(|command| command.label_name());
        constants.values.extend(stored.chain(integrated).map(|name| (name, None)));

        for command in program.commands_with(Verb::Equ) {
            let Some(name) = command.label_name() else { continue };
            let value = constants.value(command.operand(0).code());
            let known = constants.values.entry(name).or_insert(value);
            *known = known.filter(|_| *known == value);
        }
        constants
    }

    /// Whether the name is a label, or anything assigns to it.
    pub fn is_defined(&self, name: NameId) -> bool {
        self.values.contains_key(&name)
    }

    /// The value of code that does plain arithmetic on numbers and constants.
    pub fn value(&self, code: &[Instr]) -> Option<f64> {
        let mut stack: Vec<f64> = Vec::new();
        for instr in code {
            let value = match *instr {
                Instr::Integer(number) => number.into(),
                Instr::Real(number) => number,
                Instr::Name(name) | Instr::NameNumber(name) => (*self.values.get(&name)?)?,
                Instr::Unary(Unary::Parentheses | Unary::Plus) => stack.pop()?,
                Instr::Unary(Unary::Negate) => -stack.pop()?,
                Instr::Unary(Unary::Cut) => stack.pop()?.trunc(),
                Instr::Binary(operator) => {
                    let (right, left) = (stack.pop()?, stack.pop()?);
                    match operator {
                        Binary::Add => left + right,
                        Binary::Subtract => left - right,
                        Binary::Multiply => left * right,
                        Binary::Divide => left / right,
                        _ => return None,
                    }
                }
                _ => return None,
            };
            stack.push(value);
        }
        stack.pop().filter(|value| value.is_finite())
    }
}
