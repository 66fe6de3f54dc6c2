//! GPSS text to cards: the lexer, the grammar and the syntax tree.
