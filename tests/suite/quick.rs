//! A block's quick form does what its general form does. An operand that may vary keeps a block general.

use gpss_bytecode::{Dialect, Instr, Operand};
use gpss_vm::{Generator, Status};

use crate::machine::{PCG, compile, load};

/// The clock at each report, or the stop. A time's kind shows in how TRANSFER reads it as a chance.
fn outcome(dialect: Dialect, generator: Generator, time: &str) -> Result<Vec<(f64, u64)>, String> {
    let model = format!(
        "Slope   FUNCTION  RN2,C3
0,0/.5,3/1,20
Steps   FUNCTION  RN1,D3
.2,0/.7,1/1,4
Halves  FUNCTION  RN3,D2
.5,0.5/1,2.5
Mixed   FUNCTION  RN3,D2
.5,1/1,2.5
Falling FUNCTION  RN3,C2
0,9/1,-0.2
        INITIAL   X$Three,3
        GENERATE  ,,,20
        ASSIGN    Slope,Slope
        ASSIGN    Steps,Steps
Again   MARK
        ADVANCE   {time}
        TRANSFER  M1,,Kind
        ADVANCE   2,1
Kind    SPLIT     1,Again
        TERMINATE 1
        START     2000
Steps   FUNCTION  RN1,D2
.5,7/1,9
        START     2000"
    );
    let mut program = compile(&model, Some(dialect));
    // On PCG a block's streams would depend on how its card is written.
    let advance = &mut program.blocks[4];
    advance.stream = 1;
    if let Some(Operand::Code(code)) = advance.operands.get_mut(1)
        && let [Instr::UnitExponential(key)] = &mut code[..]
    {
        *key = 2;
    }
    let mut simulation = load(&program, generator);
    let mut reports = Vec::new();
    loop {
        match simulation.run(u64::MAX).map_err(|stop| format!("{:?}", (stop.clock, stop.transaction)))? {
            Status::Finished => return Ok(reports),
            Status::Report => reports.push((simulation.clock(), simulation.snapshot().blocks[6].entries)),
            Status::Running | Status::Paused => {}
        }
    }
}

fn assert_same_times(dialect: Dialect, quick: &str, general: &str) {
    for generator in [Generator::World, PCG] {
        let [outcome, expected] = [quick, general].map(|time| outcome(dialect, generator, time));
        assert_eq!(outcome, expected, "{quick}");
        assert_eq!(outcome.is_err(), quick.contains("Falling"), "{quick}");
    }
}

#[test]
fn a_time_from_a_function_is_drawn_alike() {
    for dialect in [Dialect::World, Dialect::Classic] {
        for function in ["Slope", "Steps", "Halves", "Mixed"] {
            assert_same_times(dialect, &format!("3,FN${function}"), &format!("X$Three,FN${function}"));
        }
        for function in ["Slope", "Steps"] {
            assert_same_times(dialect, &format!("FN${function}"), &format!("FN*{function}"));
        }
    }
    assert_same_times(Dialect::Classic, "3,FN$EXPON", "X$Three,FN$EXPON");
    assert_same_times(Dialect::World, "3,FN$Falling", "X$Three,FN$Falling");
}

#[test]
fn a_time_from_a_distribution_is_drawn_alike() {
    for call in ["(Uniform(1,0,3))", "(DUniform(2,0,3))", "(Triangular(1,1,3,2))"] {
        assert_same_times(Dialect::World, call, &call.replace('3', "X$Three"));
    }
}

/// How many have passed the card, and how many have taken its exit.
fn ways_taken(card: &str) -> [u64; 2] {
    let model = format!(
        "Desks   STORAGE   3
Limit   EQU       1
        GENERATE  4,4
        ASSIGN    Line,Line
        ASSIGN    Desks,Desks
        ASSIGN    Clerk,Clerk
        {card},Other
        TRANSFER  ,Wait
Other   ADVANCE   0
Wait    QUEUE     Line
        ENTER     Desks
        DEPART    Line
        ADVANCE   8,8
        SEIZE     Clerk
        ADVANCE   2,2
        RELEASE   Clerk
        LEAVE     Desks
        TERMINATE 1
        START     500
Limit   EQU       2
        START     500"
    );
    let mut simulation = load(&compile(&model, Some(Dialect::World)), Generator::World);
    while simulation.run(u64::MAX).unwrap() != Status::Finished {}
    [5, 6].map(|block| simulation.snapshot().blocks[block].entries)
}

#[test]
fn a_check_of_an_entity_chooses_alike() {
    let tests = ["L Q$Line,Limit", "GE Q$Line,2", "E S$Desks,Limit", "G R$Desks,1", "NE F$Clerk,0"];
    let tests = tests.map(|test| [test.into(), test.replace('$', "*")].map(|test| format!("TEST {test}")));
    let gates = ["U Clerk", "NU Clerk", "SE Desks", "SNE Desks", "SF Desks", "SNF Desks"];
    let gates = gates.map(|gate| [gate.into(), gate.replace(' ', " P$")].map(|gate| format!("GATE {gate}")));
    for [quick, general] in tests.into_iter().chain(gates) {
        let ways = ways_taken(&quick);
        assert_eq!(ways, ways_taken(&general), "{quick}");
        assert!(ways.iter().all(|&count| count > 1), "{quick}");
    }
}
