//! Transactions: one cache line each, in a slab. What most of them never need is kept beside it.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use crate::parameters::Parameters;
use crate::registry::Handle;
use crate::retry::Source;
use crate::value::Value;

/// A block's number. 0 is no block.
pub type BlockId = u32;

/// A slot of the slab. Slot 0 is never used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct XactId(pub u32);

impl XactId {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub fn some(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

/// The one chain that a transaction is on, retry and interrupt chains apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Place {
    /// The slot holds no transaction.
    #[default]
    Free,
    /// On none: it is moving, or only waits to retry.
    Loose,
    /// On none, until no facility holds it preempted.
    Held,
    Current,
    Future,
    FacilityDelay,
    FacilityPending,
    StorageDelay,
    UserChain,
    Assembly,
}

#[derive(Clone, Copy)]
pub enum Flag {
    /// The delay indicator that `TRANSFER SIM` reads.
    Delayed = 1,
    Traced = 2,
    /// It is on some retry chain.
    Retrying = 4,
    /// It has entered a `TRANSFER BOTH` or `ALL` and has yet to be admitted by a candidate.
    Choosing = 8,
    /// It is on some interrupt chain.
    Preempted = 16,
    HasExtra = 32,
    IntegerDue = 64,
    IntegerMark = 128,
}

/// A transaction at a block.
#[derive(Clone, Copy)]
pub struct At {
    pub xact: XactId,
    pub block: BlockId,
}

pub const NO_QUEUE: Handle = Handle::MAX;

#[derive(Clone, Copy, Default)]
pub struct Xact {
    pub number: u64,
    mark: f64,
    /// What orders it on its chain: the due time, or a rank.
    pub key: f64,
    /// When it last joined a queue, and which. Earlier notes are in its `Extra`.
    pub noted_at: f64,
    pub noted_queue: Handle,
    pub priority: i32,
    pub current: BlockId,
    pub next: BlockId,
    pub before: XactId,
    pub after: XactId,
    /// The entity or block whose chain it is on. A new arrival has its GENERATE here.
    pub holder: u32,
    /// How many facilities it owns, modulo 2¹⁶.
    pub owned: u16,
    pub place: Place,
    flags: u8,
}

impl Xact {
    #[inline(always)]
    pub fn is(&self, flag: Flag) -> bool {
        self.flags & flag as u8 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, flag: Flag, on: bool) {
        self.flags = self.flags & !(flag as u8) | if on { flag as u8 } else { 0 };
    }

    /// Whether destroying it takes more than freeing its slot.
    #[inline(always)]
    pub fn has_ties(&self) -> bool {
        self.owned != 0 || self.is(Flag::HasExtra)
    }

    #[inline(always)]
    pub fn due(&self) -> Value {
        Value::marked(self.key, self.is(Flag::IntegerDue))
    }

    pub fn mark(&self) -> Value {
        Value::marked(self.mark, self.is(Flag::IntegerMark))
    }

    #[inline(always)]
    pub fn set_mark(&mut self, mark: Value) {
        self.mark = mark.number;
        self.set(Flag::IntegerMark, mark.is_integer());
    }

