//! A ladder queue, which holds any number of events at a constant cost for each.
//!
//! Only the nearest are sorted. Later ones wait unsorted in the buckets of a rung, and the latest
//! in one heap that becomes a rung in its turn. Equal times keep the order in which they came.

use std::cmp::Ordering;
use std::mem::take;

use rustc_hash::FxHashMap;

use crate::slab::warm;
use crate::transaction::{Xact, XactId};
use crate::value::nearest_index;

/// A change behind more sorted events than this is a deep one.
const SHALLOW: usize = 48;
const DEEP_CHANGES: u32 = 16;
/// A bucket with more events than this is split rather than sorted.
const BIG_BUCKET: usize = 16_384;
/// With no more far events than this, they are sorted at once and make no rung.
const SMALL_HEAP: usize = 256;
/// Emptied buckets up to this size are used again.
const SPARE_BUCKET: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, packed(4))]
pub struct Event {
    pub due: f64,
    pub xact: XactId,
}

impl Event {
    pub fn by_time(&self, other: &Self) -> Ordering {
        f64::total_cmp(&{ self.due }, &{ other.due })
    }
}

struct Rung {
    /// Earlier times belong further down the ladder.
    origin: f64,
    buckets_per_unit: f64,
    last_bucket: f64,
    /// The last also takes whatever lies beyond it.
    buckets: Vec<Vec<Event>>,
    /// The buckets before this one have moved down the ladder.
    next: usize,
}

/// The index from 0 to `last` that is nearest to `position`.
#[inline(always)]
fn index_within(position: f64, last: f64) -> usize {
    let position = if position > 0.0 { position } else { 0.0 };
    nearest_index(if position < last { position } else { last }) as u32 as usize
}

impl Rung {
    #[inline(always)]
    fn bucket(&self, due: f64) -> usize {
        index_within((due - self.origin) * self.buckets_per_unit, self.last_bucket)
    }
}

pub struct Ladder {
    /// The earliest is last.
    near: Vec<Event>,
    /// The coarsest is first. Each finer one stands for a bucket that the one before has passed.
    rungs: Vec<Rung>,
    /// The events due after `far_after`.
    far: Vec<Event>,
    far_after: f64,
    deep_changes: u32,
    /// Withdrawn events that are still in a bucket, and how many times over.
    cancelled: FxHashMap<(XactId, u64), u32>,
    cancellations_until_purge: usize,
    spare_buckets: Vec<Vec<Event>>,
    tick_counts: Vec<u32>,
}

impl Default for Ladder {
    fn default() -> Self {
        Self {
            near: Vec::new(),
            rungs: Vec::new(),
            far: Vec::new(),
            far_after: f64::NEG_INFINITY,
            deep_changes: 0,
            cancelled: FxHashMap::default(),
            cancellations_until_purge: 0,
            spare_buckets: Vec::new(),
            tick_counts: Vec::new(),
        }
    }
}

impl Ladder {
    #[inline(always)]
    pub fn push(&mut self, event: Event) {
        match self.unsorted_home(event.due) {
            Some(bucket) => bucket.push(event),
            None => {
                std::hint::cold_path();
                self.push_near(event.due, event.xact);
            }
        }
    }

    /// Where an event with this time belongs, unless that is among the near ones.
    #[inline(always)]
    fn unsorted_home(&mut self, due: f64) -> Option<&mut Vec<Event>> {
        if due > self.far_after {
            return Some(&mut self.far);
        }
        for rung in &mut self.rungs {
            let bucket = rung.bucket(due);
            if bucket >= rung.next && due >= rung.origin {
                return Some(&mut rung.buckets[bucket]);
            }
        }
        None
    }

    #[inline(never)]
    fn push_near(&mut self, due: f64, xact: XactId) {
        let place = self.near.partition_point(|other| other.due > due);
        self.near.insert(place, Event { due, xact });
        self.count_change_at(place);
    }

    /// Changes deep among the sorted events are slow, so after a few those go back into buckets.
    fn count_change_at(&mut self, place: usize) {
        self.deep_changes += u32::from(self.near.len() - place > SHALLOW);
        if self.deep_changes >= DEEP_CHANGES {
            self.deep_changes = 0;
            let mut events = take(&mut self.near);
            events.reverse();
            let (earliest, latest) = span(&events);
            self.add_rung(events, earliest, latest);
        }
    }

    /// Some of them may have been cancelled.
    pub fn len(&self) -> usize {
        let buckets = self.rungs.iter().flat_map(|rung| &rung.buckets);
        buckets.chain([&self.near, &self.far]).map(Vec::len).sum()
    }

    #[inline(always)]
    pub fn peek(&mut self, slab: &[Xact]) -> Option<Event> {
        if self.near.is_empty() {
            self.refill(slab);
        }
        self.near.last().copied()
    }

    #[inline(always)]
    pub fn take_before(&mut self, time: f64, slab: &[Xact]) -> Option<Event> {
        self.peek(slab).filter(|event| event.due < time).and_then(|_| self.near.pop())
    }

    /// Hands over up to this many events, in runs. In each run, the earliest is last.
    #[inline(always)]
    pub fn take_earliest(&mut self, mut wanted: usize, slab: &[Xact], mut receive: impl FnMut(&[Event])) {
        while wanted > 0 && self.peek(slab).is_some() {
            let left = self.near.len().saturating_sub(wanted);
            receive(&self.near[left..]);
            wanted -= self.near.len() - left;
            self.near.truncate(left);
        }
    }

    /// Takes an event that goes ahead of all the others.
    pub fn restore(&mut self, event: Event) {
        self.far_after = self.far_after.max(event.due);
        self.near.push(event);
    }

