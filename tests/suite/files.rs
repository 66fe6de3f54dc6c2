//! What is written, where, and what happens when it cannot be.

use std::io::Read;
use std::process::Stdio;

use crate::desk::Desk;

/// Copies the first line of one file to another.
fn copier(from: &str, to: &str) -> String {
    format!(
        "GENERATE ,,,1\nOPEN \"{from}\",1\nREAD Text,1\nOPEN \"{to}\",2\nWRITE (Catenate(\"got \",P$Text)),2\nCLOSE ,2\nTERMINATE 1\nSTART 1\n"
    )
}

#[test]
fn a_model_reads_beside_itself_and_writes_below_its_output_folder() {
    let desk = Desk::new().with("lab/m.gps", copier("in.txt", "logs/out.txt")).with("lab/in.txt", "this\n");
    // The second run must not find what the first wrote.
    desk.output("gpssvm lab/m.gps && gpssvm lab/m.gps");
    assert_eq!(desk.read("lab/m.out/logs/out.txt"), "got this\r\n");
}

#[test]
fn a_file_is_found_in_any_letter_case_but_never_among_earlier_output() {
    let desk = Desk::new().with("m.gps", "INCLUDE \"PARTS/Copy.TXT\"\n").with("in.txt", "this\n");
    let desk = desk.with("parts/copy.txt", copier("IN.TXT", "out.txt"));
    assert_eq!(desk.output("gpssvm m.gps > /dev/null; cat m.out/out.txt"), "got this\r\n");

    let desk = desk.with(
        "m.gps",
        copier("M.OUT/out.txt", "again.txt").replace("READ Text,1", "READ Text,1,Done\nDone BUFFER"),
    );
    assert!(!desk.output("gpssvm m.gps --trace; cat m.out/again.txt").contains("this"));
}

#[test]
fn no_link_leads_out_of_the_folder() {
    let desk = Desk::new().with("lab/m.gps", copier("in.txt", "out.txt")).with("other/note.txt", "private\n");
    let done = desk.run("ln -s ../other/note.txt lab/in.txt && gpssvm lab/m.gps");
    assert!(done.status == 3 && !done.stdout.contains("private"), "{done:?}");

    desk.says(
        "rm lab/in.txt && echo this > lab/in.txt && ln -s ../other lab/m.out && gpssvm lab/m.gps",
        1,
        "cannot-write",
    );
    assert_eq!(desk.output("ls other"), "note.txt\n");
}

#[test]
fn output_can_go_to_a_device_or_through_a_link() {
    let desk = Desk::new();
    let report = desk.output("gpssvm shop.gps");
    assert_eq!(desk.output("gpssvm shop.gps -o /dev/null"), "");
    assert_eq!(
        desk.output("echo first > log; gpssvm shop.gps -o /dev/stdout >> log; cat log"),
        format!("first\n{report}")
    );
    assert_eq!(
        desk.output("touch real; ln -s real link; gpssvm shop.gps -o link; test -L link; cat real"),
        report
    );
}

#[test]
fn a_write_that_fails_leaves_the_earlier_file_and_nothing_else() {
    let desk = Desk::new().with("out/report.txt", "earlier");
    desk.says("ulimit -f 1; gpssvm shop.gps --trace -o out/report.txt", 1, "cannot-write");
    assert_eq!(desk.output("ls -A out; cat out/report.txt"), "report.txt\nearlier");
}

#[test]
fn a_killed_run_leaves_the_earlier_file_and_nothing_else() {
    let desk = Desk::new().with("out/report.json", "earlier");
    // A trace on standard error shows that the run has begun.
    let line = "exec gpssvm shop.gps --dialect classic --start 1000000000000 --trace -o out/report.json";
    let mut child = desk.command(line).stderr(Stdio::piped()).spawn().unwrap();
    child.stderr.as_mut().unwrap().read_exact(&mut [0; 1000]).unwrap();
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    assert_eq!(desk.output("ls -A out; cat out/report.json"), "report.json\nearlier");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named() {
    for flags in ["", "--format json", "--replications 2 --format csv"] {
        let message = Desk::new().says(&format!("gpssvm shop.gps {flags} > /dev/full"), 1, "cannot-write");
        assert!(message.contains("the disk is full"), "{message}");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let done = Desk::new().run("gpssvm shop.gps --dialect classic --start 1000000000000 --trace | head -1");
    assert_eq!((done.status, done.stdout.lines().count(), done.stderr.as_str()), (0, 1, ""));
}

#[test]
fn results_given_as_the_model_are_named_for_what_they_are() {
    let desk = Desk::new();
    for flags in ["", "--format json", "--format csv", "--replications 2", "--replications 2 --shard 1/2"] {
        let message = desk.says(&format!("gpssvm shop.gps {flags} -o out; gpssvm out"), 1, "not-a-model");
        assert!(message.contains("simulation report"), "{message}");
    }
    let message = desk.says("gpssvm shop.gps -o out.html; gpssc out.html", 1, "not-a-model");
    assert!(message.contains("web page"), "{message}");
}

#[test]
fn the_model_is_never_overwritten() {
    Desk::new().says("gpssvm shop.gps -o ./shop.gps", 1, "output-is-input");
}
