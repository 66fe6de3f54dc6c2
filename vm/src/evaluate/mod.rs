//! Operands, SNAs, expressions and PLUS.

mod anova;
mod arithmetic;
mod data_stream;
mod interpreter;
mod library;
mod operand;
mod sna;
mod strings;

pub use arithmetic::fold;
pub use data_stream::DataStreams;
pub use interpreter::{Exit, Frame};
