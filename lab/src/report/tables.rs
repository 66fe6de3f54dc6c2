//! Experiments, theory and descriptions as text.

use std::io::{self, Write};

use super::estimated;
use super::lines::{Align, write_table};
use super::text::write_title;
use crate::Description;
use crate::results::{Best, Comparison, Direction, Estimate, Point, Results, Theory};

const ESTIMATE_COLUMNS: [(&str, Align); 4] =
    [("MEASURE", Align::Left), ("MEAN", Align::Right), ("95% LOW", Align::Right), ("95% HIGH", Align::Right)];
const MEANING: (&str, Align) = ("MEANING", Align::Left);

fn estimate_cells(estimate: &Estimate) -> [String; 4] {
    let cell = |value: Option<f64>| value.map(|value| estimated(value, estimate.mean)).unwrap_or_default();
    [estimate.measure.clone(), cell(Some(estimate.mean)), cell(estimate.ci_low), cell(estimate.ci_high)]
}

fn meaning(estimate: &Estimate) -> String {
    estimate.meaning.clone().unwrap_or_default()
}

fn comparison_columns() -> Vec<(&'static str, Align)> {
    let [measure, _, low, high] = ESTIMATE_COLUMNS;
    vec![measure, ("THEORY", Align::Right), ("SIMULATED", Align::Right), low, high, MEANING]
}

fn comparison_row(Comparison { exact, simulated }: &Comparison) -> Vec<String> {
    let [measure, mean, low, high] = estimate_cells(simulated);
    vec![measure, estimated(*exact, *exact), mean, low, high, meaning(simulated)]
}

pub(super) fn write_theory(out: &mut dyn Write, theory: &Theory) -> io::Result<()> {
    writeln!(
        out,
        "THEORY: the model is an {} queue, with these exact values in the long run",
        theory.system
    )?;
    write_table(
        out,
        &comparison_columns(),
        &theory.comparisons.iter().map(comparison_row).collect::<Vec<_>>(),
    )
}

/// Writes the rows of each point after the cells that name the point.
fn write_by_point(
    out: &mut dyn Write,
    results: &Results,
    columns: &[(&str, Align)],
    rows_of: impl Fn(&Point) -> Vec<Vec<String>>,
) -> io::Result<()> {
    let labels = results.labels.iter().map(|label| (label.as_str(), Align::Left));
    let parameters = results.parameters.iter().map(|name| (name.as_str(), Align::Right));
    let columns: Vec<_> = labels.chain(parameters).chain(columns.iter().copied()).collect();
    let rows = results.points.iter().flat_map(|point| {
        let name: Vec<_> =
            point.labels.iter().cloned().chain(point.values.iter().map(f64::to_string)).collect();
        rows_of(point).into_iter().map(move |row| [name.clone(), row].concat())
    });
    write_table(out, &columns, &rows.collect::<Vec<_>>())
}

pub(super) fn write_results(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    write_title(out, &results.heading, "", results.partial)?;
    writeln!(out)?;
    let columns =
        [&ESTIMATE_COLUMNS[..], &[("REPLICATIONS", Align::Right), ("WARM-UP", Align::Right), MEANING]]
            .concat();
    write_by_point(out, results, &columns, |point| {
        let warmup = point.warmup.map(|time| time.to_string()).unwrap_or_default();
        let row = |it| {
            estimate_cells(it).into_iter().chain([
                point.replications.to_string(),
                warmup.clone(),
                meaning(it),
            ])
        };
        point.estimates.iter().map(|estimate| row(estimate).collect()).collect()
    })?;

    if results
        .points
        .iter()
        .any(|point| point.theory.as_ref().is_some_and(|theory| !theory.comparisons.is_empty()))
    {
        writeln!(out, "\nTHEORY: exact values in the long run")?;
        write_by_point(
            out,
            results,
            &[vec![("SYSTEM", Align::Left)], comparison_columns()].concat(),
            |point| {
                let Some(Theory { system, comparisons }) = &point.theory else { return Vec::new() };
                comparisons
                    .iter()
                    .map(|comparison| [vec![system.clone()], comparison_row(comparison)].concat())
                    .collect()
            },
        )?;
    }
    for (index, point) in results.points.iter().enumerate() {
        let Some(failure) = &point.failure else { continue };
        let at =
            Some(results.describe(index)).filter(|name| !name.is_empty()).map(|name| format!(" at {name}"));
        let seed = failure.seed.map(|seed| format!(", seed {seed}"));
        let (at, seed) = (at.unwrap_or_default(), seed.unwrap_or_default());
        writeln!(out, "\nFAILED: replication {}{at}{seed}", failure.replication)?;
    }
    results.best.iter().try_for_each(|best| write_best(out, results, best))
}

fn write_best(out: &mut dyn Write, results: &Results, best: &Best) -> io::Result<()> {
    let extreme = if best.direction == Direction::Minimize { "least" } else { "greatest" };
    write!(out, "\nBEST: the {extreme} {}", best.objective)?;
    if !best.subject_to.is_empty() {
        write!(out, ", subject to {},", best.subject_to.join(" and "))?;
    }
    let Some(point) = best.point else { return writeln!(out, " is at none of the points") };
    writeln!(out, " is at {}", results.describe(point))?;
    best.indistinguishable
        .iter()
        .try_for_each(|&point| writeln!(out, " cannot be told from it: {}", results.describe(point)))
}

pub(super) fn write_description(out: &mut dyn Write, description: &Description) -> io::Result<()> {
    let starts: String = description.starts.iter().map(|count| format!(", START {count}")).collect();
    writeln!(out, "{}, dialect {}{starts}\n", description.model, description.dialect)?;
    let parameters = description.parameters.list.iter();
    let rows: Vec<_> =
        parameters.map(|it| vec![it.name.clone(), it.kind.to_string(), it.definition.clone()]).collect();
    if rows.is_empty() {
        writeln!(out, "There is nothing to set: the model has no EQU and no STORAGE.")?;
    } else {
        writeln!(out, "To set with --set NAME=VALUE, or to vary with --sweep:")?;
        write_table(out, &["NAME", "KIND", "IN THE MODEL"].map(|heading| (heading, Align::Left)), &rows)?;
    }
    writeln!(out, "\nTo measure with --measure, alone or in an expression:")?;
    let rows: Vec<_> =
        description.measures.iter().map(|it| vec![it.measure.clone(), it.meaning.clone()]).collect();
    write_table(out, &[ESTIMATE_COLUMNS[0], MEANING], &rows)
}
