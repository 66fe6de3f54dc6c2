//! What the commands have to say about files and flags. `cli.ftl` words it.

use std::io;
use std::path::Path;

use gpss_bytecode::Dialect;
use gpss_diagnostics::Diagnostic;
use serde::Serialize;

#[derive(Serialize, strum::VariantNames)]
#[serde(tag = "key", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Trouble<'a> {
    CannotRead { path: String, cause: Cause, reason: String },
    CannotWrite { path: String, cause: Cause, reason: String },
    EmptyModel { path: String },
    OutputIsInput { path: String },
    UnknownCode { code: &'a str },
    AlreadyCompiled { dialect: Dialect },
    UnknownTracedBlock { name: &'a str },
    Interrupted { kept: bool },
}

/// The failures that have words of their own. Any other is told in the system's words.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Missing,
    Folder,
    Denied,
    Full,
    TooLarge,
    Other,
}

impl From<&io::Error> for Cause {
    fn from(error: &io::Error) -> Self {
        use io::ErrorKind::*;
        match error.kind() {
            NotFound => Self::Missing,
            IsADirectory => Self::Folder,
            PermissionDenied | ReadOnlyFilesystem => Self::Denied,
            StorageFull | QuotaExceeded => Self::Full,
            FileTooLarge => Self::TooLarge,
            _ => Self::Other,
        }
    }
}

pub(crate) fn cannot_read(path: &Path, error: &io::Error) -> Diagnostic {
    let (path, reason) = (path.display().to_string(), error.to_string());
    Diagnostic::error(Trouble::CannotRead { path, cause: error.into(), reason })
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> Diagnostic {
    let (path, reason) = (path.display().to_string(), error.to_string());
    Diagnostic::error(Trouble::CannotWrite { path, cause: error.into(), reason })
}
