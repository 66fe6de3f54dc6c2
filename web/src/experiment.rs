//! Replications and sweeps, done in slices.

use gpss_diagnostics::Diagnostic;
use gpss_lab::experiment::Task;
use gpss_lab::report::Format;
use gpss_lab::results::Results;
use gpss_lab::{Plan, Warmup, picture};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::model::Setup;
use crate::{BUDGET, IN_MEMORY};

#[derive(Deserialize)]
pub struct Design {
    replications: u64,
    warmup: Option<f64>,
    /// As `--sweep` takes them.
    sweeps: Vec<String>,
    measures: Vec<String>,
}

#[wasm_bindgen]
pub struct Experiment {
    setup: Setup,
    experiment: gpss_lab::experiment::Experiment,
    task: Option<Task>,
}

impl Experiment {
    pub(crate) fn new(setup: Setup, design: Design) -> Result<Self, Diagnostic> {
        let Design { replications, warmup, sweeps, measures } = design;
        let (replications, warmup) = (Some(replications), warmup.map(Warmup::Until));
        let mut plan = Plan { replications, warmup, measures, ..setup.plan.clone() };
        for sweep in sweeps {
            // A sweep overrules the parameter's field in the form.
            plan.set.retain(|setting| !sweep.starts_with(&format!("{}=", setting.name)));
            plan.grid.sweep(&sweep.parse()?)?;
        }
        let experiment =
            gpss_lab::experiment::Experiment::new(&setup.program, plan, &gpss_compiler::expression)?;
        Ok(Self { setup, experiment, task: None })
    }
}

#[wasm_bindgen]
impl Experiment {
    /// False once the last replication has ended.
    pub fn advance(&mut self) -> bool {
        let task = self.task.take().or_else(|| {
            let job = self.experiment.next_jobs(1).pop()?;
            Some(self.experiment.start(job, self.setup.host()))
        });
        let Some(mut task) = task else { return false };
        match task.advance(BUDGET) {
            Some(outcome) => self.experiment.record(outcome),
            None => self.task = Some(task),
        }
        true
    }

    pub fn progress(&self) -> String {
        let (done, all) = self.experiment.progress();
        let text = self.setup.speaker.say("page-replicated", json!({ "done": done, "all": all }));
        json!({ "text": text, "share": done as f64 / all as f64 }).to_string()
    }

    /// The results of the replications that have ended.
    pub fn outcome(&self) -> String {
        let results = self.experiment.results();
        json!({
            "text": self.written(Format::Text, &results),
            "partial": results.partial,
            "problems": self.setup.speaker.problems(&[self.experiment.failures(), self.experiment.remarks(&results)].concat()),
            "curves": picture::curves(&results),
        })
        .to_string()
    }

    pub fn page(&self) -> String {
        self.written(Format::Html, &self.experiment.results())
    }

    fn written(&self, format: Format, results: &Results) -> String {
        let mut text = Vec::new();
        format.write_results(&mut text, &self.setup.program, results).expect(IN_MEMORY);
        String::from_utf8_lossy(&text).into()
    }
}
