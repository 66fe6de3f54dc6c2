//! An experiment on all cores, a share of one, and the merging of shares.

use std::io::{self, BufReader, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use gpss::{Console, Exit, Model, Trouble, open_file, write_output};
use gpss_bytecode::SourceFile;
use gpss_compiler::expression;
use gpss_diagnostics::Diagnostic;
use gpss_lab::Plan;
use gpss_lab::experiment::share::{self, Merged, ShareWriter};
use gpss_lab::experiment::{Experiment, Job, Outcome};
use gpss_lab::report::Format;
use gpss_vm::Options;

use crate::flags::{Flags, OutputFormat};
use crate::single::SLICE;
use crate::watch::{Live, Watch};

/// Outcomes wait in memory for the rest of their batch, and threads for its last job.
const JOBS_FOR_EACH_THREAD: usize = 256;

/// That of the main thread, so that a model runs the same on any.
const STACK_BYTES: usize = 8 << 20;

pub fn run(model: &Model, plan: Plan, flags: &Flags, console: &Console) -> Result<(), Exit> {
    let mut experiment =
        Experiment::new(&model.program, plan, &expression).map_err(|error| model.refuse(&error, console))?;
    let workers = Workers::new(model, flags, console);
    let remarks = write_output(flags.output.as_deref(), console, |out| {
        let Some(shard) = flags.experiment.shard else {
            workers.complete(&mut experiment, |_| io::Result::Ok(()))?;
            return write_results(out, &experiment, flags.output_format(None));
        };
        let format = flags.format.map(|format| format.to_string());
        let mut share = ShareWriter::new(out, &mut experiment, &model.program, shard, format)?;
        workers.complete(&mut experiment, |outcome| share.add(outcome))?;
        workers.give_up_if_interrupted()?;
        share.finish(&experiment).map(|()| Vec::new())
    })?;
    let verdict = conclude(&experiment, remarks, &model.sources, console);
    if workers.watch.is_interrupted() && experiment.runs_left() > 0 {
        console.say(&Diagnostic::note(Trouble::Interrupted { kept: true }), &[]);
        return Err(Exit::Interrupted);
    }
    verdict
}

pub fn merge(flags: &Flags, console: &Console) -> Result<(), Exit> {
    let names: Vec<String> = flags.merge.iter().map(|path| path.display().to_string()).collect();
    let open = |index: usize| open_file(&flags.merge[index]).map(BufReader::new);
    let Merged { experiment, format } =
        share::merge(&names, open, &expression).map_err(|error| console.refuse(error))?;
    let format = flags.output_format(format.as_deref());
    let remarks =
        write_output(flags.output.as_deref(), console, |out| write_results(out, &experiment, format))?;
    conclude(&experiment, remarks, &experiment.program().files, console)
}

/// The options of a single run whose warm-up is found by pilot runs.
pub fn choose_warmup(model: &Model, plan: Plan, flags: &Flags, console: &Console) -> Result<Options, Exit> {
    let mut pilots = Experiment::of_warmup(&model.program, plan, &expression)
        .map_err(|error| model.refuse(&error, console))?;
    let workers = Workers::new(model, flags, console);
    workers.complete(&mut pilots, |_| Ok::<_, Exit>(()))?;
    workers.give_up_if_interrupted()?;
    console.say_all(&pilots.warmup_remarks(), &[]);
    Ok(pilots.options(0, 0))
}

/// Returns what to say after them.
fn write_results(
    out: &mut dyn Write,
    experiment: &Experiment,
    format: OutputFormat,
) -> io::Result<Vec<Diagnostic>> {
    let results = experiment.results();
    Format::from(format).write_results(out, experiment.program(), &results)?;
    let best = if format == OutputFormat::Csv { results.best_as_notes() } else { Vec::new() };
    Ok([experiment.remarks(&results), best].concat())
}

fn conclude(
    experiment: &Experiment,
    remarks: Vec<Diagnostic>,
    sources: &[SourceFile],
    console: &Console,
) -> Result<(), Exit> {
    let failures = experiment.failures();
    console.say_all(remarks.iter().chain(&failures), sources);
    if failures.is_empty() { Ok(()) } else { Err(Exit::Stopped) }
}

struct Workers<'a> {
    model: &'a Model,
    threads: usize,
    watch: Watch<'a>,
    console: &'a Console,
}

impl<'a> Workers<'a> {
    fn new(model: &'a Model, flags: &Flags, console: &'a Console) -> Self {
        let threads =
            flags.jobs.map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from);
        Self { model, threads, watch: Watch::new(console), console }
    }

    /// Runs the experiment to its end or to Ctrl-C, and shows each outcome to `keep` in order.
    fn complete<E: From<Exit>>(
        &self,
        experiment: &mut Experiment,
        mut keep: impl FnMut(&Outcome) -> Result<(), E>,
    ) -> Result<(), E> {
        loop {
            let jobs = experiment.next_jobs(self.threads * JOBS_FOR_EACH_THREAD);
            if jobs.is_empty() || self.watch.is_interrupted() {
                self.watch.clear();
                return Ok(());
            }
            for outcome in self.run_batch(experiment, &jobs) {
                keep(&outcome)?;
                experiment.record(outcome);
            }
            if let Some(refusal) = experiment.refusal() {
                self.watch.clear();
                return Err(self.model.refuse(refusal, self.console).into());
            }
        }
    }

    /// The outcomes of the jobs from the first on: of all, unless one fails or Ctrl-C comes.
    fn run_batch(&self, experiment: &Experiment, jobs: &[Job]) -> impl Iterator<Item = Outcome> + use<> {
        let outcomes: Vec<OnceLock<Outcome>> = jobs.iter().map(|_| OnceLock::new()).collect();
        let (next, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
        let (recorded, all) = experiment.progress();
        let work = || {
            while !has_failed.load(Relaxed) {
                let index = next.fetch_add(1, Relaxed);
                let progress = || Live::ExperimentProgress {
                    done: (recorded + next.load(Relaxed) as u64).min(all),
                    all,
                };
                let Some(outcome) = jobs.get(index).and_then(|&job| self.run_job(experiment, job, progress))
                else {
                    break;
                };
                has_failed.fetch_or(outcome.is_failure(), Relaxed);
                outcomes[index].get_or_init(|| outcome);
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.threads.min(jobs.len()) {
                // A thread that the system refuses leaves its share to the others.
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok();
            }
            work();
        });
        outcomes.into_iter().map_while(OnceLock::into_inner)
    }

    fn run_job(&self, experiment: &Experiment, job: Job, progress: impl Fn() -> Live) -> Option<Outcome> {
        let mut task = experiment.start(job, Box::new(self.model.folder.clone()));
        while !self.watch.is_interrupted() {
            self.watch.show(progress());
            if let Some(outcome) = task.advance(SLICE) {
                return Some(outcome);
            }
        }
        None
    }

    /// For work of which a part is of no use.
    fn give_up_if_interrupted(&self) -> Result<(), Exit> {
        if self.watch.is_interrupted() {
            self.console.say(&Diagnostic::note(Trouble::Interrupted { kept: false }), &[]);
            return Err(Exit::Interrupted);
        }
        Ok(())
    }
}
