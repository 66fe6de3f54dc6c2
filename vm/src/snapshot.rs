//! The state of a simulation as plain values. Every report format is a view of these.
//!
//! Entities come by rising number. A `name` is in capitals, or is the number where the entity was
//! first referred to by number. `retry` counts the transactions that wait for the entity to change.

use gpss_bytecode::{Entity, Verb};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Datum {
    Number(f64),
    Text(String),
    Unspecified,
}

/// The events chains are not part of it: they can hold millions of rows, so `Simulation` streams them.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Snapshot {
    /// When the measurement period began.
    pub start_time: f64,
    pub end_time: f64,
    /// In the byte order of their capitals.
    pub names: Vec<Name>,
    pub blocks: Vec<Block>,
    pub facilities: Vec<Facility>,
    pub queues: Vec<Queue>,
    pub storages: Vec<Storage>,
    pub tables: Vec<Table>,
    pub user_chains: Vec<UserChain>,
    pub transaction_groups: Vec<Group>,
    pub numeric_groups: Vec<Group>,
    pub logic_switches: Vec<Stored>,
    pub savevalues: Vec<Stored>,
    pub matrices: Vec<Matrix>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Name {
    pub name: String,
    pub value: Datum,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Block {
    pub number: u32,
    pub label: Option<String>,
    pub verb: Verb,
    pub entries: u64,
    pub current: u64,
    pub retry: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Facility {
    pub name: String,
    pub entries: u64,
    pub utilisation: f64,
    pub mean_time: f64,
    pub available: bool,
    pub owner: Option<u64>,
    pub pending: u64,
    pub interrupted: u64,
    pub retry: u64,
    pub delayed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Queue {
    pub name: String,
    pub maximum: u64,
    pub content: u64,
    pub entries: u64,
    pub zero_entries: u64,
    pub mean_content: f64,
    pub mean_time: f64,
    pub mean_nonzero_time: f64,
    pub retry: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Storage {
    pub name: String,
    pub capacity: u64,
    pub remaining: u64,
    pub minimum: u64,
    pub maximum: u64,
    pub entries: u64,
    pub available: bool,
    pub mean_content: f64,
    pub utilisation: f64,
    pub retry: u64,
    pub delayed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Table {
    pub name: String,
    pub count: u64,
    pub mean: f64,
    pub deviation: f64,
    pub retry: u64,
    /// From the first class that has a count to the last.
    pub classes: Vec<Class>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Class {
    /// Exclusive. The table's first class has none.
    pub above: Option<f64>,
    /// Inclusive. The table's last class has none, unless it is also its first.
    pub up_to: Option<f64>,
    pub frequency: u64,
    pub cumulative_percent: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct UserChain {
    pub name: String,
    pub size: u64,
    pub mean_content: f64,
    pub entries: u64,
    pub maximum: u64,
    pub mean_time: f64,
    pub retry: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Group {
    pub name: String,
    pub size: u64,
    pub retry: u64,
}

/// A savevalue or a logic switch.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Stored {
    pub name: String,
    pub value: Datum,
    pub retry: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Matrix {
    pub name: String,
    pub shape: Vec<u32>,
    /// The last index runs fastest.
    pub elements: Vec<Datum>,
    pub retry: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Transaction {
    pub number: u64,
    pub priority: i32,
    pub mark_time: f64,
    pub assembly_set: u64,
    /// A block number; 0 until it enters one.
    pub current: u32,
    pub next: u32,
    pub place: Place,
    /// In the order of the standard report.
    pub parameters: Vec<Name>,
}

/// What a transaction is waiting for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "on", rename_all = "kebab-case")]
pub enum Place {
    CurrentEvents,
    FutureEvents {
        due: f64,
    },
    /// On the delay or pending chain of a facility or storage, or on a user chain.
    Chain {
        entity: Entity,
        name: String,
    },
    /// Refused until one of these changes. The clock is not listed.
    Retry {
        entities: Vec<(Entity, String)>,
    },
    /// In an ASSEMBLE, GATHER or MATCH block.
    Assembly,
    /// Held up until it gets a facility back.
    Preempted,
}

/// How full a queue, storage, facility or user chain is.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub entity: Entity,
    pub name: String,
    pub content: u64,
    /// The integral of `content` over the measurement period, up to the time asked for.
    pub area: f64,
}
