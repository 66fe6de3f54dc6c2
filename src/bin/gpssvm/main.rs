//! `gpssvm`: runs a model, or an experiment on it.

mod experiment;
mod flags;
mod single;
mod trace;
mod watch;

use std::path::Path;
use std::process::ExitCode;

use gpss::{Console, Exit, Model, protect, read_file, write_output};
use gpss_bytecode::SourceFile;
use gpss_compiler::checks::endless;
use gpss_diagnostics::Diagnostic;
use gpss_lab::experiment::Grid;
use gpss_lab::report::Format;
use gpss_lab::{Description, Parameters, Plan};

use flags::Flags;

fn main() -> ExitCode {
    gpss::main(|flags: &Flags| &flags.common, run)
}

fn run(flags: &Flags, console: &Console) -> Result<(), Exit> {
    let output = flags.output.as_deref();
    let mut inputs = flags.model.iter().chain(&flags.experiment.variants).chain(&flags.merge);
    inputs.try_for_each(|input| protect(input, output, console))?;
    let Some(path) = &flags.model else { return experiment::merge(flags, console) };

    let misuse = |error| console.misuse(error);
    let (mut plan, sweeps) = (flags.plan().map_err(misuse)?, flags.sweeps().map_err(misuse)?);
    let mut model = Model::load_quietly(path, &flags.source, false, console)?;
    if flags.describe {
        let (format, description) =
            (Format::from(flags.output_format(None)), Description::of(&model.program));
        return write_output(output, console, |out| format.write_description(out, &description));
    }

    if let Some(path) = &flags.experiment.variants {
        plan.grid = read_variants(path, flags, &model, console)?;
    }
    sweeps.iter().try_for_each(|sweep| plan.grid.sweep(sweep)).map_err(misuse)?;
    plan.generator(model.program.dialect).map_err(misuse)?;
    ensure_end(&mut model, &plan, console).map_err(|error| model.refuse(&error, console))?;
    model.tell(console);

    let run = if plan.is_experiment() { experiment::run } else { single::run };
    run(&model, plan, flags, console)
}

fn read_variants(path: &Path, flags: &Flags, model: &Model, console: &Console) -> Result<Grid, Exit> {
    let text = read_file(path)
        .and_then(|bytes| gpss_compiler::read::decode(&bytes, flags.source.encoding.as_deref()));
    let text = text.map_err(|error| console.refuse(error))?.replace("\r\n", "\n").replace('\r', "\n");
    Grid::of_variants(&text, &Parameters::of(&model.program)).map_err(|error| {
        console.say(&error, &[SourceFile { name: path.display().to_string(), text: Some(text) }]);
        Exit::Refused
    })
}

/// Asks for a missing START, and refuses a run that nothing would end.
fn ensure_end(model: &mut Model, plan: &Plan, console: &Console) -> Result<(), Diagnostic> {
    if plan.until.is_none()
        && gpss_lab::lacks_start(&model.program)
        && let Some(count) = watch::ask_for_start(console)
    {
        gpss_lab::set_start(&mut model.program, count)?;
    }
    let Some(error) = endless(&model.program) else { return Ok(()) };
    // The compiler's warning of the same is now either needless or an error.
    model.remarks.retain(|remark| remark.code() != error.code());
    if plan.until.is_some() { Ok(()) } else { Err(error) }
}
