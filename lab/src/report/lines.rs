//! Lines of aligned fields.

use std::io::{self, Write};

use super::number::{self, Decimal};

/// Writes lines whose fields have set widths. A field that is too wide pushes the rest of its line to
/// the right, and a blank always stays before it.
pub(super) struct Lines<'a> {
    out: &'a mut dyn Write,
    line: Vec<u8>,
    /// The decimals of [`Self::fixed`].
    pub places: u32,
}

impl<'a> Lines<'a> {
    pub fn new(out: &'a mut dyn Write, places: u32) -> Self {
        Self { out, line: Vec::new(), places }
    }

    pub fn gap(&mut self, blanks: usize) -> &mut Self {
        self.line.resize(self.line.len() + blanks, b' ');
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.line.extend_from_slice(text.as_bytes());
        self
    }

    pub fn left(&mut self, text: &str, width: usize) -> &mut Self {
        self.text(text).gap(width.saturating_sub(text.chars().count()))
    }

    /// The name with which an entity's row starts.
    pub fn name(&mut self, name: &str) -> &mut Self {
        self.gap(1).left(name, 16)
    }

    pub fn right(&mut self, ascii: impl AsRef<[u8]>, width: usize) -> &mut Self {
        self.field(ascii.as_ref().len(), width).copy_from_slice(ascii.as_ref());
        self
    }

    /// Adds a field, and returns the `length` bytes at its right end.
    #[inline]
    fn field(&mut self, length: usize, width: usize) -> &mut [u8] {
        let end = self.line.len() + width.max(length + usize::from(!self.line.is_empty()));
        // Copies of a set size need no call of `memset`, which would cost more than the digits.
        while self.line.len() < end {
            self.line.extend_from_slice(&[b' '; 16]);
        }
        self.line.truncate(end);
        &mut self.line[end - length..]
    }

    #[inline]
    fn number(&mut self, number: Decimal, width: usize) -> &mut Self {
        number.write(self.field(number.width(), width));
        self
    }

    pub fn count(&mut self, count: impl Into<u64>, width: usize) -> &mut Self {
        self.number(Decimal::count(count.into()), width)
    }

    pub fn signed(&mut self, number: i32, width: usize) -> &mut Self {
        self.number(Decimal::signed(number), width)
    }

    pub fn fixed(&mut self, value: f64, width: usize) -> &mut Self {
        self.decimals(value, self.places, width)
    }

    pub fn decimals(&mut self, value: f64, places: u32, width: usize) -> &mut Self {
        match Decimal::fixed(value, places) {
            Some(number) => self.number(number, width),
            None => self.right(number::fixed(value, places), width),
        }
    }

    pub fn end(&mut self) -> io::Result<()> {
        self.line.push(b'\n');
        let written = self.out.write_all(&self.line);
        self.line.clear();
        written
    }
}

/// A longer cell pushes the rest of its own row aside, and leaves the other rows alone.
const WIDEST_COLUMN: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Align {
    Left,
    Right,
}

/// Writes a table whose columns are as wide as their cells. A column with only a heading is left out.
pub(super) fn write_table(
    out: &mut dyn Write,
    columns: &[(&str, Align)],
    rows: &[Vec<String>],
) -> io::Result<()> {
    let width = |index: usize| {
        rows.iter().map(|row| row[index].chars().count()).max().unwrap_or(0).min(WIDEST_COLUMN)
    };
    let widths: Vec<usize> = (0..columns.len()).map(width).collect();
    let headings = columns.iter().map(|(heading, _)| (*heading).to_owned()).collect();
    for row in std::iter::once(&headings).chain(rows) {
        let mut line = String::new();
        for ((cell, &(heading, align)), &width) in row.iter().zip(columns).zip(&widths) {
            let cell = cell.replace(char::is_control, " ");
            let padding = " ".repeat(
                width.max(heading.chars().count().min(WIDEST_COLUMN)).saturating_sub(cell.chars().count()),
            );
            line += &match align {
                _ if width == 0 => continue,
                Align::Left => format!(" {cell}{padding} "),
                Align::Right => format!(" {padding}{cell} "),
            };
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
