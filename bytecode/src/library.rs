//! The procedures that every model can call.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use bincode::{Decode, Encode};
use strum::{Display, EnumIter, EnumString, IntoEnumIterator};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, EnumIter, EnumString)]
#[strum(ascii_case_insensitive)]
#[rustfmt::skip]
pub enum Library {
    Abs, Int, Sqr, Exp, Log, Sin, Cos, Tan, Atn,
    Length, Catenate, PolyCatenate, Copies, Left, Right, Substring, Find, Word, Trim,
    Uppercase, Lowercase, Place, Align, StringCompare, String, Value, DataType,
    QueryXNExist, QueryXNParameter, QueryXNPriority, QueryXNAssemblySet, QueryXNM1,
    Open, Read, Write, Seek, Close,
    DoCommand, Anova,
    #[strum(serialize = "SE_Effects")]
    Effects,
    #[strum(disabled)]
    Draw(Distribution),
    /// One of GPSS World's procedures that run code outside the model. It stops the run.
    #[strum(disabled)]
    External,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, Display, EnumIter, EnumString)]
#[strum(ascii_case_insensitive)]
#[rustfmt::skip]
pub enum Distribution {
    Uniform, DUniform, Exponential, Normal, LogNormal, Gamma, Triangular, Weibull,
    Poisson, Binomial, Geometric, NegBinom, Beta, Pearson5, Pearson6, InvGauss,
    InvWeibull, ExtValA, ExtValB, Laplace, LogLaplace, Logistic, LogLogis, Pareto,
}

impl Library {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter().chain(Distribution::iter().map(Self::Draw))
    }

    /// The procedure spelt thus, in either letter case.
    pub fn named(word: &str) -> Option<Self> {
        Self::from_str(word).or_else(|_| word.parse().map(Self::Draw)).ok()
    }

    /// How many arguments it takes.
    pub fn arity(self) -> RangeInclusive<u32> {
        use Library::*;
        let count = match self {
            PolyCatenate => return 1..=u32::MAX,
            External => return 0..=u32::MAX,
            Draw(distribution) => 1 + distribution.parameters(),
            Substring | Place | Align | Anova => 3,
            Catenate | Copies | Left | Right | Find | Word | StringCompare | QueryXNParameter | Open
            | Write | Seek | Effects => 2,
            _ => 1,
        };
        count..=count
    }

    /// Whether this argument, counted from 0, takes a bare name as the name of a matrix or parameter.
    pub fn takes_name(self, argument: usize) -> bool {
        matches!((self, argument), (Self::Anova | Self::Effects, 0) | (Self::QueryXNParameter, 1))
    }
}

impl fmt::Display for Library {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Draw(distribution) => distribution.fmt(out),
            Self::External => out.write_str("Call"),
            Self::Anova => out.write_str("ANOVA"),
            Self::Effects => out.write_str("SE_Effects"),
            other => fmt::Debug::fmt(other, out),
        }
    }
}

impl Distribution {
    /// How many arguments follow the stream number.
    pub fn parameters(self) -> u32 {
        use Distribution::*;
        match self {
            Poisson | Geometric => 1,
            Uniform | DUniform | Exponential | Normal | Binomial | NegBinom | ExtValA | ExtValB | Laplace
            | Logistic | Pareto => 2,
            LogNormal | Gamma | Triangular | Weibull | Pearson5 | InvGauss | InvWeibull | LogLaplace
            | LogLogis => 3,
            Beta | Pearson6 => 4,
        }
    }
}
