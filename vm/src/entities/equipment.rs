//! The entities that keep time-weighted statistics. With its `Entry`, each that a sprint uses takes
//! 128 bytes, which makes it quick to find.
//!
//! An area is kept as a *balance*: units times the time of leaving, less units times the time of
//! coming. World sums in this order, which shows in a report's last digit.

use rustc_hash::FxHashSet;

use crate::chain::Chain;
use crate::link::Operand;
use crate::registry::Handle;
use crate::transaction::XactId;

/// A content, and its integral over the measurement period.
#[derive(Default)]
#[repr(C)]
pub struct Level {
    // Fields that change together are kept apart: a wide load of two would have to wait for their stores.
    pub entries: i64,
    pub maximum: i64,
    pub content: i64,
    pub balance: f64,
    /// The entries that did not wait.
    pub zeros: i64,
}

impl Level {
    #[inline(always)]
    pub fn area_at(&self, now: f64) -> f64 {
        self.balance + self.content as f64 * now
    }

    #[inline(always)]
    pub fn lower(&mut self, units: i64, now: f64) {
        self.balance += units as f64 * now;
        self.content -= units;
    }

    #[inline(always)]
    pub fn raise(&mut self, units: i64, now: f64) {
        self.balance -= units as f64 * now;
        self.content += units;
        self.entries += units;
        if self.content > self.maximum {
            std::hint::cold_path();
            self.maximum = self.content;
        }
    }

    pub fn reset(&mut self, now: f64) {
        let content = self.content;
        *self = Self {
            content,
            maximum: content,
            entries: content,
            zeros: 0,
            balance: 0.0 - content as f64 * now,
        };
    }
}

#[derive(Default)]
pub struct Facility {
    pub owner: XactId,
    pub is_unavailable: bool,
    /// PREEMPT or FUNAVAIL has been at it, so there may be more to it than an owner and a delay chain.
    pub is_contested: bool,
    pub entries: u64,
    balance: f64,
    pub delay: Chain,
    pub pending: Chain,
    /// The latest to be preempted is last.
    pub interrupted: Vec<XactId>,
    /// The numbers of the transactions that may own it while it is unavailable.
    pub exempt: Box<FxHashSet<u64>>,
}

impl Facility {
    #[inline(always)]
    pub fn is_owned(&self) -> bool {
        self.owner != XactId::NONE
    }

    #[inline(always)]
    pub fn occupy(&mut self, owner: XactId, now: f64) {
        self.owner = owner;
        self.balance -= now;
    }

    #[inline(always)]
    pub fn vacate(&mut self, now: f64) {
        self.balance += now;
        self.owner = XactId::NONE;
    }

    pub fn area_at(&self, now: f64) -> f64 {
        if self.is_owned() { self.balance + now } else { self.balance }
    }

    pub fn reset(&mut self, now: f64) {
        (self.entries, self.balance) =
            (self.is_owned().into(), if self.is_owned() { 0.0 - now } else { 0.0 });
    }
}

#[derive(Default)]
#[repr(align(32))]
pub struct Storage {
    pub capacity: f64,
    pub used: f64,
    pub minimum: f64,
    pub maximum: f64,
    pub entries: f64,
    balance: f64,
    pub is_unavailable: bool,
    pub delay: Chain,
}

impl Storage {
    #[inline(always)]
    pub fn free(&self) -> f64 {
        self.capacity - self.used
    }

    #[inline(always)]
    pub fn take(&mut self, units: f64, now: f64) {
        self.balance -= units * now;
        self.used += units;
        self.entries += units;
        if self.used > self.maximum {
            std::hint::cold_path();
            self.maximum = self.used
        }
    }

    #[inline(always)]
    pub fn give_back(&mut self, units: f64, now: f64) {
        self.balance += units * now;
        self.used -= units;
        if self.used < self.minimum {
            std::hint::cold_path();
            self.minimum = self.used
        }
    }

    pub fn area_at(&self, now: f64) -> f64 {
        self.balance + self.used * now
    }

    pub fn reset(&mut self, now: f64) {
        (self.entries, self.minimum, self.maximum) = (self.used, self.used, self.used);
        self.balance = 0.0 - self.used * now;
    }

    /// The units in use are forgotten, and the statistics stay.
    pub fn redefine(&mut self, capacity: f64, now: f64) {
        (self.balance, self.used, self.capacity) = (self.area_at(now), 0.0, capacity);
    }

    pub fn clear(&mut self) {
        *self = Self { capacity: self.capacity, ..Self::default() };
    }
}

#[derive(Default)]
#[repr(align(32))]
pub struct Queue {
    pub level: Level,
    pub qtables: Vec<Handle>,
}

#[derive(Default)]
pub struct UserChain {
    pub level: Level,
    pub members: Chain,
    pub link_indicator: bool,
    /// The operand of LINK whose values the members' ranks are still known to be.
    pub ordered_by: Option<Operand>,
}
