//! What stands under `JOURNAL`, and the lines of a trace.

use std::io::{self, Write};

use gpss_bytecode::Program;
use gpss_vm::snapshot::Datum;
use gpss_vm::{Anova, Effects, Journal, Move, Source};

use super::lines::{Align, Lines, write_table};
use super::number::{self, fixed};
use crate::statistics::{fisher_95, student};

pub(super) fn write_entry(out: &mut dyn Write, program: &Program, entry: &Journal) -> io::Result<()> {
    match entry {
        Journal::Shown(Datum::Number(value)) => writeln!(out, "{}", number::shown(*value)),
        Journal::Shown(Datum::Text(text)) => writeln!(out, "\"{text}\""),
        Journal::Shown(Datum::Unspecified) => writeln!(out, "UNSPECIFIED"),
        Journal::Traced(step) => write_move(out, program, step),
        Journal::Halted { clock, transaction, block, .. } => {
            let mut line = Lines::new(out, 3);
            line.text("Halted at").fixed(*clock, 0).text(": transaction").count(*transaction, 0);
            describe_block(line.text(" is about to try block"), program, *block).end()
        }
        Journal::Anova(anova) => write_anova(out, anova),
        Journal::Effects(effects) => write_effects(out, effects),
        // A warning is a diagnostic, which the caller words.
        Journal::Warning(_) => Ok(()),
    }
}

/// One line of a trace: the clock, the transaction, and the block that it entered or was refused by.
pub fn write_move(out: &mut dyn Write, program: &Program, step: &Move) -> io::Result<()> {
    let mut line = Lines::new(out, if program.settings.six_places { 6 } else { 3 });
    line.fixed(step.clock, 14).text("  transaction").count(step.transaction, 0);
    line.text(if step.entered { "  enters" } else { "  is refused by" });
    describe_block(&mut line, program, step.to).end()
}

fn describe_block<'a, 'b>(line: &'a mut Lines<'b>, program: &Program, number: u32) -> &'a mut Lines<'b> {
    line.count(number, 0);
    // A block that DoCommand supplied has no place in the program.
    let Some(block) = program.blocks.get((number as usize).wrapping_sub(1)) else { return line };
    line.gap(1).text(block.verb.into()).text(" (");
    if let Some(label) = block.label_name() {
        line.text(program.name(label)).text(", ");
    }
    line.text("line").count(block.site.line, 0).text(")")
}

fn mean_square(source: &Source) -> Option<f64> {
    (source.degrees > 0).then(|| source.sum_of_squares / source.degrees as f64)
}

const VARIANCE_COLUMNS: [(&str, Align); 7] = [
    ("Source of Variance", Align::Left),
    ("Effect", Align::Right),
    ("Sum of Squares", Align::Right),
    ("Degrees of Freedom", Align::Right),
    ("Mean Square", Align::Right),
    ("F", Align::Right),
    ("Critical Value of F (p=.05)", Align::Right),
];

/// A row under [`VARIANCE_COLUMNS`], whose missing cells are blank.
fn variance_row(cells: impl IntoIterator<Item = String>) -> Vec<String> {
    cells.into_iter().chain(std::iter::repeat(String::new())).take(VARIANCE_COLUMNS.len()).collect()
}

fn squares(source: &Source) -> [String; 2] {
    [fixed(source.sum_of_squares, 3), source.degrees.to_string()]
}

fn effect_row(source: &Source, effect: String, error: &Source) -> Vec<String> {
    let square = mean_square(source);
    let test = square.zip(mean_square(error).filter(|&error| error > 0.0)).map(|(square, error_square)| {
        [fixed(square / error_square, 3), fixed(fisher_95(source.degrees, error.degrees), 2)]
    });
    let cells = [source.factors.clone(), effect].into_iter().chain(squares(source));
    variance_row(cells.chain(square.map(|square| fixed(square, 3))).chain(test.into_iter().flatten()))
}

fn closing_rows(error: &Source, total: &Source) -> [Vec<String>; 2] {
    let start = |title: &str, source| [title.to_owned(), String::new()].into_iter().chain(squares(source));
    let error_square = mean_square(error).map(|square| fixed(square, 3));
    [variance_row(start("Error", error).chain(error_square)), variance_row(start("Total", total))]
}

fn write_anova(out: &mut dyn Write, anova: &Anova) -> io::Result<()> {
    let effects = anova.effects.iter().map(|source| effect_row(source, String::new(), &anova.error));
    let rows: Vec<_> = effects.chain(closing_rows(&anova.error, &anova.total)).collect();
    writeln!(out, "ANOVA")?;
    write_table(out, &VARIANCE_COLUMNS, &rows)?;
    if !anova.orthogonal {
        writeln!(out, " The experiment is not orthogonal, so there is no F statistic.")?;
    }
    writeln!(out)?;

    let Some(error_square) = mean_square(&anova.error) else { return Ok(()) };
    let spread = student(0.975, anova.error.degrees) * error_square.sqrt();
    let rows = anova.treatments.iter().map(|treatment| {
        let levels: Vec<String> = treatment.levels.iter().map(u32::to_string).collect();
        let margin = spread / (treatment.count as f64).sqrt();
        let [mean, minimum, maximum, low, high] = [
            treatment.mean,
            treatment.minimum,
            treatment.maximum,
            treatment.mean - margin,
            treatment.mean + margin,
        ]
        .map(|value| fixed(value, 3));
        vec![
            levels.join(" "),
            treatment.count.to_string(),
            mean,
            minimum,
            maximum,
            format!("( {low}, {high} )"),
        ]
    });
    let columns = ["Treatment Level", "Count", "Mean", "Minimum", "Maximum", "95% C.I. (SE)"];
    write_table(out, &columns.map(|heading| (heading, Align::Right)), &rows.collect::<Vec<_>>())?;
    writeln!(out)
}

fn write_effects(out: &mut dyn Write, effects: &Effects) -> io::Result<()> {
    let groups = effects.groups.iter().map(|(source, effect, is_main)| {
        if *is_main {
            effect_row(source, fixed(*effect, 3), &effects.error)
        } else {
            variance_row([source.factors.clone(), fixed(*effect, 3)])
        }
    });
    let mut rows: Vec<_> = groups.chain(closing_rows(&effects.error, &effects.total)).collect();
    rows.push(variance_row(["Grand Mean".to_owned(), fixed(effects.grand_mean, 3)]));
    writeln!(out, "EFFECTS")?;
    write_table(out, &VARIANCE_COLUMNS, &rows)?;
    writeln!(out)
}
