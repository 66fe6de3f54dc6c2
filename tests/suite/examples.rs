//! The models in `examples/` and in the language reference do what they say.

use std::fs;

use gpss_bytecode::{Dialect, Library, Sna, Verb};
use strum::IntoEnumIterator;

use crate::machine::{assert_expectations, compile};

/// The name and text of each file in the folder that has this ending.
fn files(folder: &str, ending: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let named = entries.map(|entry| (entry.file_name().into_string().unwrap(), entry.path()));
    let wanted = named.filter(|(name, _)| name.ends_with(ending));
    wanted.map(|(name, path)| (name, fs::read_to_string(path).unwrap())).collect()
}

fn page(name: &str) -> String {
    fs::read_to_string(format!("docs/reference/{name}.md")).unwrap()
}

#[test]
fn each_example_is_listed_and_gives_its_result() {
    let index = fs::read_to_string("examples/README.md").unwrap();
    let examples = files("examples", ".gps");
    assert_eq!(examples.len(), index.matches(".gps) |").count());
    for (name, text) in examples {
        let program = compile(&text, None);
        assert!(index.contains(&format!("({name}) | {} |", program.dialect)), "{name} is not listed");
        assert_eq!(gpss_compiler::checks::check(&program), [], "{name}");
        assert_expectations(&program, &text);
    }
}

#[test]
fn each_model_in_the_reference_gives_its_result() {
    let pages: String = files("docs/reference", ".md").into_iter().map(|(_, text)| text).collect();
    let models: Vec<&str> = pages.split("```").filter_map(|part| part.strip_prefix("gpss")).collect();
    assert!(!models.is_empty());
    for model in models {
        assert_expectations(&compile(model, Some(Dialect::World)), model);
    }
}

#[test]
fn the_reference_has_an_entry_for_everything() {
    let (blocks, commands, snas) = (page("blocks"), page("commands"), page("snas"));
    for verb in Verb::iter() {
        let page = if verb.is_block() { &blocks } else { &commands };
        assert!(page.lines().any(|line| line == format!("### {verb}")), "{verb}");
    }
    for sna in Sna::iter() {
        assert!(snas.contains(&format!("| `{sna}` |")), "{sna}");
    }
    let procedures = page("library") + &page("random");
    for procedure in Library::all() {
        assert!(procedures.contains(&format!("| `{procedure}(")), "{procedure}");
    }
}
