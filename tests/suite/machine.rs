//! Compiles and runs a model in this process, for the tests that look inside a run.

use gpss_bytecode::{Dialect, Program, Settings};
use gpss_compiler::NoFiles;
use gpss_diagnostics::Diagnostic;
use gpss_vm::snapshot::Datum;
use gpss_vm::{Generator, Host, Options, OutsideFolder, Simulation, Status};

pub const PCG: Generator = Generator::Pcg { seed: 1 };

struct EmptyFolder;

impl Host for EmptyFolder {
    fn read(&self, _: &str) -> Result<Option<Vec<u8>>, OutsideFolder> {
        Ok(None)
    }

    fn translate(&self, text: &str, dialect: Dialect, settings: &Settings) -> Result<Program, Diagnostic> {
        gpss_compiler::statement(text, dialect, settings)
    }
}

pub fn compile(text: &str, dialect: Option<Dialect>) -> Program {
    let options = gpss_compiler::Options { dialect, ..Default::default() };
    let compiled = gpss_compiler::compile("model.gps", text.as_bytes(), &NoFiles, &options);
    compiled.program.unwrap_or_else(|| panic!("{text}\n{:#?}", compiled.diagnostics))
}

pub fn load(program: &Program, generator: Generator) -> Simulation {
    Simulation::new(program, &Options { generator, ..Options::default() }, Box::new(EmptyFolder))
}

/// Runs the program, and asserts each condition that `text` has in a line `; expect: CONDITION`.
pub fn assert_expectations(program: &Program, text: &str) {
    let mut simulation =
        load(program, if program.dialect == Dialect::World { Generator::World } else { PCG });
    while simulation.run(u64::MAX).unwrap_or_else(|stop| panic!("{text}\n{stop:#?}")) != Status::Finished {}

    let conditions: Vec<&str> = text.lines().filter_map(|line| line.strip_prefix("; expect:")).collect();
    assert!(!conditions.is_empty(), "{text}\nexpects nothing");
    for condition in conditions {
        let value = simulation.evaluate(&gpss_compiler::expression(condition).unwrap());
        assert_eq!(value, Ok(Datum::Number(1.0)), "{text}\n{condition}");
    }
}
