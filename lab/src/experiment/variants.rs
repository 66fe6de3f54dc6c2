//! A table of variants, as a spreadsheet saves it: one row of settings for each student.

use gpss_diagnostics::{Diagnostic, Span};

use super::grid::{Grid, Row, check_size};
use crate::Parameters;
use crate::message::Trouble;
use crate::parameters::number;

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// How many rows may stand above the header, as titles do.
const MOST_TITLE_ROWS: usize = 50;

struct Record {
    line: u32,
    cells: Vec<String>,
}

impl Record {
    fn span(&self) -> Span {
        Span { file: 0, line: self.line, column: 1, width: 0 }
    }

    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn refuse(&self, problem: &str, column: &str, text: &str) -> Diagnostic {
        Diagnostic::error(Trouble::BadVariants { problem, column, text }).at(self.span())
    }
}

/// The rows that are not empty.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let records = reader.into_records().flatten().map(move |record| {
        // The reader's position is that of the empty lines before the record.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        let line = (line + text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count()) as u32;
        Record { line, cells: record.iter().map(|cell| cell.trim().to_owned()).collect() }
    });
    records.filter(|record| record.cells.iter().any(|cell| !cell.is_empty()))
}

impl Grid {
    /// Reads CSV text whose header names parameters. Its other columns label the rows.
    /// Its lines end in `\n`, and a diagnostic points at one of them.
    pub fn of_variants(text: &str, parameters: &Parameters) -> Result<Self, Diagnostic> {
        let (delimiter, header) = find_header(text, parameters)?;
        let rows = records(text, delimiter)
            .filter(|record| record.line > header.line && record.cells != header.cells);
        let mut records = Vec::new();
        for record in rows {
            if let Some(extra) = record.cells.iter().skip(header.cells.len()).find(|cell| !cell.is_empty()) {
                return Err(record.refuse("extra", "", extra));
            }
            records.push(record);
            check_size(records.len())?;
        }
        if records.is_empty() {
            return Err(header.refuse("no-rows", "", ""));
        }

        let (set, labels) = sort_columns(&header, &records, parameters)?;
        let has_decimal_commas = delimiter == b';'
            || records.iter().any(|record| set.iter().any(|&column| is_decimal_comma(record.cell(column))));
        let value = |record: &Record, column: usize| {
            let (name, text) = (header.cell(column), record.cell(column));
            let value = spreadsheet_number(text, has_decimal_commas)
                .map_err(|problem| record.refuse(problem, name, text))?;
            parameters.check(name, value).map(|()| value).map_err(|error| error.at(record.span()))
        };
        let cells = |record: &Record, columns: &[usize]| {
            columns.iter().map(|&at| record.cell(at).to_owned()).collect()
        };
        let rows = records.iter().map(|record| {
            let values = set.iter().map(|&column| value(record, column)).collect::<Result<_, _>>()?;
            Ok(Row { labels: cells(record, &labels), values })
        });
        let rows = rows.collect::<Result<_, Diagnostic>>()?;
        Ok(Self { labels: cells(&header, &labels), parameters: cells(&header, &set), rows, swept: 1 })
    }
}

/// The header is the first of the rows that name the most parameters, under any delimiter.
fn find_header(text: &str, parameters: &Parameters) -> Result<(u8, Record), Diagnostic> {
    let score = |record: &Record| {
        let count = |test: &dyn Fn(&String) -> bool| record.cells.iter().filter(|&cell| test(cell)).count();
        (count(&|cell| parameters.get(cell).is_some()), count(&|cell| parameters.nearest(cell).is_some()))
    };
    let candidates = DELIMITERS.into_iter().flat_map(|delimiter| {
        records(text, delimiter).take(MOST_TITLE_ROWS).map(move |record| (delimiter, record))
    });
    // A lone column of decimal commas is a file with semicolons that needs none.
    let is_lone = |(delimiter, record): &(u8, Record)| *delimiter == b';' && record.cells.len() == 1;
    let header =
        candidates.min_by_key(|candidate| (std::cmp::Reverse(score(&candidate.1)), !is_lone(candidate)));
    header.filter(|(_, record)| score(record) != (0, 0)).ok_or_else(|| {
        let names: Vec<_> = parameters.list.iter().map(|parameter| parameter.name.as_str()).collect();
        Record { line: 1, cells: Vec::new() }.refuse("no-header", "", &names.join(", "))
    })
}

