//! What the lab has to say. `lab.ftl` words it.

use gpss_bytecode::Entity;
use serde::Serialize;

#[derive(Serialize, strum::VariantNames)]
#[serde(tag = "key", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Trouble<'a> {
    NoStart,
    SeveralStarts { flag: &'a str },
    BadSetFlag { text: &'a str },
    BadSweep { text: &'a str, problem: &'a str },
    TooManyPoints { most: usize },
    UnknownParameter { name: &'a str, known: Option<Vec<String>> },
    BadCapacity { name: &'a str, value: f64 },
    SetTwice { name: &'a str },
    FixedGenerator { flag: &'a str },
    UnknownInMeasure { measure: &'a str, name: &'a str, entity: Option<Entity> },
    NameInMeasure { measure: &'a str, name: &'a str },
    MeasureNotANumber { measure: &'a str },
    BadCondition { text: &'a str },
    BadVariants { problem: &'a str, column: &'a str, text: &'a str },
    WarmupChosen { time: f64 },
    WarmupTooLong { warmup: f64, end: f64 },
    WarmupUnsettled { point: Option<String> },
    PrecisionNotReached { measure: String, replications: u64 },
    ReplicationFailed { replication: u64, point: Option<String>, flags: String },
    BestPoint { point: String, rivals: Option<String> },
    NoBestPoint,
    BadShare { file: &'a str, problem: &'a str, other: &'a str },
    MissingShare { missing: Vec<u64>, of: u64 },
}

/// Labels and further lines, which are not codes.
#[derive(Serialize)]
#[serde(tag = "key")]
pub(crate) enum Remark<'a> {
    #[serde(rename = "lab-another-start")]
    AnotherStart,
    #[serde(rename = "lab-at-points")]
    AtPoints { points: String },
    #[serde(rename = "lab-in-measure")]
    InMeasure { measure: &'a str },
}
