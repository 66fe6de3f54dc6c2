//! What the options ask of a model's START commands.

use gpss_bytecode::{Program, Site, Verb};
use gpss_diagnostics::Diagnostic;

use crate::message::{Remark, Trouble};

/// Gives the model's one START this count, or supplies a START where it has none.
pub fn set_start(program: &mut Program, count: u64) -> Result<(), Diagnostic> {
    program.set_start(count as f64).map_err(|sites| several_starts("--start", &sites))
}

/// Whether the model has blocks, and no command that would put them to use.
pub fn lacks_start(program: &Program) -> bool {
    let runs = |verb| matches!(verb, Verb::Start | Verb::Step | Verb::Conduct);
    !program.blocks.is_empty() && !program.commands.iter().any(|command| runs(command.verb))
}

pub(crate) fn require_start(program: &Program) -> Result<(), Diagnostic> {
    match program.blocks.last().filter(|_| lacks_start(program)) {
        Some(last) => Err(Diagnostic::error(Trouble::NoStart).at(last.site.into())),
        None => Ok(()),
    }
}

pub(crate) fn require_one_start(program: &Program, flag: &str) -> Result<(), Diagnostic> {
    let sites: Vec<Site> = program.commands_with(Verb::Start).map(|start| start.site).collect();
    if sites.len() > 1 { Err(several_starts(flag, &sites)) } else { Ok(()) }
}

fn several_starts(flag: &str, sites: &[Site]) -> Diagnostic {
    let error = Diagnostic::error(Trouble::SeveralStarts { flag }).at(sites[0].into());
    sites[1..].iter().fold(error, |error, &site| error.also(site.into(), Remark::AnotherStart))
}
