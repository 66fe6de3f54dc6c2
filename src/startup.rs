//! The flags that both commands have, and the `main` that serves them.

use std::io::Write;
use std::process::ExitCode;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, ValueEnum};
use clap_complete::Shell;
use gpss_diagnostics::{Catalogue, Diagnostic, Language, nearest};
use strum::VariantNames;

use crate::message::Trouble;
use crate::{Console, Exit, write_output, write_whole};

#[derive(Args, Debug)]
#[command(next_help_heading = "Messages and help")]
pub struct CommonFlags {
    /// The language of messages [default: that of the locale]
    #[arg(long, value_name = "LANGUAGE", value_parser = one_of::<Language>(), ignore_case = true)]
    lang: Option<Language>,

    /// Keep quiet about the warning or note with this code
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<String>,

    /// Write messages for people, or as JSON lines for an editor
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    message_format: MessageFormat,

    /// Explain a message's code, with a wrong and a right example; `list` prints all codes
    #[arg(long, value_name = "CODE")]
    explain: Option<String>,

    /// Print the script that completes this command in a shell
    #[arg(long, value_name = "SHELL")]
    completions: Option<Shell>,

    /// Print this command's manual page
    #[arg(long)]
    man: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum MessageFormat {
    Text,
    Json,
}

/// Parses a flag whose values are the variants of an enum from another crate.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

/// Reads the command line, and calls `work` unless one of the common flags does all that is asked.
pub fn main<Flags: Parser>(
    common: impl Fn(&Flags) -> &CommonFlags,
    work: impl FnOnce(&Flags, &Console) -> Result<(), Exit>,
) -> ExitCode {
    let flags = Flags::parse();
    let common = common(&flags);
    let locale = || Language::from_locale(&sys_locale::get_locale().unwrap_or_default());
    let console = Console {
        catalogue: Catalogue::new(common.lang.unwrap_or_else(locale)),
        json: common.message_format == MessageFormat::Json,
        allowed: common.allow.clone(),
    };
    let outcome = if let Some(code) = common.allow.iter().find(|code| !console.catalogue.is_code(code)) {
        Err(unknown_code(code, &console))
    } else if let Some(code) = &common.explain {
        explain(code, &console)
    } else if let Some(shell) = common.completions {
        complete(shell, Flags::command(), &console)
    } else if common.man {
        write_output(None, &console, |out: &mut dyn Write| {
            clap_mangen::Man::new(Flags::command()).render(out)
        })
    } else {
        work(&flags, &console)
    };
    outcome.map_or_else(ExitCode::from, |()| ExitCode::SUCCESS)
}

impl CommonFlags {
    /// The flags that need no model.
    pub const ALONE: [&str; 3] = ["explain", "completions", "man"];
}

fn unknown_code(code: &str, console: &Console) -> Exit {
    let suggestion = nearest(code, console.catalogue.codes());
    console.misuse(Diagnostic::error(Trouble::UnknownCode { code }).suggest(suggestion))
}

fn explain(code: &str, console: &Console) -> Result<(), Exit> {
    let text = match code.to_lowercase().as_str() {
        "list" => console.catalogue.codes().join("\n") + "\n",
        known => console.catalogue.explain(known).ok_or_else(|| unknown_code(code, console))?,
    };
    write_whole(None, text.as_bytes(), console)
}

fn complete(shell: Shell, mut command: clap::Command, console: &Console) -> Result<(), Exit> {
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    write_whole(None, &script, console)
}
