//! Results as CSV.

use std::io::{self, Write};
use std::sync::Arc;

use gpss_bytecode::Program;
use gpss_vm::snapshot::Snapshot;
use gpss_vm::{Journal, Simulation};
use serde_json::{Value, json};

use super::Printer;
use super::json::Entry;
use crate::Description;
use crate::results::{Results, Theory};

const JOURNAL_BATCH: usize = 1000;

/// A cell that a spreadsheet shows as text, and does not run as a formula.
fn text(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

fn number(number: Option<f64>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

fn write_rows<Row: IntoIterator<Item = String>>(
    out: &mut dyn Write,
    rows: impl IntoIterator<Item = Row>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for row in rows {
        // The plain conversion would hide the kind of error, and so a closed pipe.
        writer.write_record(row).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            _ => io::ErrorKind::InvalidData.into(),
        })?;
    }
    writer.flush()
}

pub(super) fn write_results(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    let names = results.labels.iter().chain(&results.parameters).map(String::as_str);
    write_rows(out, [names.chain(["measure", "mean", "ci_low", "ci_high", "replications"]).map(text)])?;
    let rows = results.points.iter().flat_map(|point| {
        point.estimates.iter().map(|estimate| {
            (point.labels.iter().map(|label| text(label)))
                .chain(point.values.iter().map(f64::to_string))
                .chain([text(&estimate.measure)])
                .chain([Some(estimate.mean), estimate.ci_low, estimate.ci_high].map(number))
                .chain([point.replications.to_string()])
        })
    });
    write_rows(out, rows)
}

pub(super) fn write_description(out: &mut dyn Write, description: &Description) -> io::Result<()> {
    let parameters = description.parameters.list.iter();
    let parameters =
        parameters.map(|it| [text(&it.name), it.kind.to_string(), number(it.value), text(&it.definition)]);
    let measures = description.measures.iter().map(|it| [&it.measure, "measure", "", &it.meaning].map(text));
    write_rows(
        out,
        [["name", "kind", "value", "meaning"].map(text)].into_iter().chain(parameters).chain(measures),
    )
}

/// A single run, with a row for each figure.
pub(super) struct Csv {
    program: Arc<Program>,
    has_header: bool,
    reports: u64,
    /// The entries that wait to be written as one batch.
    journal: Vec<Value>,
}

impl Csv {
    pub fn new(program: Arc<Program>) -> Self {
        Self { program, has_header: false, reports: 0, journal: Vec::new() }
    }

    fn write_journal(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let entries = std::mem::take(&mut self.journal);
        self.section(out, "journal", &entries)
    }

    /// Writes the items of a section, each of which is an object.
    fn section(&mut self, out: &mut dyn Write, section: &str, items: &[Value]) -> io::Result<()> {
        if !std::mem::replace(&mut self.has_header, true) {
            write_rows(out, [["report", "section", "entity", "statistic", "value"].map(text)])?;
        }
        let report = self.reports.to_string();
        let rows = items.iter().flat_map(|item| {
            let mut figures = Vec::new();
            flatten("", item, &mut figures);
            let is_name =
                matches!(figures.first(), Some((first, _)) if ["name", "number"].contains(&first.as_str()));
            let entity = if is_name { figures.remove(0).1 } else { String::new() };
            let report = &report;
            figures.into_iter().map(move |(statistic, value)| {
                [report.clone(), text(section), entity.clone(), statistic, value]
            })
        });
        write_rows(out, rows)
    }
}

/// Collects each plain value under its path, such as `classes.2.frequency`.
fn flatten(path: &str, value: &Value, figures: &mut Vec<(String, String)>) {
    let below = |step: &str| if path.is_empty() { step.to_owned() } else { format!("{path}.{step}") };
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, field)| flatten(&below(name), field, figures))
        }
        Value::Array(items) => {
            (1_u64..).zip(items).for_each(|(index, item)| flatten(&below(&index.to_string()), item, figures))
        }
        Value::Null => figures.push((path.to_owned(), String::new())),
        Value::String(string) => figures.push((path.to_owned(), text(string))),
        Value::Bool(_) | Value::Number(_) => figures.push((path.to_owned(), value.to_string())),
    }
}

impl Printer for Csv {
    fn report(
        &mut self,
        out: &mut dyn Write,
        _: &Simulation,
        state: &Snapshot,
        partial: bool,
    ) -> io::Result<()> {
        self.write_journal(out)?;
        self.reports += 1;
        let summary =
            json!({ "partial": partial, "start_time": state.start_time, "end_time": state.end_time });
        self.section(out, "summary", &[summary])?;
        let state = json!(state);
        let mut sections = state
            .as_object()
            .into_iter()
            .flatten()
            .filter_map(|(name, items)| Some((name, items.as_array()?)));
        sections.try_for_each(|(name, items)| self.section(out, name, items))
    }

    fn journal(&mut self, out: &mut dyn Write, entry: &Journal) -> io::Result<()> {
        self.journal.push(json!(Entry::new(&self.program, entry)?));
        if self.journal.len() < JOURNAL_BATCH { Ok(()) } else { self.write_journal(out) }
    }

    fn finish(&mut self, out: &mut dyn Write, theory: Option<&Theory>, _: bool) -> io::Result<()> {
        self.write_journal(out)?;
        let comparisons = theory.iter().flat_map(|theory| &theory.comparisons);
        let theory = comparisons.map(
            |it| json!({ "name": it.simulated.measure, "exact": it.exact, "simulated": it.simulated.mean }),
        );
        self.section(out, "theory", &theory.collect::<Vec<_>>())
    }
}
