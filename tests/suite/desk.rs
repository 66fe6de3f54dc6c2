//! A scratch folder in which to type commands, as a user would.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// One server, in the classic dialect, with values to set.
pub const SHOP: &str = "\
Gap     EQU        18
Cut     EQU        Gap-2
        GENERATE   Gap,6
        QUEUE      Line
Chair   SEIZE      Joe
        DEPART     Line
        ADVANCE    Cut,4
        RELEASE    Joe
        TERMINATE  1
        START      100
";

/// An M/M/c queue with an offered load of 2.
pub const BANK: &str = "\
; dialect: world
Gap     EQU        1
Tellers STORAGE    3
        GENERATE   (Exponential(1,0,Gap))
        QUEUE      Line
        ENTER      Tellers
        DEPART     Line
        ADVANCE    (Exponential(2,0,2))
        LEAVE      Tellers
        TERMINATE
        GENERATE   300
        TERMINATE  1
        START      1
";

pub struct Desk(TempDir);

/// What a command did.
#[derive(Debug)]
pub struct Done {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    /// It holds `shop.gps` and `bank.gps`.
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap()).with("shop.gps", SHOP).with("bank.gps", BANK)
    }

    pub fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A line of bash, to be run here with both commands on its path.
    pub fn command(&self, line: &str) -> Command {
        let tools = Path::new(env!("CARGO_BIN_EXE_gpssvm")).parent().unwrap();
        let mut command = Command::new("bash");
        command.args(["-e", "-o", "pipefail", "-c", line]).current_dir(&self.0).stdin(Stdio::null());
        command.env("PATH", format!("{}:{}", tools.display(), std::env::var("PATH").unwrap()));
        command.env("LANGUAGE", "en").env("NO_COLOR", "1");
        command
    }

    pub fn run(&self, line: &str) -> Done {
        self.command(line).output().unwrap().into()
    }

    /// The output of a line that must succeed.
    #[track_caller]
    pub fn output(&self, line: &str) -> String {
        let done = self.run(line);
        assert_eq!(done.status, 0, "{line}\n{}", done.stderr);
        done.stdout
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{line} --format json"))).unwrap()
    }

    /// The messages of a line that must end with this status, and give this code.
    #[track_caller]
    pub fn says(&self, line: &str, status: i32, code: &str) -> String {
        let done = self.run(line);
        assert!(done.status == status && done.stderr.contains(&format!("[{code}]")), "{line}\n{done:#?}");
        done.stderr
    }
}

impl From<std::process::Output> for Done {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}
