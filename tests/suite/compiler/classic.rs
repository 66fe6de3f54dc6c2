//! How the classic dialect's cards may be written, and what it cuts.

use gpss_bytecode::Dialect::Classic;
use gpss_bytecode::{Selector, Verb};

use super::{assert_refused, assert_same_meaning, codes, compiled, meaning};
use crate::desk::Desk;

#[test]
fn blanks_case_and_line_numbers_do_not_matter() {
    assert_same_meaning(
        Classic,
        &[
            ("ADVANCE 9, 2", "ADVANCE 9,2"),
            ("\tadvance\t9 ,\t2", "ADVANCE 9,2"),
            ("GENERATE,,,1", "GENERATE ,,,1"),
            ("GENERATE , , , 1", "GENERATE ,,,1"),
            ("TEST   L   Q1, 3", "TEST L Q1,3"),
            ("SAVEVALUE Sum +, 1", "SAVEVALUE Sum+,1"),
            ("  120 Man GENERATE 10", "MAN GENERATE 10"),
            ("Man: GENERATE 10", "MAN GENERATE 10"),
            ("SIMULATE¦REALLOCATE COM,32720¦GENERATE 10¦END¦/*", "GENERATE 10"),
            ("Вход SEIZE Касса", "ВХОД SEIZE КАССА"),
        ],
    );
}

#[test]
fn a_comment_needs_no_semicolon() {
    assert_same_meaning(
        Classic,
        &[
            ("* arrivals¦GENERATE 9,2 customers don't \"wait; really", "GENERATE 9,2"),
            ("GENERATE 480      8 hours", "GENERATE 480"),
            ("ADVANCE 5 *задержка", "ADVANCE 5"),
            ("ADVANCE 5 (minutes)", "ADVANCE 5"),
            ("ADVANCE 9,2 3", "ADVANCE 9,2"),
            ("QUEUE Line   - join it", "QUEUE Line"),
            ("TERMINATE leave the shop", "TERMINATE"),
            ("TERMINATE выход", "TERMINATE"),
            ("TERMINATE *done", "TERMINATE"),
            ("MARK   note the time", "MARK"),
            ("MARK                 START THE CLOCK", "MARK"),
            ("       RESET  CLEAR THE STATISTICS¦       END    RETURN CONTROL", "RESET"),
            ("ADVANCE              DUMMY BLOCK", "ADVANCE"),
            ("GENERATE 480 8-hour day", "GENERATE 480"),
            ("Out TRANSFER ,Out Out", "Out TRANSFER ,Out"),
            ("Sum VARIABLE P1 + 2 total cost", "Sum VARIABLE P1+2"),
            ("Sum VARIABLE P1+2    * total cost", "Sum VARIABLE P1+2"),
            ("Sum VARIABLE P1+2    *сумма", "Sum VARIABLE P1+2"),
            ("Fn FUNCTION P1,D2 sizes¦* data¦1,2 ; first¦3,4 last", "Fn FUNCTION P1,D2¦1,2/3,4"),
        ],
    );
}

#[test]
fn a_word_that_could_be_the_next_operand_is_refused() {
    assert_refused(
        Classic,
        &[
            ("ADVANCE 9 2", "operand-or-comment"),
            ("ADVANCE 9      2", "operand-or-comment"),
            ("ADVANCE 9 2 the haircut", "operand-or-comment"),
            ("GENERATE 9 FN$EXPON", "operand-or-comment"),
            ("ADVANCE 9 Spread¦Spread EQU 2", "operand-or-comment"),
            ("TEST L Q1,3 Away¦Away TERMINATE", "operand-or-comment"),
            ("START 1 NP", "operand-or-comment"),
            ("ASSIGN 1 Size", "operand-or-comment"),
            ("ADVANCE P1 * 2", "bare-expression"),
            ("Big EQU 1 000", "unexpected-text"),
        ],
    );
}

#[test]
fn a_word_after_a_bare_verb_is_its_operand_if_it_can_be() {
    for cards in ["Worth EQU 1¦TERMINATE Worth   all done", "MARK Came", "MARK Came  now¦ADVANCE MP$Came"] {
        assert!(meaning(cards, Classic).blocks[0].operand(0).bare_name().is_some(), "{cards}");
    }
}

#[test]
fn reserved_words_serve_as_names() {
    let cards = "BEGIN GENERATE 5¦BACK QUEUE QUEUE¦LOOP SEIZE TEST the tester¦TEST ADVANCE N¦EXIT LEAVE STORAGE¦\
                 END TERMINATE¦COUNT VARIABLE 1¦STORAGE STORAGE 2¦EXP FUNCTION RN1,C2¦0,0/1,1¦M1 TRANSFER ,M1";
    let program = meaning(cards, Classic);
    let statements = program.blocks.iter().chain(&program.commands);
    let heads: Vec<String> =
        statements.map(|it| format!("{} {}", program.name(it.label_name().unwrap()), it.verb)).collect();
    assert_eq!(
        heads.join(", "),
        "BEGIN GENERATE, BACK QUEUE, LOOP SEIZE, TEST ADVANCE, EXIT LEAVE, END TERMINATE, M1 TRANSFER, \
         COUNT VARIABLE, STORAGE STORAGE, EXP FUNCTION"
    );
    assert_eq!(program.blocks[6].operand(1).bare_name(), program.blocks[6].label_name());
    assert_eq!(
        meaning("RESET SAVEVALUE Sum,0¦ END DEPART Line", Classic).names,
        ["RESET", "SUM", "END", "LINE"]
    );
    assert_refused(Classic, &[("X1 EQU 5", "reserved-name")]);
}

