//! Advancing the clock, and the order of events that are due together.

use std::cmp::Reverse;

use crate::control::Ending;
use crate::fault::{Fault, Outcome, fail};
use crate::ladder::Event;
use crate::machine::Core;
use crate::registry::Handle;
use crate::retry::Source;
use crate::simulation::Simulation;
use crate::transaction::XactId;
use crate::value::{EPSILON, Value};

/// Beyond this a whole clock would no longer be exact.
const LAST_CLASSIC_TIME: f64 = (1_u64 << 53) as f64;

/// Times that the caller has set. Each takes effect once everything due by then has happened.
pub struct Appointments {
    pub pause: Option<f64>,
    pub warmup: Option<f64>,
    pub until: Option<f64>,
}

/// The latest time that could tie with this one.
#[inline(always)]
fn within_a_hair(time: f64) -> f64 {
    time * (1.0 + EPSILON)
}

/// An integer time also ties with a real one a hair above it.
fn ties(a: Value, b: Value) -> bool {
    let near = |whole: Value, real: Value| {
        whole.is_integer()
            && !real.is_integer()
            && (whole.number..=within_a_hair(whole.number)).contains(&real.number)
    };
    a.number == b.number || near(a, b) || near(b, a)
}

impl Core<'_> {
    /// The clock plus a delay, which must be a number.
    #[inline(always)]
    pub fn after(&self, delay: Value) -> Value {
        let time = self.clock.later_by(delay);
        if self.has_whole_times { Value::integer(time.number) } else { time }
    }

    /// Whether the active transaction is plainly the only one that can move up to this time.
    #[inline(always)]
    pub fn is_alone_until(&self, time: f64) -> bool {
        // The margin goes on the next event's time, which is known sooner.
        let margin = if self.has_whole_times { 1.0 } else { 1.0 - 2.0 * EPSILON };
        self.future_events.first_time_of_few().is_some_and(|next| time < next * margin)
            && time <= self.horizon
            && self.ready.xact == XactId::NONE
            && self.current_events.first().is_none()
    }

    /// Moves the clock on to the next event, if nothing else is to be done on the way and it is alone or
    /// one of a pair whose order is plain. The other of a pair is left `ready`.
    #[inline(always)]
    pub fn advance_to_plain_event(&mut self) -> Option<XactId> {
        let event = self.future_events.peek(&mut self.slab)?;
        if event.due > self.horizon {
            std::hint::cold_path();
            return None;
        }
        let latest_tie = if self.has_whole_times { event.due } else { within_a_hair(event.due) };
        let mut first = event.xact;
        if self.future_events.second_time() <= latest_tie {
            // Only whole times tie often.
            if !self.has_whole_times {
                std::hint::cold_path();
            }
            let mut second = self.future_events.pair_alone_until(latest_tie).filter(|_| !self.draws_ties)?;
            self.future_events.pop();
            if self.slab[second].priority > self.slab[first].priority {
                std::mem::swap(&mut first, &mut second);
            }
            self.ready = self.slab.at(second);
        }
        self.future_events.pop();
        self.clock =
            Value::marked(event.due, self.has_whole_times || self.slab[event.xact].due().is_integer());
        Some(first)
    }
}

impl Simulation {
    /// Makes `run` return `Paused` once everything due by `time` has happened. It changes no result.
    pub fn pause_after(&mut self, time: f64) {
        self.appointments.pause = Some(time);
    }

    pub(crate) fn set_horizon(&mut self) {
        let Appointments { pause, warmup, until } = self.appointments;
        let last = if self.classic { LAST_CLASSIC_TIME } else { f64::MAX };
        let is_free = self.clock_retry.is_empty() && self.integration.is_idle();
        self.horizon =
            [pause, warmup, until].into_iter().flatten().fold(if is_free { last } else { -1.0 }, f64::min);
    }

    /// Puts those that are due next on the current events chain, or keeps an appointment.
    #[inline]
    pub(crate) fn advance_clock(&mut self) -> Outcome {
        match self.future_events.peek(&mut self.transactions) {
            Some(event) if event.due <= self.horizon => {
                self.future_events.pop();
                self.wake_due(event);
                Ok(())
            }
            _ => self.advance_past_horizon(),
        }
    }

    #[inline(never)]
    fn advance_past_horizon(&mut self) -> Outcome {
        self.active = XactId::NONE;
        let next = self.future_events.peek(&mut self.transactions);
        let Appointments { pause, warmup, until } = self.appointments;
        if next.is_none() && (until.is_none() || self.transactions.live().next().is_some()) {
            fail!(Fault::NoTransactionsLeft { count: self.termination_count });
        }
        let due = next.map_or(f64::INFINITY, |event| event.due);
        let target = [warmup, until].into_iter().flatten().fold(due, f64::min).max(self.clock.number);
        if pause.is_some_and(|pause| pause < target) {
            self.appointments.pause = None;
            self.end_run(Ending::Paused);
        } else if self.classic && target > LAST_CLASSIC_TIME {
            fail!(Fault::Overflow);
        } else if self.integrate_up_to(target)? {
            self.wake_retriers(Source::Clock);
        } else if let Some(event) = next.filter(|event| event.due <= target) {
            self.future_events.pop();
            self.wake_due(event);
            self.wake_retriers(Source::Clock);
        } else {
            self.clock = Value::marked(target, self.classic);
            match self.appointments.warmup.take_if(|warmup| *warmup <= target) {
                Some(_) => self.reset_statistics(),
                None => self.end_run(Ending::TimeUp),
            }
        }
        self.set_horizon();
        Ok(())
    }

