//! INCLUDE.

use std::io;

use gpss_compiler::{Compilation, Files, MAX_INCLUDE_DEPTH, Options, compile};

/// Makes up each file from its path.
struct Folder<F>(F);

impl<F: Fn(&str) -> Option<String>> Files for Folder<F> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0(path).map(String::into_bytes).ok_or(io::ErrorKind::NotFound.into())
    }
}

fn including(path: &str, files: impl Fn(&str) -> Option<String>) -> Compilation {
    let model = format!("GENERATE 9\nINCLUDE \"{path}\"\nTERMINATE 1");
    compile("m.gps", model.as_bytes(), &Folder(files), &Options::default())
}

fn cause(compilation: &Compilation) -> &str {
    let error = compilation.diagnostics.iter().find(|it| it.code() == "cannot-include").unwrap();
    error.message.arguments["cause"].as_str().unwrap()
}

#[test]
fn a_file_is_sought_beside_the_one_that_names_it() {
    let compilation = including("parts\\a.txt", |path| match path {
        "parts/a.txt" => Some("INCLUDE \"b.txt\"\nINCLUDE \"../parts/./b.txt\"".into()),
        "parts/b.txt" => Some("\nADVANCE 1".into()),
        _ => None,
    });
    let program = compilation.program.unwrap();
    let sites: Vec<_> =
        program.blocks.iter().map(|it| (&*program.files[it.site.file as usize].name, it.site.line)).collect();
    assert_eq!(sites, [("m.gps", 1), ("parts/b.txt", 2), ("parts/b.txt", 2), ("m.gps", 3)]);
}

#[test]
fn a_path_cannot_leave_the_folder() {
    for path in ["../a.txt", "a/../../a.txt", "/a.txt", "C:\\a.txt"] {
        assert_eq!(cause(&including(path, |path| panic!("{path} was read"))), "outside");
    }
}

#[test]
fn missing_files_cycles_and_floods_are_refused() {
    assert_eq!(cause(&including("a", |_| None)), "missing");
    assert_eq!(cause(&including("a", |_| Some("INCLUDE \"a\"".into()))), "cycle");
    let chain = |length: usize, copies: usize| {
        including("a", move |path| {
            Some(format!("INCLUDE \"{path}a\"\n").repeat(if path.len() < length { copies } else { 0 }))
        })
    };
    assert!(chain(MAX_INCLUDE_DEPTH, 1).program.is_some());
    assert_eq!(cause(&chain(MAX_INCLUDE_DEPTH + 1, 1)), "deep");
    assert_eq!(cause(&chain(MAX_INCLUDE_DEPTH, 9)), "large");
}
