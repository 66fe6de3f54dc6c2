//! The settings that GPSS World saves with a model.

use bincode::{Decode, Encode};
use serde::Serialize;
use strum::{Display, EnumIter, EnumString};

/// A part of the standard report that a setting can hide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, Display, EnumIter, EnumString, Serialize)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
pub enum Section {
    Names,
    Blocks,
    Facilities,
    Queues,
    Storages,
    Tables,
    Matrices,
    Savevalues,
    UserChains,
    LogicSwitches,
    TransactionGroups,
    NumericGroups,
    CurrentEvents,
    FutureEvents,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Settings {
    /// The stream of World's generator that orders tied events; 0 leaves them as scheduled.
    pub tie_stream: u32,
    pub generate_stream: u32,
    pub advance_stream: u32,
    pub transfer_stream: u32,
    /// A failure on a data stream stops the run.
    pub stream_errors_stop: bool,
    /// The local error that INTEGRATE allows.
    pub tolerance: f64,
    /// The report has six decimals, not three.
    pub six_places: bool,
    pub scientific: bool,
    /// `*` multiplies and `#` marks indirection.
    pub star_multiplies: bool,
    pub hidden: Vec<Section>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            tie_stream: 1,
            generate_stream: 1,
            advance_stream: 1,
            transfer_stream: 1,
            stream_errors_stop: false,
            tolerance: 1e-6,
            six_places: false,
            scientific: false,
            star_multiplies: false,
            hidden: vec![Section::Matrices],
        }
    }
}
