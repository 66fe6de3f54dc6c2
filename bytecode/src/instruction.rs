//! Stack code, in which operands, expressions and PLUS procedures are stored.

use bincode::{Decode, Encode};

use crate::{Library, NameId, Sna, TextId};

/// An operand's code is straight and leaves one value. Only a procedure has locals, stores and
/// jumps, and its stack is empty at each jump and at each jump's target.
///
/// Code of one instruction is a *bare* operand, to which GPSS gives meanings of its own: a bare name
/// as an entity takes a system number, a bare `FN` modifies a time, a bare `RN` makes a function
/// random. Parentheses around a single term therefore leave [`Unary::Parentheses`] behind it.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub enum Instr {
    /// Push a number marked as an integer.
    Integer(i32),
    /// Push a number marked as a real.
    Real(f64),
    /// Push a string.
    Text(TextId),
    /// Push the name's value; it must have one.
    Name(NameId),
    /// Push the name's value, giving it a system number first if it has none.
    NameNumber(NameId),
    /// Push the SNA's value. `MX` first pops its column and its row.
    Sna(Sna, Selector),
    /// Pop a; push `op a`.
    Unary(Unary),
    /// Pop b, then a; push `a op b`.
    Binary(Binary),
    /// Pop this many arguments; push the library procedure's result.
    Library(Library, u32),
    /// Pop this many arguments; push the result of the PLUS procedure of that name.
    Call(NameId, u32),
    /// Pop this many indices; push the element.
    Element(MatrixRef, u32),
    /// Push an exponential draw with mean 1 from the stream with this key: the built-in `FN$EXPON`.
    UnitExponential(u32),
    /// Push the local.
    Local(u32),
    /// Pop into the local.
    StoreLocal(u32),
    /// Pop into the user variable.
    StoreName(NameId),
    /// Pop a value, then this many indices; store the element.
    StoreElement(MatrixRef, u32),
    /// Pop and forget.
    Pop,
    /// Go on at this index of the procedure's code.
    Jump(u32),
    /// Pop; jump if it is 0.
    JumpUnless(u32),
    /// Pop the procedure's result and leave.
    Return,
}

impl Instr {
    /// How many values it pops, and how many it then pushes.
    pub fn stack_effect(self) -> (u32, u32) {
        match self {
            Self::Sna(Sna::MX, _) | Self::Binary(_) => (2, 1),
            Self::Integer(_)
            | Self::Real(_)
            | Self::Text(_)
            | Self::Name(_)
            | Self::NameNumber(_)
            | Self::Sna(..)
            | Self::UnitExponential(_)
            | Self::Local(_) => (0, 1),
            Self::Unary(_) => (1, 1),
            Self::Library(_, count) | Self::Call(_, count) | Self::Element(_, count) => (count, 1),
            Self::StoreElement(_, count) => (count.saturating_add(1), 0),
            Self::StoreLocal(_) | Self::StoreName(_) | Self::Pop | Self::JumpUnless(_) | Self::Return => {
                (1, 0)
            }
            Self::Jump(_) => (0, 0),
        }
    }
}

/// Which entity an SNA or a label means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Encode, Decode)]
pub enum Selector {
    /// `AC1`, or no label.
    #[default]
    None,
    /// `Q4`
    Number(u32),
    /// `Q$Dock`
    Name(NameId),
    /// `Q*4`
    Parameter(u32),
    /// `Q*Slot`
    NamedParameter(NameId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum MatrixRef {
    Global(NameId),
    /// An index into the procedure's matrices.
    Local(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Unary {
    /// Marks a number as a real, and leaves a string alone.
    Parentheses,
    /// Converts to a number.
    Plus,
    Negate,
    Not,
    /// Cuts a number toward zero, as the classic dialect does, and leaves a string alone.
    Cut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    WholeDivide,
    Remainder,
    Power,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
    /// The remainder as GPSS World works it out, which for large numbers can be one too small.
    RoughRemainder,
}
