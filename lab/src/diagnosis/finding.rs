//! What a diagnosis can say. The words are in `diagnostics/messages/*/diagnosis.ftl`.

use gpss_bytecode::Verb;
use gpss_diagnostics::Lines;
use serde::Serialize;
use strum::VariantNames;

#[derive(Serialize, VariantNames)]
#[serde(tag = "key", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Finding {
    Deadlock,
    Overload {
        name: String,
        load: f64,
        waiting: u64,
    },
    GrowingQueue {
        name: String,
        waiting: u64,
        entries: u64,
    },
    NeverPassed {
        verb: Verb,
        tries: u64,
    },
    /// `verb` is that of the block which should have sent transactions here.
    NeverReached {
        verb: Verb,
    },
}

/// Labels of related cards, and further lines.
#[derive(Serialize)]
#[serde(tag = "key")]
pub enum Remark {
    #[serde(rename = "diagnosis-moment")]
    Moment { clock: f64, transaction: Option<u64> },
    #[serde(rename = "diagnosis-parameters")]
    Parameters { parameters: Vec<String> },
    #[serde(rename = "diagnosis-trail")]
    Trail { steps: Lines<Remark> },
    #[serde(rename = "diagnosis-step")]
    Step { clock: f64, line: u32, card: String },
    #[serde(rename = "diagnosis-holds")]
    Holds { transaction: u64, held: String, wanted: String },
    #[serde(rename = "diagnosis-waiting")]
    Waiting { count: u64, first: u64, why: &'static str, names: Vec<String> },
    #[serde(rename = "diagnosis-held-by")]
    HeldBy { name: String, owner: u64 },
    #[serde(rename = "diagnosis-exhausted")]
    Exhausted { count: u64 },
    #[serde(rename = "diagnosis-crowd")]
    Crowd { count: u64 },
}