    /// Its key on a chain that is ordered by priority.
    #[inline(always)]
    pub fn rank(&self) -> f64 {
        -f64::from(self.priority)
    }
}

/// Its vectors keep their room from one owner of the slot to the next.
#[derive(Default)]
pub struct Extra {
    pub parameters: Parameters,
    /// When it joined other queues, oldest first. A queue may be listed more than once.
    pub notes: Vec<(Handle, f64)>,
    /// 0 while it is the transaction's own number.
    pub assembly_set: u64,
    /// What it waits to take from a storage, less one.
    pub further_units: f64,
    pub ties: Option<Box<Ties>>,
}

impl Extra {
    /// Leaves it as the slot's next owner must find it.
    pub fn clear(&mut self) {
        self.parameters.clear();
        self.notes.clear();
        (self.assembly_set, self.further_units) = (0, 0.0);
        if let Some(ties) = &mut self.ties {
            (ties.remaining, ties.detour) = (None, None);
        }
    }
}

#[derive(Default)]
pub struct Ties {
    /// The retry chains that it is on, and what tells its entries there from stale ones.
    pub retries: Vec<Source>,
    pub retry_ticket: u64,
    /// Its groups, and its ticket in each.
    pub groups: Vec<(Handle, u64)>,
    /// The facilities on whose interrupt chains it is.
    pub interruptions: Vec<Handle>,
    /// What is left of the ADVANCE from which it was preempted.
    pub remaining: Option<Value>,
    /// The block that an EXECUTE has sent it to, and where it goes on afterwards.
    pub detour: Option<(BlockId, BlockId)>,
}

pub struct Transactions {
    slots: Vec<Xact>,
    extras: Vec<Extra>,
    /// The first free slot. Each links to the next through `after`.
    free: XactId,
    /// How many have been numbered since the last CLEAR.
    pub created: u64,
    /// Kept only once a model has looked one up by number.
    pub by_number: Option<FxHashMap<u64, XactId>>,
}

impl Default for Transactions {
    fn default() -> Self {
        Self {
            slots: vec![Xact::default()],
            extras: Vec::new(),
            free: XactId::NONE,
            created: 0,
            by_number: None,
        }
    }
}

impl Transactions {
    /// One more than the most that have been alive at once.
    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    pub fn has_free_slot(&self) -> bool {
        self.free != XactId::NONE
    }

    pub fn add_free_slot(&mut self) {
        self.slots.push(Xact { after: self.free, ..Xact::default() });
        self.free = XactId(self.slots.len() as u32 - 1);
    }

    /// There must be a free slot.
    #[inline(always)]
    pub fn create(&mut self, next: BlockId, priority: i32, mark: Value) -> XactId {
        let id = self.free;
        self.created += 1;
        let xact = &mut self.slots[id.0 as usize];
        self.free = xact.after;
        (xact.number, xact.priority, xact.noted_queue) = (self.created, priority, NO_QUEUE);
        (xact.current, xact.next, xact.holder) = (0, next, 0);
        (xact.owned, xact.place, xact.flags) = (0, Place::Loose, 0);
        xact.set_mark(mark);
        id
    }

    #[inline(always)]
    pub fn free(&mut self, id: XactId) {
        let xact = &mut self.slots[id.0 as usize];
        (xact.place, xact.after) = (Place::Free, self.free);
        self.free = id;
    }

    #[inline]
    pub fn extra(&self, id: XactId) -> Option<&Extra> {
        self.extras.get(id.0 as usize)
    }

    #[inline]
    pub fn extra_mut(&mut self, id: XactId) -> &mut Extra {
        self[id].set(Flag::HasExtra, true);
        if self.extras.len() <= id.0 as usize {
            self.grow_extras();
        }
        &mut self.extras[id.0 as usize]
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
        (self.free, self.created, self.by_number) = (XactId::NONE, 0, None);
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

    /// Reads each transaction, so that their cache misses overlap instead of coming one at a time.
    pub fn warm(&self, ids: impl Iterator<Item = XactId>) {
        const SLOTS_THAT_STAY_IN_CACHE: usize = 8192;
        if self.slots.len() > SLOTS_THAT_STAY_IN_CACHE {
            std::hint::black_box(ids.fold(0, |sum, id| sum ^ self[id].number ^ u64::from(self[id].flags)));
        }
    }
}

impl Index<XactId> for Transactions {
    type Output = Xact;

    #[inline(always)]
    fn index(&self, id: XactId) -> &Xact {
        &self.slots[id.0 as usize]
    }
}

impl IndexMut<XactId> for Transactions {
    #[inline(always)]
    fn index_mut(&mut self, id: XactId) -> &mut Xact {
        &mut self.slots[id.0 as usize]
    }
}

#[test]
fn a_transaction_is_the_size_of_a_cache_line() {
    assert_eq!(size_of::<Xact>(), 64);
}
