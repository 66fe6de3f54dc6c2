//! An expression that is evaluated when each run ends.

use gpss_bytecode::{Binary, Constants, Entity, Instr, MatrixRef, NameId, Operand, Program, Selector, Sna};
use gpss_diagnostics::{Diagnostic, nearest};
use gpss_vm::Simulation;
use gpss_vm::snapshot::Datum;

use crate::entities::{Entities, Id};
use crate::message::{Remark, Trouble};
use crate::{Kind, Parameters};

/// The compiler's `expression`, on which this crate does not depend.
pub type Compile<'a> = &'a dyn Fn(&str) -> Result<Program, Diagnostic>;

pub(super) struct Measure {
    pub text: String,
    code: Program,
}

impl Measure {
    pub fn new(text: &str, model: &Program, compile: Compile) -> Result<Self, Diagnostic> {
        let mut code = compile(text).map_err(|error| within(text, error))?;
        read_storages_as_capacities(&mut code, &Parameters::of(model));
        let measure = Self { text: text.to_owned(), code };
        // An experiment in PLUS can bring in names of its own.
        if !model.procedures.iter().any(|procedure| procedure.is_experiment) {
            measure.check_names(model)?;
        }
        Ok(measure)
    }

    pub fn take(&self, simulation: &mut Simulation) -> Result<f64, Diagnostic> {
        match simulation.evaluate(&self.code).map_err(|stop| within(&self.text, stop.diagnostic))? {
            Datum::Number(value) if value.is_finite() => Ok(value),
            _ => Err(Diagnostic::error(Trouble::MeasureNotANumber { measure: &self.text })),
        }
    }

    /// GPSS makes an entity of any name that it meets, so a misspelt one would measure 0, and one with no
    /// attribute before it would measure the entity's number.
    fn check_names(&self, model: &Program) -> Result<(), Diagnostic> {
        let (entities, constants) = (Entities::of(model), Constants::new(model));
        let operands = self.code.commands.iter().flat_map(|command| &command.operands);
        for (name, entity) in operands.flat_map(|operand| operand.code()).filter_map(reference) {
            let name = self.code.name(name);
            let is_known = model.find_name(name).is_some_and(|found| {
                entity.is_none_or(|entity| {
                    entities.named(entity).any(|id| *id == Id::new(name))
                        || entities.computed.contains(&entity)
                        || constants.is_defined(found)
                })
            });
            if !is_known {
                let of_kind = |entity| entities.named(entity).map(Id::to_string).collect();
                let candidates: Vec<String> = entity.map_or_else(|| model.names.clone(), of_kind);
                let suggestion = nearest(name, candidates.iter().map(String::as_str));
                let spelt = suggestion.and_then(|name| model.find_name(name)).map(|name| model.name(name));
                return Err(Diagnostic::error(Trouble::UnknownInMeasure {
                    measure: &self.text,
                    name,
                    entity,
                })
                .suggest(spelt));
            }
            let has_value = model.find_name(name).is_some_and(|found| constants.is_defined(found));
            let is_label = entities.named(Entity::Block).any(|id| *id == Id::new(name));
            if entity.is_none() && (is_label || !has_value && entities.has(&Id::new(name))) {
                return Err(Diagnostic::error(Trouble::NameInMeasure { measure: &self.text, name }));
            }
        }
        Ok(())
    }
}

/// In a model a storage's name is its number. In a measure it is its capacity, as in `--set` and `--sweep`.
fn read_storages_as_capacities(expression: &mut Program, parameters: &Parameters) {
    let Program { commands, names, .. } = expression;
    let is_storage =
        |name: NameId| parameters.get(&names[name.0 as usize]).is_some_and(|it| it.kind == Kind::Capacity);
    let rewrite = |&instr: &Instr| match instr {
        Instr::Name(name) if is_storage(name) => {
            let [used, free] = [Sna::S, Sna::R].map(|sna| Instr::Sna(sna, Selector::Name(name)));
            vec![used, free, Instr::Binary(Binary::Add)]
        }
        _ => vec![instr],
    };
    for operand in commands.iter_mut().flat_map(|command| &mut command.operands) {
        if let Operand::Code(code) = operand {
            *code = code.iter().flat_map(rewrite).collect();
        }
    }
}

/// The name that an instruction reads, and the kind of entity that it must be.
fn reference(instr: &Instr) -> Option<(NameId, Option<Entity>)> {
    match *instr {
        Instr::Sna(sna, Selector::Name(name)) => Some((name, sna.entity())),
        Instr::Element(MatrixRef::Global(name), _) => Some((name, Some(Entity::Matrix))),
        Instr::Name(name) | Instr::Call(name, _) => Some((name, None)),
        _ => None,
    }
}

/// The error's places are in the expression, and would be taken for places in the model.
fn within(measure: &str, error: Diagnostic) -> Diagnostic {
    Diagnostic { span: None, related: Vec::new(), ..error }.with_note(Remark::InMeasure { measure })
}
