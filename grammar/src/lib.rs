//! GPSS text to cards: the lexer, the grammar and the syntax tree.
//!
//! GPSS gives meaning to blanks and to a word's place on the card, which an LR grammar cannot see. So
//! text passes through three steps: [`Token`] is the lexer, `scanner` and `layout` class its words and
//! turn blanks into separators, and `grammar.lalrpop` builds one [`Item`] at a time.
//!
//! The grammar takes more than either dialect allows. The compiler refuses the rest, as it can say why.

mod builder;
mod error;
mod layout;
mod parser;
mod scanner;
mod token;
mod tree;
mod vocabulary;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all)]
    grammar
);

pub use error::SyntaxError;
pub use layout::{COMMENT_GAP, MAX_NESTING, MAX_TOKENS, keyword as plus_keyword};
pub use parser::Parser;
pub use token::Token;
pub use tree::{
    Action, Binary, Card, Definition, Expr, Item, Kind, Operand, Piece, Remark, Selector, Separator, Step,
    Term, Unary,
};
pub use vocabulary::{Fields, Layout, SnaForm, Style, Vocabulary};
