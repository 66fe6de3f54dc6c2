//! The person at the terminal: progress, Ctrl-C, and the question about START.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use gpss::Console;
use indicatif::ProgressBar;
use serde::Serialize;

/// A run that ends sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);

/// What only a terminal is shown. `cli.ftl` words it.
#[derive(Serialize)]
#[serde(tag = "key", rename_all = "kebab-case")]
pub enum Live {
    AskStart,
    RunProgress { clock: f64, count: i64 },
    ExperimentProgress { done: u64, all: u64 },
}

pub struct Watch<'a> {
    console: &'a Console,
    interrupted: Arc<AtomicBool>,
    /// When to start showing progress, if at all.
    show_from: Option<Instant>,
    bar: Mutex<Option<ProgressBar>>,
}

impl<'a> Watch<'a> {
    /// From now on, Ctrl-C only sets a flag.
    pub fn new(console: &'a Console) -> Self {
        let interrupted = Arc::default();
        // Failing that, Ctrl-C ends the process as usual.
        signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&interrupted)).ok();
        let show_from = (io::stderr().is_terminal() && !console.json).then(|| Instant::now() + PATIENCE);
        Self { console, interrupted, show_from, bar: Mutex::new(None) }
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    pub fn show(&self, progress: Live) {
        if self.show_from.is_some_and(|moment| Instant::now() > moment)
            && let Ok(mut bar) = self.bar.try_lock()
        {
            let bar = bar.get_or_insert_with(ProgressBar::new_spinner);
            bar.set_message(self.console.catalogue.say(progress));
            bar.tick();
        }
    }

    /// Takes the progress off the screen, until it is next shown.
    pub fn clear(&self) {
        if let Some(bar) = self.show_from.and_then(|_| self.bar.lock().ok()?.take()) {
            bar.finish_and_clear();
        }
    }

    /// A writer that keeps its output from landing on the line of progress.
    pub fn guard<'b>(&'b self, out: &'b mut dyn Write) -> impl Write + 'b {
        Guarded { watch: self, out }
    }
}

struct Guarded<'a> {
    watch: &'a Watch<'a>,
    out: &'a mut dyn Write,
}

impl Write for Guarded<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.watch.clear();
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Asks for the termination count, if there is someone to ask. An empty answer declines.
pub fn ask_for_start(console: &Console) -> Option<u64> {
    while io::stdin().is_terminal() && io::stderr().is_terminal() && !console.json {
        write!(io::stderr(), "{} ", console.catalogue.say(Live::AskStart)).ok()?;
        let answer = io::stdin().lines().next()?.ok()?;
        if let Ok(count @ 1..) = answer.split_whitespace().last()?.parse() {
            return Some(count);
        }
    }
    None
}
