//! What can stop a run.

use gpss_bytecode::{Entity, Site, Verb};
use gpss_diagnostics::Diagnostic;
use serde::Serialize;
use strum::VariantNames;

use crate::Limit;

/// Each variant's name is a diagnostic code, and its fields are the message's arguments.
#[derive(Clone, Debug, PartialEq, Serialize, VariantNames)]
#[serde(tag = "key", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Fault {
    /// By `/` or `\`, or `@` with a right side that is not positive.
    DivisionByZero,
    /// A result is too large, or is no real number.
    Overflow,
    /// The arguments are outside the domain of this library procedure.
    BadArgument {
        procedure: String,
        arguments: String,
    },
    /// A name or a PLUS local is read before it has a value.
    NameWithoutValue {
        name: String,
    },
    /// An UNSPECIFIED savevalue, element or result is computed with.
    UnspecifiedValue,
    /// The condition of an IF or a WHILE is a string.
    StringAsCondition,
    /// An SNA needs a transaction, and none is moving.
    NoActiveTransaction,
    NoSuchTransaction {
        number: f64,
    },
    MissingParameter {
        name: String,
    },
    /// A storage, table, matrix, function or variable has not been defined.
    EntityNotDefined {
        entity: Entity,
        name: String,
    },
    ProcedureNotDefined {
        name: String,
    },
    /// Entity and parameter numbers start at 1.
    BadEntityNumber {
        entity: Entity,
        value: f64,
    },
    /// A block's label names an entity, or is assigned to.
    LabelMisused {
        name: String,
    },
    /// `block` is the number, or a name that labels nothing.
    NoSuchBlock {
        block: String,
        blocks: u32,
    },
    PastLastBlock,
    EnteredGenerate,
    NegativeTime {
        value: f64,
    },
    /// The classic clock is whole.
    FractionalTime {
        value: f64,
    },
    /// A count, a weight, a step or a size is below `least`.
    CountTooSmall {
        verb: Verb,
        value: f64,
        least: f64,
    },
    /// The transaction owns the facility, or has been preempted from it, and asks for it again.
    AlreadyOwner {
        facility: String,
    },
    /// `owner` is a transaction number, or 0.
    NotOwner {
        facility: String,
        owner: u64,
    },
    DestroyedOwner {
        facility: String,
    },
    AboveCapacity {
        storage: String,
        units: f64,
        capacity: f64,
    },
    LeaveTooMany {
        storage: String,
        units: f64,
        used: f64,
    },
    DepartTooMany {
        queue: String,
        units: f64,
        content: f64,
    },
    /// A TEST refuses, and has read nothing that another transaction could change.
    NeverRetried,
    /// These operands, given as letters such as `C, E`, do not make sense together in this block.
    OperandsClash {
        verb: Verb,
        operands: &'static str,
    },
    /// MATCH, `MB` or GATE M names a block that is no MATCH; or EXECUTE names an EXECUTE.
    WrongBlock {
        block: u32,
        verb: Verb,
    },
    /// The indices are out of range, or too many or too few. Both are lists such as `2,3`.
    BadIndex {
        matrix: String,
        indices: String,
        shape: String,
    },
    WrongArgumentCount {
        name: String,
        expected: u32,
        given: u32,
    },
    /// `V` reads a BVARIABLE, or `BV` reads an arithmetic one. `right` is the SNA class to use.
    WrongVariableKind {
        name: String,
        right: &'static str,
    },
    /// Variables or functions refer to each other without end.
    CircularDefinition {
        name: String,
    },
    /// The argument of an L or M function is not the position of a point.
    OutsideList {
        function: String,
        value: f64,
        points: usize,
    },
    ZeroClassWidth {
        table: String,
    },
    /// Nothing is left that could move: every transaction is gone or blocked.
    NoTransactionsLeft {
        count: i64,
    },
    /// This many steps have changed neither the clock nor the termination count.
    ClockStandsStill {
        steps: u64,
    },
    LimitReached {
        limit: Limit,
        most: u64,
    },
    /// The model's settings make a failure on a data stream fatal.
    StreamFailed {
        stream: u32,
        code: u32,
    },
    PathOutsideFolder {
        path: String,
    },
    /// DoCommand is called, and no experiment is running, or a run is in progress.
    NotInExperiment,
    /// An experiment is called like a procedure, or CONDUCT is given a procedure or is nested.
    ExperimentMisused {
        name: String,
    },
    /// The string given to DoCommand does not compile. A note says why.
    BadCommandString {
        text: String,
    },
    /// The tolerance cannot be met.
    IntegrationFailed {
        name: String,
    },
    /// A stream seeded with 0 gives only zeros, and the draw needs something else.
    DeadRandomStream,
}

/// The labels of a stop's other places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, VariantNames)]
#[serde(tag = "key", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FaultLabel {
    /// The card whose operand led into the procedure, variable or function at fault.
    EvaluatedHere,
    /// A block of a loop in which the clock stands still.
    PartOfLoop,
}

pub type Outcome<T = ()> = Result<T, Failure>;

/// A fault on its way out. It is boxed so that an `Outcome` fits in registers.
pub struct Failure(pub Box<Diagnostic>);

impl From<Fault> for Failure {
    #[cold]
    #[inline(never)]
    fn from(fault: Fault) -> Self {
        Self(Box::new(Diagnostic::error(fault)))
    }
}

impl Failure {
    /// The innermost site is where the fault is shown.
    #[cold]
    pub fn within(mut self, site: Site) -> Self {
        self.0.span.get_or_insert(site.into());
        self
    }

    /// Adds the card that was being performed.
    #[cold]
    pub fn during(self, site: Site) -> Self {
        match self.0.span {
            Some(span) if span != site.into() && self.0.related.is_empty() => {
                Self(Box::new(self.0.also(site.into(), FaultLabel::EvaluatedHere)))
            }
            _ => self.within(site),
        }
    }
}

/// Leaves with this fault, on a path that is kept out of the way of hot code.
macro_rules! fail {
    ($fault:expr) => {{
        std::hint::cold_path();
        return Err($fault.into());
    }};
}
pub(crate) use fail;
