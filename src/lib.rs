//! What `gpssc` and `gpssvm` share: flags, messages, and all use of the file system.

mod console;
mod folder;
mod message;
mod model;
mod output;
mod startup;

pub use console::{Console, Exit};
pub use folder::Folder;
pub use message::{Cause, Trouble};
pub use model::{Model, ModelFlags, open_file, read_file};
pub use output::{protect, write_output, write_whole};
pub use startup::{CommonFlags, main, one_of};
