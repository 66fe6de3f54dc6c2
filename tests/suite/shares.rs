//! An experiment cut into shares and merged again.

use crate::desk::Desk;
use crate::experiments::FRAGILE;

const SWEEP: &str =
    "gpssvm bank.gps --sweep Tellers=3..5 --replications 7 --warmup auto --minimize 'QT$Line'";

#[test]
fn shares_run_by_gnu_parallel_merge_to_the_bytes_of_one_run() {
    let desk = Desk::new();
    desk.output(&format!("parallel --quote {SWEEP} --shard {{}}/4 -o share{{}} ::: 1 2 3 4"));
    for format in ["text", "json", "csv", "html"] {
        let merged = desk.output(&format!("gpssvm --merge share3 share1 share4 share2 --format {format}"));
        assert_eq!(merged, desk.output(&format!("{SWEEP} --format {format}")));
    }
}

#[test]
fn shares_may_be_empty_and_remember_their_format() {
    let desk = Desk::new();
    let line = "gpssvm shop.gps --replications 2 --format csv";
    let merged = desk
        .output(&format!("for k in 1 2 3; do {line} --shard $k/3 -o share$k; done; gpssvm --merge share?"));
    assert_eq!(merged, desk.output(line));
}

#[test]
fn a_failure_merges_as_it_ran() {
    let desk = Desk::new().with("m.gps", FRAGILE);
    let line = "gpssvm m.gps --sweep Odds=0,150 --replications 90";
    let merged = desk.run(&format!(
        "for k in 1 2 3; do {line} --shard $k/3 -o share$k || true; done; gpssvm --merge share?"
    ));
    assert_eq!((merged.status, merged.stdout), (3, desk.run(line).stdout));
}

#[test]
fn a_missing_repeated_foreign_or_damaged_share_is_refused() {
    let desk = Desk::new();
    desk.output(&format!(
        "{SWEEP} --shard 1/2 -o one; {SWEEP} --shard 2/2 -o two; cp one again; {SWEEP} --seed 2 --shard 2/2 -o reseeded
         sed -i s/300/301/ bank.gps; {SWEEP} --shard 2/2 -o edited
         sed '$d' two > cut; sed 2s/300/301/ two > changed"
    ));
    desk.says("gpssvm --merge one", 1, "missing-share");
    for (file, words) in [
        ("again", "the same share"),
        ("reseeded", "another experiment"),
        ("edited", "another experiment"),
        ("cut", "damaged"),
        ("changed", "damaged"),
        ("bank.gps", "not a share"),
    ] {
        let message = desk.says(&format!("gpssvm --merge one {file}"), 1, "bad-share");
        assert!(message.contains(words), "{message}");
    }
}
