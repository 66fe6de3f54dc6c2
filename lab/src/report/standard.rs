//! The standard report, in the layout of GPSS World.

use std::io::{self, Write};

use gpss_bytecode::{Section, Settings};
use gpss_vm::snapshot::{
    Block, Datum, Facility, Group, Matrix, Name, Place, Queue, Snapshot, Storage, Stored, Table, Transaction,
    UserChain,
};

use super::lines::Lines;
use super::number;

/// Writes the report from its `START TIME` line on. The two events chains are streamed.
pub fn write_standard(
    out: &mut dyn Write,
    settings: &Settings,
    state: &Snapshot,
    current_events: impl IntoIterator<Item = Transaction>,
    future_events: impl IntoIterator<Item = Transaction>,
) -> io::Result<()> {
    let mut report = Report { lines: Lines::new(out, if settings.six_places { 6 } else { 3 }), settings };
    summary(&mut report.lines, state)?;
    report.section(Section::Names, &state.names, name)?;
    report.section(Section::Blocks, &state.blocks, block)?;
    report.section(Section::Facilities, &state.facilities, facility)?;
    report.section(Section::Queues, &state.queues, queue)?;
    report.section(Section::Storages, &state.storages, storage)?;
    report.section(Section::Tables, &state.tables, table)?;
    report.section(Section::UserChains, &state.user_chains, user_chain)?;
    report.section(Section::TransactionGroups, &state.transaction_groups, transaction_group)?;
    report.section(Section::NumericGroups, &state.numeric_groups, numeric_group)?;
    report.section(Section::LogicSwitches, &state.logic_switches, logic_switch)?;
    report.section(Section::Savevalues, &state.savevalues, savevalue)?;
    report.section(Section::Matrices, &state.matrices, matrix)?;
    report.section(Section::CurrentEvents, current_events, transaction)?;
    report.section(Section::FutureEvents, future_events, transaction)
}

struct Report<'a> {
    lines: Lines<'a>,
    settings: &'a Settings,
}

impl Report<'_> {
    fn section<Row>(
        &mut self,
        section: Section,
        rows: impl IntoIterator<Item = Row>,
        write_row: impl Fn(&mut Lines, Row) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.settings.hidden.contains(&section) {
            return Ok(());
        }
        for (index, row) in rows.into_iter().enumerate() {
            if index == 0 {
                self.lines.text("\n\n").text(heading(section, self.settings.six_places)).end()?;
            }
            write_row(&mut self.lines, row)?;
        }
        Ok(())
    }
}

#[rustfmt::skip]
fn heading(section: Section, six_places: bool) -> &'static str {
    use Section::*;
    match section {
        Names => "              NAME                       VALUE",
        Blocks => " LABEL              LOC  BLOCK TYPE     ENTRY COUNT CURRENT COUNT RETRY",
        Facilities => "FACILITY         ENTRIES  UTIL.   AVE. TIME AVAIL. OWNER PEND INTER RETRY DELAY",
        Queues if six_places => "QUEUE              MAX CONT. ENTRY ENTRY(0) AVE.CONT.   AVE.TIME     AVE.(-0)    RETRY",
        Queues => "QUEUE              MAX CONT. ENTRY ENTRY(0) AVE.CONT. AVE.TIME   AVE.(-0) RETRY",
        Storages => "STORAGE            CAP. REM. MIN. MAX.  ENTRIES AVL.  AVE.C. UTIL. RETRY DELAY",
        Tables => "TABLE              MEAN    STD.DEV.       RANGE           RETRY FREQUENCY CUM.%",
        UserChains => "USER CHAIN         SIZE RETRY  AVE.CONT   ENTRIES  MAX     AVE.TIME",
        TransactionGroups => "XACT GROUP              GROUP SIZE       RETRY",
        NumericGroups => "NUMERIC GROUP           GROUP SIZE       RETRY",
        LogicSwitches => "LOGICSWITCH          VALUE        RETRY",
        Savevalues => "SAVEVALUE               RETRY       VALUE",
        Matrices => "MATRIX             RETRY     INDICES             VALUE",
        CurrentEvents => "CEC XN   PRI          M1      ASSEM  CURRENT  NEXT  PARAMETER    VALUE",
        FutureEvents => "FEC XN   PRI         BDT      ASSEM  CURRENT  NEXT  PARAMETER    VALUE",
    }
}

fn is_number(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_digit())
}

fn summary(line: &mut Lines, state: &Snapshot) -> io::Result<()> {
    line.text("           START TIME           END TIME  BLOCKS  FACILITIES  STORAGES").end()?;
    line.fixed(state.start_time, 21).fixed(state.end_time, 19).count(state.blocks.len() as u64, 6);
    line.count(state.facilities.len() as u64, 9).count(state.storages.len() as u64, 11).end()
}

fn name(line: &mut Lines, row: &Name) -> io::Result<()> {
    line.gap(10).left(&row.name, 24);
    match &row.value {
        Datum::Number(value) => line.right(number::stored(*value, line.places), 13),
        Datum::Text(text) => line.text(&format!(" \"{text}\"")),
        Datum::Unspecified => line.gap(4).text("UNSPECIFIED"),
    }
    .end()
}

fn block(line: &mut Lines, row: &Block) -> io::Result<()> {
    line.left(row.label.as_deref().unwrap_or(""), 16).count(row.number, 5).gap(4).left(row.verb.into(), 12);
    line.count(row.entries, 10).count(row.current, 14).count(row.retry, 8).end()
}

