//! What GPSS World reads and refuses. Each case was put to GPSS World 5.2.2, or follows from its manual.

use gpss_bytecode::Dialect::World;
use gpss_bytecode::{Binary, Instr, Library, NameId, Selector, Sna, Unary};

use super::{assert_refused, assert_same_meaning, codes, compiled, meaning};

#[test]
fn every_blank_and_parenthesis_separates() {
    assert_same_meaning(
        World,
        &[
            ("GENERATE 12 4", "GENERATE 12,4"),
            ("GENERATE 12, 4", "GENERATE 12,,4"),
            ("GENERATE 12\t\t4 ,, ; done", "GENERATE 12,,4"),
            ("TRANSFER , Next", "TRANSFER ,,Next"),
            ("ADVANCE(1)(2)", "ADVANCE (1),(2)"),
            ("SAVEVALUE Total(X1+1)", "SAVEVALUE Total,(X1+1)"),
            ("SAVEVALUE Total(Grid[1,2])", "SAVEVALUE Total,(Grid[1,2])"),
            ("SAVEVALUE 1 -2", "SAVEVALUE 1-,2"),
            ("SAVEVALUE 1 + 2", "SAVEVALUE 1+,2"),
            ("Fun FUNCTION P1,D2 any text¦1,2/3,4 it's over", "Fun FUNCTION P1,D2¦1,2/3,4"),
        ],
    );
}

#[test]
fn a_blank_that_moves_an_operand_gets_a_warning() {
    let warnings = |card| codes(&compiled(&format!("GENERATE 9¦{card}¦Out TERMINATE 1"), Some(World)));
    assert_eq!(warnings("TRANSFER .5, Out"), "blank-separates@2");
    assert_eq!(warnings("TRANSFER .5 Out"), "");
    assert!(warnings("ADVANCE Cost(2)¦PROCEDURE Cost(Size) RETURN Size;").contains("bare-expression@2"));
    assert!(warnings("ADVANCE 7 minutes").contains("blank-separates@2"));
}

#[test]
fn what_world_refuses_is_refused() {
    assert_refused(
        World,
        &[
            ("ADVANCE 9, 2", "blank-separates"),
            ("TEST L Q1, 3", "blank-separates"),
            ("SEIZE Clerk take him", "misplaced-comment"),
            ("TERMINATE   it's over.", "stray-character"),
            ("ADVANCE 5 // wait", "misplaced-comment"),
            ("Fun FUNCTION P1,D2¦1,2 ; first¦3,4", "misplaced-comment"),
            (" 10 ADVANCE 5", "indented-line-number"),
            ("TEST  L Q1,3", "not-in-world"),
            ("TEST E -1,X1", "not-in-world"),
            ("Cost VARIABLE P1*2", "not-in-world"),
            ("ADVANCE MX1(X1,2)", "not-in-world"),
            ("ADVANCE 0.1234567890123456", "not-in-world"),
            ("GENERATE X*1", "not-in-world"),
            ("ADVANCE Cost(1,2)", "bare-expression"),
            ("TEST G X1 -2", "bare-expression"),
            ("TRANSFER ,Next+2", "bare-expression"),
            ("QUEUE Left", "reserved-name"),
            ("ADVANCE X$Q1", "reserved-name"),
            ("Exit TERMINATE", "reserved-name"),
            ("LOGICS 1", "unknown-verb"),
            ("Top: ADVANCE 1", "missing-verb"),
            ("3 STORAGE 2", "missing-label"),
            ("SEIZE -1", "wrong-operand"),
            ("TERMINATE \"a\"", "wrong-operand"),
            ("START (1)", "wrong-operand"),
            ("INITIAL X1,(5)", "wrong-operand"),
            ("INITIAL P1,5", "wrong-operand"),
            ("PRIORITY 1,BUFFER", "wrong-operand"),
            ("REPORT \"run.rep\"", "wrong-operand"),
            ("CONDUCT Abs(1)", "wrong-operand"),
            ("SAVEVALUE 1,2,H", "extra-operand"),
            ("Fun FUNCTION P1,D2¦1,2/3,4¦5,6", "point-count"),
            ("Fun FUNCTION P1,C2¦1,Top/3,4", "wrong-point"),
        ],
    );
}

#[test]
fn five_things_that_world_refuses_are_taken() {
    let blocks = "ADVANCE 1¦".repeat(200);
    let sum = "+1".repeat(500);
    let model =
        format!("Зал STORAGE (1{sum})¦GENERATE 9¦ENTER Зал¦{blocks}LEAVE Зал¦TERMINATE 1¦START 1¦END");
    assert_eq!(codes(&compiled(&model, Some(World))), "");
}

#[test]
fn operators_bind_as_in_world() {
    assert_same_meaning(
        World,
        &[
            ("SHOW 1|2&3=4<5+6#-X1^2^3", "SHOW 1|(2&(3=(4<(5+(6#(-(X1^(2^3))))))))"),
            ("SHOW -2^2", "SHOW (-2)^2"),
            ("SHOW - 2^2", "SHOW -(2^2)"),
            ("SHOW 8/4\\2@3-1-1", "SHOW ((((8/4)\\2)@3)-1)-1"),
            ("SHOW 'not'1'and'2'LE'3", "SHOW ~1&2<=3"),
        ],
    );
}

#[test]
fn bare_operands_and_integers_keep_their_marks() {
    let code = |operand| meaning(&format!("ASSIGN 1,{operand}"), World).blocks[0].operand(1).code().to_vec();
    let (p4, name) = (Instr::Sna(Sna::P, Selector::Number(4)), NameId(0));
    assert_eq!(code("-5"), [Instr::Integer(-5)]);
    assert_eq!(code("5."), [Instr::Real(5.0)]);
    assert_eq!(code("1000000000"), [Instr::Real(1e9)]);
    assert_eq!(code("*4"), [p4]);
    assert_eq!(code("((P4))"), [p4, Instr::Unary(Unary::Parentheses)]);
    assert_eq!(code("Q*$Slot"), [Instr::Sna(Sna::Q, Selector::NamedParameter(name))]);
    assert_eq!(
        code("(QueryXNParameter(Slot,Slot))"),
        [Instr::Name(name), Instr::NameNumber(name), Instr::Library(Library::QueryXNParameter, 2)]
    );
}

#[test]
fn an_expression_to_measure_takes_either_sign_of_product() {
    let program = gpss_compiler::expression("QT$Line*2#K5").unwrap();
    let code = program.commands[0].operand(0).code();
    assert_eq!(code.iter().filter(|&&instr| instr == Instr::Binary(Binary::Multiply)).count(), 2);
    assert_eq!((code.len(), &program.names[..]), (5, &["Line".to_owned(), "K5".to_owned()][..]));
    assert!(gpss_compiler::expression("1\nSTART 1").is_err());
}
