//! A file's bytes, through the reader of saved models, RTF and encodings.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(model) = gpss_compiler::read::read(bytes, None) {
        assert!(!model.text.contains(['\r', '\0']));
    }
});
