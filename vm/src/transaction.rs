//! Transactions: one cache line each. What most of them never need is kept beside it.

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
    /// On the future events chain, due at a real time or at an integer one.
    Future,
    FutureInteger,
    /// The slot holds no transaction.
    #[default]
    Free,
    /// On none: it is moving, or only waits to retry.
    Loose,
    /// On none, until no facility holds it preempted.
    Held,
    Current,
    FacilityDelay,
    FacilityPending,
    StorageDelay,
    UserChain,
    Assembly,
}

#[derive(Clone, Copy)]
pub enum Flag {
    IntegerMark = 1,
    Traced = 2,
    /// It is on some retry chain.
    Retrying = 4,
    /// It has entered a `TRANSFER BOTH` or `ALL` and has yet to be admitted by a candidate.
    Choosing = 8,
    /// It is on some interrupt chain.
    Preempted = 16,
    HasExtra = 32,
    /// The delay indicator that `TRANSFER SIM` reads.
    Delayed = 64,
    /// Its `Extra` says what it waits to take from a storage, which is otherwise one unit.
    HasDemand = 128,
}

/// A transaction at a block.
#[derive(Clone, Copy, Default)]
pub struct At {
    pub xact: XactId,
    pub block: BlockId,
}

pub const NO_QUEUE: Handle = Handle::MAX;

/// What every event needs comes first, so that it seldom lies across two cache lines.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Xact {
    /// What orders it on its chain: the due time, or a rank.
    pub key: f64,
    pub current: BlockId,
    pub next: BlockId,
    pub place: Place,
    flags: u8,
    /// How many facilities it owns, modulo 2¹⁶.
    pub owned: u16,
    pub priority: i32,
    pub before: XactId,
    pub after: XactId,
    /// The entity or block whose chain it is on. A new arrival has its GENERATE here.
    pub holder: u32,
    /// The queue that it last joined, and when. Earlier notes are in its `Extra`.
    pub noted_queue: Handle,
    pub noted_at: f64,
    pub number: u64,
    mark: f64,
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

    /// One that has entered no block yet. What only a chain, a queue or a facility sets stays as in `stale`.
    #[inline(always)]
    pub fn new(number: u64, next: BlockId, priority: i32, mark: Value, stale: Self) -> Self {
        let (noted_queue, flags) = (NO_QUEUE, if mark.is_integer() { Flag::IntegerMark as u8 } else { 0 });
        Self {
            number,
            mark: mark.number,
            noted_queue,
            priority,
            current: 0,
            next,
            holder: 0,
            place: Place::Loose,
            flags,
            ..stale
        }
    }

    #[inline(always)]
    pub fn move_into(&mut self, block: BlockId) {
        (self.current, self.next) = (block, block + 1);
    }

    /// It has entered each block from its next one up to this one, and no more.
    #[inline(always)]
    pub fn stand_before(&mut self, block: BlockId) {
        if self.next != block {
            self.move_into(block - 1);
        }
    }

    #[inline(always)]
    pub fn is_arriving_at(&self, generate: BlockId) -> bool {
        self.current == 0 && self.holder == generate
    }

    pub fn is_scheduled(&self) -> bool {
        matches!(self.place, Place::Future | Place::FutureInteger)
    }

    /// It must be scheduled.
    #[inline(always)]
    pub fn due(&self) -> Value {
        Value::marked(self.key, self.place as u8 & Place::FutureInteger as u8 != 0)
    }

    #[inline(always)]
    pub fn set_due(&mut self, due: Value) {
        (self.key, self.place) =
            (due.number, if due.is_integer() { Place::FutureInteger } else { Place::Future });
    }

    pub fn mark(&self) -> Value {
        Value::marked(self.mark, self.is(Flag::IntegerMark))
    }

    #[inline(always)]
    pub fn set_mark(&mut self, mark: Value) {
        self.mark = mark.number;
        self.set(Flag::IntegerMark, mark.is_integer());
    }

    /// Notes the entity on whose chain it is about to wait, and returns its rank there.
    #[inline(always)]
    pub fn line_up(&mut self, place: Place, holder: Handle) -> f64 {
        (self.place, self.holder) = (place, holder);
        self.rank()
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
    pub demand: f64,
    pub ties: Option<Box<Ties>>,
}

impl Extra {
    /// Leaves it as the slot's next owner must find it.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.parameters.clear();
        self.notes.clear();
        self.assembly_set = 0;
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

#[test]
fn a_transaction_is_the_size_of_a_cache_line() {
    assert_eq!(size_of::<Xact>(), 64);
}
