//! The library's procedures. Their arguments are on top of the stack.

use gpss_bytecode::{Distribution, Entity, Library};

use crate::fault::{Failure, Fault, Outcome, fail};
use crate::random::Streams;
use crate::registry::Id;
use crate::simulation::Simulation;
use crate::text::spell_number;
use crate::value::{Value, cut, finite, snap, whole};

impl Simulation {
    #[inline(never)]
    pub(crate) fn call_library(&mut self, procedure: Library, count: usize) -> Outcome<Value> {
        use Library::*;
        let first = self.stack.len() - count;
        let argument = |index| self.stack.get(first + index).copied().unwrap_or_default();
        let (a, b, c) = (argument(0), argument(1), argument(2));
        let x = a.number;
        let number = match procedure {
            Abs => x.abs(),
            Int => cut(snap(x)),
            Sqr if x < 0.0 => return Err(self.bad_arguments(procedure, count)),
            Sqr => snap(x.sqrt()),
            Exp => snap(libm::exp(x)),
            Log if x <= 0.0 => return Err(self.bad_arguments(procedure, count)),
            Log => snap(libm::log(x)),
            Sin => libm::sin(x),
            Cos => libm::cos(x),
            Tan => libm::tan(x),
            Atn => libm::atan(x),
            Draw(distribution) => self.draw(distribution, count)?,
            Value if a.is_number() => return Err(self.bad_arguments(procedure, count)),
            Value => x,
            DataType if a.is_number() => return self.new_text("REAL"),
            DataType => return self.new_text(if a.is_specified() { "STRING" } else { "UNSPECIFIED" }),
            QueryXNExist => self.find_transaction(whole(a.to_number()?)).is_some().into(),
            QueryXNParameter | QueryXNPriority | QueryXNAssemblySet | QueryXNM1 => {
                return self.query(procedure, a, b);
            }
            Open | Read | Write | Seek | Close => return self.call_stream(procedure, a, b),
            External => fail!(Fault::ProcedureNotDefined { name: procedure.to_string() }),
            DoCommand => fail!(Fault::NotInExperiment),
            Anova => self.anova(a, b, c)?.ok_or_else(|| self.bad_arguments(procedure, count))?,
            Effects => self.effects(a, b)?.ok_or_else(|| self.bad_arguments(procedure, count))?,
            Length | Catenate | PolyCatenate | Copies | Left | Right | Substring | Find | Word | Trim
            | Uppercase | Lowercase | Place | Align | StringCompare | String => {
                return self.call_string(procedure, first);
            }
        };
        finite(number, [a]).map(crate::value::Value::real)
    }

    #[inline(always)]
    fn draw(&mut self, distribution: Distribution, count: usize) -> Outcome<f64> {
        let arguments = &self.stack[self.stack.len() - count..];
        let mut parameters = [0.0; 4];
        for (parameter, argument) in parameters.iter_mut().zip(&arguments[1..]) {
            *parameter = argument.to_number()?;
        }
        let stream = self.numbered_stream(arguments[0].number)?;
        let Some(effort) = Streams::effort(distribution, parameters) else {
            return Err(self.bad_arguments(Library::Draw(distribution), count));
        };
        if effort > 1.0 {
            self.spend_ahead(effort as u64)?;
        }
        self.streams.sample(stream, distribution, parameters)
    }

    #[cold]
    fn bad_arguments(&self, procedure: Library, count: usize) -> Failure {
        let spell = |&value: &Value| match self.texts.get(value) {
            Some(text) => format!("\"{text}\""),
            None => spell_number(value.number),
        };
        let arguments: Vec<_> = self.stack[self.stack.len() - count..].iter().map(spell).collect();
        Fault::BadArgument { procedure: procedure.to_string(), arguments: arguments.join(",") }.into()
    }

    fn query(&mut self, procedure: Library, number: Value, parameter: Value) -> Outcome<Value> {
        let number = whole(number.to_number()?);
        let Some(xact) = self.find_transaction(number) else { fail!(Fault::NoSuchTransaction { number }) };
        Ok(Value::real(match procedure {
            Library::QueryXNParameter => {
                let id = Id::of(parameter.number, Entity::Parameter)?;
                return self.foreign_parameter(xact, id).map(Value::as_real);
            }
            Library::QueryXNPriority => self.transactions[xact].priority.into(),
            Library::QueryXNAssemblySet => self.transactions.assembly_set(xact) as f64,
            _ => self.transactions[xact].mark().number,
        }))
    }
}
