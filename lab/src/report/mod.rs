//! Results as text, JSON and CSV.

mod journal;
mod lines;
mod number;
mod standard;

pub use journal::{write_entry, write_move};
pub use number::estimated;
pub(crate) use number::shortened;
pub use standard::write_standard;
