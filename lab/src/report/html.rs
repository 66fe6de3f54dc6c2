//! One self-contained HTML page, fit to hand in.

use std::io::{self, Write};
use std::sync::Arc;

use askama::Template;
use gpss_bytecode::Program;
use gpss_vm::snapshot::Snapshot;
use gpss_vm::{Journal, Simulation, Status};

use super::Printer;
use super::text::Text;
use crate::picture::{self, Album, Figure, PAGE_COLUMNS, Pictures};
use crate::results::{Heading, Results, Theory};

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    heading: &'a Heading,
    partial: bool,
    /// What the text format prints.
    text: &'a str,
    charts: &'a [(&'a str, &'a [Figure])],
    diagram: &'a str,
}

/// A page of nothing but text.
#[derive(Template)]
#[template(
    ext = "html",
    source = "<!doctype html><meta charset=utf-8><title>{{ title }}</title><pre>{{ text }}</pre>"
)]
pub(super) struct Preformatted<'a> {
    pub title: &'a str,
    pub text: &'a str,
}

pub fn run_page(heading: &Heading, partial: bool, text: &str, pictures: &Pictures) -> String {
    let charts = &[
        ("Histograms", &*pictures.histograms),
        ("Queues and storages over time, averaged over short periods", &pictures.levels),
    ];
    Page { heading, partial, text, charts, diagram: &pictures.diagram }.to_string()
}

pub(super) fn experiment_page(program: &Program, results: &Results, text: &str) -> String {
    let charts = &[("Means and their 95% intervals", &*picture::curves(results))];
    let diagram = &picture::diagram(program, &[], PAGE_COLUMNS);
    Page { heading: &results.heading, partial: results.partial, text, charts, diagram }.to_string()
}

/// Holds the text back until the run ends and its pictures can be drawn.
pub(super) struct Html {
    heading: Heading,
    program: Arc<Program>,
    printer: Text,
    text: Vec<u8>,
    album: Album,
}

impl Html {
    pub fn new(heading: Heading, program: Arc<Program>) -> Self {
        let printer = Text::new(heading.clone(), Arc::clone(&program));
        Self { heading, program, printer, text: Vec::new(), album: Album::default() }
    }
}

impl Printer for Html {
    fn follow(&mut self, simulation: &mut Simulation, status: Status) {
        self.album.follow(simulation, status);
    }

    fn report(
        &mut self,
        _: &mut dyn Write,
        simulation: &Simulation,
        state: &Snapshot,
        partial: bool,
    ) -> io::Result<()> {
        if partial {
            self.album.take(simulation);
        }
        self.printer.report(&mut self.text, simulation, state, partial)
    }

    fn journal(&mut self, _: &mut dyn Write, entry: &Journal) -> io::Result<()> {
        self.printer.journal(&mut self.text, entry)
    }

    fn finish(&mut self, out: &mut dyn Write, theory: Option<&Theory>, partial: bool) -> io::Result<()> {
        self.printer.finish(&mut self.text, theory, partial)?;
        let (text, pictures) = (String::from_utf8_lossy(&self.text), self.album.pictures(&self.program));
        out.write_all(run_page(&self.heading, partial, &text, &pictures).as_bytes())
    }
}
