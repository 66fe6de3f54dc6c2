//! All that a model can reach: the files below its own folder, and its output folder.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use cap_std::ambient_authority;
use cap_std::fs::Dir;
use gpss_bytecode::{Dialect, Program, Settings};
use gpss_compiler::{Files, MAX_SOURCE_BYTES};
use gpss_diagnostics::Diagnostic;
use gpss_vm::{Host, OutsideFolder};

use crate::message::cannot_write;
use crate::output::{folder_of, replace};

/// The folder of a model. No path or symbolic link leads out of it.
#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
    /// `MODEL.out`, in the folder.
    output: PathBuf,
}

impl Folder {
    pub fn of(model: &Path) -> Self {
        Self {
            path: folder_of(model).into(),
            output: Path::new(model.file_name().unwrap_or_default()).with_extension("out"),
        }
    }

    /// Writes the files that a run closed, each whole or not at all.
    pub fn save(&self, files: &BTreeMap<String, String>) -> Result<(), Diagnostic> {
        files.iter().try_for_each(|(name, text)| {
            let path = self.path.join(&self.output).join(name);
            (self.make_room_for(name.as_ref()))
                .and_then(|()| replace(&path, |out| out.write_all(text.as_bytes())))
                .map_err(|error| cannot_write(&path, &error))
        })
    }

    fn open(&self) -> io::Result<Dir> {
        Dir::open_ambient_dir(&self.path, ambient_authority())
    }

    /// Creates the folders that an output file lies in. It fails if a link leads them elsewhere.
    fn make_room_for(&self, name: &Path) -> io::Result<()> {
        let folder = self.open()?;
        folder.create_dir_all(&self.output)?;
        if folder.symlink_metadata(&self.output)?.is_symlink() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        folder.open_dir(&self.output)?.create_dir_all(name.parent().unwrap_or(name))
    }
}

/// Reads to the end, unless that lies beyond the largest input.
pub(crate) fn read_bounded(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if input.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_SOURCE_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

fn is_same_name(one: &OsStr, other: &OsStr) -> bool {
    one.to_string_lossy().to_uppercase() == other.to_string_lossy().to_uppercase()
}

/// The path of `name` in the subfolder `above`, in the letter case that the file has. Models come from
/// Windows, where the case of a name does not matter.
fn as_saved(folder: &Dir, above: &Path, name: &OsStr) -> PathBuf {
    let written = above.join(name);
    if folder.symlink_metadata(&written).is_ok() {
        return written;
    }
    let names = folder
        .read_dir(Path::new(".").join(above))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.file_name());
    names.filter(|other| is_same_name(other, name)).min().map_or(written, |saved| above.join(saved))
}

impl Files for Folder {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let folder = self.open()?;
        let path = Path::new(path).iter().fold(PathBuf::new(), |above, name| as_saved(&folder, &above, name));
        // Opening a named pipe would wait for ever.
        if !folder.metadata(&path)?.is_file() {
            return Err(io::ErrorKind::NotFound.into());
        }
        read_bounded(folder.open(path)?)
    }
}

impl Host for Folder {
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>, OutsideFolder> {
        // What an earlier run wrote must not change this one.
        if Path::new(path).iter().next().is_some_and(|first| is_same_name(first, self.output.as_ref())) {
            return Ok(None);
        }
        match Files::read(self, path) {
            // The refusal is cap-std's own, not the system's.
            Err(error)
                if error.kind() == io::ErrorKind::PermissionDenied && error.raw_os_error().is_none() =>
            {
                Err(OutsideFolder)
            }
            bytes => Ok(bytes.ok()),
        }
    }

    fn translate(&self, text: &str, dialect: Dialect, settings: &Settings) -> Result<Program, Diagnostic> {
        gpss_compiler::statement(text, dialect, settings)
    }
}
