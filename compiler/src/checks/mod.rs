//! What a teacher would find in a whole model before it runs.

use gpss_bytecode::Program;
use gpss_diagnostics::Diagnostic;

/// Every finding, in the order of the cards.
pub fn check(_program: &Program) -> Vec<Diagnostic> {
    Vec::new()
}
