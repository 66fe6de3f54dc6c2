//! The future events chain. Events leave by time, and those with equal times in the order scheduled.
//!
//! The earliest are kept sorted in a small array, which for many models is all there is. Up to some
//! thousands more wait on a timing wheel, if their times suit one. All others wait in a ladder queue.

use std::ops::RangeInclusive;

use crate::ladder::{Event, Ladder};
use crate::transaction::{Xact, XactId};
use crate::wheel::{Wheel, listed};

const SLOTS: usize = 16;
const FEW: usize = 4;
/// How many events the array has after it has been refilled or relieved.
const FILL: usize = 12;
/// Fewer events do better in the array alone, and a wheel for more would not stay in the cache.
const WORTH_A_WHEEL: RangeInclusive<usize> = 8..=8192;
/// How many slow steps for each event are put up with before they are all arranged afresh.
const PATIENCE: usize = 32;

pub struct FutureEvents {
    /// The earliest event is at `count`. Slot 0 is none: no event outside the array is before its time.
    dues: [f64; SLOTS],
    xacts: [XactId; SLOTS],
    count: usize,
    wheel: Wheel,
    later: Ladder,
    /// The slow steps that are left until the next review.
    patience: usize,
}

impl Default for FutureEvents {
    fn default() -> Self {
        let (wheel, later) = Default::default();
        Self {
            dues: [f64::INFINITY; SLOTS],
            xacts: [XactId::NONE; SLOTS],
            count: 0,
            wheel,
            later,
            patience: 0,
        }
    }
}

impl FutureEvents {
    #[inline(always)]
    fn get(&self, slot: usize) -> Event {
        Event { due: self.dues[slot], xact: self.xacts[slot] }
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, event: Event) {
        (self.dues[slot], self.xacts[slot]) = (event.due, event.xact);
    }

    /// Moves the events from this slot on down to another.
    fn move_down(&mut self, from: usize, to: usize) {
        self.dues.copy_within(from..=self.count, to);
        self.xacts.copy_within(from..=self.count, to);
        self.count -= from - to;
    }

    /// The transaction's key must be its due time.
    #[inline(always)]
    pub fn push(&mut self, slab: &mut [Xact], event: Event) {
        if event.due >= self.dues[0] {
            if event.due < self.wheel.end { self.wheel.push(slab, event) } else { self.later.push(event) }
        } else if self.count >= SLOTS - 1 {
            self.push_when_full(slab, event.due, event.xact);
        } else {
            self.insert(event, |other| other <= event.due);
        }
    }

    /// Puts an event in the array, behind those whose time `goes_first`.
    #[inline(always)]
    fn insert(&mut self, event: Event, goes_first: impl Fn(f64) -> bool) {
        let mut slot = self.count;
        self.count += 1;
        while slot > 0 && goes_first(self.dues[slot]) {
            self.set(slot + 1, self.get(slot));
            slot -= 1;
        }
        self.set(slot + 1, event);
    }

    #[cold]
    fn push_when_full(&mut self, slab: &mut [Xact], due: f64, xact: XactId) {
        self.relieve(slab);
        self.push(slab, Event { due, xact });
    }

    fn relieve(&mut self, slab: &[Xact]) {
        self.stop_wheel(slab);
        let surplus = self.count - FILL;
        (1..=surplus).for_each(|slot| self.later.restore(self.get(slot)));
        self.move_down(surplus, 0);
    }

    fn stop_wheel(&mut self, slab: &[Xact]) {
        if self.wheel.is_on() {
            let events = std::mem::take(&mut self.wheel).in_order(slab);
            events.into_iter().rev().for_each(|event| self.later.restore(event));
        }
    }

    #[inline(always)]
    pub fn peek(&mut self, slab: &mut [Xact]) -> Option<Event> {
        if !(1..SLOTS).contains(&self.count) {
            if let Some(xact) = self.wheel.first_list().filter(|&head| slab[head].after == XactId::NONE) {
                let event = Event { due: slab[xact].key, xact };
                (self.dues[0], self.count) = (self.wheel.turn(), 1);
                self.set(1, event);
                return Some(event);
            }
            std::hint::cold_path();
            self.refill(slab);
        }
        (1..SLOTS).contains(&self.count).then(|| self.get(self.count))
    }

    #[inline(never)]
    fn refill(&mut self, slab: &mut [Xact]) {
        while self.count == 0 {
            match self.patience.checked_sub(1) {
                Some(left) => self.patience = left,
                None => self.review(slab),
            }
            if !self.wheel.is_on() {
                return self.refill_from_ladder(slab);
            }
            self.wheel.extend();
            while let Some(event) = self.later.take_before(self.wheel.end, slab) {
                self.wheel.push(slab, event);
                self.patience = self.patience.saturating_sub(1);
            }
            let list = self.wheel.first_list().unwrap_or_default();
            if listed(slab, list).nth(FILL).is_some() {
                self.stop_wheel(slab);
            } else {
                listed(slab, list).for_each(|event| self.insert(event, |other| other < event.due));
                self.dues[0] = self.wheel.turn();
            }
        }
    }

    fn refill_from_ladder(&mut self, slab: &[Xact]) {
        let mut first = FILL + 1;
        self.later.take_earliest(FILL, slab, |events| {
            first -= events.len();
            for ((due, xact), event) in
                self.dues[first..].iter_mut().zip(&mut self.xacts[first..]).zip(events)
            {
                (*due, *xact) = (event.due, event.xact);
            }
        });
        self.count = FILL;
        if first > 1 {
            self.move_down(first, 1);
        }
        self.dues[0] = self.later.peek(slab).map_or(f64::INFINITY, |event| event.due);
    }

