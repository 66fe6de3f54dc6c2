//! The entities of one kind, found by number and kept by index.

use std::ops::{Index, IndexMut};

use gpss_bytecode::{Entity, NameId};
use rustc_hash::FxHashMap;

use crate::fault::{Fault, Outcome, fail};
use crate::machine::Row;
use crate::retry::RetryChain;
use crate::value::EPSILON;

/// How a model refers to an entity or a parameter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Id {
    pub number: u32,
    /// Reports show the name by which a thing was first referred to.
    /// It is the name's index plus one, or 0, so that an `Id` fits in a register.
    name: u32,
}

impl Id {
    pub fn numbered(number: u32) -> Self {
        Self { number, name: 0 }
    }

    pub fn named(number: u32, name: NameId) -> Self {
        Self { number, name: name.0 + 1 }
    }

    pub fn name(self) -> Option<NameId> {
        self.name.checked_sub(1).map(NameId)
    }

    #[inline(always)]
    pub fn of(value: f64, entity: Entity) -> Outcome<Self> {
        let number = value * (1.0 + EPSILON);
        if !(1.0..f64::from(u32::MAX)).contains(&number) {
            fail!(if value.is_nan() {
                Fault::UnspecifiedValue
            } else {
                Fault::BadEntityNumber { entity, value }
            });
        }
        Ok(Self::numbered(number as u32))
    }
}

/// An entity's place in its registry. Entities are never deleted, so it stays valid.
pub type Handle = u32;

/// Numbers below this, which system numbers are, need no hashing.
const DIRECT: u32 = 1 << 18;

/// A map from entity numbers to handles.
#[derive(Default)]
pub struct Directory {
    /// A handle plus one, or 0.
    direct: Vec<u32>,
    hashed: FxHashMap<u32, Handle>,
}

impl Directory {
    #[inline]
    pub fn find(&self, number: u32) -> Option<Handle> {
        match self.direct.get(number as usize) {
            Some(entry) => entry.checked_sub(1),
            None => self.find_hashed(number),
        }
    }

    #[inline(never)]
    fn find_hashed(&self, number: u32) -> Option<Handle> {
        self.hashed.get(&number).copied()
    }

    pub fn insert(&mut self, number: u32, handle: Handle) {
        if number < DIRECT {
            self.direct.resize(self.direct.len().max(number as usize + 1), 0);
            self.direct[number as usize] = handle + 1;
        } else {
            self.hashed.insert(number, handle);
        }
    }
}

pub struct Entry<T> {
    pub id: Id,
    pub retry: RetryChain,
    pub state: T,
}

#[derive(Default)]
pub struct Registry<T> {
    directory: Directory,
    entries: Vec<Entry<T>>,
}

impl<T> Registry<T> {
    #[inline]
    pub fn find(&self, number: u32) -> Option<Handle> {
        self.directory.find(number)
    }

    /// Gives the entity this state, creating it if need be.
    pub fn define(&mut self, id: Id, state: T) -> Handle {
        if let Some(handle) = self.find(id.number) {
            self[handle].state = state;
            return handle;
        }
        let handle = self.entries.len() as Handle;
        self.directory.insert(id.number, handle);
        self.entries.push(Entry { id, retry: RetryChain::default(), state });
        handle
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry<T>> {
        self.entries.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Entry<T>> {
        self.entries.iter_mut()
    }

    #[inline(always)]
    pub fn row(&mut self) -> Row<'_, Entry<T>> {
        Row(&mut self.entries)
    }

    pub fn clear_states(&mut self)
    where
        T: Default,
    {
        self.entries.iter_mut().for_each(|entry| entry.state = T::default());
    }

    pub fn by_number(&self) -> impl Iterator<Item = (Handle, &Entry<T>)> {
        let mut entries: Vec<_> = (0..).zip(&self.entries).collect();
        entries.sort_by_key(|(_, entry)| entry.id.number);
        entries.into_iter()
    }
}

impl<T> Index<Handle> for Registry<T> {
    type Output = Entry<T>;

    #[inline(always)]
    fn index(&self, handle: Handle) -> &Entry<T> {
        &self.entries[handle as usize]
    }
}

impl<T> IndexMut<Handle> for Registry<T> {
    #[inline(always)]
    fn index_mut(&mut self, handle: Handle) -> &mut Entry<T> {
        &mut self.entries[handle as usize]
    }
}
