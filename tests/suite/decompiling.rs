//! What can be read back from a compiled model: its cards, its listing and its flow.

use std::fs;
use std::path::Path;

use gpss::Folder;
use gpss_bytecode::{Dialect, EdgeKind, Flow, Program, Target, Verb};
use gpss_compiler::{NoFiles, Options, compile};
use gpss_vm::{Simulation, Status};

fn compiled(text: &str, dialect: Dialect) -> Program {
    let options = Options { dialect: Some(dialect), ..Options::default() };
    let compilation = compile("m.gps", text.as_bytes(), &NoFiles, &options);
    compilation.program.unwrap_or_else(|| panic!("{text}\n{:?}", compilation.diagnostics))
}

fn conformance_models() -> Vec<(Program, Folder)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance");
    let folders =
        ["blocks", "core", "labs", "language", "plus"].map(|name| fs::read_dir(root.join(name)).unwrap());
    let paths = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let options = Options { dialect: Some(Dialect::World), ..Options::default() };
    let models = paths.filter(|path| path.with_extension("gps") == *path).filter_map(|path| {
        let folder = Folder::of(&path);
        Some((
            compile(&path.to_string_lossy(), &fs::read(&path).unwrap(), &folder, &options).program?,
            folder,
        ))
    });
    let models: Vec<_> = models.collect();
    assert!(models.len() > 100);
    models
}

fn cards(program: &Program) -> String {
    program.blocks.iter().map(|block| format!("{}\n", program.card(block))).collect()
}

#[test]
fn the_cards_of_a_model_compile_to_the_same_code() {
    let code = |program: &Program| {
        let listing = program.listing();
        let lines = listing.lines().skip(1).take_while(|&line| line != "COMMANDS");
        Vec::from_iter(lines.map(|line| line.split("; line").next().unwrap().to_uppercase()))
    };
    for (program, _) in
        conformance_models().iter().filter(|(it, _)| it.files.len() == 1 && it.procedures.is_empty())
    {
        assert_eq!(code(&compiled(&cards(program), Dialect::World)), code(program));
    }
}

#[test]
fn a_card_has_the_parentheses_that_it_needs_and_no_cuts() {
    let variable = |text, dialect| {
        let program = compiled(&format!("Sum VARIABLE {text}\n GENERATE 1\n TERMINATE 1\n"), dialect);
        program.card(&program.commands[0]).operands
    };
    assert_eq!(variable("(QT1+2)*3/(4-(X$Rest-1))", Dialect::Classic), "(QT1+2)*3/(4-(X$Rest-1))");
    assert_eq!(variable("(2^3)^-(P*4)#Abs(1.5)", Dialect::World), "(2^3)^(-P*4)#Abs(1.5)");
}

#[test]
fn destinations_are_resolved_where_they_can_be() {
    let targets = |card: &str| {
        let model = format!(
            "Far EQU Two+1\nWay FUNCTION RN1,D2\n.5,One/1,Four\n GENERATE 1\n {card}\nOne TRANSFER SBR,Four,Home\n\
             Two TERMINATE\n TERMINATE\nFour TERMINATE 1\n"
        );
        let flow = Flow::new(&compiled(&model, Dialect::World));
        let number = |target| {
            if let Target::Block(index) = target { (index + 1).to_string() } else { format!("{target:?}") }
        };
        Vec::from_iter(flow.edges(1).iter().map(|edge| format!("{:?} {}", edge.kind, number(edge.target))))
            .join(", ")
    };
    assert_eq!(targets("TRANSFER ,Far"), "Jump 5");
    assert_eq!(targets("TRANSFER .5,,(Four-2)"), "Next 3, Jump 4");
    assert_eq!(targets("TRANSFER FN,Way"), "Jump 3, Jump 6");
    assert_eq!(targets("TRANSFER ALL,One,Four,2"), "Jump 3, Jump 5");
    assert_eq!(targets("TRANSFER P,Home,1"), "Jump 4");
    assert_eq!(targets("TRANSFER ,X1"), "Jump Unknown");
    assert_eq!(targets("TEST E 1,2,Missing"), "Next 3, Alternate Nowhere");
    assert_eq!(targets("SPLIT 1"), "Next 3, Copy 3");
    assert_eq!(targets("UNLINK 1,Two,1,,,Four"), "Next 3, Other 4, Alternate 6");
    assert_eq!(targets("LINK 1,FIFO"), "");
}

#[test]
fn every_move_of_a_run_follows_an_edge() {
    for (program, folder) in conformance_models() {
        if program.blocks.iter().any(|block| block.verb == Verb::Execute) {
            continue;
        }
        let flow = Flow::new(&program);
        let edges = || (0..program.blocks.len()).flat_map(|block| flow.edges(block));
        let sent: Vec<_> = edges().filter(|edge| edge.kind == EdgeKind::Other).collect();
        let mut simulation = Simulation::new(&program, &gpss_vm::Options::default(), Box::new(folder));
        simulation.observe(true);
        for _ in 0..5 {
            if matches!(simulation.run(1000), Ok(Status::Finished) | Err(_)) {
                break;
            }
        }
        for step in simulation.take_moves().into_iter().filter(|step| step.from > 0) {
            let to = [Target::Block(step.to as usize - 1), Target::Unknown];
            let mut ways = flow.edges(step.from as usize - 1).iter().chain(sent.iter().copied());
            assert!(ways.any(|edge| to.contains(&edge.target)), "{}: {step:?}", program.files[0].name);
        }
    }
}
