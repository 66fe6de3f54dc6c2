//! The pictures of a single run.

use gpss_bytecode::Program;
use gpss_vm::snapshot::Snapshot;
use gpss_vm::{Simulation, Status};
use serde::Serialize;

use super::timeline::Timeline;
use super::{Figure, PAGE_COLUMNS, chart, diagram};

const MOST_HISTOGRAMS: usize = 100;

/// Follows a run, and keeps what is needed to draw it as of its latest report.
#[derive(Default)]
pub struct Album {
    timeline: Timeline,
    taken: Option<(Snapshot, Timeline)>,
}

#[derive(Serialize)]
pub struct Pictures {
    pub diagram: String,
    pub histograms: Vec<Figure>,
    pub levels: Vec<Figure>,
}

impl Album {
    /// Call it with `Running` before the run, and then with each status that the run returns.
    pub fn follow(&mut self, simulation: &mut Simulation, status: Status) {
        self.timeline.follow(simulation, status);
        if status == Status::Report || status == Status::Finished && self.taken.is_none() {
            self.take(simulation);
        }
    }

    /// Keeps the present state, as for a run that is cut short.
    pub fn take(&mut self, simulation: &Simulation) {
        self.taken = Some((simulation.snapshot(), self.timeline.up_to_now(simulation)));
    }

    pub fn pictures(&self, program: &Program) -> Pictures {
        let nothing = Default::default();
        let (state, timeline) = self.taken.as_ref().unwrap_or(&nothing);
        Pictures {
            diagram: diagram(program, &state.blocks, PAGE_COLUMNS),
            histograms: state.tables.iter().filter_map(chart::histogram).take(MOST_HISTOGRAMS).collect(),
            levels: timeline.figures(),
        }
    }
}
