//! The commands in these pages work, and print what the pages show.
//!
//! In a `console` block, a line that starts with `$ ` is run, in a folder that holds the examples. The
//! lines after it must be among those that it prints, in order; `...` marks where some are left out.
//! A block with a file name after its language is saved under that name.

use std::fs;
use std::path::Path;

use crate::desk::Desk;

fn follow(page: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut desk = Desk::new();
    desk.output(&format!("cp -r '{}' .", root.join("examples").display()));
    let text = fs::read_to_string(root.join("docs").join(page)).unwrap();
    let mut commands = 0;
    for block in text.split("```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        if let Some((_, name)) = info.split_once(' ') {
            desk = desk.with(name, body);
        } else if info == "console" {
            for step in format!("\n{}", body.replace("\\\n", "")).split("\n$ ").skip(1) {
                check(&desk, step);
                commands += 1;
            }
        }
    }
    assert!(commands > 0);
}

fn check(desk: &Desk, step: &str) {
    let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
    let done = desk.run(&format!("exec 2>&1; {command}"));
    assert_eq!(done.status != 0, shown.contains("error["), "{command}\n{}", done.stdout);
    let mut printed = done.stdout.lines();
    for line in shown.lines().filter(|line| !["", "..."].contains(line)) {
        assert!(
            printed.any(|other| other.trim_end() == line),
            "{command}\ndoes not print\n{line}\nbut\n{}",
            done.stdout
        );
    }
}

#[test]
fn readme() {
    follow("../README.md");
}

#[test]
fn first_lab() {
    follow("first-lab.md");
}

#[test]
fn teaching() {
    follow("teaching.md");
}

#[test]
fn experiments() {
    follow("experiments.md");
}

#[test]
fn command_line() {
    follow("command-line.md");
}

#[test]
fn output() {
    follow("output.md");
}

#[test]
fn the_reference_has_every_flag() {
    let page = include_str!("../../docs/command-line.md");
    let help = Desk::new().output("gpssc -h; gpssvm -h");
    let words = help.split(|character: char| !character.is_ascii_lowercase() && character != '-');
    for flag in words.filter(|word| word.starts_with("--")) {
        assert!(page.contains(&format!("`{flag}")), "{flag}");
    }
}
