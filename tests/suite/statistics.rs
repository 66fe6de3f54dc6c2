//! The 95% intervals cover the truth as often as they claim.

use gpss::Folder;
use gpss_compiler::{NoFiles, compile, expression};
use gpss_lab::experiment::Experiment;
use gpss_lab::results::Estimate;
use gpss_lab::{Plan, Warmup};

const EXPERIMENTS: u64 = 1000;

fn estimate(program: &gpss_bytecode::Program, measure: &str, seed: u64) -> Estimate {
    let plan = Plan {
        seed: Some(seed),
        replications: Some(10),
        warmup: Some(Warmup::Until(40.0)),
        until: Some(440.0),
        measures: vec![measure.into()],
        ..Plan::default()
    };
    let mut experiment = Experiment::new(program, plan, &expression).unwrap();
    while let Some(job) = experiment.next_jobs(1).pop() {
        let mut task = experiment.start(job, Box::new(Folder::of("m.gps".as_ref())));
        experiment.record(std::iter::repeat_with(|| task.advance(1000)).flatten().next().unwrap());
    }
    experiment.results().points.remove(0).estimates.remove(0)
}

/// Arrivals are Poisson, at a rate of 1.
fn assert_coverage(cards: &str, measure: &str, truth: f64) {
    let model = format!("GENERATE (Exponential(1,0,1))\n{}\nOut TERMINATE\n", cards.replace('|', "\n"));
    let program = compile("m.gps", model.as_bytes(), &NoFiles, &Default::default()).program.unwrap();
    let estimates = (1..=EXPERIMENTS).map(|seed| estimate(&program, measure, seed));
    let covering = estimates.filter(|it| (it.ci_low.unwrap()..=it.ci_high.unwrap()).contains(&truth)).count();
    println!("{covering} of {EXPERIMENTS} intervals for {measure} cover {truth}");
    assert!((930..=970).contains(&covering), "{covering}");
}

#[test]
fn utilisation_of_m_m_1() {
    assert_coverage("SEIZE Joe|ADVANCE (Exponential(2,0,0.5))|RELEASE Joe", "FR$Joe/1000", 0.5);
}

#[test]
fn queue_length_of_m_d_1() {
    assert_coverage("QUEUE Line|SEIZE Joe|DEPART Line|ADVANCE 0.5|RELEASE Joe", "QA$Line", 0.25);
}

#[test]
fn queue_length_of_m_m_2_3() {
    let cards = "Pair STORAGE 2|TEST L Q$Line,1,Out|QUEUE Line|ENTER Pair|DEPART Line|ADVANCE (Exponential(2,0,2))|LEAVE Pair";
    assert_coverage(cards, "QA$Line", 2.0 / 7.0);
}
