//! What `gpssvm` itself has to say. `cli.ftl` words it.

use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "kebab-case")]
pub enum Trouble<'a> {
    UnknownTracedBlock { name: &'a str },
    Interrupted { kept: bool },
}

/// What only a terminal is shown.
#[derive(Serialize)]
#[serde(tag = "key", rename_all = "kebab-case")]
pub enum Live {
    AskStart,
    RunProgress { clock: f64, count: i64 },
    ExperimentProgress { done: u64, all: u64 },
}
