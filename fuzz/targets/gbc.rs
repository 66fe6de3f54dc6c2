//! A compiled file whose header and checksum are made good. What the verifier accepts must run.
#![no_main]

use gpss_bytecode::Program;

const MAGIC_AND_VERSION: &[u8] = b"\x89GBC\x01\0";
const HEADER_LENGTH: usize = 10;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let body = bytes.get(HEADER_LENGTH..).unwrap_or_default();
    let file = [MAGIC_AND_VERSION, &crc32fast::hash(body).to_le_bytes(), body].concat();
    if let Ok(program) = Program::from_bytes(&file) {
        gpss_fuzz::exercise(program);
    }
});