    pub fn cancel(&mut self, event: Event) {
        let first_tied = self.near.partition_point(|other| other.due > event.due);
        let mut tied = self.near[first_tied..].iter().take_while(|other| other.due == event.due);
        if let Some(offset) = tied.position(|other| other.xact == event.xact) {
            self.near.remove(first_tied + offset);
            return self.count_change_at(first_tied);
        }
        *self.cancelled.entry(identity(event)).or_default() += 1;
        self.cancellations_until_purge = self.cancellations_until_purge.saturating_sub(1);
        if self.cancellations_until_purge == 0 {
            let buckets = self.rungs.iter_mut().flat_map(|rung| &mut rung.buckets).chain([&mut self.far]);
            for bucket in buckets {
                drop_cancelled(bucket, &mut self.cancelled);
                self.cancellations_until_purge += bucket.len() + 1;
            }
        }
    }

    #[inline(never)]
    fn refill(&mut self, slab: &[Xact]) {
        self.deep_changes = 0;
        while self.near.is_empty() {
            let (mut events, is_far) = match self.rungs.last_mut() {
                Some(rung) => {
                    let events = take(&mut rung.buckets[rung.next]);
                    rung.next += 1;
                    self.rungs.pop_if(|rung| rung.next == rung.buckets.len());
                    (events, false)
                }
                None if self.far.is_empty() => return self.far_after = f64::NEG_INFINITY,
                None => (take(&mut self.far), true),
            };
            drop_cancelled(&mut events, &mut self.cancelled);
            let (earliest, latest) = span(&events);
            let few = events.len() <= if is_far { SMALL_HEAP } else { BIG_BUCKET };
            if is_far {
                self.far_after = latest;
            }
            if few || !(1.0 / (latest - earliest)).is_finite() {
                self.sort_into_near(&events, earliest, latest);
                self.recycle(events);
            } else {
                self.add_rung(events, earliest, latest);
            }
        }
        warm(slab, self.near.iter().map(|event| event.xact), |xact| xact.next.into());
    }

    fn add_rung(&mut self, mut events: Vec<Event>, origin: f64, latest: f64) {
        let count = 4 * events.len().isqrt();
        let buckets = (0..count).map(|_| self.spare_buckets.pop().unwrap_or_default()).collect();
        let buckets_per_unit = (count as f64 / (latest - origin)).min(f64::MAX);
        let mut rung = Rung { origin, buckets_per_unit, last_bucket: (count - 1) as f64, buckets, next: 0 };
        // In instalments, from the end, so that a huge heap is not held twice.
        events.reverse();
        while !events.is_empty() {
            for event in events.drain(events.len().saturating_sub(4 * BIG_BUCKET)..).rev() {
                let bucket = rung.bucket(event.due);
                rung.buckets[bucket].push(event);
            }
            events.shrink_to_fit();
        }
        self.rungs.push(rung);
    }

    fn recycle(&mut self, mut bucket: Vec<Event>) {
        if (1..=SPARE_BUCKET).contains(&bucket.capacity()) {
            bucket.clear();
            self.spare_buckets.push(bucket);
        }
    }

    /// A counting sort by ticks, more of them than events, leaves an insertion sort little to do.
    fn sort_into_near(&mut self, events: &[Event], earliest: f64, latest: f64) {
        let last = (3 * events.len() / 2) as f64;
        let ticks_per_unit = last / (latest - earliest);
        let tick = |event: &Event| index_within((latest - event.due) * ticks_per_unit, last);
        self.tick_counts.clear();
        self.tick_counts.resize(last as usize + 1, 0);
        let counts = &mut self.tick_counts[..];
        for event in events {
            counts[tick(event)] += 1;
        }
        let mut total = 0;
        for count in counts.iter_mut() {
            total += *count;
            *count = total;
        }
        self.near.resize(events.len(), Event::default());
        let near = &mut self.near[..];
        for event in events {
            let end = &mut counts[tick(event)];
            *end -= 1;
            near[*end as usize] = *event;
        }
        for sorted in 1..near.len() {
            let mut place = sorted;
            while place > 0 && near[place - 1].due < near[place].due {
                near.swap(place - 1, place);
                place -= 1;
                if sorted - place > SHALLOW {
                    return near.sort_by(|a, b| b.by_time(a));
                }
            }
        }
    }

    /// Every event, the earliest first. Only one bucket at a time is copied.
    pub fn in_order(&self, slab: &[Xact]) -> impl Iterator<Item = Event> {
        let mut cancelled = self.cancelled.clone();
        let buckets = self.rungs.iter().rev().flat_map(|rung| &rung.buckets).chain([&self.far]);
        let later = buckets.flat_map(move |bucket| {
            let mut events = bucket.clone();
            drop_cancelled(&mut events, &mut cancelled);
            events.sort_by(Event::by_time);
            warm(slab, events.iter().map(|event| event.xact), |xact| xact.number ^ u64::from(xact.next));
            events
        });
        self.near.iter().rev().copied().chain(later)
    }
}

fn identity(event: Event) -> (XactId, u64) {
    (event.xact, event.due.to_bits())
}

/// Of equal events the first is the cancelled one, since the others were scheduled after it.
fn drop_cancelled(events: &mut Vec<Event>, cancelled: &mut FxHashMap<(XactId, u64), u32>) {
    if cancelled.is_empty() {
        return;
    }
    events.retain(|&event| {
        let Some(count) = cancelled.get_mut(&identity(event)) else { return true };
        *count -= 1;
        if *count == 0 {
            cancelled.remove(&identity(event));
        }
        false
    });
}

/// The earliest and the latest time.
fn span(events: &[Event]) -> (f64, f64) {
    events.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(earliest, latest), &Event { due, .. }| {
        (if due < earliest { due } else { earliest }, if due > latest { due } else { latest })
    })
}
