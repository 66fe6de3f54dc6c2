//! What each verb takes. The compiler, the verifier and the checks all read this one table.

use crate::{Entity, Keyword, Operand, Statement, Verb};

/// What an operand stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The name or number of an entity or a parameter; with `Entity::Block`, a block that is only named.
    Id(Entity),
    /// A block to which a transaction may be sent.
    Destination,
    /// A number that is cut to a whole one.
    Count,
    /// A mean time, a spread or an offset.
    Time,
    Number,
    /// A number or a string.
    Value,
    /// An expression that needs no parentheses, and runs to the end of the card.
    Formula,
    /// An unsigned number, written out.
    Literal,
    /// A number, or a name that has a value.
    Constant,
    /// A user variable.
    Name,
    /// An SNA class with no selector.
    Class,
    /// One of the slot's keywords, and nothing else.
    Keyword,
    /// It is never evaluated.
    Ignored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub role: Role,
    pub required: bool,
    /// The keywords that may stand here instead.
    pub keywords: &'static [Keyword],
}

const fn must(role: Role) -> Slot {
    Slot { role, required: true, keywords: &[] }
}

const fn may(role: Role) -> Slot {
    Slot { role, required: false, keywords: &[] }
}

const fn word(keywords: &'static [Keyword]) -> Slot {
    may(Role::Keyword).or(keywords)
}

impl Slot {
    const fn or(self, keywords: &'static [Keyword]) -> Self {
        Self { keywords, ..self }
    }
}

impl Verb {
    /// The operators that the verb takes, and whether it needs one.
    pub fn operators(self) -> (&'static [Keyword], bool) {
        use Keyword::*;
        match self {
            Self::Test => (&[E, NE, L, LE, G, GE], true),
            Self::Unlink => (&[E, NE, L, LE, G, GE], false),
            Self::Alter | Self::Remove | Self::Scan => (&[E, NE, L, LE, G, GE, Min, Max], false),
            Self::Gate => (&[U, NU, I, NI, FV, FNV, SE, SNE, SF, SNF, SV, SNV, LS, LR, M, NM], true),
            Self::Count | Self::Select => (
                &[E, NE, L, LE, G, GE, Min, Max, U, NU, I, NI, FV, FNV, SE, SNE, SF, SNF, SV, SNV, LS, LR],
                true,
            ),
            Self::Logic => (&[S, R, I], true),
            Self::Assign | Self::Savevalue | Self::Msavevalue => (&[Add, Subtract], false),
            Self::Function => (&[C, D, E, L, M], true),
            _ => (&[], false),
        }
    }
}

