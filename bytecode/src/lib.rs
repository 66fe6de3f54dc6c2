//! The GPSS instruction set, the `.gbc` file, its verifier and its listing.
//!
//! The types here are the stored format. bincode writes an enum as the position of its variant, so
//! a new variant goes last, and any other change to a stored type needs a new format version.

mod card;
mod constants;
mod container;
mod flow;
mod instruction;
mod library;
mod listing;
mod program;
mod settings;
mod signature;
mod sna;
mod statement;
mod verb;
mod verify;

pub use card::Card;
pub use constants::Constants;
pub use container::{Refusal, is_gbc};
pub use flow::{Edge, EdgeKind, Flow, Target};
pub use instruction::{Binary, Instr, MatrixRef, Selector, Unary};
pub use library::{Distribution, Library};
pub use program::{Dialect, LocalMatrix, NameId, Procedure, Program, Site, SourceFile, TextId};
pub use settings::{Section, Settings};
pub use signature::{Role, Slot};
pub use sna::{Entity, Sna};
pub use statement::{Operand, Statement};
pub use verb::{Keyword, Verb};
pub use verify::Flaw;
