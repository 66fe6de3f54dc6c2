//! What the fuzz targets do with a program or a diagnostic. Any panic is a finding.

use std::io;
use std::sync::Arc;

use gpss_bytecode::{Dialect, Program, Settings};
use gpss_diagnostics::{Catalogue, Diagnostic, Language};
use gpss_lab::Run;
use gpss_lab::report::Format;
use gpss_vm::{Generator, Host, Limit, Options, OutsideFolder, Status};

const ROUNDS: u32 = 8;
const MOVES_IN_A_ROUND: u64 = 100;
const LIMITS: [(Limit, u64); 6] = [
    (Limit::Transactions, 500),
    (Limit::Cells, 5_000),
    (Limit::Recursion, 100),
    (Limit::StringLength, 1_000),
    (Limit::Output, 50_000),
    (Limit::Steps, 5_000),
];

struct Sandbox;

impl Host for Sandbox {
    fn read(&self, _: &str) -> Result<Option<Vec<u8>>, OutsideFolder> {
        Ok(Some(b"12\r\nsome text\r\n".to_vec()))
    }

    fn translate(&self, text: &str, dialect: Dialect, settings: &Settings) -> Result<Program, Diagnostic> {
        gpss_compiler::statement(text, dialect, settings)
    }
}

/// Lists a verified program, and runs it for a short while with each generator.
pub fn exercise(program: Program) {
    program.listing();
    let program = Arc::new(program);
    for (generator, format) in [(Generator::World, Format::Text), (Generator::Pcg { seed: 1 }, Format::Json)]
    {
        let mut options = Options { generator, ..Options::default() };
        for (limit, most) in LIMITS {
            options.limits.set(limit, most);
        }
        let mut run = Run::new(Arc::clone(&program), options, Box::new(Sandbox), format);
        for _ in 0..ROUNDS {
            match run.advance(MOVES_IN_A_ROUND, &mut io::sink()).unwrap() {
                Ok(Status::Finished) => break,
                Ok(_) => {}
                Err(stop) => {
                    word(&[stop.diagnostic], None);
                    break;
                }
            }
        }
        run.theory();
        run.abandon(&mut io::sink()).unwrap();
    }
}

pub fn word(diagnostics: &[Diagnostic], text: Option<&str>) {
    thread_local!(static CATALOGUE: Catalogue = Catalogue::new(Language::default()));
    let sources = [gpss_diagnostics::Source { name: "model.gps", text }];
    CATALOGUE.with(|catalogue| catalogue.render_all(diagnostics, &sources, false));
}
