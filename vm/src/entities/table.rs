//! Frequency tables.

use gpss_bytecode::Site;

use crate::link::Operand;
use crate::registry::Handle;
use crate::snapshot::Class;
use crate::value::{EPSILON, compare, floor, ratio};

#[derive(Default)]
pub struct Table {
    pub argument: Operand,
    pub site: Site,
    /// The queue whose waits a qtable records.
    pub queue: Option<Handle>,
    /// The upper limit of the first class.
    pub first_limit: f64,
    pub width: f64,
    pub frequencies: Vec<f64>,
    pub count: f64,
    pub sum: f64,
    pub sum_of_squares: f64,
}

impl Table {
    #[inline]
    pub fn record(&mut self, value: f64, weight: f64) {
        let class = if compare(value, self.first_limit).is_le() {
            0.0
        } else {
            -floor(-((value - self.first_limit) / self.width * (1.0 - EPSILON)))
        };
        let last = self.frequencies.len() - 1;
        self.frequencies[(class as u32 as usize).min(last)] += weight;
        self.count += weight;
        self.sum += weight * value;
        self.sum_of_squares += weight * value * value;
    }

    pub fn mean(&self) -> f64 {
        ratio(self.sum, self.count)
    }

    pub fn deviation(&self) -> f64 {
        let n = self.count;
        let variance = ratio(self.sum_of_squares, n - 1.0) - ratio(self.sum * self.sum, n * (n - 1.0));
        if n >= 2.0 && variance > 0.0 { variance.sqrt() } else { 0.0 }
    }

    /// From the first class that has a count to the last.
    pub fn classes(&self) -> Vec<Class> {
        let is_used = |frequency: &f64| *frequency > 0.0;
        let (Some(first), Some(last)) =
            (self.frequencies.iter().position(is_used), self.frequencies.iter().rposition(is_used))
        else {
            return Vec::new();
        };
        let limit = |class: usize| self.first_limit + class as f64 * self.width;
        let mut total = 0.0;
        let describe = |class: usize| {
            total += self.frequencies[class];
            Class {
                above: class.checked_sub(1).map(limit),
                up_to: (class == 0 || class + 1 < self.frequencies.len()).then(|| limit(class)),
                frequency: self.frequencies[class] as u64,
                cumulative_percent: 100.0 * total / self.count,
            }
        };
        (first..=last).map(describe).collect()
    }

    pub fn reset(&mut self) {
        self.frequencies.fill(0.0);
        (self.count, self.sum, self.sum_of_squares) = (0.0, 0.0, 0.0);
    }
}
