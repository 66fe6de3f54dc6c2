//! How full the queues were over a run, in memory that does not grow with it.

use gpss_bytecode::Entity;
use gpss_vm::{Simulation, Status};

use super::{Figure, chart};

/// When there are this many periods, neighbours merge. It is even.
const MOST_PERIODS: usize = 216;
const MOST_SERIES: usize = 24;
const SHORTEST_PERIOD: f64 = 1.0 / 4096.0;

/// The mean level of each queue, user chain and storage in each of a row of equal periods.
/// CLEAR starts it afresh.
#[derive(Clone, Default)]
pub struct Timeline {
    period: f64,
    /// The bounds of the periods so far. Empty before the run.
    times: Vec<f64>,
    series: Vec<Series>,
    /// The clock when last seen.
    clock: f64,
}

#[derive(Clone)]
struct Series {
    /// The SNA that reads the level.
    name: String,
    means: Vec<f64>,
    /// The level's integral at the end of the last period.
    area: f64,
}

impl Timeline {
    pub fn follow(&mut self, simulation: &mut Simulation, status: Status) {
        if self.times.is_empty() || simulation.clock() < self.clock {
            // A run after CLEAR is likely to be about as long as the one before.
            *self =
                Self { period: SHORTEST_PERIOD.max(self.period / 8.0), times: vec![0.0], ..Self::default() };
            simulation.pause_after(self.next_bound());
        } else if status == Status::Paused {
            self.close_period(simulation, self.next_bound());
            if self.times.len() > MOST_PERIODS {
                self.merge_periods();
            }
            simulation.pause_after(self.next_bound());
        }
        self.clock = simulation.clock();
    }

    /// With a last, shorter period that ends at the present clock.
    pub fn up_to_now(&self, simulation: &Simulation) -> Self {
        let mut whole = self.clone();
        if simulation.clock() > self.last_bound() {
            whole.close_period(simulation, simulation.clock());
        }
        whole
    }

    /// A chart of each level that was ever above 0.
    pub fn figures(&self) -> Vec<Figure> {
        let used = self.series.iter().filter(|series| series.means.iter().any(|&mean| mean > 0.0));
        used.map(|series| chart::levels(&series.name, &self.times, &series.means)).collect()
    }

    fn last_bound(&self) -> f64 {
        self.times.last().copied().unwrap_or(0.0)
    }

    fn next_bound(&self) -> f64 {
        self.last_bound() + self.period
    }

    fn close_period(&mut self, simulation: &Simulation, end: f64) {
        let (length, before) = (end - self.last_bound(), self.times.len().saturating_sub(1));
        let levels = simulation.levels(end).into_iter().filter_map(|level| match level.entity {
            Entity::Queue => Some(("Q", level)),
            Entity::UserChain => Some(("CH", level)),
            Entity::Storage => Some(("S", level)),
            _ => None,
        });
        for (class, level) in levels.take(MOST_SERIES) {
            let sign = if level.name.starts_with(char::is_numeric) { "" } else { "$" };
            let name = format!("{class}{sign}{}", level.name);
            let index = self.series.iter().position(|series| series.name == name).unwrap_or_else(|| {
                self.series.push(Series { name, means: vec![0.0; before], area: 0.0 });
                self.series.len() - 1
            });
            let series = &mut self.series[index];
            // An area falls where the statistics were reset, and then says nothing of this period.
            let gain = level.area - series.area;
            series.means.push(if gain < 0.0 { level.content as f64 } else { gain / length });
            series.area = level.area;
        }
        // A series that others have crowded out is dropped.
        self.series.retain(|series| series.means.len() > before);
        self.times.push(end);
    }

    fn merge_periods(&mut self) {
        self.period *= 2.0;
        self.times = self.times.iter().copied().step_by(2).collect();
        for series in &mut self.series {
            series.means = series.means.chunks(2).map(|pair| pair[0].midpoint(pair[1])).collect();
        }
    }
}
