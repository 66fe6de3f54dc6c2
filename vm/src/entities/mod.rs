//! The state and the statistics of each kind of entity. The blocks that act on them are in `blocks`.

mod equipment;
mod function;
mod matrix;
mod table;

use std::collections::BTreeMap;

use gpss_bytecode::{Entity, Site};
use rustc_hash::FxHashSet;

pub use equipment::{Facility, Queue, Storage, UserChain};
pub use function::Function;
pub use matrix::{Matrix, element_count, element_index, indices_of};
pub use table::Table;

use crate::fault::{Fault, Outcome, fail};
use crate::link::Operand;
use crate::registry::{Handle, Id};
use crate::simulation::Simulation;
use crate::transaction::XactId;

/// What an entity weighs against the limit on cells.
pub const ENTITY_CELLS: usize = 8;

#[derive(Default)]
pub struct BlockRecord {
    /// Kept only in a watched run.
    pub current: u64,
    /// A GENERATE has scheduled its first arrival.
    pub is_primed: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Variable {
    pub formula: Operand,
    pub is_boolean: bool,
    pub site: Site,
}

/// The members, by the ticket that each took on joining.
pub type TransactionGroup = BTreeMap<u64, XactId>;

/// The members' bits.
pub type NumericGroup = FxHashSet<u64>;

/// Evaluates `$body` with `$all` as the registry of this kind of entity.
macro_rules! with_registry {
    (&mut $simulation:ident, $entity:expr, $all:ident => $body:expr) => {
        with_registry!([&mut] $simulation, $entity, $all => $body)
    };
    (&$simulation:ident, $entity:expr, $all:ident => $body:expr) => {
        with_registry!([&] $simulation, $entity, $all => $body)
    };
    ([$($borrow:tt)+] $simulation:ident, $entity:expr, $all:ident => $body:expr) => {
        match $entity {
            Entity::Facility => { let $all = $($borrow)+ $simulation.facilities; $body }
            Entity::Storage => { let $all = $($borrow)+ $simulation.storages; $body }
            Entity::Queue => { let $all = $($borrow)+ $simulation.queues; $body }
            Entity::Table => { let $all = $($borrow)+ $simulation.tables; $body }
            Entity::UserChain => { let $all = $($borrow)+ $simulation.user_chains; $body }
            Entity::TransactionGroup => { let $all = $($borrow)+ $simulation.transaction_groups; $body }
            Entity::NumericGroup => { let $all = $($borrow)+ $simulation.numeric_groups; $body }
            Entity::LogicSwitch => { let $all = $($borrow)+ $simulation.logic_switches; $body }
            Entity::Savevalue => { let $all = $($borrow)+ $simulation.savevalues; $body }
            Entity::Matrix => { let $all = $($borrow)+ $simulation.matrices; $body }
            Entity::Function => { let $all = $($borrow)+ $simulation.functions; $body }
            Entity::Variable => { let $all = $($borrow)+ $simulation.variables; $body }
            Entity::Block => { let $all = $($borrow)+ $simulation.block_records; $body }
            Entity::Parameter | Entity::RandomStream => unreachable!("these are not kept in a registry"),
        }
    };
}
pub(crate) use with_registry;

impl Simulation {
    /// The entity with this number. One that needs no definition appears when first referred to.
    #[inline(always)]
    pub(crate) fn handle(&mut self, entity: Entity, id: Id) -> Outcome<Handle> {
        match with_registry!(&self, entity, all => all.find(id.number)) {
            Some(handle) => Ok(handle),
            None => self.first_reference(entity, id),
        }
    }

    #[cold]
    fn first_reference(&mut self, entity: Entity, id: Id) -> Outcome<Handle> {
        if entity == Entity::Block {
            fail!(self.no_such_block(self.names.spell(id)));
        } else if entity.needs_definition() {
            fail!(Fault::EntityNotDefined { entity, name: self.names.spell(id) });
        }
        self.create_entity(entity, id)
    }

    /// The entity with this number, made in its first state if there is none.
    pub(crate) fn create_entity(&mut self, entity: Entity, id: Id) -> Outcome<Handle> {
        if let Some(handle) = with_registry!(&self, entity, all => all.find(id.number)) {
            return Ok(handle);
        }
        Id::of(id.number.into(), entity)?;
        self.take_cells(ENTITY_CELLS)?;
        Ok(with_registry!(&mut self, entity, all => all.define(id, Default::default())))
    }

    /// How a message calls the entity.
    #[cold]
    pub(crate) fn spell(&self, entity: Entity, handle: Handle) -> String {
        self.names.spell(with_registry!(&self, entity, all => all[handle].id))
    }
}
