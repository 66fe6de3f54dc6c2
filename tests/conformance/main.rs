//! Runs each model below this folder through both commands. `README.md` describes a case.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output};

use libtest_mimic::{Arguments, Failed, Trial};

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance");
    let models =
        entries(&root).filter(|path| path.is_dir()).flat_map(|folder| with_extension(&folder, "gps"));
    let trials = models.map(|model| {
        let name = model.strip_prefix(&root).unwrap().with_extension("").display().to_string();
        Trial::test(name, move || check(&model))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn with_extension(folder: &Path, wanted: &'static str) -> impl Iterator<Item = PathBuf> + use<> {
    entries(folder).filter(move |path| path.extension().is_some_and(|extension| extension == wanted))
}

fn check(model: &Path) -> Result<(), Failed> {
    let name = model.file_name().unwrap().to_str().unwrap();
    let (output, messages) = compile_and_run(model, name)?;
    if let Ok(report) = fs::read_to_string(model.with_extension("report")) {
        if !output.status.success() {
            return Err(messages.into());
        }
        let (wanted, got) = (report_rows(&report), report_rows(str::from_utf8(&output.stdout)?));
        return match (0..wanted.len().max(got.len())).find(|&row| wanted.get(row) != got.get(row)) {
            Some(row) => Err(format!("wanted {:?}\n   got {:?}", wanted.get(row), got.get(row)).into()),
            None => Ok(()),
        };
    }
    let stop = fs::read_to_string(model.with_extension("stop"))?;
    let lines = stop.lines().find_map(|field| field.strip_prefix("line=")).ok_or("no `line=`")?;
    let points_there = lines.split_whitespace().any(|line| messages.contains(&format!("{name}:{line}:")));
    if matches!(output.status.code(), Some(1 | 3)) && points_there {
        return Ok(());
    }
    Err(format!("wanted a stop at line {lines}, got {}\n{messages}", output.status).into())
}

/// The outcome of the last command that ran, and the messages of both.
fn compile_and_run(model: &Path, name: &str) -> Result<(Output, String), Failed> {
    let folder = tempfile::tempdir()?;
    for file in with_extension(model.parent().unwrap(), "txt").chain([model.to_owned()]) {
        fs::copy(&file, folder.path().join(file.file_name().unwrap()))?;
    }
    let is_native = String::from_utf8_lossy(&fs::read(model)?).contains(r"{\rtf");
    let dialect: &[&str] = if is_native { &[] } else { &["--dialect", "world"] };
    let mut messages = String::new();
    let mut run = |command, arguments: &[&str]| {
        let output = Command::new(command).args(arguments).current_dir(&folder).output();
        output.inspect(|output| messages += &String::from_utf8_lossy(&output.stderr))
    };
    let mut output = run(env!("CARGO_BIN_EXE_gpssc"), &[&[name, "-o", "m.gbc"], dialect].concat())?;
    if output.status.success() {
        output = run(env!("CARGO_BIN_EXE_gpssvm"), &["m.gbc"])?;
    }
    Ok((output, messages))
}

/// The words of each line of the reports, without their titles and the journal.
fn report_rows(text: &str) -> Vec<Vec<&str>> {
    let mut inside = false;
    let lines = text.lines().filter(|line| {
        inside = line.contains("START TIME")
            || inside && !line.contains("Simulation Report") && line.trim() != "JOURNAL";
        inside && !line.trim().is_empty()
    });
    lines.map(|line| line.split_whitespace().collect()).collect()
}
