//! A simulation that is moved a block at a time, forwards or back.

mod scene;
mod story;

use std::collections::VecDeque;

use gpss_bytecode::Program;
use gpss_diagnostics::Diagnostic;
use gpss_lab::{Run, picture};
use gpss_vm::{Move, Status};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::model::Setup;
use crate::{BUDGET, received};

const STEPS_TOLD: usize = 12;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Goal {
    by: Stride,
    stop_block: Option<u32>,
    stop_time: Option<f64>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stride {
    Back,
    Blocks(u64),
    /// Until the moving transaction stops, or another takes over.
    Event,
    #[default]
    All,
}

/// One try at a block, and then the entries that it let others make.
struct Step {
    clock_before: f64,
    moves: Vec<Move>,
}

#[wasm_bindgen]
pub struct Watch {
    setup: Setup,
    run: Run,
    goal: Goal,
    steps: u64,
    latest: VecDeque<Step>,
    /// The goal's stop was reached.
    halted: bool,
    ended: bool,
    problems: Vec<Diagnostic>,
}

impl Watch {
    pub(crate) fn new(setup: Setup) -> Self {
        let mut run = setup.run();
        run.simulation.observe(true);
        let (goal, latest, problems) = Default::default();
        let mut watch = Self { setup, run, goal, steps: 0, latest, halted: false, ended: false, problems };
        watch.open();
        watch
    }

    /// Performs the commands up to START, so that the first scene has the first arrivals scheduled.
    fn open(&mut self) {
        for _ in 0..BUDGET {
            if self.try_step().is_some() || self.ended || self.run.simulation.transactions_created() > 0 {
                break;
            }
        }
    }

    fn program(&self) -> &Program {
        &self.setup.program
    }

    /// Spends one unit of the VM's budget. That makes no step where it goes to a command.
    fn try_step(&mut self) -> Option<&Step> {
        let clock_before = self.latest.back().map_or(0.0, |step| step.moves[0].clock);
        let status = self.run.simulation.run(1);
        self.ended = matches!(status, Ok(Status::Finished) | Err(_));
        self.problems.extend(status.err().map(|stop| self.run.explain(*stop, self.setup.host())));
        self.run.simulation.take_journal();
        let moves = Some(self.run.simulation.take_moves()).filter(|moves| !moves.is_empty())?;
        self.steps += 1;
        if self.latest.len() == STEPS_TOLD {
            self.latest.pop_front();
        }
        self.latest.push_back(Step { clock_before, moves });
        self.latest.back()
    }
}

#[wasm_bindgen]
impl Watch {
    pub fn diagram(&self, width: u32) -> String {
        let blocks = self.run.simulation.snapshot().blocks;
        picture::diagram(self.program(), &blocks, picture::columns_in(width))
    }

    pub fn aim(&mut self, goal: &str) {
        let mut goal: Goal = received(goal);
        // A run is deterministic, so the way back is to run it again, one step short.
        if let Stride::Back = goal.by {
            goal = Goal { by: Stride::Blocks(self.steps.saturating_sub(1)), ..Goal::default() };
            *self = Self::new(self.setup.clone());
        }
        (self.goal, self.halted) = (goal, false);
    }

    /// False once the goal is reached.
    pub fn advance(&mut self) -> bool {
        let Goal { stop_block, stop_time, .. } = self.goal;
        for _ in 0..BUDGET / 10 {
            if self.ended || self.halted || matches!(self.goal.by, Stride::Blocks(0)) {
                return false;
            }
            let Some(Step { clock_before, moves }) = self.try_step() else { continue };
            let Move { clock, transaction, .. } = moves[0];
            self.halted = moves.iter().any(|step| Some(step.to) == stop_block)
                || stop_time.is_some_and(|time| *clock_before < time && time <= clock);
            match &mut self.goal.by {
                Stride::Blocks(left) => *left -= 1,
                Stride::Event => {
                    if self
                        .run
                        .simulation
                        .current_events()
                        .next()
                        .is_none_or(|next| next.number != transaction)
                    {
                        return false;
                    }
                }
                Stride::Back | Stride::All => {}
            }
        }
        true
    }

    pub fn progress(&self) -> String {
        let text = self
            .setup
            .speaker
            .say("page-at-clock", json!({ "clock": story::time(self.run.simulation.clock()) }));
        json!({ "text": text, "share": null }).to_string()
    }

    /// With no transaction chosen, the scene describes the one that moved last.
    pub fn scene(&self, chosen: Option<f64>) -> String {
        scene::scene(self, chosen.map(|number| number as u64)).to_string()
    }
}
