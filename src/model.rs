//! Loading a model, as source or compiled.

use std::fs::File;
use std::io;
use std::path::Path;

use clap::Args;
use gpss_bytecode::{Dialect, Program, SourceFile, is_gbc};
use gpss_compiler::{Compilation, compile};
use gpss_diagnostics::Diagnostic;

use crate::folder::read_bounded;
use crate::message::{Trouble, cannot_read};
use crate::{Console, Exit, Folder, one_of};

#[derive(Args, Debug)]
pub struct ModelFlags {
    /// Read the model in this dialect, whatever it says or shows
    #[arg(long, value_parser = one_of::<Dialect>(), ignore_case = true)]
    pub dialect: Option<Dialect>,

    /// Run as if the model's START said N, or supply a START where it has none
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1 << 53))]
    pub start: Option<u64>,

    /// The encoding of the text, such as windows-1251, if it is guessed wrongly
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<String>,
}

impl ModelFlags {
    pub fn options(&self, embed_source: bool) -> gpss_compiler::Options {
        gpss_compiler::Options { dialect: self.dialect, encoding: self.encoding.clone(), embed_source }
    }
}

pub struct Model {
    pub program: Program,
    /// The files that messages point into, with their text where it is at hand.
    pub sources: Vec<SourceFile>,
    pub folder: Folder,
    /// The compiler's warnings and notes, until [`Self::tell`] prints them.
    pub remarks: Vec<Diagnostic>,
}

impl Model {
    /// Loads a `.gps` or a `.gbc`, and prints what the compiler has to say.
    pub fn load(
        path: &Path,
        flags: &ModelFlags,
        embed_source: bool,
        console: &Console,
    ) -> Result<Self, Exit> {
        let mut model = Self::load_quietly(path, flags, embed_source, console)?;
        model.tell(console);
        Ok(model)
    }

    /// Prints nothing unless the model is refused.
    pub fn load_quietly(
        path: &Path,
        flags: &ModelFlags,
        embed_source: bool,
        console: &Console,
    ) -> Result<Self, Exit> {
        let bytes = read_file(path).map_err(|diagnostic| console.refuse(diagnostic))?;
        let folder = Folder::of(path);
        let mut model = if is_gbc(&bytes) || path.extension().is_some_and(|extension| extension == "gbc") {
            let program = open_compiled(&bytes, flags).map_err(|error| console.refuse(error))?;
            Self { sources: gpss_lab::diagnosis::sources(&program), program, folder, remarks: Vec::new() }
        } else {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let Compilation { program, diagnostics, sources } =
                compile(&name, &bytes, &folder, &flags.options(embed_source));
            let Some(program) = program else {
                console.say_all(&diagnostics, &sources);
                return Err(Exit::Refused);
            };
            Self { program, sources, folder, remarks: diagnostics }
        };
        if model.program.blocks.is_empty() && model.program.commands.is_empty() {
            return Err(
                console.refuse(Diagnostic::error(Trouble::EmptyModel { path: path.display().to_string() }))
            );
        }
        if let Some(count) = flags.start {
            gpss_lab::set_start(&mut model.program, count).map_err(|error| model.refuse(&error, console))?;
        }
        Ok(model)
    }

    pub fn tell(&mut self, console: &Console) {
        console.say_all(&std::mem::take(&mut self.remarks), &self.sources);
    }

    /// Says why the model cannot be run as asked.
    pub fn refuse(&self, error: &Diagnostic, console: &Console) -> Exit {
        console.say_all(self.remarks.iter().chain([error]), &self.sources);
        Exit::Refused
    }
}

fn open_compiled(bytes: &[u8], flags: &ModelFlags) -> Result<Program, Diagnostic> {
    let program = Program::from_bytes(bytes)?;
    if flags.dialect.is_some_and(|asked| asked != program.dialect) {
        return Err(Diagnostic::error(Trouble::AlreadyCompiled { dialect: program.dialect }));
    }
    Ok(program)
}

pub fn open_file(path: &Path) -> Result<File, Diagnostic> {
    // Systems differ in what opening a folder does.
    let file = if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    file.map_err(|error| cannot_read(path, &error))
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    read_bounded(open_file(path)?).map_err(|error| cannot_read(path, &error))
}
