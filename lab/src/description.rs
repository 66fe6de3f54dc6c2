//! What a model lets one set and measure.

use gpss_bytecode::{Dialect, Program, Verb};
use serde::Serialize;
use strum::IntoEnumIterator;

use crate::Parameters;
use crate::entities::{Entities, Id};
use crate::figures::{Figure, Statistic};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Description {
    pub model: String,
    pub dialect: Dialect,
    /// The count of each START.
    pub starts: Vec<f64>,
    pub parameters: Parameters,
    pub measures: Vec<Measurable>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Measurable {
    pub measure: String,
    pub meaning: String,
}

impl Description {
    pub fn of(program: &Program) -> Self {
        let entities = Entities::of(program);
        let figures = Statistic::iter().flat_map(|statistic| {
            let ids = statistic.sna().entity().into_iter().flat_map(|entity| entities.named(entity));
            ids.map(move |id| Figure::Of(statistic, Id::clone(id)))
        });
        let measures = (figures.chain([Figure::EndTime]))
            .map(|figure| Measurable { measure: figure.expression(), meaning: figure.meaning() });
        Self {
            model: crate::results::model_name(program),
            dialect: program.dialect,
            starts: program
                .commands_with(Verb::Start)
                .filter_map(|start| start.operand(0).literal())
                .collect(),
            parameters: Parameters::of(program),
            measures: measures.collect(),
        }
    }
}
