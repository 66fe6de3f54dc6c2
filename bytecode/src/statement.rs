//! A block or a command with its operands.

use bincode::{Decode, Encode};

use crate::{Instr, Keyword, NameId, Selector, Site, Sna, Verb};

/// Operands stand as on the card, A first, with two exceptions:
///
/// - FUNCTION has its type as `operator`, and as operands its argument, then x and y of each point.
/// - INITIAL has the class of its target (`X`, `LS` or `MX`), the entity, the row, the column and
///   the value. A whole matrix has no row and column.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Statement {
    pub verb: Verb,
    /// A name, or on a classic definition a number.
    pub label: Selector,
    /// The word after the verb, or the `+` or `-` after operand A.
    pub operator: Option<Keyword>,
    pub operands: Vec<Operand>,
    pub site: Site,
    /// The key of the block's own PCG stream, or 0 if it has none. It depends on the card and not on
    /// its place, so that editing one block leaves the others' draws alone.
    pub stream: u32,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub enum Operand {
    Omitted,
    Keyword(Keyword),
    /// An SNA class with no selector.
    Class(Sna),
    Code(Vec<Instr>),
}

impl Statement {
    pub fn new(verb: Verb, operands: Vec<Operand>, site: Site) -> Self {
        Self { verb, label: Selector::None, operator: None, operands, site, stream: 0 }
    }

    /// Operand A is 0.
    pub fn operand(&self, index: usize) -> &Operand {
        self.operands.get(index).unwrap_or(&Operand::Omitted)
    }

    pub fn label_name(&self) -> Option<NameId> {
        match self.label {
            Selector::Name(name) => Some(name),
            _ => None,
        }
    }
}

impl Operand {
    pub fn is_given(&self) -> bool {
        *self != Self::Omitted
    }

    pub fn keyword(&self) -> Option<Keyword> {
        match self {
            Self::Keyword(keyword) => Some(*keyword),
            _ => None,
        }
    }

    /// Empty unless the operand is code.
    pub fn code(&self) -> &[Instr] {
        match self {
            Self::Code(code) => code,
            _ => &[],
        }
    }

    /// The value of a bare number.
    pub fn literal(&self) -> Option<f64> {
        match *self.code() {
            [Instr::Integer(number)] => Some(number.into()),
            [Instr::Real(number)] => Some(number),
            _ => None,
        }
    }

    pub fn bare_name(&self) -> Option<NameId> {
        match *self.code() {
            [Instr::Name(name)] => Some(name),
            _ => None,
        }
    }
}
