//! The options that only make sense for a model with one START.

use gpss_bytecode::{Program, Site};
use gpss_diagnostics::Diagnostic;

use crate::message::{Remark, Trouble};

/// Gives the model's one START this count, or supplies a START where it has none.
pub fn set_start(program: &mut Program, count: u64) -> Result<(), Diagnostic> {
    program.set_start(count as f64).map_err(|sites| several_starts("--start", &sites))
}

pub(crate) fn several_starts(flag: &str, sites: &[Site]) -> Diagnostic {
    let error = Diagnostic::error(Trouble::SeveralStarts { flag }).at(sites[0].into());
    sites[1..].iter().fold(error, |error, &site| error.also(site.into(), Remark::LabAnotherStart))
}
