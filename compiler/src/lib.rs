//! GPSS cards to bytecode.
