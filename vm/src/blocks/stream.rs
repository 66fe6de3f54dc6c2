//! OPEN, READ, WRITE, SEEK and CLOSE.

use gpss_bytecode::{Keyword, Verb};

use crate::fault::Outcome;
use crate::link::{Card, Operand};
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::At;
use crate::value::Value;

impl Simulation {
    pub(crate) fn stream_block(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let [a, stream, exit, inserts, ..] = card.operands;
        let stream = |this: &mut Self| this.count_from(stream, 1.0, card.verb).map(|number| number as u32);
        let succeeded = match card.verb {
            Verb::Open => {
                let (name, stream) = (self.text(a)?, stream(self)?);
                self.open_stream(stream, &name)? == 0
            }
            Verb::Read => {
                let (parameter, stream) = (self.parameter_id(a)?, stream(self)?);
                let line = self.read_line(stream)?;
                let value = self.new_text(line.as_deref().unwrap_or_default())?;
                self.set_parameter(at.xact, parameter, value)?;
                line.is_some()
            }
            Verb::Write => {
                let (line, stream) = (self.text(a)?, stream(self)?);
                self.write_line(stream, line, inserts.is(Keyword::Off))? == 0
            }
            Verb::Seek => {
                let (line, stream) = (self.count_or(a, 1.0)?, stream(self)?);
                self.seek_line(stream, line).map(|_| true)?
            }
            _ => {
                let (parameter, stream) = (self.optional_parameter_id(a)?, stream(self)?);
                let code = self.close_stream(stream)?;
                if let Some(parameter) = parameter {
                    self.set_parameter(at.xact, parameter, Value::integer(code.into()))?;
                }
                code == 0
            }
        };
        let flow = self.go_on_if(succeeded, exit)?;
        self.enter(at);
        Ok(flow)
    }

    fn text(&mut self, operand: Operand) -> Outcome<std::rc::Rc<str>> {
        let value = self.value(operand)?;
        self.texts.spell(value)
    }
}
