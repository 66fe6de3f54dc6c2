//! Writing results: a file is written whole, or left as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use gpss_diagnostics::Diagnostic;

use crate::message::{Trouble, cannot_write};
use crate::{Console, Exit};

const BUFFER_BYTES: usize = 64 << 10;

/// Gives `write` the file to write to, or standard output if there is no path or it is `-`.
pub fn write_output<T>(
    path: Option<&Path>,
    console: &Console,
    write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> Result<T, Exit> {
    // Left alone, this signal kills a process that passes `ulimit -f`. Caught, it makes the write fail.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).ok();

    let path = path.filter(|&path| path != "-");
    let written = match path {
        None => buffered(io::stdout().lock(), write),
        Some(path) if is_stream(path) => {
            File::options().append(true).open(path).and_then(|stream| buffered(stream, write))
        }
        // Through a symbolic link, it is the target that is replaced.
        Some(path) => replace(fs::canonicalize(path).as_deref().unwrap_or(path), write),
    };
    written.map_err(|error| match error.downcast() {
        Ok(exit) => exit,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Exit::PipeClosed,
        Err(error) => console.refuse(cannot_write(path.unwrap_or("stdout".as_ref()), &error)),
    })
}

pub fn write_whole(path: Option<&Path>, bytes: &[u8], console: &Console) -> Result<(), Exit> {
    write_output(path, console, |out| out.write_all(bytes))
}

/// Refuses an output file that would replace this input.
pub fn protect(input: &Path, output: Option<&Path>, console: &Console) -> Result<(), Exit> {
    let real = |path: &Path| fs::canonicalize(path).ok().filter(|path| path.is_file());
    if output.and_then(real).is_some_and(|output| Some(output) == real(input)) {
        return Err(
            console.refuse(Diagnostic::error(Trouble::OutputIsInput { path: input.display().to_string() }))
        );
    }
    Ok(())
}

/// Whether the path is a device, a pipe or one of the process's own descriptors, none of which can be replaced.
fn is_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|own| path.starts_with(own))
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

fn buffered<T>(out: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
    let value = write(&mut out)?;
    out.flush()?;
    Ok(value)
}

/// Gives `path` its new content in one step, once all of it is written.
pub(crate) fn replace<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
    let earlier = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file).map(|it| it.permissions());
    if earlier.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    // Writing lasts as long as the run, so it goes to a file with no name, of which a killed process leaves nothing.
    let folder = folder_of(path);
    let mut spool = tempfile::tempfile_in(folder)?;
    let value = buffered(&mut spool, write)?;
    spool.rewind()?;

    // `create_new` gives the usual permissions, where tempfile's own would be private.
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
    if let Some(permissions) = earlier {
        // Some file systems keep no permissions.
        draft.as_file().set_permissions(permissions).ok();
    }
    io::copy(&mut spool, draft.as_file_mut())?;
    draft.persist(path)?;
    Ok(value)
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|&parent| parent != "").unwrap_or(".".as_ref())
}
