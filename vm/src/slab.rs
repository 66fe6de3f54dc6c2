//! Where transactions are kept.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use rustc_hash::FxHashMap;

use crate::registry::Handle;
use crate::transaction::{At, BlockId, Extra, Flag, Place, Ties, Xact, XactId};
use crate::value::Value;

pub struct Transactions {
    slots: Vec<Xact>,
    /// Beside the slots, as far as any has needed one.
    extras: Vec<Extra>,
    pool: Pool,
    /// Kept only once a model has looked one up by number.
    pub by_number: Option<FxHashMap<u64, XactId>>,
}

#[derive(Default)]
struct Pool {
    /// The first free slot. Each links to the next through `after`.
    free: XactId,
    created: u64,
}

/// The transactions, borrowed for what needs no more memory.
pub struct Slab<'a> {
    slots: &'a mut [Xact],
    extras: &'a mut Vec<Extra>,
    pool: &'a mut Pool,
}

impl Default for Transactions {
    fn default() -> Self {
        // As the last member of an empty chain, slot 0 lets any rank go behind it.
        let mut none = Xact::default();
        none.key = f64::NEG_INFINITY;
        Self { slots: vec![none], extras: Vec::new(), pool: Pool::default(), by_number: None }
    }
}

impl Transactions {
    #[inline(always)]
    pub fn slab(&mut self) -> Slab<'_> {
        Slab { slots: &mut self.slots, extras: &mut self.extras, pool: &mut self.pool }
    }

    /// How many have been numbered since the last CLEAR.
    pub fn created(&self) -> u64 {
        self.pool.created
    }

    pub fn add_free_slots(&mut self, count: usize) {
        let first = self.slots.len();
        self.slots.resize(first + count, Xact::default());
        for slot in (first..first + count).rev() {
            self.slab().free(XactId(slot as u32));
        }
    }

    #[inline]
    pub fn extra(&self, id: XactId) -> Option<&Extra> {
        self.extras.get(id.0 as usize)
    }

    #[inline(always)]
    pub fn existing_extra(&mut self, id: XactId) -> Option<&mut Extra> {
        self.extras.get_mut(id.0 as usize)
    }

    /// It must have been through `extra_mut`.
    #[inline(always)]
    pub fn made_extra(&mut self, id: XactId) -> &mut Extra {
        &mut self.extras[id.0 as usize]
    }

    #[inline]
    pub fn extra_mut(&mut self, id: XactId) -> &mut Extra {
        self[id].set(Flag::HasExtra, true);
        if self.extras.len() <= id.0 as usize {
            self.grow_extras();
        }
        self.made_extra(id)
    }

    #[cold]
    fn grow_extras(&mut self) {
        self.extras.resize_with(self.slots.len(), Extra::default);
    }

    /// Destroys them all, and numbers the next from 1.
    pub fn clear(&mut self) {
        self.slots.truncate(1);
        for extra in &mut self.extras {
            extra.ties = None;
            extra.clear();
        }
        (self.pool, self.by_number) = Default::default();
    }

    #[inline]
    pub fn ties(&self, id: XactId) -> Option<&Ties> {
        self.extra(id)?.ties.as_deref()
    }

    #[inline]
    pub fn ties_mut(&mut self, id: XactId) -> &mut Ties {
        self.extra_mut(id).ties.get_or_insert_default()
    }

    pub fn assembly_set(&self, id: XactId) -> u64 {
        self.extra(id).map(|extra| extra.assembly_set).filter(|&set| set != 0).unwrap_or(self[id].number)
    }

    pub fn live(&self) -> impl Iterator<Item = (XactId, &Xact)> {
        (0..).map(XactId).zip(&self.slots).filter(|(_, xact)| xact.place != Place::Free)
    }

    pub fn parameter_values(&self) -> impl Iterator<Item = Value> {
        self.extras.iter().flat_map(|extra| extra.parameters.iter().map(|parameter| parameter.value))
    }
}

