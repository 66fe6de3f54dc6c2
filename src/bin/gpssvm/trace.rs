//! `--trace`, and the flags that narrow it.

use std::ops::RangeInclusive;

use clap::Args;
use gpss::Trouble;
use gpss_bytecode::Program;
use gpss_diagnostics::{Diagnostic, nearest};
use gpss_vm::Move;

use crate::flags::time;

#[derive(Args, Debug, Default, PartialEq)]
#[command(next_help_heading = "Tracing")]
pub struct TraceFlags {
    /// Print each move of a transaction
    #[arg(long)]
    trace: bool,

    /// Trace only from this time on
    #[arg(long, value_name = "TIME", value_parser = time)]
    trace_from: Option<f64>,

    /// Trace only up to this time
    #[arg(long, value_name = "TIME", value_parser = time)]
    trace_to: Option<f64>,

    /// Trace only the tries at these blocks, given by label or number
    #[arg(long, value_name = "BLOCK", value_delimiter = ',')]
    trace_block: Vec<String>,

    /// Trace only the transactions with these numbers
    #[arg(long, value_name = "NUMBER", value_delimiter = ',')]
    trace_transaction: Vec<u64>,
}

/// Which moves to print. An empty list lets everything through.
pub struct Trace {
    times: RangeInclusive<f64>,
    blocks: Vec<u32>,
    transactions: Vec<u64>,
}

impl Trace {
    /// Any of the flags turns the trace on.
    pub fn new(flags: &TraceFlags, program: &Program) -> Result<Option<Self>, Diagnostic> {
        let trace = Self {
            times: flags.trace_from.unwrap_or(0.0)..=flags.trace_to.unwrap_or(f64::INFINITY),
            blocks: flags
                .trace_block
                .iter()
                .map(|name| block_number(name, program))
                .collect::<Result<_, _>>()?,
            transactions: flags.trace_transaction.clone(),
        };
        Ok((*flags != TraceFlags::default()).then_some(trace))
    }

    pub fn wants(&self, step: &Move) -> bool {
        self.times.contains(&step.clock)
            && (self.blocks.is_empty() || self.blocks.contains(&step.to))
            && (self.transactions.is_empty() || self.transactions.contains(&step.transaction))
    }
}

fn block_number(name: &str, program: &Program) -> Result<u32, Diagnostic> {
    let (number, label) = (name.parse().ok(), program.find_name(name));
    let mut blocks = (1..).zip(&program.blocks);
    let found =
        blocks.find(|&(at, block)| number == Some(at) || label.is_some() && block.label_name() == label);
    found.map(|(at, _)| at).ok_or_else(|| {
        let labels = program.blocks.iter().filter_map(|block| Some(program.name(block.label_name()?)));
        Diagnostic::error(Trouble::UnknownTracedBlock { name }).suggest(nearest(name, labels))
    })
}
