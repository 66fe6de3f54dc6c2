//! One run of a model, with its reports written as they fall due.

use std::io::{self, Write};
use std::sync::Arc;

use gpss_bytecode::Program;
use gpss_diagnostics::Diagnostic;
use gpss_vm::snapshot::Snapshot;
use gpss_vm::{Host, Journal, Options, Simulation, Status, Stop};

use crate::diagnosis;
use crate::experiment::warmup_outlasts;
use crate::report::{Format, Printer};
use crate::results::{Heading, Theory};
use crate::theory::Prediction;

pub struct Run {
    pub simulation: Simulation,
    program: Arc<Program>,
    options: Options,
    printer: Box<dyn Printer>,
    /// The state at the latest report.
    reported: Option<Snapshot>,
    warnings: Vec<Diagnostic>,
    notes: Vec<Diagnostic>,
}

impl Run {
    pub fn new(program: Arc<Program>, options: Options, host: Box<dyn Host>, format: Format) -> Self {
        let mut simulation = Simulation::new(&program, &options, host);
        let mut printer = format.printer(Heading::new(&program, &options), Arc::clone(&program));
        printer.follow(&mut simulation, Status::Running);
        Self {
            simulation,
            printer,
            program,
            options,
            reported: None,
            warnings: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// Runs for at most `budget` moves, and writes what the model asks for.
    pub fn advance(&mut self, budget: u64, out: &mut dyn Write) -> io::Result<Result<Status, Box<Stop>>> {
        let status = self.simulation.run(budget);
        self.write(out, &status)?;
        Ok(status)
    }

    /// Writes the journal so far, and then a report if one is due. It must follow each call of
    /// [`Simulation::run`] that does not go through [`Self::advance`].
    pub fn write(&mut self, out: &mut dyn Write, status: &Result<Status, Box<Stop>>) -> io::Result<()> {
        if let Ok(status) = *status {
            self.printer.follow(&mut self.simulation, status);
        }
        for entry in self.simulation.take_journal() {
            match entry {
                Journal::Warning(warning) => self.warnings.push(warning),
                entry => self.printer.journal(out, &entry)?,
            }
        }
        if *status == Ok(Status::Report) {
            let state = self.simulation.snapshot();
            self.printer.report(out, &self.simulation, &state, false)?;
            self.notes = Vec::from_iter(warmup_outlasts(self.options.warmup, state.end_time));
            self.reported = Some(state);
        }
        Ok(())
    }

    /// Tells how the run came to its stop. It may repeat the run, with this host, to find out.
    pub fn explain(&self, stop: Stop, host: Box<dyn Host>) -> Diagnostic {
        let replay = || Some(Simulation::new(&self.program, &self.options, host));
        diagnosis::explain(stop, &self.simulation, &self.program, replay)
    }

    /// Closes the output of a run that has finished.
    pub fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.warnings.append(&mut self.notes);
        if let Some(state) = &self.reported {
            self.warnings.extend(diagnosis::review(&self.program, &self.simulation, state));
        }
        self.printer.finish(out, self.theory().as_ref(), false)
    }

    /// Closes the output of a run that stopped or was interrupted, with the report so far.
    pub fn abandon(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.printer.report(out, &self.simulation, &self.simulation.snapshot(), true)?;
        self.printer.finish(out, None, true)
    }

    /// The warnings so far. After [`Self::finish`] they include the notes on the last report.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }

    /// The exact values beside those of the latest report, if the model is a queue with known formulas.
    pub fn theory(&self) -> Option<Theory> {
        Some(Prediction::new(&self.program, &self.options.overrides)?.beside_run(self.reported.as_ref()?))
    }
}
