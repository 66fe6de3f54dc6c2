//! A model's text, through the compiler and its messages. What compiles must load and run.
#![no_main]

use gpss_bytecode::{Dialect, Program};
use gpss_compiler::{NoFiles, Options, compile};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let dialect = [None, Some(Dialect::Classic), Some(Dialect::World)][bytes.len() % 3];
    let compiled = compile("model.gps", bytes, &NoFiles, &Options { dialect, ..Options::default() });
    let text = compiled.sources.first().and_then(|source| source.text.as_deref());
    gpss_fuzz::word(&compiled.diagnostics, text);
    gpss_compiler::colour(text.unwrap_or_default());
    if let Some(program) = compiled.program {
        assert_eq!(Program::from_bytes(&program.to_bytes()).as_ref(), Ok(&program));
        gpss_fuzz::exercise(program);
    }
});
