//! A share of an experiment, run on its own and merged with the others later.
//!
//! A share is a file of JSON lines: a header with the model and the plan, a line for each run, and a
//! trailer. Merging records the same outcomes in the same order as one run of the whole would, so
//! the results are the same to the bit.

use std::io::{self, BufRead, Read, Write};
use std::ops::Range;

use gpss_bytecode::Program;
use gpss_diagnostics::Diagnostic;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::findings::Observation;
use super::task::{Found, Purpose};
use super::{Compile, Experiment, Outcome};
use crate::Plan;
use crate::message::Trouble;

const MAGIC: &[u8] = b"{\"gpss_share\":";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Share `number` out of `of`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub number: u64,
    pub of: u64,
}

#[derive(Serialize, Deserialize)]
struct Header {
    /// Another release might simulate differently.
    gpss_share: String,
    shard: Shard,
    format: Option<String>,
    plan: Plan,
    /// The `.gbc` file.
    #[serde(with = "hex")]
    program: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Line {
    /// A run's number and what it gave, if it did not fail.
    Run(u64, Option<Observation>),
    Warmups(Vec<Option<f64>>),
    /// The CRC-32 of all the lines before.
    Checksum(u32),
}

impl Shard {
    /// Neighbouring runs belong to different points, so equal stretches take about equal time.
    fn runs(self, all: u64) -> Range<u64> {
        let bound = |number: u64| (u128::from(all) * u128::from(number) / u128::from(self.of)) as u64;
        bound(self.number - 1)..bound(self.number)
    }
}

pub struct ShareWriter<'a> {
    out: &'a mut dyn Write,
    checksum: crc32fast::Hasher,
    points: u64,
}

impl<'a> ShareWriter<'a> {
    /// Narrows a fresh experiment on `program` to one share. `format` is kept for the merge to use.
    pub fn new(
        out: &'a mut dyn Write,
        experiment: &mut Experiment,
        program: &Program,
        shard: Shard,
        format: Option<String>,
    ) -> io::Result<Self> {
        experiment.pending = shard.runs(experiment.pending.end);
        let mut writer = Self { out, checksum: crc32fast::Hasher::new(), points: experiment.points() };
        let (plan, program) = (experiment.plan.clone(), program.to_bytes());
        writer.line(&Header { gpss_share: VERSION.into(), shard, format, plan, program })?;
        Ok(writer)
    }

    pub fn add(&mut self, outcome: &Outcome) -> io::Result<()> {
        let Purpose::Replication(replication) = outcome.job.purpose else { return Ok(()) };
        let observation = if let Found::Observation(observation) = &outcome.found {
            Some(observation.clone())
        } else {
            None
        };
        self.line(&Line::Run(replication * self.points + outcome.job.point as u64, observation))
    }

    pub fn finish(mut self, experiment: &Experiment) -> io::Result<()> {
        self.line(&Line::Warmups(experiment.warmups.clone()))?;
        self.line(&Line::Checksum(self.checksum.clone().finalize()))
    }

    fn line(&mut self, value: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        self.checksum.update(&line);
        self.out.write_all(&line)
    }
}

struct ShareReader<'a, Input> {
    file: &'a str,
    input: Input,
    checksum: crc32fast::Hasher,
}

fn refuse(file: &str, problem: &str, other: &str) -> Diagnostic {
    Diagnostic::error(Trouble::BadShare { file, problem, other })
}

impl<'a, Input: BufRead> ShareReader<'a, Input> {
    fn open(file: &'a str, mut input: Input) -> Result<(Self, Header), Diagnostic> {
        let mut start = Vec::new();
        if input.by_ref().take(MAGIC.len() as u64).read_to_end(&mut start).is_err() || start != MAGIC {
            return Err(refuse(file, "other", ""));
        }
        let mut reader = Self { file, input, checksum: crc32fast::Hasher::new() };
        let header: Header = reader.parse(start)?;
        if header.gpss_share != VERSION {
            return Err(refuse(file, "version", &header.gpss_share));
        }
        let is_sound = (1..=header.shard.of).contains(&header.shard.number) && header.plan.grid.is_sound();
        if is_sound { Ok((reader, header)) } else { Err(reader.damaged()) }
    }

    /// The next line, until the checksum has been met and found right.
    fn next(&mut self) -> Result<Option<Line>, Diagnostic> {
        let expected = self.checksum.clone().finalize();
        match self.parse(Vec::new())? {
            Line::Checksum(found)
                if found == expected && self.input.fill_buf().is_ok_and(<[u8]>::is_empty) =>
            {
                Ok(None)
            }
            Line::Checksum(_) => Err(self.damaged()),
            line => Ok(Some(line)),
        }
    }

    fn parse<T: DeserializeOwned>(&mut self, mut line: Vec<u8>) -> Result<T, Diagnostic> {
        self.input.read_until(b'\n', &mut line).map_err(|_| self.damaged())?;
        self.checksum.update(&line);
        serde_json::from_slice(&line).map_err(|_| self.damaged())
    }

    fn damaged(&self) -> Diagnostic {
        refuse(self.file, "damaged", "")
    }
}

/// An experiment put together from its shares.
pub struct Merged {
    pub experiment: Experiment,
    /// The format that the shares were asked for.
    pub format: Option<String>,
}

/// Merges the shares with these names, in any order. `open` is called twice for each, so that only one
/// is open at a time.
pub fn merge<Input: BufRead>(
    files: &[String],
    open: impl Fn(usize) -> Result<Input, Diagnostic>,
    compile: Compile,
) -> Result<Merged, Diagnostic> {
    let read = |index: usize| ShareReader::open(&files[index], open(index)?);
    let (_, first) = read(0)?;
    let mut order = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let (mut reader, header) = read(index)?;
        while reader.next()?.is_some() {}
        if (&header.plan, &header.program, header.shard.of) != (&first.plan, &first.program, first.shard.of) {
            return Err(refuse(file, "foreign", &files[0]));
        }
        order.push((header.shard.number, index));
    }
    order.sort_unstable();
    check_complete(&order, first.shard.of, files)?;

    let program = Program::from_bytes(&first.program)?;
    let mut experiment = Experiment::new(&program, first.plan, compile)?;
    for (_, index) in order {
        let (mut reader, _) = read(index)?;
        while let Some(line) = reader.next()? {
            experiment.replay(line).ok_or_else(|| reader.damaged())?;
        }
    }
    experiment.pending.start = experiment.pending.end;
    Ok(Merged { experiment, format: first.format })
}

/// `order` holds the number of each share and the index of its file, sorted.
fn check_complete(order: &[(u64, usize)], of: u64, files: &[String]) -> Result<(), Diagnostic> {
    if let Some([(_, first), (_, second)]) = order.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(refuse(&files[*second], "repeated", &files[*first]));
    }
    let is_missing = |number: &u64| order.binary_search_by_key(number, |&(present, _)| present).is_err();
    let missing: Vec<u64> = (1..=of).filter(is_missing).take(100).collect();
    if missing.is_empty() { Ok(()) } else { Err(Diagnostic::error(Trouble::MissingShare { missing, of })) }
}

impl Experiment {
    /// None if the line does not fit the experiment.
    fn replay(&mut self, line: Line) -> Option<()> {
        match line {
            Line::Run(run, observation) if self.pending.contains(&run) => {
                let job = self.job(run);
                let found = observation.map_or(Found::Failure(None), Found::Observation);
                self.record(Outcome { job, found, warnings: Vec::new() });
            }
            Line::Warmups(warmups) if warmups.len() == self.warmups.len() => self.warmups = warmups,
            _ => return None,
        }
        Some(())
    }
}
