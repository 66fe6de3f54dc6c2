//! The entities that a model's text names.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use gpss_bytecode::{Entity, Operand, Program, Role, Selector};
use serde::{Deserialize, Serialize};

/// How a report calls an entity.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Id {
    Number(u64),
    /// In capitals.
    Name(String),
}

impl Id {
    pub fn new(name: &str) -> Self {
        name.parse().map_or_else(|_| Self::Name(name.to_uppercase()), Self::Number)
    }

    pub fn of_selector(program: &Program, selector: Selector) -> Option<Self> {
        match selector {
            Selector::Name(name) => Some(Self::new(program.name(name))),
            Selector::Number(number) => Some(Self::Number(number.into())),
            _ => None,
        }
    }

    /// None where the entity is computed.
    pub fn of_operand(program: &Program, operand: &Operand) -> Option<Self> {
        let name = operand.bare_name().map(|name| Self::new(program.name(name)));
        name.or_else(|| operand.literal().map(|number| Self::Number(number as u64)))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Name(name) => name.fmt(out),
        }
    }
}

#[derive(Default)]
pub(crate) struct Entities {
    named: BTreeMap<Entity, BTreeSet<Id>>,
    /// The kinds of which some operand computes the number, so that there may be more.
    pub computed: BTreeSet<Entity>,
}

impl Entities {
    pub fn of(program: &Program) -> Self {
        let mut entities = Self::default();
        for statement in program.blocks.iter().chain(&program.commands) {
            let labelled = statement.verb.defines().or(statement.verb.is_block().then_some(Entity::Block));
            if let Some((entity, id)) = labelled.zip(Id::of_selector(program, statement.label)) {
                entities.add(entity, Some(id));
            }
            for (slot, operand) in statement.slots().iter().zip(&statement.operands) {
                if let (Role::Id(entity), Operand::Code(_)) = (slot.role, operand) {
                    entities.add(entity, Id::of_operand(program, operand));
                }
            }
        }
        entities
    }

    pub fn named(&self, entity: Entity) -> impl Iterator<Item = &Id> {
        self.named.get(&entity).into_iter().flatten()
    }

    pub fn has(&self, id: &Id) -> bool {
        self.named.values().any(|ids| ids.contains(id))
    }

    fn add(&mut self, entity: Entity, id: Option<Id>) {
        match id {
            Some(id) => self.named.entry(entity).or_default().insert(id),
            None => self.computed.insert(entity),
        };
    }
}
