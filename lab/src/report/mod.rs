//! Results as text, JSON, CSV and HTML. `docs/output.md` describes each.

mod csv;
mod html;
mod journal;
mod json;
mod lines;
mod number;
mod standard;
mod tables;
mod text;

use std::io::{self, Write};
use std::sync::Arc;

use gpss_bytecode::Program;
use gpss_vm::snapshot::Snapshot;
use gpss_vm::{Journal, Simulation, Status};
pub use html::run_page;
pub use journal::write_move;
pub use number::estimated;
pub(crate) use number::shortened;
pub use standard::write_standard;

use crate::Description;
use crate::results::{Heading, Results, Theory};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Text,
    Json,
    Csv,
    Html,
}

/// Writes a single run in one format, as the run goes.
pub(crate) trait Printer {
    /// Sees the simulation before it runs, and after each stretch of running.
    fn follow(&mut self, _: &mut Simulation, _: Status) {}

    fn report(
        &mut self,
        out: &mut dyn Write,
        simulation: &Simulation,
        state: &Snapshot,
        partial: bool,
    ) -> io::Result<()>;

    fn journal(&mut self, out: &mut dyn Write, entry: &Journal) -> io::Result<()>;

    fn finish(&mut self, out: &mut dyn Write, theory: Option<&Theory>, partial: bool) -> io::Result<()>;
}

impl Format {
    pub(crate) fn printer(self, heading: Heading, program: Arc<Program>) -> Box<dyn Printer> {
        match self {
            Self::Text => Box::new(text::Text::new(heading, program)),
            Self::Json => Box::new(json::Json::new(heading, program)),
            Self::Csv => Box::new(csv::Csv::new(program)),
            Self::Html => Box::new(html::Html::new(heading, program)),
        }
    }

    pub fn write_results(self, out: &mut dyn Write, program: &Program, results: &Results) -> io::Result<()> {
        match self {
            Self::Text => tables::write_results(out, results),
            Self::Json => json::write_value(out, results),
            Self::Csv => csv::write_results(out, results),
            Self::Html => {
                let mut text = Vec::new();
                tables::write_results(&mut text, results)?;
                out.write_all(
                    html::experiment_page(program, results, &String::from_utf8_lossy(&text)).as_bytes(),
                )
            }
        }
    }

    pub fn write_description(self, out: &mut dyn Write, description: &Description) -> io::Result<()> {
        match self {
            Self::Text => tables::write_description(out, description),
            Self::Html => {
                let mut text = Vec::new();
                tables::write_description(&mut text, description)?;
                writeln!(
                    out,
                    "{}",
                    html::Preformatted { title: &description.model, text: &String::from_utf8_lossy(&text) }
                )
            }
            Self::Json => json::write_value(out, description),
            Self::Csv => csv::write_description(out, description),
        }
    }
}
