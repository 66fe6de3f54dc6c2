//! The future events chain: a ladder queue that keeps equal times in the order scheduled.
//!
//! Only the nearest events are sorted. While there are few, they are all there is. Later ones wait
//! unsorted in the buckets of a rung, and the latest in one heap that becomes a rung in its turn.

use std::mem::take;

use rustc_hash::FxHashMap;

use crate::transaction::{Transactions, XactId};

/// Passing more sorted events than this is a long insertion.
const SHORT: usize = 48;
/// After this many long insertions the sorted events are spread over buckets again.
const LONG_INSERTIONS: u32 = 16;
/// A bucket with more events than this is split rather than sorted.
const BIG_BUCKET: usize = 16_384;
/// Emptied buckets up to this size are used again.
const SPARE_BUCKET: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, packed(4))]
pub struct Event {
    pub due: f64,
    pub xact: XactId,
}

struct Rung {
    origin: f64,
    buckets_per_unit: f64,
    /// The last also takes whatever lies beyond it.
    buckets: Vec<Vec<Event>>,
    /// The buckets before this one have moved down the ladder.
    next: usize,
}

impl Rung {
    #[inline(always)]
    fn bucket(&self, due: f64) -> usize {
        (((due - self.origin) * self.buckets_per_unit) as u32 as usize).min(self.buckets.len() - 1)
    }
}

pub struct FutureEvents {
    /// The earliest is last.
    near: Vec<Event>,
    /// The coarsest is first. Each finer one stands for a bucket that the one before has passed.
    ladder: Vec<Rung>,
    /// The events due after `far_after`.
    far: Vec<Event>,
    far_after: f64,
    long_insertions: u32,
    /// Withdrawn events that are still in a bucket, and how many times over.
    cancelled: FxHashMap<(XactId, u64), u32>,
    cancellations_until_purge: usize,
    spare_buckets: Vec<Vec<Event>>,
    tick_counts: Vec<u32>,
}

impl Default for FutureEvents {
    fn default() -> Self {
        Self {
            near: Vec::new(),
            ladder: Vec::new(),
            far: Vec::new(),
            far_after: f64::INFINITY,
            long_insertions: 0,
            cancelled: FxHashMap::default(),
            cancellations_until_purge: 0,
            spare_buckets: Vec::new(),
            tick_counts: Vec::new(),
        }
    }
}

impl FutureEvents {
    #[inline(always)]
    pub fn push(&mut self, event: Event, now: f64) {
        match self.unsorted_home(event.due) {
            Some(bucket) => bucket.push(event),
            None => self.push_near(event, now),
        }
    }

    /// Where an event with this time belongs, unless that is among the near ones.
    #[inline(always)]
    fn unsorted_home(&mut self, due: f64) -> Option<&mut Vec<Event>> {
        if due > self.far_after {
            return Some(&mut self.far);
        }
        for rung in &mut self.ladder {
            let bucket = rung.bucket(due);
            if bucket >= rung.next {
                return Some(&mut rung.buckets[bucket]);
            }
        }
        None
    }

    #[inline(always)]
    fn push_near(&mut self, event: Event, now: f64) {
        let mut place = self.near.len();
        if place >= SHORT && self.near[place - SHORT].due <= event.due {
            return self.push_deep(event, now);
        }
        self.near.push(event);
        let near = &mut self.near[..=place];
        while place > 0 && near[place - 1].due <= event.due {
            near[place] = near[place - 1];
            place -= 1;
        }
        near[place] = event;
    }

    #[cold]
    fn push_deep(&mut self, event: Event, now: f64) {
        let place = self.near.partition_point(|other| other.due > event.due);
        self.near.insert(place, event);
        self.long_insertions += 1;
        if self.long_insertions >= LONG_INSERTIONS {
            let mut events = take(&mut self.near);
            events.reverse();
            if self.far_after == f64::INFINITY {
                (self.far, self.far_after) = (events, f64::NEG_INFINITY);
            } else {
                let (earliest, latest) = span(&events);
                self.add_rung(events, earliest.min(now), latest);
            }
        }
    }