impl Statement {
    /// What each operand stands for, A first. For a few verbs that depends on the operator, on a
    /// keyword as operand A, or on which operands are given.
    pub fn slots(&self) -> Vec<Slot> {
        use crate::Keyword as K;
        use Entity::{Facility, Parameter, UserChain};
        use Role::*;
        const PARAMETER: Role = Id(Parameter);
        const EXIT: Slot = may(Destination);
        const ATTRIBUTE: Slot = may(PARAMETER).or(&[K::PR]);
        const LIMIT: Slot = may(Count).or(&[K::All]);
        const FATE: Slot = word(&[K::RE, K::CO]);
        const SWITCH: Slot = word(&[K::On, K::Off]);
        const STREAM: Slot = may(Count);
        let id = |entity| must(Id(entity));
        let group = |value| {
            id(if self.operand(value).is_given() { Entity::NumericGroup } else { Entity::TransactionGroup })
        };
        let members = id(Entity::TransactionGroup);
        let tested = self.operator.and_then(K::state_of);

        match self.verb {
            Verb::Generate => vec![may(Time), may(Time), may(Time), may(Count), may(Number)],
            Verb::Advance => vec![may(Time), may(Time)],
            Verb::Terminate => vec![may(Count)],
            Verb::Priority => vec![must(Number), word(&[K::BU])],
            Verb::Buffer | Verb::Trace | Verb::Untrace | Verb::Continue | Verb::Reset => vec![],
            Verb::Mark => vec![may(PARAMETER)],

            Verb::Assign => vec![must(PARAMETER), must(Value), may(Id(Entity::Function))],
            Verb::Index => vec![must(PARAMETER), must(Number)],
            Verb::Plus => vec![must(Value), may(PARAMETER)],
            Verb::Savevalue => vec![id(Entity::Savevalue), must(Value)],
            Verb::Msavevalue => vec![id(Entity::Matrix), must(Count), must(Count), must(Value)],
            Verb::Logic => vec![id(Entity::LogicSwitch)],
            Verb::Tabulate => vec![id(Entity::Table), may(Number)],
            Verb::Integration => vec![must(Name), SWITCH],

            Verb::Gate => vec![id(tested.unwrap_or(Facility)), EXIT],
            Verb::Test => vec![must(Number), must(Number), EXIT],
            Verb::Loop => vec![must(PARAMETER), EXIT],
            Verb::Transfer => {
                let mode = may(Number).or(&[K::Both, K::All, K::Pick, K::FN, K::P, K::Sbr, K::Sim]);
                match self.operand(0).keyword() {
                    Some(K::FN) => vec![mode, id(Entity::Function), may(Number), may(Ignored)],
                    Some(K::P) => vec![mode, must(PARAMETER), may(Number), may(Ignored)],
                    Some(K::Sbr) => vec![mode, EXIT, must(PARAMETER), may(Ignored)],
                    Some(K::All) => vec![mode, EXIT, EXIT, may(Count)],
                    _ => vec![mode, EXIT, EXIT, may(Ignored)],
                }
            }
            Verb::Execute => vec![must(Destination)],
            Verb::Displace => vec![must(Count), must(Destination), may(PARAMETER), EXIT],
            Verb::Count | Verb::Select => {
                let class = match self.operand(4) {
                    Operand::Class(sna) => sna.entity(),
                    _ => None,
                };
                let bound = id(tested.or(class).unwrap_or(Facility));
                let mut slots = vec![must(PARAMETER), bound, bound, may(Number), may(Class)];
                slots.extend((self.verb == Verb::Select).then_some(EXIT));
                slots
            }

            Verb::Seize | Verb::Release | Verb::Return | Verb::Favail => vec![id(Facility)],
            Verb::Preempt => vec![id(Facility), word(&[K::PR]), EXIT, may(PARAMETER), word(&[K::RE])],
            Verb::Funavail => vec![id(Facility), FATE, EXIT, may(PARAMETER), FATE, EXIT, FATE, EXIT],
            Verb::Enter | Verb::Leave => vec![id(Entity::Storage), may(Count)],
            Verb::Sunavail | Verb::Savail => vec![id(Entity::Storage)],
            Verb::Queue | Verb::Depart => vec![id(Entity::Queue), may(Count)],
            Verb::Link => vec![id(UserChain), must(Number).or(&[K::Fifo, K::Lifo]), EXIT],
            Verb::Unlink => {
                vec![
                    id(UserChain),
                    must(Destination),
                    LIMIT,
                    may(PARAMETER).or(&[K::Back]),
                    may(Number),
                    EXIT,
                ]
            }

            Verb::Split => vec![must(Count), EXIT, may(PARAMETER)],
            Verb::Adopt | Verb::Assemble | Verb::Gather => vec![must(Count)],
            Verb::Match => vec![id(Entity::Block)],

            Verb::Join => vec![group(1), may(Number)],
            Verb::Examine => vec![group(1), may(Number), must(Destination)],
            Verb::Remove => vec![group(2), LIMIT, may(Number), ATTRIBUTE, may(Number), EXIT],
            Verb::Alter => {
                vec![members, LIMIT, must(PARAMETER).or(&[K::PR]), must(Value), ATTRIBUTE, may(Number), EXIT]
            }
            Verb::Scan => {
                vec![members, ATTRIBUTE, may(Number), must(PARAMETER).or(&[K::PR]), must(PARAMETER), EXIT]
            }

            Verb::Open => vec![must(Value), STREAM, EXIT],
            Verb::Read => vec![must(PARAMETER), STREAM, EXIT],
            Verb::Write => vec![must(Value), STREAM, EXIT, SWITCH],
            Verb::Seek => vec![must(Count), STREAM],
            Verb::Close => vec![may(PARAMETER), STREAM, EXIT],

            Verb::Start => vec![must(Literal), word(&[K::NP]), may(Ignored), may(Ignored)],
            Verb::Step => vec![must(Literal)],
            Verb::Stop => vec![may(Literal), may(Id(Entity::Block)), SWITCH],
            Verb::Clear => vec![SWITCH],
            Verb::Rmult => vec![may(Constant); 7],
            Verb::Report => vec![word(&[]), word(&[K::Now])],
            Verb::Exit => vec![may(Ignored)],
            Verb::Show | Verb::Conduct | Verb::Equ | Verb::Variable | Verb::Fvariable | Verb::Bvariable => {
                vec![must(Formula)]
            }
            Verb::Initial => {
                let target = match self.operand(0) {
                    Operand::Class(sna) => sna.entity(),
                    _ => None,
                };
                let (index, value) = (may(Constant), may(Value).or(&[K::Unspecified]));
                vec![must(Class), id(target.unwrap_or(Entity::Matrix)), index, index, value]
            }
            Verb::Storage => vec![must(Count)],
            Verb::Matrix => {
                [may(Ignored), must(Literal), must(Literal)].into_iter().chain([may(Literal); 4]).collect()
            }
            Verb::Table => vec![may(Number), must(Constant), must(Constant), must(Literal)],
            Verb::Qtable => vec![id(Entity::Queue), must(Constant), must(Constant), must(Literal)],
            Verb::Function => vec![must(Number); (self.operands.len() | 1).max(3)],
            Verb::Integrate => vec![must(Number), may(Number), EXIT, may(Number), EXIT],
        }
    }
}
