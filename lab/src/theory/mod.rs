//! Exact long-run values, for the models that are queues with known formulas.

mod formulas;
mod law;
mod station;

use gpss_bytecode::{Dialect, Program};
use gpss_vm::snapshot::Snapshot;

use crate::figures::{Figure, Statistic, main_figures};
use crate::parameters::with_values;
use crate::results::{Comparison, Estimate, Theory};
use station::{Server, Station, Stretch};

/// No single queue takes more statements, and larger models are spared the search.
const MOST_STATEMENTS: usize = 200;

pub(crate) struct Prediction {
    system: String,
    exact: Vec<(Figure, f64)>,
}

impl Prediction {
    pub fn new(program: &Program, overrides: &[(String, f64)]) -> Option<Self> {
        // A whole-number clock has no exponential times.
        if program.dialect == Dialect::Classic
            || program.blocks.len() + program.commands.len() > MOST_STATEMENTS
        {
            return None;
        }
        let station = Station::recognise(&with_values(program, overrides))?;
        let state = station.system.steady_state()?;
        let service = station.system.service.mean;
        let busy = state.throughput * service;

        use Statistic::*;
        let of = |statistic, id: &_, value| (Figure::Of(statistic, Clone::clone(id)), value);
        let mut exact = match &station.server {
            Server::Facility(id) => vec![of(FR, id, busy), of(FT, id, service)],
            Server::Storage(id) => vec![of(SR, id, busy / station.system.servers as f64), of(SA, id, busy)],
        };
        for (id, stretch) in &station.queues {
            let length = state.waiting + if *stretch == Stretch::Stay { busy } else { 0.0 };
            exact.extend([of(QA, id, length), of(QT, id, length / state.throughput)]);
        }
        exact.extend(station.refusal.map(|figure| (figure, state.refused)));
        Some(Self { system: station.system.to_string(), exact })
    }

    /// The figure that the prediction speaks of and that the report lacks, if there is one.
    pub fn own_figure(&self, state: &Snapshot) -> Option<(Figure, f64)> {
        let (figure @ &Figure::Refused { offered, admitted }, _) =
            self.exact.last().map(|(it, value)| (it, value))?
        else {
            return None;
        };
        let entries = |block: usize| state.blocks[block].entries as f64;
        Some((figure.clone(), (entries(offered) - entries(admitted)) / entries(offered).max(1.0)))
    }

    pub fn beside(&self, simulated: impl Fn(&Figure) -> Option<Estimate>) -> Theory {
        let compare = |(figure, exact): &(Figure, f64)| {
            Some(Comparison { exact: *exact, simulated: simulated(figure)? })
        };
        Theory { system: self.system.clone(), comparisons: self.exact.iter().filter_map(compare).collect() }
    }

    pub fn beside_run(&self, state: &Snapshot) -> Theory {
        let mut figures = main_figures(state);
        figures.extend(self.own_figure(state));
        self.beside(|wanted| {
            let &(_, mean) = figures.iter().find(|(figure, _)| figure == wanted)?;
            let (measure, meaning) = (wanted.expression(), Some(wanted.meaning()));
            Some(Estimate { measure, meaning, mean, ci_low: None, ci_high: None })
        })
    }
}