    #[inline(always)]
    pub fn peek(&mut self, slab: &Transactions) -> Option<Event> {
        if self.near.is_empty() {
            self.refill(slab);
        }
        self.near.last().copied()
    }

    /// Drops the event that `peek` has shown.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.near.pop();
    }

    /// Undoes a `pop`.
    pub fn restore(&mut self, event: Event) {
        self.near.push(event);
    }

    /// The earliest event, if it is due by `time`.
    #[inline(always)]
    pub fn peek_by(&mut self, time: f64, slab: &Transactions) -> Option<Event> {
        // Sorting a bucket long before it is due would make every insertion until then a long one.
        if self.near.is_empty() && self.unsorted_home(time).is_some() {
            self.refill(slab);
        }
        self.near.last().copied().filter(|event| event.due <= time)
    }

    pub fn cancel(&mut self, event: Event) {
        if self.unsorted_home(event.due).is_none() {
            let first_tied = self.near.partition_point(|other| other.due > event.due);
            let mut tied = self.near[first_tied..].iter();
            if let Some(offset) = tied.position(|other| other.xact == event.xact) {
                self.near.remove(first_tied + offset);
            }
            return;
        }
        *self.cancelled.entry(identity(event)).or_default() += 1;
        self.cancellations_until_purge = self.cancellations_until_purge.saturating_sub(1);
        if self.cancellations_until_purge == 0 {
            let buckets = self.ladder.iter_mut().flat_map(|rung| &mut rung.buckets).chain([&mut self.far]);
            for bucket in buckets {
                drop_cancelled(bucket, &mut self.cancelled);
                self.cancellations_until_purge += bucket.len() + 1;
            }
        }
    }

    #[inline(never)]
    fn refill(&mut self, slab: &Transactions) {
        self.long_insertions = 0;
        while self.near.is_empty() {
            let (mut events, is_far) = match self.ladder.last_mut() {
                Some(rung) => {
                    let events = take(&mut rung.buckets[rung.next]);
                    rung.next += 1;
                    self.ladder.pop_if(|rung| rung.next == rung.buckets.len());
                    (events, false)
                }
                None if self.far_after == f64::INFINITY => return,
                None => (take(&mut self.far), true),
            };
            drop_cancelled(&mut events, &mut self.cancelled);
            let (earliest, latest) = span(&events);
            let few = events.len() <= if is_far { SHORT } else { BIG_BUCKET };
            if is_far {
                self.far_after = if few { f64::INFINITY } else { latest };
            }
            if few || !(1.0 / (latest - earliest)).is_finite() {
                self.sort_into_near(&events, earliest, latest);
                self.recycle(events);
            } else {
                self.add_rung(events, earliest, latest);
            }
        }
        slab.warm(self.near.iter().map(|event| event.xact));
    }

    fn add_rung(&mut self, events: Vec<Event>, origin: f64, latest: f64) {
        let count = 4 * events.len().isqrt();
        let buckets = (0..count).map(|_| self.spare_buckets.pop().unwrap_or_default()).collect();
        let buckets_per_unit = (count as f64 / (latest - origin)).min(f64::MAX);
        let mut rung = Rung { origin, buckets_per_unit, buckets, next: 0 };
        let mut events = events;
        // In instalments, from the end, so that a huge heap is not held twice.
        events.reverse();
        while !events.is_empty() {
            for event in events.drain(events.len().saturating_sub(4 * BIG_BUCKET)..).rev() {
                let bucket = rung.bucket(event.due);
                rung.buckets[bucket].push(event);
            }
            events.shrink_to_fit();
        }
        self.ladder.push(rung);
    }

    fn recycle(&mut self, mut bucket: Vec<Event>) {
        if (1..=SPARE_BUCKET).contains(&bucket.capacity()) {
            bucket.clear();
            self.spare_buckets.push(bucket);
        }
    }

    /// A counting sort by ticks, about two for each event, leaves an insertion sort little to do.
    fn sort_into_near(&mut self, events: &[Event], earliest: f64, latest: f64) {
        let ticks = 2 * events.len();
        let ticks_per_unit = ticks as f64 / (latest - earliest);
        let tick = |event: &Event| (((latest - event.due) * ticks_per_unit) as u32 as usize).min(ticks);
        self.tick_counts.clear();
        self.tick_counts.resize(ticks + 1, 0);
        let counts = &mut self.tick_counts[..];
        for event in events {
            counts[tick(event)] += 1;
        }
        let (mut total, mut crowd) = (0, 0);
        for count in counts.iter_mut() {
            crowd = crowd.max(*count);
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
        if crowd as usize > SHORT {
            return near.sort_by(|a, b| f64::total_cmp(&{ b.due }, &{ a.due }));
        }
        for sorted in 1..near.len() {
            let mut place = sorted;
            while place > 0 && near[place - 1].due < near[place].due {
                near.swap(place - 1, place);
                place -= 1;
            }
        }
    }

    /// Every event, the earliest first. Only one bucket at a time is copied.
    pub fn in_order(&self, slab: &Transactions) -> impl Iterator<Item = Event> {
        let mut cancelled = self.cancelled.clone();
        let buckets = self.ladder.iter().rev().flat_map(|rung| &rung.buckets).chain([&self.far]);
        let later = buckets.flat_map(move |bucket| {
            let mut events = bucket.clone();
            drop_cancelled(&mut events, &mut cancelled);
            events.sort_by(|a, b| f64::total_cmp(&{ a.due }, &{ b.due }));
            slab.warm(events.iter().map(|event| event.xact));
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand_core::Rng;
    use rand_pcg::Pcg64Mcg;

    use super::*;

    /// Schedules, cancels and takes events while their number swells to `most` and ebbs again.
    fn agrees_with_a_sorted_map(most: usize, delay: impl Fn(f64) -> f64) {
        let (slab, mut random) = (Transactions::default(), Pcg64Mcg::new(most as u128));
        let (mut future, mut model) = (FutureEvents::default(), BTreeMap::new());
        let mut now = 0.0;
        for serial in 0..most as u32 * 24 {
            let growing = (serial as usize / (4 * most)).is_multiple_of(2);
            let due = now + delay(f64::from(random.next_u32()) / 2f64.powi(32));
            match random.next_u32() % 16 {
                roll if roll < if growing { 10 } else { 5 } => {
                    let event = Event { due, xact: XactId(serial) };
                    future.push(event, now);
                    model.insert((due.to_bits(), serial), event);
                }
                15 => {
                    if let Some((&key, &event)) = model.range((due.to_bits(), 0)..).next() {
                        future.cancel(event);
                        model.remove(&key);
                        if serial % 2 == 0 {
                            future.push(event, now);
                            model.insert((key.0, serial), event);
                        }
                    }
                }
                _ => {
                    let earliest = future.peek(&slab);
                    assert_eq!(earliest, model.pop_first().map(|(_, event)| event));
                    future.pop();
                    now = earliest.map_or(now, |event| event.due);
                    let tied = model.values().next().copied().filter(|event| event.due <= now);
                    assert_eq!(future.peek_by(now, &slab), tied);
                }
            }
            if (serial as usize).is_multiple_of(most) {
                assert!(future.in_order(&slab).eq(model.values().copied()));
            }
        }
    }

    #[test]
    fn events_leave_by_time_and_then_as_scheduled() {
        for most in [20, 300, 30_000] {
            agrees_with_a_sorted_map(most, |u| -libm::log(1.0 - u));
            agrees_with_a_sorted_map(most, |u| (u * 5.0).floor());
            agrees_with_a_sorted_map(most, |u| if u < 0.01 { 1e12 } else { u });
            agrees_with_a_sorted_map(most, |u| libm::pow(10.0, 20.0 * u - 10.0));
        }
    }
}
