//! What holds for every run, tried on random models. `cargo run -p gpss-generator SEED` prints one.

use std::collections::HashMap;
use std::ops::Range;

use gpss_bytecode::{Dialect, Program, Statement, Verb};
use gpss_lab::report::write_standard;
use gpss_vm::{Generator, Move, Simulation, Status};

use crate::machine::{PCG, compile, load};

const SEEDS: Range<u64> = 0..150;

fn cases() -> impl Iterator<Item = (u64, Program, Generator)> {
    SEEDS.flat_map(|seed| {
        let program = compile(&gpss_generator::model(seed), Some(Dialect::World));
        [(seed, program.clone(), Generator::World), (seed, program, PCG)]
    })
}

fn reports(program: &Program, mut simulation: Simulation, budget: u64) -> String {
    let mut text = Vec::new();
    loop {
        match simulation.run(budget).unwrap() {
            Status::Finished => return String::from_utf8(text).unwrap(),
            Status::Report => {
                let (current, future) = (simulation.current_events(), simulation.future_events());
                write_standard(&mut text, &program.settings, &simulation.snapshot(), current, future)
                    .unwrap();
            }
            Status::Running | Status::Paused => {}
        }
    }
}

/// The state after the first START, and each entry into a block on the way.
fn traced(mut program: Program, generator: Generator) -> (Simulation, Vec<Move>) {
    let start = program.commands.iter().position(|command| command.verb == Verb::Start).unwrap();
    program.commands.truncate(start + 1);
    let mut simulation = load(&program, generator);
    simulation.observe(true);
    while simulation.run(u64::MAX).unwrap() != Status::Finished {}
    let entries = simulation.take_moves().into_iter().filter(|step| step.entered).collect();
    (simulation, entries)
}

fn block(program: &Program, number: u32) -> &Statement {
    &program.blocks[number as usize - 1]
}

#[test]
fn a_compiled_file_gives_the_reports_of_its_source() {
    for (seed, program, generator) in cases() {
        let loaded = Program::from_bytes(&program.to_bytes()).unwrap();
        let [direct, stored] = [program, loaded].map(|each| reports(&each, load(&each, generator), u64::MAX));
        assert!(direct.contains("START TIME"), "seed {seed}");
        assert_eq!(direct, stored, "seed {seed}");
    }
}

#[test]
fn watching_a_run_step_by_step_changes_nothing() {
    for (seed, program, generator) in cases() {
        let mut watched = load(&program, generator);
        watched.observe(true);
        let unwatched = reports(&program, load(&program, generator), u64::MAX);
        assert_eq!(reports(&program, watched, 1), unwatched, "seed {seed}");
    }
}

#[test]
fn the_smallest_budget_changes_nothing() {
    for (seed, program, generator) in cases().take(40) {
        let [sliced, whole] =
            [1, u64::MAX].map(|budget| reports(&program, load(&program, generator), budget));
        assert_eq!(sliced, whole, "seed {seed}");
    }
}

#[test]
fn transactions_are_conserved() {
    for (seed, program, generator) in cases() {
        let (simulation, entries) = traced(program.clone(), generator);
        let mut places = HashMap::new();
        for step in &entries {
            assert_eq!(places.insert(step.transaction, step.to).unwrap_or(0), step.from, "seed {seed}");
        }

        let mut present = vec![0; program.blocks.len() + 1];
        for alive in simulation.transactions() {
            assert_eq!(places.remove(&alive.number).unwrap_or(0), alive.current, "seed {seed}");
            present[alive.current as usize] += 1;
        }
        let counted: Vec<u64> = simulation.snapshot().blocks.iter().map(|row| row.current).collect();
        assert_eq!(counted, present[1..], "seed {seed}");

        let removes = |&last: &u32| matches!(block(&program, last).verb, Verb::Terminate | Verb::Assemble);
        assert!(places.values().all(removes), "seed {seed}");
        let (alive, gone) = (present.iter().sum::<u64>(), places.len() as u64);
        assert_eq!(simulation.transactions_created(), alive + gone, "seed {seed}");
    }
}

#[test]
fn statistics_agree_with_the_trace() {
    for (seed, program, generator) in cases() {
        let (simulation, entries) = traced(program.clone(), generator);
        let state = simulation.snapshot();
        assert!(entries.is_sorted_by_key(|step| step.clock), "seed {seed}");
        for row in &state.blocks {
            let traced = entries.iter().filter(|step| step.to == row.number).count();
            assert_eq!(row.entries, traced as u64, "seed {seed}, block {}", row.number);
        }

        // When each block that names this entity was entered.
        let uses = |name: &str| {
            let name = program.find_name(name);
            let cards = entries.iter().map(|step| (step.clock, block(&program, step.to)));
            cards.filter(move |(_, card)| name.is_some() && card.operand(0).bare_name() == name)
        };
        for row in state.facilities.iter().filter(|row| program.find_name(&row.name).is_some()) {
            let captures =
                uses(&row.name).filter(|(_, card)| matches!(card.verb, Verb::Seize | Verb::Preempt));
            assert_eq!(row.entries, captures.count() as u64, "seed {seed}, {}", row.name);
        }
        for row in state.queues.iter().filter(|row| program.find_name(&row.name).is_some()) {
            let (mut content, mut most, mut area) = (0.0, 0.0_f64, 0.0);
            for (clock, card) in uses(&row.name) {
                let units = card.operand(1).literal().unwrap_or(1.0);
                let change = if card.verb == Verb::Queue { units } else { -units };
                content += change;
                most = most.max(content);
                area += change * (state.end_time - clock);
            }
            assert_eq!((row.content as f64, row.maximum as f64), (content, most), "seed {seed}");
            assert!((row.mean_content - area / state.end_time).abs() < 1e-9, "seed {seed}, {}", row.name);
        }
    }
}
