//! A single run as text: its reports, with the journal between them.

use std::io::{self, Write};
use std::sync::Arc;

use gpss_bytecode::Program;
use gpss_vm::snapshot::Snapshot;
use gpss_vm::{Journal, Simulation};

use super::{Printer, journal, tables, write_standard};
use crate::results::{Heading, Theory};

pub(super) struct Text {
    heading: Heading,
    program: Arc<Program>,
    reports: u64,
    /// The journal so far, while there has been no report: the output opens with a report.
    held: Vec<u8>,
    in_journal: bool,
}

pub(super) fn write_title(
    out: &mut dyn Write,
    heading: &Heading,
    suffix: &str,
    partial: bool,
) -> io::Result<()> {
    let mark = if partial { " (partial)" } else { "" };
    writeln!(out, "GPSS Simulation Report - {heading}{suffix}{mark}")
}

impl Text {
    pub fn new(heading: Heading, program: Arc<Program>) -> Self {
        Self { heading, program, reports: 0, held: Vec::new(), in_journal: false }
    }

    fn open_journal(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if std::mem::replace(&mut self.in_journal, true) { Ok(()) } else { writeln!(out, "\n\nJOURNAL") }
    }

    fn release(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if !self.held.is_empty() {
            self.open_journal(out)?;
        }
        out.write_all(&std::mem::take(&mut self.held))
    }
}

impl Printer for Text {
    fn report(
        &mut self,
        out: &mut dyn Write,
        simulation: &Simulation,
        state: &Snapshot,
        partial: bool,
    ) -> io::Result<()> {
        self.reports += 1;
        self.in_journal = false;
        let mut suffix = String::new();
        if self.reports > 1 {
            suffix = format!(", report {}", self.reports);
            writeln!(out, "\n")?;
        }
        write_title(out, &self.heading, &suffix, partial)?;
        writeln!(out)?;
        write_standard(
            out,
            &self.program.settings,
            state,
            simulation.current_events(),
            simulation.future_events(),
        )?;
        self.release(out)
    }

    fn journal(&mut self, out: &mut dyn Write, entry: &Journal) -> io::Result<()> {
        if self.reports == 0 {
            return journal::write_entry(&mut self.held, &self.program, entry);
        }
        self.open_journal(out)?;
        journal::write_entry(out, &self.program, entry)
    }

    fn finish(&mut self, out: &mut dyn Write, theory: Option<&Theory>, partial: bool) -> io::Result<()> {
        if self.reports == 0 {
            write_title(out, &self.heading, "", partial)?;
            self.release(out)?;
        }
        let Some(theory) = theory else { return Ok(()) };
        self.open_journal(out)?;
        tables::write_theory(out, theory)
    }
}
