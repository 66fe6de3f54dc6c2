//! A timing wheel: a ring of ticks so short that few hold more than one event.
//!
//! A bit for each tick says whether it has any, so the next is found without a search. A tick's events
//! are linked through the slab, the last scheduled first.

use std::iter::{successors, zip};

use crate::ladder::Event;
use crate::transaction::{Xact, XactId};
use crate::value::nearest_index;

const SECTOR: usize = 64;
/// The ring has about this many ticks for each event, unless it would then not stay in the cache.
const TICKS_PER_EVENT: usize = 128;
const MOST_TICKS: usize = 1 << 18;
/// How many times longer the ring is than the usual delay.
const REACH: f64 = 8.0;
/// Ticks are counted exactly up to far beyond this.
const LAST_START: f64 = (1_u64 << 50) as f64;

/// By default it has no ticks, and takes no events.
#[derive(Default)]
pub struct Wheel {
    /// A bit for each tick. There is a power of two of these sectors.
    occupied: Vec<u64>,
    heads: Vec<[XactId; SECTOR]>,
    /// The sector from which events are being taken, counted from time 0.
    hand: u64,
    /// Powers of two, so that a tick's bounds are exact.
    ticks_per_unit: f64,
    tick_length: f64,
    /// It takes the events before this time.
    pub end: f64,
}

impl Wheel {
    /// An empty wheel that suits events as close together as these, the earliest first.
    pub fn suiting(events: &[Event]) -> Option<Self> {
        let (start, usual) = (events.first()?.due, events[events.len() / 2].due);
        let ticks = (TICKS_PER_EVENT * events.len()).min(MOST_TICKS).next_power_of_two();
        let ticks_per_unit = libm::exp2(libm::floor(libm::log2(ticks as f64 / (REACH * (usual - start)))));
        (ticks_per_unit.is_normal() && start * ticks_per_unit < LAST_START).then(|| {
            let sectors = ticks / SECTOR;
            let mut wheel = Self {
                occupied: vec![0; sectors],
                heads: vec![[XactId::NONE; SECTOR]; sectors],
                ticks_per_unit,
                tick_length: 1.0 / ticks_per_unit,
                ..Self::default()
            };
            wheel.hand = wheel.tick(start) / SECTOR as u64;
            wheel.extend();
            wheel
        })
    }

    pub fn is_on(&self) -> bool {
        !self.occupied.is_empty()
    }

    #[inline(always)]
    fn tick(&self, due: f64) -> u64 {
        nearest_index(due * self.ticks_per_unit)
    }

    #[inline(always)]
    fn start_of(&self, tick: u64) -> f64 {
        (tick as i64 as f64 - 0.5) * self.tick_length
    }

    #[inline(always)]
    fn sector(&mut self, number: u64) -> Option<(&mut u64, &mut [XactId; SECTOR])> {
        let index = number as usize & self.occupied.len().wrapping_sub(1);
        Some((self.occupied.get_mut(index)?, self.heads.get_mut(index)?))
    }

    /// Moves the end on, to a full turn ahead of the hand.
    #[inline(always)]
    pub fn extend(&mut self) {
        self.end = self.start_of((self.hand + self.occupied.len() as u64) * SECTOR as u64);
    }

    /// The event must be due before the end, and not before the hand.
    #[inline(always)]
    pub fn push(&mut self, slab: &mut [Xact], event: Event) {
        let tick = self.tick(event.due);
        if let Some((occupied, heads)) = self.sector(tick / SECTOR as u64) {
            let place = tick as usize % SECTOR;
            *occupied |= 1 << place;
            slab[event.xact].after = std::mem::replace(&mut heads[place], event.xact);
        }
    }

    /// The list of the first tick that has events, if the hand's sector has one.
    #[inline(always)]
    pub fn first_list(&mut self) -> Option<XactId> {
        let (occupied, heads) = self.sector(self.hand)?;
        heads.get(occupied.trailing_zeros() as usize).copied()
    }

    /// Drops `first_list`, if any. Returns a time that no event on the wheel is before.
    #[inline(always)]
    pub fn turn(&mut self) -> f64 {
        let hand = self.hand;
        let Some((occupied, heads)) = self.sector(hand) else { return 0.0 };
        heads[occupied.trailing_zeros() as usize % SECTOR] = XactId::NONE;
        *occupied &= occupied.wrapping_sub(1);
        let next = hand * SECTOR as u64 + u64::from(occupied.trailing_zeros());
        self.hand = next / SECTOR as u64;
        self.start_of(next)
    }

    /// Returns how many events it has had to pass.
    pub fn cancel(&mut self, slab: &mut [Xact], event: Event) -> usize {
        let (tick, after) = (self.tick(event.due), slab[event.xact].after);
        let Some((occupied, heads)) = self.sector(tick / SECTOR as u64) else { return 0 };
        let place = tick as usize % SECTOR;
        let passed = listed(slab, heads[place]).take_while(|other| other.xact != event.xact);
        let Some((count, before)) = passed.enumerate().last() else {
            heads[place] = after;
            *occupied ^= u64::from(after == XactId::NONE) << place;
            return 0;
        };
        slab[before.xact].after = after;
        count
    }

    /// Every event, the earliest first.
    pub fn in_order(&self, slab: &[Xact]) -> Vec<Event> {
        let heads =
            zip(&self.occupied, &self.heads).filter(|(bits, _)| **bits != 0).flat_map(|(_, heads)| *heads);
        let mut events: Vec<_> = heads.flat_map(|head| listed(slab, head)).collect();
        events.reverse();
        events.sort_by(Event::by_time);
        events
    }
}

/// The events of a tick, the last scheduled first.
#[inline(always)]
pub fn listed(slab: &[Xact], head: XactId) -> impl Iterator<Item = Event> {
    successors(head.some(), |&xact| slab[xact].after.some()).map(|xact| Event { due: slab[xact].key, xact })
}
