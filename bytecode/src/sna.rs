//! The kinds of entity, and the standard numerical attributes that read them.

use bincode::{Decode, Encode};
use serde::Serialize;
use strum::{Display, EnumIter, EnumString};

/// A series of things that are known by number. Each has its own numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumIter, Serialize)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Entity {
    Facility,
    Storage,
    Queue,
    Table,
    UserChain,
    TransactionGroup,
    NumericGroup,
    LogicSwitch,
    Savevalue,
    Matrix,
    Function,
    Variable,
    Block,
    Parameter,
    RandomStream,
}

impl Entity {
    /// Whether a command must define it before use. The others appear when first referred to.
    pub fn needs_definition(self) -> bool {
        matches!(self, Self::Storage | Self::Table | Self::Matrix | Self::Function | Self::Variable)
    }
}

/// Each is spelt as in a model; `docs/reference` says what it gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode, Display, EnumIter, EnumString)]
#[strum(ascii_case_insensitive)]
#[rustfmt::skip]
pub enum Sna {
    AC1, C1, TG1, Z1,
    XN1, A1, PR, M1,
    P, MP,
    N, W, MB,
    F, FV, FI, FC, FT, FR,
    S, R, SE, SF, SV, SC, SM, SA, ST, SR,
    Q, QC, QZ, QM, QA, QT, QX,
    CH, CC, CM, CA, CT,
    TC, TB, TD,
    GN, GT,
    LS, X, MX,
    FN, V, BV,
    RN,
}

impl Sna {
    /// What its selector picks. An SNA that stands alone has none.
    pub fn entity(self) -> Option<Entity> {
        use Sna::*;
        Some(match self {
            AC1 | C1 | TG1 | Z1 | XN1 | A1 | PR | M1 => return None,
            P | MP => Entity::Parameter,
            N | W | MB => Entity::Block,
            F | FV | FI | FC | FT | FR => Entity::Facility,
            S | R | SE | SF | SV | SC | SM | SA | ST | SR => Entity::Storage,
            Q | QC | QZ | QM | QA | QT | QX => Entity::Queue,
            CH | CC | CM | CA | CT => Entity::UserChain,
            TC | TB | TD => Entity::Table,
            GN => Entity::NumericGroup,
            GT => Entity::TransactionGroup,
            LS => Entity::LogicSwitch,
            X => Entity::Savevalue,
            MX => Entity::Matrix,
            FN => Entity::Function,
            V | BV => Entity::Variable,
            RN => Entity::RandomStream,
        })
    }

    /// Whether its value can have a fraction, which the classic dialect cuts.
    pub fn can_be_fractional(self) -> bool {
        use Sna::*;
        matches!(self, P | MP | FT | FR | SA | ST | SR | QA | QT | QX | CA | CT | TB | TD | X | MX | FN | V)
    }
}
