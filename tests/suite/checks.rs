//! Each kind of mistake in more than one shape, and the sound models that look like them.

use gpss_compiler::{NoFiles, Options, compile};

/// `|` stands for a line break. Gives `code@line` for each warning and error.
fn findings(model: &str) -> String {
    let text = format!("; dialect: world\n{}", model.replace('|', "\n"));
    let compilation = compile("m.gps", text.as_bytes(), &NoFiles, &Options::default());
    let found =
        compilation.diagnostics.iter().map(|it| format!("{}@{}", it.code(), it.span.unwrap().line - 1));
    found.collect::<Vec<_>>().join(" ")
}

fn assert_findings(cases: &[(&str, &str)]) {
    let wrong: Vec<_> = cases
        .iter()
        .map(|&(model, wanted)| (model, wanted, findings(model)))
        .filter(|case| case.1 != case.2)
        .collect();
    assert!(wrong.is_empty(), "model, wanted, found: {wrong:#?}");
}

#[test]
fn what_is_taken_must_be_given_back_on_every_path() {
    assert_findings(&[
        ("GENERATE 9|SEIZE Mac|TRANSFER .1,,Out|RELEASE Mac|Out TERMINATE 1", "never-released@2"),
        ("GENERATE 9|PREEMPT Mac|ADVANCE 1|TERMINATE 1", "never-released@2"),
        (
            "GENERATE 9|QUEUE Line|TEST L Q$Line,5,Out|ADVANCE 9|DEPART Line|Out TERMINATE 1",
            "never-released@2",
        ),
        ("Bay STORAGE 2|GENERATE 9|ENTER Bay|GATE SNF Bay,Out|LEAVE Bay|Out TERMINATE 1", "never-released@3"),
        ("GENERATE 9|TRANSFER .1,,Skip|SEIZE Mac|Skip RELEASE Mac|TERMINATE 1", "not-held@4"),
        ("GENERATE 9|SEIZE Mac|RELEASE Mac|RELEASE Mac|TERMINATE 1", "not-held@4"),
        ("GENERATE 9|QUEUE Line|ADVANCE 1|DEPART Lien|TERMINATE 1", "not-held@4"),
        ("Bay STORAGE 2|GENERATE 9|ENTER Bay|RELEASE Bay|TERMINATE 1", "not-held@4"),
        ("GENERATE 9|ASSIGN 1,XN1|QUEUE P1|ADVANCE 1|TERMINATE 1", "never-released@3"),
        ("GENERATE 9|SEIZE One|RELEASE One|SEIZE Two|RELEASE One|TERMINATE 1", "not-held@5"),
        ("GENERATE 9|Again SEIZE Mac|TRANSFER .1,,Again|RELEASE Mac|TERMINATE 1", "taken-twice@2"),
        ("GENERATE 9|SEIZE Mac|QUEUE Line|DEPART Line|RELEASE Mac|TERMINATE 1", "queue-without-wait@3"),
    ]);
}

#[test]
fn sound_ways_of_holding_are_left_alone() {
    let models = [
        // The same decision is made before the SEIZE and before the RELEASE.
        "GENERATE 9|ASSIGN 1,(XN1@2)|TEST E P1,1,Work|SEIZE Mac|Work ADVANCE 1|TEST E P1,1,Out|RELEASE Mac|Out TERMINATE 1",
        "GENERATE 9|ASSIGN 1,2|SEIZE 2|ADVANCE 1|RELEASE P1|TERMINATE 1",
        "Mac EQU 2|GENERATE 9|SEIZE Mac|ADVANCE 1|RELEASE 2|TERMINATE 1",
        // A producer and a consumer.
        "Bin STORAGE 9|GENERATE 9|ENTER Bin|TERMINATE|GENERATE 9|GATE SNE Bin|LEAVE Bin|TERMINATE 1",
        "GENERATE 9|QUEUE Line|SPLIT 1,Copy|TERMINATE|Copy ADVANCE 1|DEPART Line|TERMINATE 1",
        "GENERATE 9|SEIZE Mac|LINK Room,FIFO|Again RELEASE Mac|TERMINATE 1|GENERATE 5|UNLINK Room,Again,1|TERMINATE",
        "GENERATE 9|SEIZE Mac|TRANSFER SBR,Sub,1|RELEASE Mac|TERMINATE 1|GENERATE 7|TRANSFER SBR,Sub,1|TERMINATE|Sub ADVANCE 1|TRANSFER P,1,1",
        "GENERATE 9|SEIZE Mac|ADVANCE 5|RELEASE Mac|Lost TERMINATE 1|GENERATE 20|PREEMPT Mac,,Lost,,RE|RETURN Mac|TERMINATE",
        "GENERATE 9|TRANSFER BOTH,,Two|SEIZE LatheA|RELEASE LatheA|TERMINATE 1|Two SEIZE LatheB|RELEASE LatheB|TERMINATE 1",
    ];
    assert_findings(&models.map(|model| (model, "")));
}

