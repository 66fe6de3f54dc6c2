//! The grammar, the compiler and `gpssc`.

mod any_input;
mod classic;
mod command;
mod dialects;
mod includes;
mod messages;
mod world;

use gpss_bytecode::{Dialect, Program, Site};
use gpss_compiler::{Compilation, NoFiles, Options, compile};

/// In the models of these tests, `¦` stands for a line break.
fn compiled(model: &str, dialect: Option<Dialect>) -> Compilation {
    compile(
        "m.gps",
        model.replace('¦', "\n").as_bytes(),
        &NoFiles,
        &Options { dialect, ..Options::default() },
    )
}

/// `code@line` for each message, or the bare code for one that has no place.
fn codes(compilation: &Compilation) -> String {
    let code = |it: &gpss_diagnostics::Diagnostic| match it.span {
        Some(span) => format!("{}@{}", it.code(), span.line),
        None => it.code().to_owned(),
    };
    compilation.diagnostics.iter().map(code).collect::<Vec<_>>().join(" ")
}

/// What some cards compile to, apart from where they stand. They need not make a whole model.
#[track_caller]
fn meaning(cards: &str, dialect: Dialect) -> Program {
    let mut program = gpss_compiler::statement(&cards.replace('¦', "\n"), dialect, &Default::default())
        .unwrap_or_else(|error| panic!("{cards}: {error:?}"));
    for statement in program.blocks.iter_mut().chain(&mut program.commands) {
        (statement.site, statement.stream) = (Site::default(), 0);
    }
    program.names.iter_mut().for_each(|name| *name = name.to_uppercase());
    Program { files: Vec::new(), ..program }
}

#[track_caller]
fn assert_same_meaning(dialect: Dialect, pairs: &[(&str, &str)]) {
    for (written, plain) in pairs {
        assert_eq!(meaning(written, dialect), meaning(plain, dialect), "{written}");
    }
}

#[track_caller]
fn assert_refused(dialect: Dialect, cases: &[(&str, &str)]) {
    for &(cards, code) in cases {
        let outcome = gpss_compiler::statement(&cards.replace('¦', "\n"), dialect, &Default::default());
        assert_eq!(outcome.err().as_ref().map(|error| error.code()), Some(code), "{cards}");
    }
}
