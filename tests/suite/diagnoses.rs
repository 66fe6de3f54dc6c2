//! What is said when a run stops, and after its report.

use crate::desk::Desk;

/// The status and the messages of a compiled model with no source. `|` stands for a line break.
fn run(model: &str, flags: &str) -> (i32, String) {
    let desk = Desk::new().with("m.gps", format!("; dialect: world\n{}", model.replace('|', "\n")));
    let done = desk.run(&format!("gpssc m.gps 2>/dev/null; gpssvm m.gbc {flags}"));
    (done.status, done.stderr)
}

#[track_caller]
fn assert_tells(model: &str, flags: &str, status: i32, parts: &[&str]) {
    let (ended, messages) = run(model, flags);
    assert!(ended == status && parts.iter().all(|part| messages.contains(part)), "exit {ended}\n{messages}");
}

#[test]
fn a_stop_shows_the_card_the_transaction_and_its_trail() {
    let model = "GENERATE 10|ASSIGN Size,(5000-XN1)|ADVANCE 25|Pay   SAVEVALUE Share,(12/P$Size)|TERMINATE 1|START 9000";
    let trail = "time 50000, line 2: GENERATE 10\n";
    let card = "5 | Pay   SAVEVALUE Share,(12/P$Size)";
    assert_tells(model, "", 3, &[card, "at time 50025, while transaction 5000", "SIZE = 0", trail]);
}

#[test]
fn the_trail_of_a_long_life_is_its_end() {
    let model =
        "GENERATE ,,,1|Again ADVANCE 1|SAVEVALUE 1,(1/(1000000-AC1))|TRANSFER ,Again|TERMINATE 1|START 1";
    assert_tells(
        model,
        "--until 2000000",
        3,
        &["time 999999, line 5: TRANSFER ,Again", "time 999999, line 3: ADVANCE 1"],
    );
}

#[test]
fn the_trail_is_that_of_the_run_that_stopped() {
    let model = "Gap EQU 9|GENERATE 10|ADVANCE (Gap-XN1)|TERMINATE 1|START 5|CLEAR|Gap EQU 1|START 5";
    let (_, messages) = run(model, "");
    assert!(messages.contains("time 20, line 3: GENERATE") && !messages.contains("TERMINATE"), "{messages}");
}

const CROSSING: &str = "Dock STORAGE 1|GENERATE 10|SEIZE Crane|ADVANCE 5|ENTER Dock|LEAVE Dock|RELEASE Crane|TERMINATE\
    |GENERATE 10|ENTER Dock|ADVANCE 5|SEIZE Crane|RELEASE Crane|LEAVE Dock";

#[test]
fn a_deadlock_is_found_though_the_run_goes_on() {
    let links =
        ["[deadlock]", "holds `Crane` and waits here for `Dock`", "holds `Dock` and waits here for `Crane`"];
    assert_tells(&format!("{CROSSING}|TERMINATE|GENERATE 999|TERMINATE 1|START 1"), "", 0, &links);
    assert_tells(&format!("{CROSSING}|TERMINATE 1|START 9"), "--limit transactions=500", 3, &links);
}

#[test]
fn a_wait_that_nothing_ends_is_shown() {
    let model = "GENERATE 10,,,4|SEIZE Clerk|GATE LS Door|RELEASE Clerk|TERMINATE 1|START 4";
    let waits = ["3 transactions wait here for `Clerk`", "transaction 1 waits here for a change in `Door`"];
    assert_tells(model, "", 3, &[waits[0], waits[1], "`Clerk` is held by transaction 1"]);
}

#[test]
fn too_many_transactions_are_shown_where_they_are() {
    let flood = |block| format!("GENERATE 1|{block}|TERMINATE 1|START 4");
    let limit = "--limit transactions=100";
    assert_tells(&flood("ADVANCE 9999"), limit, 3, &["[limit-reached]", "99 of them are in this block"]);
    assert_tells(&flood("GATE LS Door"), limit, 3, &["transactions wait here for a change in `Door`"]);
}

#[test]
fn the_load_of_a_storage_counts_transactions() {
    let model = "Bay STORAGE 4|GENERATE 10|ENTER Bay,2|ADVANCE 40|LEAVE Bay,2|TERMINATE 1|START 500";
    assert_tells(model, "", 0, &["[overload]", "`Bay` is offered about 2 times"]);
}

#[test]
fn a_gate_that_never_opens_is_noted() {
    let model = "GENERATE 10|GATE LS Door|TERMINATE|GENERATE 999|TERMINATE 1|START 1";
    assert_tells(model, "", 0, &["[never-passed]", "m.gps:3:"]);
}

#[test]
fn healthy_models_get_no_notes() {
    let serve = "QUEUE Line|SEIZE Clerk|DEPART Line|ADVANCE (Exponential(2,0,9))|RELEASE Clerk";
    let busy = format!("GENERATE (Exponential(1,0,10))|{serve}|TERMINATE 1|START 2000");
    let batch = format!("GENERATE 1,,,300|{serve}|TERMINATE 1|START 30");
    let bounded = format!("GENERATE 3|TEST L Q$Line,60,Out|{serve}|TERMINATE 1|Out TERMINATE|START 300");
    for model in [busy, batch, bounded] {
        for seed in 1..=5 {
            assert_eq!(run(&model, &format!("--seed {seed}")), (0, String::new()), "{model}");
        }
    }
}
