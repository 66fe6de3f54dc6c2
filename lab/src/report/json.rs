//! Results as one JSON object.

use std::io::{self, Write};
use std::sync::Arc;

use gpss_bytecode::Program;
use gpss_vm::snapshot::{Datum, Snapshot};
use gpss_vm::{Journal, Simulation};
use serde::{Serialize, Serializer};

use super::{Printer, journal};
use crate::results::{Heading, Theory};

pub(super) fn write_value(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// A single run. Its reports are streamed, so the object is written piece by piece.
pub(super) struct Json {
    /// Until it has been written.
    heading: Option<Heading>,
    program: Arc<Program>,
    /// Its entries as JSON, with commas between them.
    journal: Vec<u8>,
}

#[derive(Serialize)]
struct Report<'a> {
    partial: bool,
    #[serde(flatten)]
    state: &'a Snapshot,
    #[serde(serialize_with = "current_events")]
    current_events: &'a Simulation,
    #[serde(serialize_with = "future_events")]
    future_events: &'a Simulation,
}

fn current_events<S: Serializer>(simulation: &Simulation, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(simulation.current_events())
}

fn future_events<S: Serializer>(simulation: &Simulation, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(simulation.future_events())
}

#[derive(Serialize)]
pub(super) struct Entry {
    text: String,
    /// What SHOW gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Datum>,
}

impl Entry {
    pub fn new(program: &Program, entry: &Journal) -> io::Result<Self> {
        let mut text = Vec::new();
        journal::write_entry(&mut text, program, entry)?;
        let value = if let Journal::Shown(value) = entry { Some(value.clone()) } else { None };
        Ok(Self { text: String::from_utf8_lossy(&text).trim().to_owned(), value })
    }
}

#[derive(Serialize)]
struct Closing<'a> {
    theory: Option<&'a Theory>,
    partial: bool,
}

/// The fields of an object, without its braces.
fn fields(object: &impl Serialize) -> io::Result<String> {
    let text = serde_json::to_string(object)?;
    Ok(text[1..text.len() - 1].to_owned())
}

impl Json {
    pub fn new(heading: Heading, program: Arc<Program>) -> Self {
        Self { heading: Some(heading), program, journal: Vec::new() }
    }

    /// Starts the object, and returns whether that was still to do.
    fn open(&mut self, out: &mut dyn Write) -> io::Result<bool> {
        let Some(heading) = self.heading.take() else { return Ok(false) };
        write!(out, "{{{},\"reports\":[", fields(&heading)?).map(|()| true)
    }
}

impl Printer for Json {
    fn report(
        &mut self,
        out: &mut dyn Write,
        simulation: &Simulation,
        state: &Snapshot,
        partial: bool,
    ) -> io::Result<()> {
        if !self.open(out)? {
            write!(out, ",")?;
        }
        Ok(serde_json::to_writer(
            out,
            &Report { partial, state, current_events: simulation, future_events: simulation },
        )?)
    }

    fn journal(&mut self, _: &mut dyn Write, entry: &Journal) -> io::Result<()> {
        if !self.journal.is_empty() {
            self.journal.push(b',');
        }
        Ok(serde_json::to_writer(&mut self.journal, &Entry::new(&self.program, entry)?)?)
    }

    fn finish(&mut self, out: &mut dyn Write, theory: Option<&Theory>, partial: bool) -> io::Result<()> {
        self.open(out)?;
        write!(out, "],\"journal\":[")?;
        out.write_all(&self.journal)?;
        writeln!(out, "],{}}}", fields(&Closing { theory, partial })?)
    }
}
