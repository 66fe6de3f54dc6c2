//! The compiler, the VM and the lab as the page sees them.
//!
//! Values cross as JSON, in the shapes that `page/protocol.ts` declares. A refused request throws a
//! list of problems.

mod experiment;
mod glossary;
mod model;
mod run;
mod speaker;
mod watch;
mod words;

use serde::de::DeserializeOwned;

/// Moves in one call of `advance`: few enough for Stop to feel immediate.
const BUDGET: u64 = 50_000;

const IN_MEMORY: &str = "writing to memory cannot fail";

/// Reads what the page sent. Only a fault of the page can make it fail.
fn received<T: DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).expect("the page keeps to protocol.ts")
}