impl Slab<'_> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> Slab<'_> {
        Slab { slots: self.slots, extras: self.extras, pool: self.pool }
    }

    /// The transaction, at the block that it is to try next.
    #[inline(always)]
    pub fn at(&self, xact: XactId) -> At {
        At { xact, block: self[xact].next }
    }

    #[inline(always)]
    pub fn has_free_slot(&self) -> bool {
        self.pool.free != XactId::NONE
    }

    /// There must be a free slot.
    #[inline(always)]
    pub fn create(&mut self, next: BlockId, priority: i32, mark: Value) -> XactId {
        let id = self.pool.free;
        let xact = &mut self.slots[id];
        *self.pool = Pool { free: xact.after, created: self.pool.created + 1 };
        *xact = Xact::new(self.pool.created, next, priority, mark, *xact);
        id
    }

    /// Whether destroying it may take more than `free`.
    #[inline(always)]
    pub fn has_ties(&mut self, id: XactId) -> bool {
        self[id].owned != 0 || self.used_extra(id).is_some_and(|extra| extra.ties.is_some())
    }

    #[inline(always)]
    pub fn free(&mut self, id: XactId) {
        if let Some(extra) = self.used_extra(id) {
            extra.clear();
        }
        let xact = &mut self.slots[id];
        (xact.place, xact.after) = (Place::Free, self.pool.free);
        self.pool.free = id;
    }

    /// Its extra, if it has put anything there.
    #[inline(always)]
    pub fn used_extra(&mut self, id: XactId) -> Option<&mut Extra> {
        if self[id].is(Flag::HasExtra) {
            std::hint::cold_path();
            self.extras.get_mut(id.0 as usize)
        } else {
            None
        }
    }

    /// How many units of a storage it waits for.
    #[inline(always)]
    pub fn demand(&self, id: XactId) -> f64 {
        if self[id].is(Flag::HasDemand) { self.extras[id.0 as usize].demand } else { 1.0 }
    }

    /// Sets `demand`, if that needs no more memory.
    #[inline(always)]
    pub fn try_to_demand(&mut self, id: XactId, units: f64) -> bool {
        self[id].set(Flag::HasDemand, units != 1.0);
        units == 1.0 || self.extras.get_mut(id.0 as usize).map(|extra| extra.demand = units).is_some()
    }

    /// Keeps a note if there is room for it.
    #[inline(always)]
    pub fn try_to_keep(&mut self, id: XactId, note: (Handle, f64)) -> bool {
        let Some(Extra { notes, .. }) = self.extras.get_mut(id.0 as usize) else { return false };
        let has_room = notes.len() != notes.capacity();
        if has_room {
            notes.push(note);
            self[id].set(Flag::HasExtra, true);
        }
        has_room
    }
}

/// Reads from each transaction, so that their cache misses overlap instead of coming one at a time.
pub fn warm(slots: &[Xact], ids: impl Iterator<Item = XactId>, read: impl Fn(&Xact) -> u64) {
    const SLOTS_THAT_STAY_IN_CACHE: usize = 8192;
    if slots.len() > SLOTS_THAT_STAY_IN_CACHE {
        std::hint::black_box(ids.fold(0, |sum, id| sum ^ read(&slots[id])));
    }
}

macro_rules! deref_to_slots {
    ($owner:ty) => {
        impl Deref for $owner {
            type Target = [Xact];

            #[inline(always)]
            fn deref(&self) -> &[Xact] {
                &self.slots
            }
        }

        impl DerefMut for $owner {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut [Xact] {
                &mut self.slots
            }
        }
    };
}
deref_to_slots!(Transactions);
deref_to_slots!(Slab<'_>);

impl Index<XactId> for [Xact] {
    type Output = Xact;

    #[inline(always)]
    fn index(&self, id: XactId) -> &Xact {
        &self[id.0 as usize]
    }
}

impl IndexMut<XactId> for [Xact] {
    #[inline(always)]
    fn index_mut(&mut self, id: XactId) -> &mut Xact {
        &mut self[id.0 as usize]
    }
}
