//! The future events chain. Events leave by time, and those with equal times in the order scheduled.
//!
//! The earliest few are kept sorted in a small array, which for most models is all there is. The
//! others wait in a ladder queue.

use crate::ladder::{Event, Ladder};
use crate::transaction::{Xact, XactId};

const SLOTS: usize = 64;
const FEW: usize = 4;
/// How many events the array has after it has been refilled or relieved.
const FILL: usize = 48;

pub struct FutureEvents {
    /// The earliest event is at `count`. Slot 0 is none: no event in `later` is before its time.
    dues: [f64; SLOTS],
    xacts: [XactId; SLOTS],
    count: usize,
    later: Ladder,
}

impl Default for FutureEvents {
    fn default() -> Self {
        Self {
            dues: [f64::INFINITY; SLOTS],
            xacts: [XactId::NONE; SLOTS],
            count: 0,
            later: Ladder::default(),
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

    #[inline(always)]
    pub fn push(&mut self, event: Event) {
        if event.due >= self.dues[0] {
            return self.later.push(event);
        } else if self.count >= SLOTS - 1 {
            return self.push_when_full(event.due, event.xact);
        }
        let mut slot = self.count;
        self.count += 1;
        while slot > 0 && self.dues[slot] <= event.due {
            self.set(slot + 1, self.get(slot));
            slot -= 1;
        }
        self.set(slot + 1, event);
    }

    #[cold]
    fn push_when_full(&mut self, due: f64, xact: XactId) {
        self.relieve();
        self.push(Event { due, xact });
    }

    fn relieve(&mut self) {
        let surplus = self.count - FILL;
        (1..=surplus).for_each(|slot| self.later.restore(self.get(slot)));
        self.move_down(surplus, 0);
    }

    #[inline(never)]
    fn refill(&mut self, slab: &[Xact]) {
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

    #[inline(always)]
    pub fn peek(&mut self, slab: &[Xact]) -> Option<Event> {
        if !(1..SLOTS).contains(&self.count) {
            std::hint::cold_path();
            self.refill(slab);
        }
        (1..SLOTS).contains(&self.count).then(|| self.get(self.count))
    }

    /// Whether there are few events, and all come after this time. Among many that would seldom be so.
    #[inline(always)]
    pub fn are_few_and_after(&self, time: f64) -> bool {
        self.count < FEW && time < self.dues[self.count]
    }

    /// No event but the one that `peek` has shown is earlier than this.
    #[inline(always)]
    pub fn second_time(&self) -> f64 {
        self.dues[self.count - 1]
    }

    /// Drops the event that `peek` has shown.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.count -= 1;
    }

    /// Undoes a `pop`.
    pub fn restore(&mut self, event: Event) {
        if self.count >= SLOTS - 1 {
            self.relieve();
        }
        self.count += 1;
        self.set(self.count, event);
    }

    pub fn cancel(&mut self, event: Event) {
        let slots = 1..=if event.due <= self.dues[0] { self.count } else { 0 };
        match slots.into_iter().find(|&slot| self.get(slot) == event) {
            Some(slot) => self.move_down(slot + 1, slot),
            None => self.later.cancel(event),
        }
    }

    /// Every event, the earliest first.
    pub fn in_order(&self, slab: &[Xact]) -> impl Iterator<Item = Event> {
        (1..=self.count).rev().map(|slot| self.get(slot)).chain(self.later.in_order(slab))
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
                    future.push(event);
                    model.insert((due.to_bits(), serial), event);
                }
                15 => {
                    if let Some((&key, &event)) = model.range((due.to_bits(), 0)..).next() {
                        future.cancel(event);
                        model.remove(&key);
                        if serial % 2 == 0 {
                            future.push(event);
                            model.insert((key.0, serial), event);
                        }
                    }
                }
                _ => {
                    let earliest = future.peek(&slab);
                    assert_eq!(earliest, model.pop_first().map(|(_, event)| event));
                    earliest.inspect(|_| future.pop());
                    now = earliest.map_or(now, |event| event.due);
                    let tied = model.values().next().copied().filter(|event| event.due <= now);
                    assert_eq!(future.peek(&slab).filter(|event| event.due <= now), tied);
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
