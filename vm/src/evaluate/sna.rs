//! The standard numerical attributes. Reports read their averages here too.

use gpss_bytecode::{Entity, Selector, Site, Sna, Verb};

use crate::fault::{Fault, Outcome, fail};
use crate::registry::{Handle, Id};
use crate::retry::Source;
use crate::simulation::Simulation;
use crate::transaction::{Xact, XactId};
use crate::value::{EPSILON, Value, ratio};

/// How deep variables and functions may refer to each other. They recurse on the machine's stack.
const DEEPEST_NESTING: u32 = 400;
/// `Z1` is free memory, which must not make a result depend on the machine.
const FREE_MEMORY: f64 = 1e9;

impl Simulation {
    /// The commonest two have short ways of their own.
    #[inline(always)]
    pub(crate) fn sna(&mut self, sna: Sna, selector: Selector) -> Outcome<Value> {
        match sna {
            Sna::P => self.selected_parameter(selector),
            Sna::X => self.selected_savevalue(selector),
            _ => self.any_sna(sna, selector),
        }
    }

    #[inline(never)]
    pub(crate) fn selected_parameter(&mut self, selector: Selector) -> Outcome<Value> {
        let id = self.select(selector, Entity::Parameter)?;
        self.parameter(self.active, id)
    }

    #[inline(never)]
    fn selected_savevalue(&mut self, selector: Selector) -> Outcome<Value> {
        let id = self.select(selector, Entity::Savevalue)?;
        self.read(Entity::Savevalue, id).map(|savevalue| self.savevalues[savevalue].state)
    }

    #[inline(never)]
    fn any_sna(&mut self, sna: Sna, selector: Selector) -> Outcome<Value> {
        let Some(entity) = sna.entity() else { return self.plain_sna(sna) };
        let id = self.select(selector, entity)?;
        self.attribute(sna, id)
    }

    fn active_transaction(&self) -> Outcome<&Xact> {
        if self.active == XactId::NONE {
            fail!(Fault::NoActiveTransaction);
        }
        Ok(&self.transactions[self.active])
    }

    fn since(&mut self, time: Value) -> Outcome<Value> {
        self.depend_on(Source::Clock);
        self.clock.minus(time)
    }

    #[inline(always)]
    fn plain_sna(&mut self, sna: Sna) -> Outcome<Value> {
        Ok(Value::integer(match sna {
            Sna::AC1 => return self.since(Value::ZERO),
            Sna::C1 => return self.since(self.period_start),
            Sna::M1 => return self.since(self.active_transaction()?.mark()),
            Sna::TG1 => {
                self.depend_on(Source::Clock);
                self.termination_count as f64
            }
            Sna::XN1 => self.active_transaction()?.number as f64,
            Sna::A1 => {
                self.active_transaction().map(|_| self.transactions.assembly_set(self.active) as f64)?
            }
            Sna::PR => self.active_transaction()?.priority.into(),
            _ => FREE_MEMORY,
        }))
    }

    /// The entity, on which the test being evaluated then depends.
    #[inline(always)]
    pub(crate) fn read(&mut self, entity: Entity, id: Id) -> Outcome<Handle> {
        let handle = self.handle(entity, id)?;
        self.depend_on(Source::Entity(entity, handle));
        Ok(handle)
    }

    /// The SNA of this class for this number.
    pub(crate) fn attribute(&mut self, sna: Sna, id: Id) -> Outcome<Value> {
        let Some(entity) = sna.entity() else { return self.plain_sna(sna) };
        match entity {
            Entity::Parameter => {
                let value = self.parameter(self.active, id)?;
                if sna == Sna::MP { self.since(value) } else { Ok(value) }
            }
            Entity::Function => self.handle(entity, id).and_then(|function| self.function(function)),
            Entity::Variable => self.handle(entity, id).and_then(|variable| self.variable(variable, sna)),
            Entity::RandomStream => {
                self.stream(id).map(|stream| Value::integer(self.streams.get(stream).below(1000.0)))
            }
            Entity::Block => self.block_attribute(sna, id),
            Entity::Matrix => self.matrix_sna(id, [Value::ONE; 2]),
            _ => self.read(entity, id).map(|handle| self.statistic(sna, handle)),
        }
    }

    #[inline]
    pub(crate) fn matrix_sna(&mut self, id: Id, indices: [Value; 2]) -> Outcome<Value> {
        let matrix = self.read(Entity::Matrix, id)?;
        self.cell(matrix, indices).copied()
    }

