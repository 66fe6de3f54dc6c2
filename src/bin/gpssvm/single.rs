//! One run, with its reports.

use std::io::{self, Write};
use std::sync::Arc;

use gpss::{Console, Exit, Model, Trouble, write_output};
use gpss_diagnostics::Diagnostic;
use gpss_lab::report::write_move;
use gpss_lab::{Plan, Run, Warmup, refuses_settings};
use gpss_vm::{Options, Status, Stop};

use crate::experiment::choose_warmup;
use crate::flags::{Flags, OutputFormat};
use crate::trace::Trace;
use crate::watch::{Live, Watch};

/// Moves between two looks at the terminal: some milliseconds' worth.
pub const SLICE: u64 = 1 << 19;

/// Fewer while tracing, because each is kept until the slice ends.
const TRACED_SLICE: u64 = 1 << 12;

enum Ending {
    Finished,
    Stopped(Box<Stop>),
    Interrupted,
}

struct Driver<'a> {
    run: Run,
    model: &'a Model,
    trace: Option<Trace>,
    format: OutputFormat,
    watch: Watch<'a>,
    console: &'a Console,
}

pub fn run(model: &Model, plan: Plan, flags: &Flags, console: &Console) -> Result<(), Exit> {
    let refuse = |error| model.refuse(&error, console);
    let trace = Trace::new(&flags.trace, &model.program).map_err(refuse)?;
    let options = match plan.warmup {
        Some(Warmup::Auto) => choose_warmup(model, plan, flags, console)?,
        _ => plan.options(&model.program).map_err(refuse)?,
    };
    let format = flags.output_format(None);
    let run = Run::new(
        Arc::new(model.program.clone()),
        options.clone(),
        Box::new(model.folder.clone()),
        format.into(),
    );
    let mut driver = Driver { run, model, trace, format, watch: Watch::new(console), console };
    let ending = write_output(flags.output.as_deref(), console, |out| driver.drive(&options, out))?;

    let saved = model.folder.save(driver.run.simulation.files()).map_err(refuse);
    console.say_all(&driver.run.take_warnings(), &model.sources);
    let (last_word, exit) = match ending {
        Ending::Finished => return saved,
        Ending::Stopped(stop) => (driver.run.explain(*stop, Box::new(model.folder.clone())), Exit::Stopped),
        Ending::Interrupted => (Diagnostic::note(Trouble::Interrupted { kept: true }), Exit::Interrupted),
    };
    console.say(&last_word, &model.sources);
    Err(exit)
}

impl Driver<'_> {
    fn drive(&mut self, options: &Options, out: &mut dyn Write) -> io::Result<Ending> {
        let Self { run, model, trace, format, watch, console } = self;
        let out = &mut watch.guard(out);
        run.simulation.observe(trace.is_some());
        let ending = loop {
            let status = run.simulation.run(if trace.is_some() { TRACED_SLICE } else { SLICE });
            if let Some(trace) = trace {
                let mut lines = Vec::new();
                for step in run.simulation.take_moves().iter().filter(|step| trace.wants(step)) {
                    write_move(&mut lines, &model.program, step)?;
                }
                // A trace would spoil any other format.
                if *format == OutputFormat::Text {
                    out.write_all(&lines)
                } else {
                    io::stderr().write_all(&lines)
                }?;
            }
            run.write(out, &status)?;
            out.flush()?;

            let warnings = run.take_warnings();
            if !warnings.is_empty() {
                watch.clear();
                console.say_all(&warnings, &model.sources);
            }
            match status {
                Err(stop) => break Ending::Stopped(stop),
                Ok(Status::Finished) => break Ending::Finished,
                Ok(Status::Running) if watch.is_interrupted() => break Ending::Interrupted,
                Ok(Status::Running) if trace.is_none() => {
                    let (clock, count) = (run.simulation.clock(), run.simulation.termination_count());
                    watch.show(Live::RunProgress { clock: clock.floor(), count });
                }
                Ok(_) => {}
            }
        };
        watch.clear();
        match &ending {
            Ending::Finished => run.finish(out)?,
            Ending::Stopped(stop) if refuses_settings(&stop.diagnostic, &options.overrides) => {
                return Err(model.refuse(&stop.diagnostic, console).into());
            }
            Ending::Stopped(_) | Ending::Interrupted => run.abandon(out)?,
        }
        Ok(ending)
    }
}
