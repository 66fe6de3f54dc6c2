//! What can be set without recompiling: the values of EQU and the capacities of storages.

use std::borrow::Cow;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::str::FromStr;

use gpss_bytecode::{Constants, Instr, Operand, Program, Role, Selector, Statement, Verb};
use gpss_diagnostics::{Diagnostic, nearest};
use serde::Serialize;

use crate::message::Trouble;
use crate::results::Setting;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Parameter {
    pub name: String,
    pub kind: Kind,
    /// As the model first gives it.
    pub definition: String,
    /// Its value, if that can be known before a run.
    pub value: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Value,
    Capacity,
}

/// A model's parameters, in the order of its text.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Parameters {
    pub list: Vec<Parameter>,
    #[serde(skip)]
    by_capitals: HashMap<String, usize>,
}

/// The parameter that a command defines. A storage known by number is `S3`, as in an SNA.
fn defined_by(program: &Program, command: &Statement) -> Option<(String, Kind)> {
    match (command.verb, command.label) {
        (Verb::Equ, Selector::Name(name)) => Some((program.name(name).to_owned(), Kind::Value)),
        (Verb::Storage, Selector::Name(name)) => Some((program.name(name).to_owned(), Kind::Capacity)),
        (Verb::Storage, Selector::Number(number)) => Some((format!("S{number}"), Kind::Capacity)),
        _ => None,
    }
}

impl Parameters {
    pub fn of(program: &Program) -> Self {
        let constants = Constants::new(program);
        let mut parameters = Self::default();
        for command in &program.commands {
            let Some((name, kind)) = defined_by(program, command) else { continue };
            let operand = command.operand(0);
            let definition = program.operand_text(operand, Role::Formula);
            let parameter = Parameter { name, kind, definition, value: constants.value(operand.code()) };
            match parameters.by_capitals.entry(parameter.name.to_uppercase()) {
                Entry::Vacant(entry) => {
                    entry.insert(parameters.list.len());
                    parameters.list.push(parameter);
                }
                // An EQU of a storage's name only gives the storage its number.
                Entry::Occupied(entry)
                    if kind == Kind::Capacity && parameters.list[*entry.get()].kind != kind =>
                {
                    parameters.list[*entry.get()] = parameter;
                }
                Entry::Occupied(_) => {}
            }
        }
        parameters
    }

    pub fn get(&self, name: &str) -> Option<&Parameter> {
        self.by_capitals.get(&name.to_uppercase()).map(|&index| &self.list[index])
    }

    pub(crate) fn nearest(&self, name: &str) -> Option<&str> {
        nearest(name, self.list.iter().map(|parameter| parameter.name.as_str()))
    }

    pub(crate) fn unknown(&self, name: &str) -> Diagnostic {
        let known: Vec<_> = self.list.iter().map(|parameter| parameter.name.clone()).collect();
        let known = Some(known).filter(|known| !known.is_empty());
        Diagnostic::error(Trouble::UnknownParameter { name, known }).suggest(self.nearest(name))
    }

    /// Refuses a name that cannot be set, and a value that it cannot take.
    pub(crate) fn check(&self, name: &str, value: f64) -> Result<(), Diagnostic> {
        let parameter = self.get(name).ok_or_else(|| self.unknown(name))?;
        if parameter.kind == Kind::Capacity && (value < 1.0 || value.fract() != 0.0) {
            return Err(Diagnostic::error(Trouble::BadCapacity { name, value }));
        }
        Ok(())
    }
}

/// The program as if its text had these values.
pub(crate) fn with_values<'a>(program: &'a Program, values: &[(String, f64)]) -> Cow<'a, Program> {
    if values.is_empty() {
        return Cow::Borrowed(program);
    }
    let parameters = Parameters::of(program);
    let mut changed = program.clone();
    for command in &mut changed.commands {
        let Some((name, kind)) = defined_by(program, command) else { continue };
        let value = values.iter().find(|(set, _)| set.to_uppercase() == name.to_uppercase());
        if let Some(&(_, value)) = value.filter(|_| parameters.get(&name).is_some_and(|it| it.kind == kind)) {
            command.operands = vec![Operand::Code(vec![Instr::Real(value)])];
        }
    }
    Cow::Owned(changed)
}

/// Whether a run's stop is the fault of a value that was set: a fraction has reached a classic time.
pub fn refuses_settings(stop: &Diagnostic, overrides: &[(String, f64)]) -> bool {
    stop.code() == "fractional-time" && !overrides.is_empty()
}

/// A finite number, as typed on a command line.
pub(crate) fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// The two sides of `NAME=...`.
pub(crate) fn assignment(text: &str) -> Option<(String, &str)> {
    let (name, rest) = text.split_once('=')?;
    Some((name.trim().to_owned(), rest)).filter(|(name, _)| !name.is_empty())
}

impl FromStr for Setting {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let parse = |text: &str| {
            assignment(text).and_then(|(name, value)| Some(Self { name, value: number(value)? }))
        };
        parse(text).ok_or_else(|| {
            let with_point = text.replace(',', ".");
            let suggestion = parse(&with_point).map(|setting| setting.to_string());
            Diagnostic::error(Trouble::BadSetFlag { text }).suggest(suggestion)
        })
    }
}
