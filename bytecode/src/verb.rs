//! The blocks and commands, and the keywords that they take.

use bincode::{Decode, Encode};
use serde::Serialize;
use strum::{Display, EnumIter, EnumString, IntoStaticStr};

use crate::Entity;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode)]
#[derive(Display, EnumIter, EnumString, IntoStaticStr, Serialize)]
#[strum(serialize_all = "UPPERCASE", ascii_case_insensitive)]
#[serde(rename_all = "UPPERCASE")]
#[rustfmt::skip]
pub enum Verb {
    // Commands.
    Start, Continue, Step, Stop, Reset, Clear, Rmult, Report, Show, Conduct, Exit, Equ, Initial,
    Storage, Matrix, Table, Qtable, Variable, Fvariable, Bvariable, Function, Integrate,
    // Blocks.
    Generate, Advance, Terminate, Priority, Buffer, Mark, Trace, Untrace,
    Assign, Index, Plus, Savevalue, Msavevalue, Logic, Tabulate, Integration,
    Gate, Test, Loop, Transfer, Execute, Displace, Count, Select,
    Seize, Preempt, Release, Return, Funavail, Favail,
    Enter, Leave, Sunavail, Savail, Queue, Depart, Link, Unlink,
    Split, Adopt, Assemble, Gather, Match,
    Join, Examine, Remove, Alter, Scan,
    Open, Read, Write, Seek, Close,
}

impl Verb {
    pub fn is_block(self) -> bool {
        self as u8 >= Self::Generate as u8
    }

    /// The kind of entity that the command's label names.
    pub fn defines(self) -> Option<Entity> {
        match self {
            Self::Storage => Some(Entity::Storage),
            Self::Matrix => Some(Entity::Matrix),
            Self::Table | Self::Qtable => Some(Entity::Table),
            Self::Variable | Self::Fvariable | Self::Bvariable => Some(Entity::Variable),
            Self::Function => Some(Entity::Function),
            _ => None,
        }
    }

    pub fn needs_label(self) -> bool {
        self.defines().is_some() || matches!(self, Self::Equ | Self::Integrate)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode)]
#[derive(Display, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE", ascii_case_insensitive)]
#[rustfmt::skip]
pub enum Keyword {
    // Relations and extremes.
    E, NE, L, LE, G, GE, Min, Max,
    // What LOGIC does; `I` is also a state.
    S, R, I,
    // States.
    U, NU, NI, FV, FNV, SE, SNE, SF, SNF, SV, SNV, LS, LR, M, NM,
    // Operands.
    All, Back, Both, BU, CO, Fifo, FN, Lifo, Now, NP, Off, On, P, Pick, PR, RE, Sbr, Sim, Unspecified,
    // The suffix of operand A.
    #[strum(serialize = "+")]
    Add,
    #[strum(serialize = "-")]
    Subtract,
    // The function types that are not `E`, `L` or `M`. No word is reserved for them.
    C, D,
}

impl Keyword {
    /// The kind of entity whose state this operator tests.
    pub fn state_of(self) -> Option<Entity> {
        use Keyword::*;
        match self {
            U | NU | I | NI | FV | FNV => Some(Entity::Facility),
            SE | SNE | SF | SNF | SV | SNV => Some(Entity::Storage),
            LS | LR => Some(Entity::LogicSwitch),
            M | NM => Some(Entity::Block),
            _ => None,
        }
    }
}
