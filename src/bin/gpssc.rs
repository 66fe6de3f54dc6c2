//! The compiler's command line.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use gpss::{CommonFlags, Console, Exit, Model, ModelFlags, protect, read_file, write_whole};
use gpss_lab::picture;

/// Compile a GPSS model to a .gbc file, which gpssvm runs
#[derive(Debug, Parser)]
#[command(name = "gpssc", version)]
struct Flags {
    /// The model: plain text, or a file that GPSS World saved
    #[arg(required_unless_present_any = CommonFlags::ALONE)]
    model: Option<PathBuf>,

    /// Where to write; - is standard output [default: MODEL.gbc, or standard output with --emit]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    reading: ModelFlags,

    /// Keep the source text, comments and all, in the .gbc file
    #[arg(long)]
    embed_source: bool,

    /// Only look for mistakes, and write nothing
    #[arg(long, conflicts_with_all = ["output", "emit"])]
    check: bool,

    /// Write this in place of the .gbc file
    #[arg(long, value_name = "WHAT")]
    emit: Option<Emit>,

    #[command(flatten)]
    common: CommonFlags,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Emit {
    /// The bytecode, card by card
    Listing,
    /// The model as plain UTF-8 text, even if it has mistakes
    Text,
    /// The block diagram, in SVG
    Diagram,
}

fn main() -> ExitCode {
    gpss::main(|flags: &Flags| &flags.common, run)
}

fn run(flags: &Flags, console: &Console) -> Result<(), Exit> {
    let path = flags.model.as_deref().expect("clap asks for a model");
    let program =
        || Model::load(path, &flags.reading, flags.embed_source, console).map(|model| model.program);
    if flags.check {
        return program().map(drop);
    }
    let bytes = match flags.emit {
        None => program()?.to_bytes(),
        Some(Emit::Listing) => program()?.listing().into_bytes(),
        Some(Emit::Diagram) => picture::diagram(&program()?, &[], picture::PAGE_COLUMNS).into_bytes(),
        Some(Emit::Text) => text(path, flags, console)?.into_bytes(),
    };
    let output = flags.output.clone().or_else(|| flags.emit.is_none().then(|| path.with_extension("gbc")));
    protect(path, output.as_deref(), console)?;
    write_whole(output.as_deref(), &bytes, console)
}

fn text(path: &Path, flags: &Flags, console: &Console) -> Result<String, Exit> {
    let text = read_file(path)
        .and_then(|bytes| gpss_compiler::plain_text(&bytes, &flags.reading.options(false)))
        .map_err(|error| console.refuse(error))?;
    let Some(count) = flags.reading.start else { return Ok(text) };
    // This refuses a model with several STARTs.
    Model::load(path, &flags.reading, false, console)?;
    Ok(gpss_compiler::with_start(&text, count))
}