    fn block_attribute(&mut self, sna: Sna, id: Id) -> Outcome<Value> {
        self.block_numbered(id.number.into()).map_err(|_| self.no_such_block(self.names.spell(id)))?;
        let block = self.read(Entity::Block, id)?;
        Ok(match sna {
            Sna::N => Value::integer(self.blocks[block as usize].entries as f64),
            Sna::W => {
                self.watch();
                Value::integer(self.block_records[block].state.current as f64)
            }
            _ => {
                self.active_transaction()?;
                self.expect_match_block(block)?;
                Value::flag(
                    self.assemblies.contains_key(&(block, self.transactions.assembly_set(self.active))),
                )
            }
        })
    }

    pub(crate) fn expect_match_block(&self, block: u32) -> Outcome {
        match self.cards[block as usize].verb {
            Verb::Match => Ok(()),
            verb => fail!(Fault::WrongBlock { block, verb }),
        }
    }

    /// How long the measurement period has lasted.
    pub(crate) fn period(&self) -> f64 {
        self.clock.number - self.period_start.number
    }

    /// An SNA that only reads an entity's state.
    pub(crate) fn statistic(&self, sna: Sna, handle: Handle) -> Value {
        let (now, period) = (self.clock.number, self.period());
        let (count, mean) = (Value::integer, |sum, count| Value::real(ratio(sum, count)));
        let facility = || &self.facilities[handle].state;
        let storage = || &self.storages[handle].state;
        let table = || &self.tables[handle].state;
        let level = || match sna.entity() {
            Some(Entity::Queue) => &self.queues[handle].state.level,
            _ => &self.user_chains[handle].state.level,
        };
        match sna {
            Sna::F => Value::flag(facility().is_owned()),
            Sna::FV => Value::flag(!facility().is_unavailable),
            Sna::FI => Value::flag(!facility().interrupted.is_empty()),
            Sna::FC => count(facility().entries as f64),
            Sna::FT => mean(facility().area_at(now), facility().entries as f64),
            Sna::FR => mean(1000.0 * facility().area_at(now), period),

            Sna::S => count(storage().used),
            Sna::R => count(storage().free()),
            Sna::SE => Value::flag(storage().used == 0.0),
            Sna::SF => Value::flag(storage().free() == 0.0),
            Sna::SV => Value::flag(!storage().is_unavailable),
            Sna::SC => count(storage().entries),
            Sna::SM => count(storage().maximum),
            Sna::SA => mean(storage().area_at(now), period),
            Sna::ST => mean(storage().area_at(now), storage().entries),
            Sna::SR => mean(1000.0 * ratio(storage().area_at(now), period), storage().capacity),

            Sna::Q | Sna::CH => count(level().content as f64),
            Sna::QC | Sna::CC => count(level().entries as f64),
            Sna::QM | Sna::CM => count(level().maximum as f64),
            Sna::QA | Sna::CA => mean(level().area_at(now), period),
            Sna::QT | Sna::CT => mean(level().area_at(now), level().entries as f64),
            Sna::QZ => count(level().zeros as f64),
            Sna::QX => mean(level().area_at(now), (level().entries - level().zeros) as f64),

            Sna::TC => count(table().count),
            Sna::TB => Value::real(table().mean()),
            Sna::TD => Value::real(table().deviation()),
            Sna::GN => count(self.numeric_groups[handle].state.len() as f64),
            Sna::GT => count(self.transaction_groups[handle].state.len() as f64),
            Sna::LS => self.logic_switches[handle].state,
            Sna::X => self.savevalues[handle].state,
            _ => unreachable!("{sna} does more than read an entity"),
        }
    }

    fn variable(&mut self, handle: Handle, sna: Sna) -> Outcome<Value> {
        let variable = self.variables[handle].state;
        if variable.is_boolean != (sna == Sna::BV) {
            let right = if variable.is_boolean { "BV" } else { "V" };
            fail!(Fault::WrongVariableKind { name: self.spell(Entity::Variable, handle), right });
        }
        self.nested(Entity::Variable, handle, variable.site, |this| {
            let value = this.value(variable.formula)?;
            Ok(match variable.is_boolean {
                true => Value::flag(value.to_number()? > EPSILON),
                false if this.classic => value,
                false => value.as_real(),
            })
        })
    }

    /// Evaluates a variable or function, which is defined at `site`.
    #[inline(always)]
    pub(crate) fn nested(
        &mut self,
        entity: Entity,
        handle: Handle,
        site: Site,
        evaluate: impl FnOnce(&mut Self) -> Outcome<Value>,
    ) -> Outcome<Value> {
        if self.nesting >= DEEPEST_NESTING {
            fail!(Fault::CircularDefinition { name: self.spell(entity, handle) });
        }
        self.spend(1)?;
        self.nesting += 1;
        let value = evaluate(self);
        self.nesting -= 1;
        value.map_err(|failure| failure.within(site))
    }
}