#[test]
fn names_must_stand_for_something() {
    assert_findings(&[
        ("GENERATE 9|TEST L N$Frist,5,Out|Out TERMINATE 1", "undefined-label@2"),
        (
            "GENERATE 9|ADVANCE V$Time|MSAVEVALUE Grid,1,1,1|TERMINATE 1",
            "undefined-entity@2 undefined-entity@3",
        ),
        ("GENERATE 9|ENTER Bay|LEAVE Bay|TERMINATE 1|START 1|Bay STORAGE 2", "defined-too-late@6"),
        ("GENERATE 9|ASSIGN Size,1|ADVANCE P$Sise|TERMINATE 1", "never-changed@3"),
        ("GENERATE 9|GATE LS Door|TERMINATE 1", "never-changed@2"),
        ("INITIAL X$Gap,9|GENERATE Gap|TERMINATE 1", "name-as-value@2"),
        (
            "PROCEDURE Pay(Hours) RETURN Hours#Rate;|GENERATE 9|ADVANCE (Pay(1))|TERMINATE 1",
            "undefined-name@1",
        ),
        // A name stored in a parameter picks its entity later.
        ("Bay STORAGE 2|GENERATE 9|ASSIGN 1,Bay|ENTER P1|LEAVE P1|TERMINATE 1", ""),
        (
            "EXPERIMENT Go() BEGIN DoCommand(\"Bay STORAGE 2\"); DoCommand(\"Gap EQU 9\"); DoCommand(\"START 1\"); END;\
             |GENERATE Gap|ENTER Bay|LEAVE Bay|TERMINATE 1|CONDUCT Go()",
            "",
        ),
    ]);
}

#[test]
fn paths_must_lead_somewhere_and_the_run_must_end() {
    assert_findings(&[
        ("Top GENERATE 9|TRANSFER .5,,Top|TERMINATE 1", "runs-into-generate@2"),
        ("GENERATE 9|TRANSFER .5,,40|TERMINATE 1", "runs-off-the-end@2"),
        ("GENERATE 9|TERMINATE|TERMINATE 1|START 1", "unreachable-blocks@3 endless-run@4"),
        ("GENERATE 9|TRANSFER ,(2+XN1)|TERMINATE 1|TERMINATE 1", ""),
        ("GENERATE 9,,,5|SPLIT 1,Out|Out TERMINATE 1|START 10", ""),
        ("GENERATE 9,,,5|TERMINATE 2|START 11", "too-few-arrivals@1"),
        ("GENERATE 0|SAVEVALUE Sum+,RN1|TERMINATE 1|START 10", ""),
        ("GENERATE (Exponential(1,0,9))|TERMINATE 1|GENERATE 480|TERMINATE 1|START 1", "timer-never-fires@2"),
        ("GENERATE 9|TERMINATE 1|GENERATE ,,,1|ADVANCE 480|TERMINATE 1|START 1", "timer-never-fires@2"),
        ("GENERATE 9|ADVANCE 500|TERMINATE 1|GENERATE 480|TERMINATE 1|START 1", ""),
        // Only an overflow ends the run early.
        ("GENERATE 9|TEST L XN1,999,Full|TERMINATE|Full TERMINATE 1|GENERATE 480|TERMINATE 1|START 1", ""),
    ]);
}

#[test]
fn values_must_make_sense() {
    let function = |definition| format!("Fun FUNCTION {definition}|GENERATE 9|ADVANCE FN$Fun|TERMINATE 1");
    assert_findings(&[
        (&function("RN1,D2|.5,1/.999,2"), "function-points@2"),
        (&function("RN1,C2|.1,1/1,2"), "function-points@2"),
        (&function("XN1,D3|1,1/5,2|3,3"), "function-points@3"),
        (&function("XN1,L2|2,1/1,2"), "function-points@2"),
        (&function("RN1,C4|0,0/.5,1/.5,2/1,3"), ""),
        (&function("RN1,C6|0,0/.1,.1/.2,.2/.5,.69/.8,1.6/.999,8"), ""),
        ("Odds BVARIABLE (.3>RN2)|GENERATE 9|TERMINATE BV$Odds", "random-as-fraction@1"),
        ("Mean EQU 2|GENERATE Mean,3|TERMINATE 1", "spread-above-mean@2"),
        ("GENERATE 9,9,,,200|TERMINATE 1", ""),
    ]);
}

#[test]
fn the_quirks_of_world_are_pointed_out() {
    let around = |card| format!("GENERATE 9|ASSIGN 1,1|JOIN 1|Card {card}|Out ADVANCE P1|TERMINATE 1");
    assert_findings(&[
        (&around("SELECT U 1,1,3,,,Out"), "world-quirk@4"),
        (&around("SELECT U 1,1,3"), ""),
        (&around("SELECT U 1,1,3,,,Busy|Busy SELECT MIN 1,1,3,,Q"), ""),
        (&around("FUNAVAIL 1,RE,Out"), "world-quirk@4"),
        (&around("REMOVE 1,1,,1,1,Out"), "world-quirk@4"),
        (&around("SCAN 1,PR,0,1,2,Out"), "world-quirk@4"),
    ]);
}

#[test]
fn a_flood_of_one_warning_is_cut_short() {
    let cards: String = (1..=25).map(|number| format!("|QUEUE {number}")).collect();
    assert_eq!(findings(&format!("GENERATE 9{cards}|TERMINATE 1")).matches("never-released").count(), 10);
}

#[test]
fn initial_of_a_bare_name_suggests_the_savevalue() {
    let compilation = compile("m.gps", b"; dialect: world\nINITIAL Sum,5", &NoFiles, &Options::default());
    assert_eq!(compilation.diagnostics[0].suggestion.as_deref(), Some("INITIAL X$Sum,5"));
}