fn facility(line: &mut Lines, row: &Facility) -> io::Result<()> {
    line.name(&row.name).count(row.entries, 6).fixed(row.utilisation, 9).gap(1).fixed(row.mean_time, 11);
    line.count(row.available, 3).count(row.owner.unwrap_or(0), 9).count(row.pending, 5);
    line.count(row.interrupted, 5).count(row.retry, 6).count(row.delayed, 7).end()
}

fn queue(line: &mut Lines, row: &Queue) -> io::Result<()> {
    line.name(&row.name).count(row.maximum, 5).count(row.content, 5).count(row.entries, 7);
    line.count(row.zero_entries, 7).gap(1).fixed(row.mean_content, 9).fixed(row.mean_time, 11);
    line.fixed(row.mean_nonzero_time, 11).count(row.retry, 4).end()
}

fn storage(line: &mut Lines, row: &Storage) -> io::Result<()> {
    line.name(&row.name).count(row.capacity, 5).count(row.remaining, 5).count(row.minimum, 4);
    line.count(row.maximum, 6).count(row.entries, 9).count(row.available, 4).fixed(row.mean_content, 9);
    line.decimals(row.utilisation, line.places.min(5), 7).count(row.retry, 5).count(row.delayed, 5).end()
}

fn table(line: &mut Lines, row: &Table) -> io::Result<()> {
    line.gap(1).left(&row.name, 14).fixed(row.mean, 9).fixed(row.deviation, 9).count(row.retry, 28).end()?;
    for class in &row.classes {
        match class.above {
            Some(limit) => line.fixed(limit, 40),
            None => line.right("_", 40),
        }
        .text("  -");
        match class.up_to {
            Some(limit) => line.fixed(limit, 13),
            None => line.left("  _", 13),
        };
        line.count(class.frequency, 14).decimals(class.cumulative_percent, 2, 9).end()?;
    }
    Ok(())
}

fn user_chain(line: &mut Lines, row: &UserChain) -> io::Result<()> {
    line.name(&row.name).count(row.size, 6).count(row.retry, 5).fixed(row.mean_content, 11);
    line.count(row.entries, 9).count(row.maximum, 6).fixed(row.mean_time, 13).end()
}

fn transaction_group(line: &mut Lines, row: &Group) -> io::Result<()> {
    line.name(if is_number(&row.name) { "" } else { &row.name })
        .count(row.size, 15)
        .count(row.retry, 12)
        .end()
}

fn numeric_group(line: &mut Lines, row: &Group) -> io::Result<()> {
    line.name(&row.name).count(row.size, 15).count(row.retry, 12).end()
}

fn logic_switch(line: &mut Lines, row: &Stored) -> io::Result<()> {
    let value = if let Datum::Number(value) = row.value { value as i32 } else { 0 };
    line.name(&row.name).signed(value, 7).count(row.retry, 13).end()
}

fn savevalue(line: &mut Lines, row: &Stored) -> io::Result<()> {
    line.name(&row.name).count(row.retry, 10);
    match &row.value {
        Datum::Number(value) => line.right(format!("  {}", number::stored(*value, line.places)), 15),
        Datum::Text(text) if !text.is_empty() => {
            line.gap(8).text(&format!("\"{text}\"").chars().take(34).collect::<String>())
        }
        Datum::Text(_) | Datum::Unspecified => line.right("0", 15),
    }
    .end()
}

fn matrix(line: &mut Lines, row: &Matrix) -> io::Result<()> {
    line.name(&row.name).count(row.retry, 2).end()?;
    for (position, element) in row.elements.iter().enumerate() {
        line.gap(29);
        for index in indices(&row.shape, position) {
            line.count(index, 0);
        }
        line.gap(15);
        match element {
            Datum::Number(value) => line.text(&number::element(*value, line.places == 6)),
            Datum::Text(text) => line.text(&format!("\"{text}\"")),
            Datum::Unspecified => line.text("N.A."),
        }
        .end()?;
    }
    Ok(())
}

/// The indices, from 1, of the element at this position of a matrix.
fn indices(shape: &[u32], position: usize) -> impl Iterator<Item = u64> {
    let mut stride: u64 = shape.iter().copied().map(u64::from).product();
    shape.iter().copied().map(u64::from).map(move |size| {
        stride /= size;
        position as u64 / stride % size + 1
    })
}

fn transaction(line: &mut Lines, row: Transaction) -> io::Result<()> {
    let time = if let Place::FutureEvents { due } = row.place { due } else { row.mark_time };
    line.count(row.number, 6).signed(row.priority, 5).fixed(time, 16).count(row.assembly_set, 7);
    line.count(row.current, 7).count(row.next, 7);
    for (index, Name { name, value }) in row.parameters.iter().enumerate() {
        let numbered = is_number(name);
        if index > 0 || !numbered || matches!(value, Datum::Text(_)) {
            line.end()?;
            line.gap(48);
        }
        if numbered {
            line.right(name, 8).gap(4)
        } else {
            line.gap(4).left(name, 8)
        };
        match value {
            Datum::Number(value) => line.fixed(*value, 11),
            Datum::Text(text) => line.text(&format!("    \"{text}\"")),
            Datum::Unspecified => line.fixed(0.0, 11),
        };
    }
    line.end()
}
