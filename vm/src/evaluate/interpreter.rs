//! Runs stack code. The top of the stack is a local; PLUS frames are data, so that an experiment can
//! be suspended while the run that it has asked for goes on.

use gpss_bytecode::{Entity, Instr, Library, MatrixRef, NameId, Sna};

use super::arithmetic::{binary, unary};
use crate::Limit;
use crate::entities::{Matrix, element_index};
use crate::fault::{Failure, Fault, Outcome, fail};
use crate::link::Address;
use crate::simulation::Simulation;
use crate::value::Value;

/// A PLUS call in progress.
#[derive(Clone, Copy)]
pub struct Frame {
    procedure: u32,
    /// Where its locals start on the stack.
    base: usize,
    return_to: Address,
}

pub enum Exit {
    Returned(Value),
    /// DoCommand was called with this value. The code goes on at the address.
    Commanded(Value, Address),
}

impl Simulation {
    #[inline(never)]
    pub(crate) fn execute(&mut self, start: Address) -> Outcome<Value> {
        match self.interpret(start, self.frames.len(), false)? {
            Exit::Returned(value) => Ok(value),
            Exit::Commanded(..) => fail!(Fault::NotInExperiment),
        }
    }

    /// Starts or resumes the code of a CONDUCT, which alone may call an experiment and DoCommand.
    #[inline(never)]
    pub(crate) fn conduct(&mut self, start: Address) -> Outcome<Exit> {
        self.interpret(start, 0, true)
    }

    /// The frames up to `floor` belong to callers.
    #[inline(always)]
    fn interpret(&mut self, start: Address, floor: usize, is_conducting: bool) -> Outcome<Exit> {
        let mut next = start;
        self.run_code(&mut next, floor, is_conducting)
            .map_err(|failure| self.unwind(failure, next - 1, floor))
    }