/// The columns that set parameters, and those that label rows. A column that may have been meant as
/// a parameter is refused: one with a misspelt name, or one of numbers to the right of a parameter.
fn sort_columns(
    header: &Record,
    records: &[Record],
    parameters: &Parameters,
) -> Result<(Vec<usize>, Vec<usize>), Diagnostic> {
    let (mut set, mut labels) = (Vec::new(), Vec::new());
    for (column, name) in header.cells.iter().enumerate() {
        let mut cells =
            records.iter().map(|record| record.cell(column)).filter(|cell| !cell.is_empty()).peekable();
        if parameters.get(name).is_some() {
            set.push(column);
        } else if cells.peek().is_some() {
            let holds_numbers = cells.all(|cell| number(&cell.replace(',', ".")).is_some());
            let is_absent =
                |meant: &str| header.cells.iter().all(|cell| cell.to_uppercase() != meant.to_uppercase());
            if holds_numbers && (!set.is_empty() || parameters.nearest(name).is_some_and(is_absent)) {
                return Err(parameters.unknown(name).at(header.span()));
            }
            labels.push(column);
        }
    }
    if set.is_empty() { Err(parameters.unknown(header.cell(0)).at(header.span())) } else { Ok((set, labels)) }
}

/// Whether the number could be a whole one with its thousands set off by this mark, as in `1,250`.
fn looks_grouped(text: &str, mark: char) -> bool {
    let mut groups = text.trim_start_matches(['-', '+']).split(mark);
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    groups
        .next()
        .is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0') && is_digits(first))
        && text.contains(mark)
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

fn is_decimal_comma(text: &str) -> bool {
    text.contains(',') && !text.contains('.') && !looks_grouped(text, ',')
}

/// The error names the problem, for `bad-variants`.
fn spreadsheet_number(text: &str, has_decimal_commas: bool) -> Result<f64, &'static str> {
    let mut text = text.replace('−', "-").replace(['\u{a0}', '\u{202f}'], " ");
    // Marks before the decimal one, and blanks, can only set off thousands.
    let decimal = text.rfind([',', '.']).unwrap_or(text.len());
    let (whole, fraction) = text.split_at(decimal);
    if let Some(mark) =
        [' ', ',', '.'].into_iter().find(|&mark| looks_grouped(whole, mark) && !fraction.starts_with(mark))
    {
        text = whole.replace(mark, "") + fraction;
    } else if looks_grouped(&text, if has_decimal_commas { '.' } else { ',' }) {
        return Err("ambiguous");
    }
    number(&text.replace(',', ".")).ok_or(if text.is_empty() { "empty" } else { "number" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_as_spreadsheets_write_them() {
        for (text, value) in [
            ("2,5", 2.5),
            ("2.5", 2.5),
            ("1 250,5", 1250.5),
            ("1.250,5", 1250.5),
            ("1,250.5", 1250.5),
            ("1\u{a0}250", 1250.0),
            ("−3", -3.0),
            ("1,5E+02", 150.0),
            ("0,125", 0.125),
        ] {
            assert_eq!(
                [false, true].map(|commas| spreadsheet_number(text, commas)),
                [Ok(value); 2],
                "{text}"
            );
        }
    }

    #[test]
    fn a_mark_before_three_digits_is_decimal_only_where_the_file_says_so() {
        assert_eq!(
            [false, true].map(|commas| spreadsheet_number("1,250", commas)),
            [Err("ambiguous"), Ok(1.25)]
        );
        assert_eq!(
            [false, true].map(|commas| spreadsheet_number("1.250", commas)),
            [Ok(1.25), Err("ambiguous")]
        );
    }

    #[test]
    fn what_is_no_number_is_refused() {
        for text in ["1 2", "5%", "01.02.2024", "inf", "#DIV/0!"] {
            assert_eq!(spreadsheet_number(text, false), Err("number"), "{text}");
        }
    }
}
