//! The future events chain. Events leave by time, and those with equal times in the order scheduled.
//!
//! The earliest few are kept sorted in a small array, which for most models is all there is. The
//! others wait in a ladder queue.

use crate::ladder::{Event, Ladder};
use crate::transaction::{Xact, XactId};

const SLOTS: usize = 64;
/// How many events the array has after it has been refilled or relieved.
const FILL: usize = 48;

/// An event that one instruction can move.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Slot {
    due: f64,
    xact: u64,
}

impl From<Slot> for Event {
    #[inline(always)]
    fn from(slot: Slot) -> Self {
        Self { due: slot.due, xact: XactId(slot.xact as u32) }
    }
}

impl From<Event> for Slot {
    #[inline(always)]
    fn from(event: Event) -> Self {
        Self { due: event.due, xact: event.xact.0.into() }
    }
}

pub struct FutureEvents {
    /// The earliest event is at `count`. Slot 0 is none: no event in `later` is before its time.
    slots: [Slot; SLOTS],
    count: usize,
    later: Ladder,
}

impl Default for FutureEvents {
    fn default() -> Self {
        Self { slots: [Slot { due: f64::INFINITY, xact: 0 }; SLOTS], count: 0, later: Ladder::default() }
    }
}

impl FutureEvents {
    #[inline(always)]
    pub fn push(&mut self, event: Event) {
        if event.due >= self.slots[0].due {
            return self.later.push(event);
        } else if self.count >= SLOTS - 1 {
            return self.push_when_full(event.due, event.xact);
        }
        let mut place = self.count;
        self.count += 1;
        while place > 0 && self.slots[place].due <= event.due {
            self.slots[place + 1] = self.slots[place];
            place -= 1;
        }
        self.slots[place + 1] = event.into();
    }

    #[cold]
    fn push_when_full(&mut self, due: f64, xact: XactId) {
        self.relieve();
        self.push(Event { due, xact });
    }

    fn relieve(&mut self) {
        let surplus = self.count - FILL;
        self.slots[1..=surplus].iter().for_each(|&slot| self.later.restore(slot.into()));
        self.slots.copy_within(surplus..=self.count, 0);
        self.count = FILL;
    }

    #[inline(never)]
    fn refill(&mut self, slab: &[Xact]) {
        let mut first = FILL + 1;
        self.later.take_earliest(FILL, slab, |events| {
            let slots = &mut self.slots[first - events.len()..first];
            slots.iter_mut().zip(events).for_each(|(slot, &event)| *slot = event.into());
            first -= events.len();
        });
        if first > 1 {
            self.slots.copy_within(first..=FILL, 1);
        }
        self.count = FILL + 1 - first;
        self.slots[0].due = self.later.peek(slab).map_or(f64::INFINITY, |event| event.due);
    }

    #[inline(always)]
    pub fn peek(&mut self, slab: &[Xact]) -> Option<Event> {
        if self.count == 0 {
            self.refill(slab);
        }
        (self.count > 0).then(|| self.slots[self.count % SLOTS].into())
    }

    /// No event but the one that `peek` has shown is earlier than this.
    #[inline(always)]
    pub fn second_time(&self) -> f64 {
        self.slots[self.count.wrapping_sub(1) % SLOTS].due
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
        self.slots[self.count] = event.into();
    }

    pub fn cancel(&mut self, event: Event) {
        let is_it = |&place: &usize| Event::from(self.slots[place]) == event;
        match (event.due <= self.slots[0].due).then(|| (1..=self.count).find(is_it)).flatten() {
            Some(place) => {
                self.slots.copy_within(place + 1..=self.count, place);
                self.count -= 1;
            }
            None => self.later.cancel(event),
        }
    }

    /// Every event, the earliest first.
    pub fn in_order(&self, slab: &[Xact]) -> impl Iterator<Item = Event> {
        self.slots[1..=self.count].iter().rev().map(|&slot| slot.into()).chain(self.later.in_order(slab))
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
