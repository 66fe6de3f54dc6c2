//! The main figures of a report, each under the GPSS expression that reads it.

use gpss_bytecode::{Sna, Verb};
use gpss_vm::snapshot::{Datum, Snapshot};
use serde::{Deserialize, Serialize};
use strum::EnumIter;

use crate::entities::Id;

/// In the order in which they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, Serialize, Deserialize)]
#[rustfmt::skip]
pub(crate) enum Statistic { FR, FT, FC, SR, SA, QA, QT, QM, QC, CA, CT, TB, TD, X, N }

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Figure {
    Of(Statistic, Id),
    /// The share of the entries into one block that did not go on to another.
    Refused {
        offered: usize,
        admitted: usize,
    },
    EndTime,
}

impl Statistic {
    pub fn sna(self) -> Sna {
        self.entry().0
    }

    fn entry(self) -> (Sna, &'static str) {
        match self {
            Self::FR => (Sna::FR, "utilisation of facility"),
            Self::FT => (Sna::FT, "mean time in facility"),
            Self::FC => (Sna::FC, "entries into facility"),
            Self::SR => (Sna::SR, "utilisation of storage"),
            Self::SA => (Sna::SA, "mean content of storage"),
            Self::QA => (Sna::QA, "mean length of queue"),
            Self::QT => (Sna::QT, "mean time in queue"),
            Self::QM => (Sna::QM, "greatest length of queue"),
            Self::QC => (Sna::QC, "entries into queue"),
            Self::CA => (Sna::CA, "mean length of user chain"),
            Self::CT => (Sna::CT, "mean time on user chain"),
            Self::TB => (Sna::TB, "mean of table"),
            Self::TD => (Sna::TD, "standard deviation of table"),
            Self::X => (Sna::X, "savevalue"),
            Self::N => (Sna::N, "entries into block"),
        }
    }
}

impl Figure {
    pub fn expression(&self) -> String {
        match self {
            Self::Of(statistic, id) => {
                let sign = if matches!(id, Id::Name(_)) { "$" } else { "" };
                // These SNAs count in thousandths, where the report shows a fraction.
                let scale = if matches!(statistic, Statistic::FR | Statistic::SR) { "/1000" } else { "" };
                format!("{}{sign}{id}{scale}", statistic.sna())
            }
            Self::Refused { offered, admitted } => format!("1-N{}/N{}", admitted + 1, offered + 1),
            Self::EndTime => "AC1".into(),
        }
    }

    pub fn meaning(&self) -> String {
        match self {
            Self::Of(statistic, id) => format!("{} {id}", statistic.entry().1),
            Self::Refused { .. } => "share of arrivals refused".into(),
            Self::EndTime => "end time".into(),
        }
    }
}

pub(crate) fn main_figures(state: &Snapshot) -> Vec<(Figure, f64)> {
    use Statistic::*;
    let mut figures = vec![(Figure::EndTime, state.end_time)];
    let mut add = |name: &str, values: &[(Statistic, f64)]| {
        let id = Id::new(name);
        figures.extend(values.iter().map(|&(statistic, value)| (Figure::Of(statistic, id.clone()), value)));
    };
    for row in &state.facilities {
        add(&row.name, &[(FR, row.utilisation), (FT, row.mean_time), (FC, row.entries as f64)]);
    }
    for row in &state.storages {
        add(&row.name, &[(SR, row.utilisation), (SA, row.mean_content)]);
    }
    for row in &state.queues {
        let (maximum, entries) = (row.maximum as f64, row.entries as f64);
        add(&row.name, &[(QA, row.mean_content), (QT, row.mean_time), (QM, maximum), (QC, entries)]);
    }
    for row in &state.user_chains {
        add(&row.name, &[(CA, row.mean_content), (CT, row.mean_time)]);
    }
    for row in &state.tables {
        add(&row.name, &[(TB, row.mean), (TD, row.deviation)]);
    }
    for row in &state.savevalues {
        if let Datum::Number(value) = row.value {
            add(&row.name, &[(X, value)]);
        }
    }
    for row in state.blocks.iter().filter(|block| block.verb == Verb::Terminate) {
        if let Some(label) = &row.label {
            add(label, &[(N, row.entries as f64)]);
        }
    }
    figures
}
