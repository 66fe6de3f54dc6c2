//! The one table of names, and the system numbers that they take.

use std::ops::{Index, IndexMut};

use gpss_bytecode::{Entity, NameId};
use rustc_hash::FxHashMap;

use crate::fault::{Fault, Outcome, fail};
use crate::registry::Id;
use crate::simulation::Simulation;
use crate::value::Value;

const FIRST_SYSTEM_NUMBER: u32 = 10_000;

pub struct Name {
    pub spelling: String,
    pub value: Value,
    /// What `value` means as the number of an entity; 0 where that needs a closer look.
    id: u32,
    pub is_label: bool,
    pub procedure: Option<u32>,
    pub steadiness: Steadiness,
    /// A `--measure` brought it in, so it is no part of the model.
    pub is_foreign: bool,
}

/// Whether a block may have the name's value built into it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Steadiness {
    Unused,
    BuiltIn,
    /// It changes while transactions move.
    Varies,
}

#[derive(Default)]
pub struct Names {
    names: Vec<Name>,
    by_capitals: FxHashMap<String, NameId>,
    system_numbers: u32,
}

impl Index<NameId> for Names {
    type Output = Name;

    fn index(&self, name: NameId) -> &Name {
        &self.names[name.0 as usize]
    }
}

impl IndexMut<NameId> for Names {
    fn index_mut(&mut self, name: NameId) -> &mut Name {
        &mut self.names[name.0 as usize]
    }
}

impl Names {
    pub fn intern(&mut self, spelling: &str) -> NameId {
        *self.by_capitals.entry(spelling.to_uppercase()).or_insert_with(|| {
            self.names.push(Name {
                spelling: spelling.to_owned(),
                value: Value::UNSPECIFIED,
                id: 0,
                is_label: false,
                procedure: None,
                steadiness: Steadiness::Unused,
                is_foreign: false,
            });
            NameId(self.names.len() as u32 - 1)
        })
    }

    pub fn find(&self, spelling: &str) -> Option<NameId> {
        self.by_capitals.get(&spelling.to_uppercase()).copied()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Name> {
        self.names.iter()
    }

    pub fn disown_from(&mut self, first: usize) {
        self.names[first..].iter_mut().for_each(|name| name.is_foreign = true);
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.names.iter().map(|name| name.value)
    }

    pub fn next_system_number(&mut self) -> u32 {
        self.system_numbers += 1;
        FIRST_SYSTEM_NUMBER + self.system_numbers - 1
    }

    #[inline]
    pub fn value(&self, name: NameId) -> Outcome<Value> {
        let name = &self[name];
        if !name.value.is_specified() {
            fail!(Fault::NameWithoutValue { name: name.spelling.clone() });
        }
        Ok(name.value)
    }

    /// The name's value, which is the next system number if it had none.
    pub fn numbered(&mut self, name: NameId) -> Value {
        if !self[name].value.is_specified() {
            self[name].value = Value::integer(self.next_system_number().into());
        }
        self[name].value
    }

    /// The entity or parameter that a bare name stands for.
    #[inline(always)]
    pub fn id(&mut self, name: NameId, entity: Entity) -> Outcome<Id> {
        match self[name].id {
            0 => Ok(Id::named(self.first_id(name, entity)?, name)),
            number => Ok(Id::named(number, name)),
        }
    }

    #[cold]
    fn first_id(&mut self, name: NameId, entity: Entity) -> Outcome<u32> {
        let number = Id::of(self.numbered(name).number, entity)?.number;
        let entry = &mut self[name];
        if !entry.is_label {
            entry.id = number;
        } else if entity != Entity::Block {
            fail!(Fault::LabelMisused { name: entry.spelling.clone() });
        }
        Ok(number)
    }

    /// How a message calls the entity.
    pub fn spell(&self, id: Id) -> String {
        id.name().map_or_else(|| id.number.to_string(), |name| self[name].spelling.clone())
    }
}

impl Simulation {
    #[inline]
    pub(crate) fn assign_name(&mut self, name: NameId, value: Value) -> Outcome {
        let entry = &mut self.names[name];
        if entry.is_label {
            fail!(Fault::LabelMisused { name: entry.spelling.clone() });
        }
        (entry.value, entry.id) = (value, 0);
        if entry.steadiness == Steadiness::BuiltIn {
            entry.steadiness = if self.control.is_running { Steadiness::Varies } else { Steadiness::Unused };
            self.forget_quick_forms();
        }
        Ok(())
    }
}
