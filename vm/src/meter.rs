//! Holds a run to its budget and its limits.

use crate::fault::{Fault, Outcome, fail};
use crate::simulation::Simulation;
use crate::text::OVERHEAD;
use crate::{Journal, Limit, Limits};

/// How far an evaluation, which cannot be suspended, overdraws the budget between checks.
const OVERDRAFT: i64 = 1 << 20;

pub struct Meter {
    limits: Limits,
    /// The fuel at the last reading.
    granted: i64,
    /// The clock and the termination count, and the steps taken since either changed.
    progress: (f64, i64),
    still_steps: u64,
    cells: usize,
    /// Bytes in data streams and in the journal.
    output: usize,
}

impl Meter {
    pub fn new(limits: Limits) -> Self {
        Self { limits, granted: 0, progress: (0.0, 0), still_steps: 0, cells: 0, output: 0 }
    }
}

impl Simulation {
    /// Counts the steps taken so far, and sets what is left of the budget.
    pub(crate) fn refuel(&mut self, fuel: i64) {
        let progress = (self.clock.number, self.termination_count);
        let meter = &mut self.meter;
        let used = meter.granted.abs_diff(self.fuel);
        meter.still_steps =
            if progress == meter.progress { meter.still_steps.saturating_add(used) } else { 0 };
        (meter.progress, meter.granted, self.fuel) = (progress, fuel, fuel);
    }

    /// Makes the scheduler return after the block that is being performed.
    #[cold]
    pub(crate) fn interrupt(&mut self) {
        self.refuel(0);
    }

    /// Pays for work that can go on for long inside one block.
    #[inline]
    pub(crate) fn spend(&mut self, steps: u64) -> Outcome {
        self.fuel -= steps.min(1 << 60) as i64;
        if self.fuel < -OVERDRAFT {
            self.interrupt();
            return self.check_progress();
        }
        Ok(())
    }

    /// Pays for work that has yet to be done and cannot be broken off.
    pub(crate) fn spend_ahead(&mut self, steps: u64) -> Outcome {
        self.check_limit(Limit::Steps, steps.try_into().unwrap_or(usize::MAX))?;
        self.spend(steps)
    }

    pub(crate) fn check_progress(&mut self) -> Outcome {
        let steps = self.meter.limits.get(Limit::Steps);
        if self.meter.still_steps > steps {
            self.meter.still_steps = 0;
            fail!(Fault::ClockStandsStill { steps });
        }
        Ok(())
    }

    pub(crate) fn limit(&self, limit: Limit) -> usize {
        self.meter.limits.get(limit).try_into().unwrap_or(usize::MAX)
    }

    #[inline]
    pub(crate) fn check_limit(&self, limit: Limit, amount: usize) -> Outcome {
        let most = self.meter.limits.get(limit);
        if amount as u64 > most {
            fail!(Fault::LimitReached { limit, most });
        }
        Ok(())
    }

    pub(crate) fn check_cells(&self, more: usize) -> Outcome {
        self.check_limit(Limit::Cells, self.meter.cells.saturating_add(more))
    }

    pub(crate) fn take_cells(&mut self, count: usize) -> Outcome {
        self.check_cells(count)?;
        self.meter.cells += count;
        Ok(())
    }

    pub(crate) fn return_cells(&mut self, count: usize) {
        self.meter.cells -= count;
    }

    pub(crate) fn take_output(&mut self, bytes: usize) -> Outcome {
        self.meter.output = self.meter.output.saturating_add(bytes);
        self.check_limit(Limit::Output, self.meter.output.saturating_add(self.texts.bytes))
    }

    pub(crate) fn return_output(&mut self, bytes: usize) {
        self.meter.output -= bytes;
    }

    /// Adds an entry of about this many lines. The limit is enforced when the budget is next renewed.
    pub(crate) fn log(&mut self, entry: Journal, lines: usize) {
        self.meter.output += lines * 2 * OVERHEAD;
        self.journal.push(entry);
    }
}