    /// World wants an active transaction for an EQU. Between runs, that takes its clock to the next event.
    pub(crate) fn find_an_active_transaction(&mut self) -> Outcome {
        let is_idle = !self.classic && self.current_events.first().is_none();
        if is_idle && let Some(event) = self.future_events.peek(&mut self.transactions) {
            if !self.integrate_up_to(event.due)? {
                self.future_events.pop();
                self.wake_due(event);
            }
            self.wake_retriers(Source::Clock);
        }
        Ok(())
    }

    /// Wakes the earliest event, which is off the chain already, and those that tie with it.
    #[inline(never)]
    fn wake_due(&mut self, first: Event) {
        self.active = XactId::NONE;
        let mut due = std::mem::take(&mut self.due_together);
        match self.tie_stream {
            Some(stream) => self.draw_order(first, stream, &mut due),
            None => {
                self.clock = self.transactions[first.xact].due();
                due.extend(
                    std::iter::successors(Some(first), |_| self.take_tied(self.clock))
                        .map(|event| event.xact),
                );
            }
        }
        // In this order, each joins the end of the chain.
        due.sort_by_key(|&xact| Reverse(self.transactions[xact].priority));
        due.drain(..).for_each(|xact| self.wake(xact));
        self.due_together = due;
    }

    #[inline(always)]
    fn take_tied(&mut self, time: Value) -> Option<Event> {
        let event = self
            .future_events
            .peek(&mut self.transactions)
            .filter(|event| event.due <= within_a_hair(time.number))?;
        (event.due == time.number || ties(time, self.transactions[event.xact].due())).then(|| {
            self.future_events.pop();
            event
        })
    }

    /// World draws the next to wake from those that tie with the earliest that is left.
    fn draw_order(&mut self, first: Event, stream: Handle, due: &mut Vec<XactId>) {
        let mut tied = std::mem::take(&mut self.tied);
        let time = self.transactions[first.xact].due();
        tied.fill(std::iter::successors(Some(first), |_| self.take_tied(time)));
        while let Some(head) = tied.nth(0).map(|place| self.transactions[tied.events[place].xact].due())
            && (due.is_empty() || ties(head, self.clock))
        {
            let latest = if head.is_integer() { within_a_hair(head.number) } else { head.number };
            let count = tied.count_by(latest);
            let choice = self.streams.get(stream).below(count as f64);
            let xact = tied.remove(choice as usize);
            self.clock = self.transactions[xact].due();
            due.push(xact);
        }
        for &event in tied.events.iter().rev().filter(|event| event.xact != XactId::NONE) {
            self.future_events.restore(&self.transactions, event);
        }
        self.tied = tied;
    }
}

/// Events in order of time, from which the nth can be removed in logarithmic time.
#[derive(Default)]
pub struct TiedEvents {
    /// A removed event has no transaction.
    events: Vec<Event>,
    /// A Fenwick tree, from index 1, of how many are left.
    left: Vec<u32>,
}

impl TiedEvents {
    fn fill(&mut self, events: impl Iterator<Item = Event>) {
        self.events.clear();
        self.events.extend(events);
        self.left.clear();
        self.left.extend((0..=self.events.len() as u32).map(|node| node & node.wrapping_neg()));
    }

    /// How many of those left are due by `time`.
    fn count_by(&self, time: f64) -> u32 {
        let end = self.events.partition_point(|event| event.due <= time);
        std::iter::successors(Some(end), |&node| (node > 0).then(|| node & (node - 1)))
            .map(|node| self.left[node])
            .sum()
    }

    /// The place in `events` of the nth that is left.
    fn nth(&self, mut n: usize) -> Option<usize> {
        let mut place = 0;
        for bit in (0..=self.events.len().ilog2()).rev() {
            if let Some(&count) = self.left.get(place + (1 << bit)).filter(|&&count| count as usize <= n) {
                (place, n) = (place + (1 << bit), n - count as usize);
            }
        }
        (place < self.events.len()).then_some(place)
    }

    fn remove(&mut self, n: usize) -> XactId {
        let place = self.nth(n).unwrap_or_default();
        let mut node = place + 1;
        while let Some(count) = self.left.get_mut(node) {
            *count -= 1;
            node += node & node.wrapping_neg();
        }
        let xact = self.events[place].xact;
        self.events[place].xact = XactId::NONE;
        xact
    }
}

#[test]
fn tied_events_are_counted_among_those_left() {
    let mut tied = TiedEvents::default();
    tied.fill((1..=5).map(|number| Event { due: f64::from(number / 4), xact: XactId(number) }));
    assert_eq!([2, 0].map(|n| tied.remove(n).0), [3, 1]);
    assert_eq!([0.0, 1.0].map(|time| tied.count_by(time)), [1, 3]);
    assert_eq!([1, 1, 0].map(|n| tied.remove(n).0), [4, 5, 2]);
    assert_eq!(tied.nth(0), None);
}
