//! Follows a fraction that was set, to see whether the classic dialect would cut it on its way to a time.
//!
//! The VM refuses a fractional time, but reading a savevalue, a parameter or a variable cuts first.

use std::collections::BTreeMap;

use gpss_bytecode::{Constants, Dialect, Entity, Instr, Operand, Program, Role, Statement, Unary, Verb};
use gpss_diagnostics::Diagnostic;
use gpss_vm::Fault;

use crate::entities::Id;
use crate::parameters::with_values;

pub(crate) fn check(model: &Program, values: &[(String, f64)]) -> Result<(), Diagnostic> {
    if model.dialect != Dialect::Classic || values.is_empty() {
        return Ok(());
    }
    let program = &*with_values(model, values);
    let mut flow = Fractions {
        program,
        before: Constants::new(model),
        after: Constants::new(program),
        held: BTreeMap::new(),
    };
    while flow.spread() {}
    for block in &program.blocks {
        let slots = block.slots();
        let mut times = slots.iter().zip(&block.operands).filter(|(slot, _)| slot.role == Role::Time);
        if let Some(value) = times.find_map(|(_, time)| flow.fraction_of(time)) {
            return Err(Diagnostic::error(Fault::FractionalTime { value }).at(block.site.into()));
        }
    }
    Ok(())
}

struct Fractions<'a> {
    program: &'a Program,
    before: Constants,
    after: Constants,
    /// The entities that can hold a fraction that was set, each with one such value.
    held: BTreeMap<(Entity, Id), f64>,
}

impl Fractions<'_> {
    /// Returns whether a fraction reached another entity.
    fn spread(&mut self) -> bool {
        let known = self.held.len();
        for statement in self.program.commands.iter().chain(&self.program.blocks) {
            if let Some((entity, source)) = assignment(self.program, statement)
                && let Some(value) = self.fraction_of(source)
            {
                self.held.entry(entity).or_insert(value);
            }
        }
        self.held.len() > known
    }

    fn fraction_of(&self, operand: &Operand) -> Option<f64> {
        let is_fraction = |value: &f64| (value - value.round()).abs() > 1e-9;
        let read = operand.code().iter().find_map(|&instr| match instr {
            Instr::Name(_) => {
                let value = self.after.value(&[instr]);
                value.filter(|_| value != self.before.value(&[instr])).filter(is_fraction)
            }
            Instr::Sna(sna, selector) => {
                self.held.get(&(sna.entity()?, Id::of_selector(self.program, selector)?)).copied()
            }
            _ => None,
        })?;
        // Arithmetic can make it whole again, as `Hours*60` does.
        let uncut: Vec<_> =
            operand.code().iter().copied().filter(|&instr| instr != Instr::Unary(Unary::Cut)).collect();
        Some(self.after.value(&uncut).unwrap_or(read)).filter(is_fraction)
    }
}

/// The entity to which a card gives a value, and the operand that computes it.
fn assignment<'a>(program: &Program, card: &'a Statement) -> Option<((Entity, Id), &'a Operand)> {
    let named_by = |index| Id::of_operand(program, card.operand(index));
    let (entity, id, source) = match (card.verb, card.operand(0)) {
        (Verb::Variable | Verb::Fvariable, _) => (Entity::Variable, Id::of_selector(program, card.label), 0),
        (Verb::Initial, Operand::Class(class)) => (class.entity()?, named_by(1), 4),
        (Verb::Assign, _) => (Entity::Parameter, named_by(0), 1),
        (Verb::Savevalue, _) => (Entity::Savevalue, named_by(0), 1),
        (Verb::Msavevalue, _) => (Entity::Matrix, named_by(0), 3),
        _ => return None,
    };
    Some(((entity, id?), card.operand(source)))
}
