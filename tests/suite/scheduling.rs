//! The fast paths and the random streams, seen from models.

use gpss_bytecode::Dialect;
use gpss_vm::Status;
use gpss_vm::snapshot::Snapshot;

use crate::machine::{PCG, assert_expectations, compile, load};

fn expect(cards: &str) {
    let text = cards.replace(" / ", "\n");
    assert_expectations(&compile(&text, Some(Dialect::World)), &text);
}

/// The state at each report, on PCG.
fn reports(cards: &str) -> Vec<Snapshot> {
    let mut simulation = load(&compile(&cards.replace(" / ", "\n"), Some(Dialect::World)), PCG);
    let mut reports = Vec::new();
    loop {
        match simulation.run(u64::MAX).unwrap() {
            Status::Finished => return reports,
            Status::Report => reports.push(simulation.snapshot()),
            Status::Running | Status::Paused => {}
        }
    }
}

#[test]
fn a_block_follows_a_name_that_changes_during_the_run() {
    expect(
        "PROCEDURE Slow() Gap = 10; / Gap EQU 1 / GENERATE ,,,1 / Again ADVANCE Gap / TRANSFER ,Again / \
         GENERATE ,,20.5,1 / PLUS (Slow()) / TERMINATE / GENERATE 100 / TERMINATE 1 / START 1 / \
         ; expect: N$Again = 21 + 8",
    );
}

#[test]
fn a_long_delay_chain_serves_by_priority_and_then_by_arrival() {
    expect(
        "GENERATE ,,,1 / SEIZE 1 / ADVANCE 10 / RELEASE 1 / TERMINATE / \
         GENERATE 0.001,,,5000 / PRIORITY (XN1#7919@100) / SEIZE 1 / ASSIGN 1,(100000#(100-PR)+XN1) / \
         SAVEVALUE Wrong+,(P1<X$Last) / SAVEVALUE Last,P1 / ADVANCE 1 / RELEASE 1 / TERMINATE 1 / START 5000 / \
         ; expect: X$Wrong = 0 & FC1 = 5001",
    );
}

#[test]
fn a_long_user_chain_stays_in_order_of_its_parameter() {
    expect(
        "GENERATE ,,,5000 / ASSIGN 1,RN1 / LINK 1,P1 / Out ASSIGN 1,(100000#P1+XN1) / \
         SAVEVALUE Wrong+,(P1<X$Last) / SAVEVALUE Last,P1 / TERMINATE 1 / \
         GENERATE ,,1,1 / UNLINK 1,Out / TERMINATE / START 5000 / ; expect: X$Wrong = 0 & CM1 = 5000",
    );
}

#[test]
fn strings_that_are_stored_outlive_a_collection() {
    expect(
        "GENERATE ,,,1 / ASSIGN Kept,(Catenate(\"in a \",\"parameter\")) / ASSIGN Laps,30000 / \
         Again SAVEVALUE Waste,(Copies(\"x\",100)) / LOOP Laps,Again / SAVEVALUE Seen,P$Kept / TERMINATE 1 / START 1 / \
         ; expect: StringCompare(X$Seen,\"in a parameter\") = 0",
    );
}

#[test]
fn on_pcg_arrivals_do_not_depend_on_the_service() {
    let end_of_arrivals = |service: &str| {
        let cards = format!(
            "GENERATE (Exponential(1,0,10)) / SPLIT 1,Work / TERMINATE 1 / Work ADVANCE {service} / TERMINATE / START 500"
        );
        reports(&cards)[0].end_time
    };
    assert_eq!(end_of_arrivals("5"), end_of_arrivals("(Exponential(1,0,7)+RN1)"));
}

#[test]
fn on_pcg_the_same_rmult_repeats_a_run() {
    let run = |seed| format!("CLEAR / RMULT {seed} / START 100");
    let cards =
        format!("GENERATE (Exponential(1,0,10)) / TERMINATE 1 / {} / {} / {}", run(5), run(6), run(5));
    let ends: Vec<f64> = reports(&cards).iter().map(|report| report.end_time).collect();
    assert!(ends[0] == ends[2] && ends[0] != ends[1], "{ends:?}");
}
