//! What the checks can say. The words are in `diagnostics/messages/*/checks.ftl`.

use gpss_bytecode::{Dialect, Entity, Verb};
use serde::Serialize;
use strum::VariantNames;

/// A field `why` picks one of the wordings of its message.
#[derive(Serialize, VariantNames)]
#[serde(tag = "key", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Finding {
    UndefinedLabel { name: String },
    UndefinedEntity { entity: Entity, name: String, card: String },
    UndefinedName { name: String },
    UndefinedProcedure { name: String },
    DefinedTooLate { name: String, verb: Verb },
    LabelAsEntity { name: String },
    NameAsValue { entity: Entity, name: String },
    SnaAsName { entity: Entity, written: String, name: String },
    MisreadVariable { name: String, verb: Verb },
    NeverChanged { entity: Entity, name: String, dialect: Dialect },
    SimilarNames { entity: Entity, name: String, other: String },

    RunsIntoGenerate { verb: Verb, why: &'static str },
    RunsOffTheEnd { verb: Verb, why: &'static str },
    TransferWithoutComma { name: String },
    UnreachableBlocks { count: usize },
    RefusalAfterGenerate { verb: Verb },

    NeverReleased { entity: Entity, name: String, verb: Verb, why: &'static str },
    NotHeld { entity: Entity, name: String, verb: Verb },
    TakenTwice { entity: Entity, name: String, verb: Verb },
    HeldNoTime { name: String, verb: Verb },
    StorageSeized { name: String },
    UnitsDiffer { name: String, taken: f64, given: f64 },
    QueueWithoutWait { name: String, verb: Verb, why: &'static str },

    EndlessRun,
    TooFewArrivals { arrivals: f64, most: f64, count: f64 },
    EndlessArrivals,
    TimerNeverFires { count: f64, end: f64, due: f64 },
    ShowAfterStart,

    SpreadAboveMean { mean: f64, spread: f64 },
    SpreadEqualsMean { mean: f64 },
    PriorityOutOfRange { priority: f64 },
    CutMean { written: f64, real: f64 },
    PoissonAsGap,
    RandomAsFraction { name: String, fraction: f64, thousandths: f64 },
    UtilisationAsFraction { name: String, fraction: f64, thousandths: f64 },
    FunctionPoints { x: f64, point: usize, why: &'static str },
    OddExponential { x: f64, y: f64, expected: f64, mean: f64 },

    WorldQuirk { why: &'static str },
}

/// Labels of related cards, and further lines.
#[derive(Serialize)]
#[serde(tag = "key")]
pub enum Remark {
    #[serde(rename = "checks-more-alike")]
    MoreAlike { count: usize },
    #[serde(rename = "checks-labelled-here")]
    LabelledHere,
    #[serde(rename = "checks-other-spelling")]
    OtherSpelling,
    #[serde(rename = "checks-run-starts")]
    RunStarts,
    #[serde(rename = "checks-generate")]
    Generate,
    #[serde(rename = "checks-last-unreachable")]
    LastUnreachable,
    #[serde(rename = "checks-leaves-model")]
    LeavesModel,
    #[serde(rename = "checks-taken-here")]
    TakenHere { entity: Entity, name: String },
    #[serde(rename = "checks-given-here")]
    GivenHere,
    #[serde(rename = "checks-waits-here")]
    WaitsHere,
    #[serde(rename = "checks-blank-terminate")]
    BlankTerminate,
    #[serde(rename = "checks-storage")]
    Storage,
    #[serde(rename = "checks-timer")]
    Timer,
}