#[test]
fn card_deck_forms_have_their_plain_meaning() {
    assert_same_meaning(
        Classic,
        &[
            ("ASSIGN K1,K25", "ASSIGN 1,25"),
            ("Sum VARIABLE K5+*4*2", "Sum VARIABLE 5+P4#2"),
            ("ADVANCE *4", "ADVANCE P4"),
            ("LOGICS 1¦logicr 2", "LOGIC S 1¦LOGIC R 2"),
            ("STORAGE S1,3/S$Bay,4", "1 STORAGE 3¦Bay STORAGE 4"),
            ("10 STORAGE S1-S2,3", "10 1 STORAGE 3¦2 STORAGE 3"),
            ("INITIAL X1,5/X2-X3,7 / LS1", "INITIAL X1,5¦INITIAL X2,7¦INITIAL X3,7¦INITIAL LS1"),
            ("Dock EQU 2,F", "Dock EQU 2"),
            ("PRIORITY 1,BUFFER", "PRIORITY 1,BU"),
            ("Grid MATRIX X,2,3", "Grid MATRIX ,2,3"),
            ("TRANSFER ,Next+2", "TRANSFER ,(Next+2)"),
            ("Go BVARIABLE F1*Q1'L'3+LS2", "Go BVARIABLE F1&Q1<3|LS2"),
        ],
    );
    let function = &meaning("3 FUNCTION RN1,C2¦0,0/1,1", Classic).commands[0];
    assert_eq!((function.verb, function.label), (Verb::Function, Selector::Number(3)));
    assert_eq!(meaning("K1 ADVANCE 1¦TRANSFER ,K1", Classic).names, ["K1"]);
}

#[test]
fn values_are_cut_where_the_textbooks_cut_them() {
    let model = "\
Half    FUNCTION   P1,C2
0,0/10,5
Again   FUNCTION   FN$Half,C2
0,0/10,100
Steps   VARIABLE   7/2*2
Once    FVARIABLE  7/2*3+FN$Half
        GENERATE   ,,,1
        ASSIGN     1,5
        SAVEVALUE  1,FN$Half
        SAVEVALUE  2,FN$Again
        SAVEVALUE  3,V$Steps
        SAVEVALUE  4,V$Once
        ADVANCE    3,FN$Half
        SAVEVALUE  5,AC1
        TERMINATE  1
        START      1
";
    let report = Desk::new().with("m.gps", model).output("gpssvm m.gps");
    let rows =
        report.lines().skip_while(|line| !line.contains("SAVEVALUE  ") || !line.contains("RETRY")).skip(1);
    let values: Vec<f64> =
        rows.take(5).map(|row| row.split_whitespace().last().unwrap().parse().unwrap()).collect();
    assert_eq!(values, [2.0, 25.0, 6.0, 13.0, 7.0]);
}

#[test]
fn a_sum_in_a_condition_gets_a_warning() {
    let warns = |condition| {
        codes(&compiled(&format!("Go BVARIABLE {condition}"), Some(Classic))).contains("logical-sign")
    };
    assert_eq!(["(X1+X2)'G'5", "Q1+Q2'L'5", "P1*2"].map(warns), [true; 3]);
    assert_eq!(["F1*LS1+P1", "(Q1'L'5)*(MX1(1,2)'G'3)", "'NOT'(F1+F2)"].map(warns), [false; 3]);
}

#[test]
fn a_fractional_time_is_refused() {
    assert_refused(
        Classic,
        &[("GENERATE 2.5", "fractional-constant"), ("ADVANCE 2,.5", "fractional-constant")],
    );
}

#[test]
fn expon_is_built_in_until_the_model_defines_it() {
    let model = "GENERATE 200,FN$EXPON¦ADVANCE 100,FN$expon¦TERMINATE 1";
    let built_in = compiled(model, Some(Classic));
    assert_eq!(codes(&built_in), "built-in-expon@1");
    let blocks = built_in.program.unwrap().blocks;
    assert_ne!(blocks[0].operand(1), blocks[1].operand(1), "each use has a stream of its own");
    let defined = compiled(&format!("{model}¦Expon FUNCTION RN1,C2¦0,0/1,2"), Some(Classic));
    assert!(!codes(&defined).contains("built-in-expon"));
}

#[test]
fn a_block_keeps_its_stream_when_others_change() {
    let streams = |model| -> Vec<u32> {
        compiled(model, Some(Classic)).program.unwrap().blocks.iter().map(|block| block.stream).collect()
    };
    let before = streams("GENERATE 9,2¦ADVANCE 5,1¦ADVANCE 5,1¦TERMINATE 1");
    let after = streams("Top generate 9, 2¦ADVANCE 7,3¦ADVANCE 5,1¦ADVANCE 5,1¦TERMINATE 1");
    assert_eq!(before, [after[0], after[2], after[3], 0]);
    assert_ne!(before[1], before[2]);
}