    #[inline(always)]
    fn run_code(&mut self, next: &mut Address, floor: usize, is_conducting: bool) -> Outcome<Exit> {
        let mut base = self.frames.last().map_or(0, |frame| frame.base);
        // Every piece of code starts by pushing this, and its last instruction takes it off again.
        let mut top = Value::UNSPECIFIED;
        loop {
            let instruction = self.code.instructions[*next as usize];
            *next += 1;
            macro_rules! push {
                ($value:expr) => {{
                    self.stack.push(top);
                    top = $value;
                }};
            }
            let simple = match instruction {
                Instr::Integer(number) => Some(Value::integer(number.into())),
                Instr::Real(number) => Some(Value::real(number)),
                Instr::Name(name) => Some(self.specified(self.names[name].value, *next, |_| name)?),
                Instr::Local(local) => Some(self.specified(
                    self.stack[base + local as usize],
                    *next,
                    |this| this.local_name(local),
                )?),
                _ => None,
            };
            if let Some(value) = simple {
                // Most of these are the right side of an operator, and need never reach the stack.
                if let Instr::Binary(operator) = self.code.instructions[*next as usize] {
                    *next += 1;
                    top = binary(operator, top, value)?;
                } else {
                    push!(value);
                }
                continue;
            }
            match instruction {
                Instr::Integer(_) | Instr::Real(_) | Instr::Name(_) | Instr::Local(_) => {}
                Instr::Text(text) => push!(self.code.texts[text.0 as usize]),
                Instr::NameNumber(name) => push!(self.names.numbered(name)),
                Instr::Sna(Sna::MX, selector) => {
                    let indices = [self.pop(), top];
                    let id = self.select(selector, Entity::Matrix)?;
                    top = self.matrix_sna(id, indices)?;
                }
                Instr::Sna(sna, selector) => push!(self.sna(sna, selector)?),
                Instr::UnitExponential(key) => push!(Value::real(self.unit_exponential(key)?)),
                Instr::Unary(operator) => top = unary(operator, top)?,
                Instr::Binary(operator) => top = binary(operator, self.pop(), top)?,
                Instr::Library(Library::DoCommand, _) if is_conducting => {
                    return Ok(Exit::Commanded(top, *next));
                }
                Instr::Library(procedure, count) => {
                    push!(self.call_library(procedure, count as usize)?);
                    self.drop_values(count);
                }
                Instr::Element(matrix, count) => {
                    push!(self.element(matrix, count, base)?.as_real());
                    self.drop_values(count);
                }
                Instr::StoreElement(matrix, count) => {
                    *self.element(matrix, count, base)? = top.as_real();
                    self.drop_values(count);
                    top = self.pop();
                }
                Instr::StoreLocal(local) => {
                    self.stack[base + local as usize] = top;
                    top = self.pop();
                }
                Instr::StoreName(name) => {
                    self.assign_name(name, top.as_real())?;
                    top = self.pop();
                }
                Instr::Pop => top = self.pop(),
                Instr::Jump(target) => *next = self.jump(*next, target)?,
                Instr::JumpUnless(target) => {
                    if !top.is_number() {
                        fail!(if top.is_specified() {
                            Fault::StringAsCondition
                        } else {
                            Fault::UnspecifiedValue
                        });
                    }
                    if top.number == 0.0 {
                        *next = self.jump(*next, target)?;
                    }
                    top = self.pop();
                }
                Instr::Call(name, count) => {
                    self.stack.push(top);
                    (base, *next) = self.call(name, count, *next, is_conducting && self.frames.is_empty())?;
                }
                Instr::Return => {
                    let Some(&frame) = self.frames.get(floor..).and_then(<[Frame]>::last) else {
                        self.pop();
                        return Ok(Exit::Returned(top));
                    };
                    self.frames.pop();
                    self.stack.truncate(frame.base);
                    (top, *next) = (top.as_real(), frame.return_to);
                    base = self.frames.last().map_or(0, |frame| frame.base);
                }
            }
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Value {
        self.stack.pop().unwrap_or(Value::UNSPECIFIED)
    }

    #[inline(always)]
    fn drop_values(&mut self, count: u32) {
        self.stack.truncate(self.stack.len() - count as usize);
    }

    /// A loop pays for all its code when it goes round.
    #[inline(always)]
    fn jump(&mut self, from: Address, to: Address) -> Outcome<Address> {
        if to < from {
            self.spend(1 + u64::from(from - to) / 8)?;
        }
        Ok(to)
    }

    /// Only DataType and RETURN take a variable that has no value.
    #[inline(always)]
    fn specified(&self, value: Value, next: Address, name: impl FnOnce(&Self) -> NameId) -> Outcome<Value> {
        if !value.is_specified() {
            std::hint::cold_path();
            match self.code.instructions[next as usize] {
                Instr::Library(Library::DataType, _) => {}
                Instr::Return if !self.frames.is_empty() => {}
                _ => fail!(Fault::NameWithoutValue { name: self.names[name(self)].spelling.clone() }),
            }
        }
        Ok(value)
    }

    fn local_name(&self, local: u32) -> NameId {
        let procedure = self.frames.last().map_or(0, |frame| frame.procedure);
        self.code.procedures[procedure as usize].locals[local as usize]
    }

    fn unit_exponential(&mut self, key: u32) -> Outcome<f64> {
        let stream = self.streams.keyed(key, 1);
        self.streams.get(stream).exponential()
    }

    /// The element whose indices are on top of the stack.
    #[inline]
    fn element(&mut self, matrix: MatrixRef, count: u32, base: usize) -> Outcome<&mut Value> {
        let place = |this: &Self, name: NameId, shape: &[u32]| {
            let indices = &this.stack[this.stack.len() - count as usize..];
            element_index(shape, indices)
                .filter(|_| indices.len() == shape.len())
                .ok_or_else(|| Matrix::bad_index(this.names[name].spelling.clone(), shape, indices))
        };
        match matrix {
            MatrixRef::Global(name) => {
                let id = self.names.id(name, Entity::Matrix)?;
                let matrix = self.read(Entity::Matrix, id)?;
                let place = place(self, name, &self.matrices[matrix].state.shape)?;
                Ok(&mut self.matrices[matrix].state.elements[place])
            }
            MatrixRef::Local(index) => {
                let matrix = &self.code.matrices[index as usize];
                let place = base + matrix.offset + place(self, matrix.name, &matrix.shape)?;
                Ok(&mut self.stack[place])
            }
        }
    }

    /// Makes a frame of the arguments on the stack. Returns its base, and where the procedure starts.
    fn call(
        &mut self,
        name: NameId,
        given: u32,
        return_to: Address,
        is_conducted: bool,
    ) -> Outcome<(usize, Address)> {
        let spelling = |this: &Self| this.names[name].spelling.clone();
        let Some(index) = self.names[name].procedure else {
            fail!(Fault::ProcedureNotDefined { name: spelling(self) })
        };
        let procedure = &self.code.procedures[index as usize];
        let (start, frame_size) = (procedure.start, procedure.frame_size);
        let is_outermost = is_conducted && self.code.instructions[return_to as usize] == Instr::Return;
        if procedure.is_experiment != is_outermost {
            fail!(Fault::ExperimentMisused { name: spelling(self) });
        } else if procedure.arguments != given {
            fail!(Fault::WrongArgumentCount { name: spelling(self), expected: procedure.arguments, given });
        }
        let base = self.stack.len() - given as usize;
        for argument in &self.stack[base..] {
            argument.to_number()?;
        }
        self.check_limit(Limit::Recursion, self.frames.len() + 1)?;
        self.check_cells(base.saturating_add(frame_size))?;
        self.spend(4 + frame_size as u64 / 8)?;
        self.stack.resize(base + frame_size, Value::UNSPECIFIED);
        self.frames.push(Frame { procedure: index, base, return_to });
        Ok((base, start))
    }

    /// Where the PLUS statement with this instruction stands, if it is in the innermost procedure.
    pub(crate) fn statement_site(&self, address: Address) -> Option<gpss_bytecode::Site> {
        let sites = &self.code.procedures[self.frames.last()?.procedure as usize].sites;
        sites[..sites.partition_point(|&(first, _)| first <= address)].last().map(|&(_, site)| site)
    }

    #[cold]
    fn unwind(&mut self, failure: Failure, address: Address, floor: usize) -> Failure {
        let site = self.statement_site(address).filter(|_| self.frames.len() > floor);
        self.frames.truncate(floor);
        match site {
            Some(site) => failure.within(site),
            None => failure,
        }
    }
}