    /// Makes a wheel for the events as they now are, if one suits them. The array must be empty.
    #[cold]
    fn review(&mut self, slab: &mut [Xact]) {
        self.stop_wheel(slab);
        let count = self.later.len();
        if !WORTH_A_WHEEL.contains(&count) {
            return self.patience = count;
        }
        self.patience = PATIENCE * count;
        let events: Vec<_> = self.later.in_order(slab).collect();
        if let Some(wheel) = Wheel::suiting(&events) {
            (self.wheel, self.later, self.dues[0]) = (wheel, Ladder::default(), events[0].due);
            events.into_iter().for_each(|event| self.push(slab, event));
        }
    }

    /// No event is before this. Among many events it would seldom be worth asking.
    #[inline(always)]
    pub fn first_time_of_few(&self) -> Option<f64> {
        if self.count < FEW { Some(self.dues[self.count]) } else { None }
    }

    /// No event but the one that `peek` has shown is earlier than this.
    #[inline(always)]
    pub fn second_time(&self) -> f64 {
        self.dues[self.count - 1]
    }

    /// The second event, if it is due with the first and all others come after this time.
    #[inline(always)]
    pub fn pair_alone_until(&self, time: f64) -> Option<XactId> {
        let second = self.count - 1;
        (second > 0 && self.dues[second] == self.dues[self.count] && self.dues[second - 1] > time)
            .then(|| self.xacts[second])
    }

    /// Drops the event that `peek` has shown.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.count -= 1;
    }

    /// Undoes a `pop`.
    pub fn restore(&mut self, slab: &[Xact], event: Event) {
        if self.count >= SLOTS - 1 {
            self.relieve(slab);
        }
        self.count += 1;
        self.set(self.count, event);
    }

    pub fn cancel(&mut self, slab: &mut [Xact], event: Event) {
        if let Some(slot) = (1..=self.count).find(|&slot| self.get(slot) == event) {
            self.move_down(slot + 1, slot);
        } else if event.due >= self.wheel.end {
            self.later.cancel(event);
        } else if self.wheel.cancel(slab, event) > FILL {
            self.stop_wheel(slab);
        }
    }

    /// Every event, the earliest first.
    pub fn in_order(&self, slab: &[Xact]) -> impl Iterator<Item = Event> {
        let first = (1..=self.count).rev().map(|slot| self.get(slot));
        first.chain(self.wheel.in_order(slab)).chain(self.later.in_order(slab))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand_core::Rng;
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::slab::Transactions;

    /// Schedules, cancels and takes events while their number swells to `most` and ebbs again.
    /// Returns whether a wheel has had a part in that.
    fn agrees_with_a_sorted_map(most: usize, delay: impl Fn(f64) -> f64) -> bool {
        let (mut slab, mut random) = (Transactions::default(), Pcg64Mcg::new(most as u128));
        let (mut future, mut model) = (FutureEvents::default(), BTreeMap::new());
        let (mut now, mut has_turned) = (0.0, false);
        slab.add_free_slots(most * 24);
        for serial in 1..=most as u32 * 24 {
            let growing = (serial as usize / (4 * most)).is_multiple_of(2);
            let due = now + delay(f64::from(random.next_u32()) / 2f64.powi(32));
            match random.next_u32() % 16 {
                roll if roll < if growing { 10 } else { 5 } => {
                    let event = Event { due, xact: XactId(serial) };
                    slab[event.xact].key = due;
                    future.push(&mut slab, event);
                    model.insert((due.to_bits(), serial), event);
                }
                15 => {
                    if let Some((&key, &event)) = model.range((due.to_bits(), 0)..).next() {
                        future.cancel(&mut slab, event);
                        model.remove(&key);
                        if serial % 2 == 0 {
                            future.push(&mut slab, event);
                            model.insert((key.0, serial), event);
                        }
                    }
                }
                roll => {
                    let taken = std::iter::from_fn(|| future.peek(&mut slab).inspect(|_| future.pop()));
                    let taken: Vec<_> =
                        taken.take(if roll == 14 { serial as usize % 24 } else { 0 }).collect();
                    taken.into_iter().rev().for_each(|event| future.restore(&slab, event));

                    let earliest = future.peek(&mut slab);
                    assert_eq!(earliest, model.pop_first().map(|(_, event)| event));
                    let second = model.values().next().map_or(f64::INFINITY, |event| event.due);
                    assert!(earliest.is_none() || future.second_time() <= second);
                    earliest.inspect(|_| future.pop());
                    now = earliest.map_or(now, |event| event.due);
                }
            }
            has_turned |= future.wheel.is_on();
            if (serial as usize).is_multiple_of(most) {
                assert!(future.in_order(&slab).eq(model.values().copied()));
            }
        }
        has_turned
    }

    #[test]
    fn events_leave_by_time_and_then_as_scheduled() {
        for most in [20, 50, 300, 30_000] {
            let has_turned = agrees_with_a_sorted_map(most, |u| -libm::log(1.0 - u));
            assert!(has_turned || most == 20);
            agrees_with_a_sorted_map(most, |u| (u * 5.0).floor());
            agrees_with_a_sorted_map(most, |u| (u * 100.0 * most as f64).floor());
            agrees_with_a_sorted_map(most, |u| (u * most as f64).floor() / 4.0);
            agrees_with_a_sorted_map(most, |u| if u < 0.01 { 1e12 } else { u });
            agrees_with_a_sorted_map(most, |u| libm::pow(10.0, 20.0 * u - 10.0));
            agrees_with_a_sorted_map(most, |u| libm::pow(10.0, 600.0 * u - 300.0));
        }
    }
}
