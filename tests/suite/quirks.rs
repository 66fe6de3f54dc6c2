//! Where GPSS World goes against its manual, `world` follows World and `classic` the manual.

use gpss_bytecode::Dialect;
use gpss_vm::snapshot::Datum;
use gpss_vm::{Generator, Status};

use crate::machine::{compile, load};

/// What the expression gives in `world` and in `classic`, when a timer has ended the model at 100.
fn outcomes(cards: &str, expression: &str) -> [Result<f64, String>; 2] {
    let text = format!("{}\nGENERATE 100\nTERMINATE 1\nSTART 1\n", cards.replace(" / ", "\n"));
    [Dialect::World, Dialect::Classic].map(|dialect| {
        let mut simulation = load(&compile(&text, Some(dialect)), Generator::World);
        while simulation.run(u64::MAX).map_err(|stop| stop.diagnostic.code().to_owned())? != Status::Finished
        {
        }
        match simulation.evaluate(&gpss_compiler::expression(expression).unwrap()) {
            Ok(Datum::Number(number)) => Ok(number),
            other => panic!("{other:?}"),
        }
    })
}

#[test]
fn select_that_finds_nothing() {
    let cards = "GENERATE ,,,1 / ASSIGN 1,7 / SELECT U 1,1,2,,,None / None SAVEVALUE 1,P1 / TERMINATE";
    assert_eq!(outcomes(cards, "X1"), [Ok(0.0), Ok(7.0)]);
}

#[test]
fn unlink_all_from_an_empty_chain() {
    let cards = "GENERATE ,,,1 / UNLINK 1,Done,ALL,,,Done / Passed ADVANCE 1 / Done TERMINATE";
    assert_eq!(outcomes(cards, "N$Passed"), [Ok(1.0), Ok(0.0)]);
}

#[test]
fn remove_that_finds_a_member() {
    let cards =
        "GENERATE ,,,1 / ASSIGN 1,5 / JOIN 1 / REMOVE 1,ALL,,1,5,Done / Passed ADVANCE 1 / Done TERMINATE";
    assert_eq!(outcomes(cards, "N$Passed"), [Ok(0.0), Ok(1.0)]);
}

#[test]
fn a_count_with_no_filter() {
    let cards = "GENERATE ,,,1 / JOIN 1 / ALTER 1,1,2,9 / SAVEVALUE 1,P2 / TERMINATE";
    assert_eq!(outcomes(cards, "X1"), [Err("operands-clash".into()), Ok(9.0)]);
}

#[test]
fn scan_by_priority() {
    let cards =
        "GENERATE ,,,1,3 / ASSIGN 1,5 / JOIN 1 / SCAN 1,PR,3,1,2,Done / Found ADVANCE 1 / Done TERMINATE";
    assert_eq!(outcomes(cards, "N$Found"), [Ok(0.0), Ok(1.0)]);
}

#[test]
fn funavail_that_removes_the_owner() {
    let cards = "GENERATE ,,1,1 / SEIZE 1 / ADVANCE 50 / RELEASE 1 / TERMINATE / Away ADVANCE 200 / TERMINATE / \
                 GENERATE ,,5,1 / FUNAVAIL 1,RE,Away / TERMINATE";
    assert_eq!(outcomes(cards, "FI1"), [Ok(1.0), Ok(0.0)]);
}

#[test]
fn a_new_name_for_the_remaining_time() {
    let cards = "GENERATE ,,1,1 / SEIZE 1 / ADVANCE 50 / SAVEVALUE 1,P$Rest / RELEASE 1 / TERMINATE / \
                 GENERATE ,,11,1 / PREEMPT 1,,,Rest / RETURN 1 / TERMINATE";
    assert_eq!(outcomes(cards, "X1"), [Err("name-without-value".into()), Ok(40.0)]);
}

#[test]
fn execute_of_a_block_that_refuses() {
    let cards = "GENERATE ,,1,1 / Take SEIZE 1 / ADVANCE 5 / RELEASE 1 / TERMINATE / \
                 GENERATE ,,2,1 / EXECUTE Take / Returned RELEASE 1 / TERMINATE";
    assert_eq!(outcomes(cards, "N$Returned"), [Ok(0.0), Ok(1.0)]);
}

#[test]
fn displace_from_a_user_chain() {
    let cards = "GENERATE ,,4,1 / LINK 1,FIFO / GENERATE ,,10,1 / DISPLACE 1,Done / Done TERMINATE";
    assert_eq!(outcomes(cards, "CT1"), [Ok(-4.0), Ok(6.0)]);
}

#[test]
fn displace_from_an_assembly() {
    let cards =
        "GENERATE ,,4,1 / ASSEMBLE 2 / Moved TERMINATE / GENERATE ,,10,1 / DISPLACE 1,Moved / TERMINATE";
    assert_eq!(outcomes(cards, "N$Moved"), [Ok(0.0), Ok(1.0)]);
}

#[test]
fn a_preempted_transaction_that_is_sent_to_an_advance() {
    let cards = "GENERATE ,,1,1 / SEIZE 1 / ADVANCE 50 / Sent ADVANCE 10 / SAVEVALUE 1,AC1 / RELEASE 1 / TERMINATE / \
                 GENERATE ,,5,1 / PREEMPT 1 / DISPLACE 1,Sent / ADVANCE 15 / RETURN 1 / TERMINATE";
    assert_eq!(outcomes(cards, "X1"), [Ok(40.0), Ok(30.0)]);
}
