//! Choosing the best point, and those that cannot be told from it.

use std::ops::Range;

use gpss_diagnostics::Diagnostic;

use super::findings::Findings;
use crate::message::Trouble;
use crate::parameters::number;
use crate::plan::Goal;
use crate::results::{Best, Direction};
use crate::statistics::{Tally, student};

/// The objective is kept for this many groups of replications, and so in flat memory.
pub(super) const BATCHES: u64 = 64;

/// The most that the truly best point risks being left out.
const RISK: f64 = 0.05;

/// Each relation's spellings, whether its left side is the lesser, and whether it allows equality.
/// A spelling comes before those that it starts with.
const RELATIONS: [([&str; 2], bool, bool); 4] = [
    (["<=", "'LE'"], true, true),
    ([">=", "'GE'"], false, true),
    (["<", "'L'"], true, false),
    ([">", "'G'"], false, false),
];

pub(super) struct Search {
    goal: Goal,
    /// An index into the measures.
    pub objective: usize,
    conditions: Vec<Condition>,
}

struct Condition {
    lesser: Side,
    greater: Side,
    allows_equal: bool,
}

enum Side {
    Number(f64),
    Measure(usize),
}

impl Search {
    /// Adds what it needs measured to `measures`.
    pub fn new(goal: &Goal, measures: &mut Vec<String>) -> Result<Self, Diagnostic> {
        let objective = index_of(&goal.objective, measures);
        let conditions = goal.subject_to.iter().map(|text| Condition::new(text, measures));
        Ok(Self { goal: goal.clone(), objective, conditions: conditions.collect::<Result<_, _>>()? })
    }

    pub fn best(&self, findings: &[Findings], among: Range<usize>) -> Best {
        let sign = if self.goal.direction == Direction::Minimize { 1.0 } else { -1.0 };
        let cost = |point: usize| sign * findings[point].measures[self.objective].mean;
        let feasible: Vec<usize> = among.filter(|&point| self.is_feasible(&findings[point])).collect();
        let point = feasible.iter().copied().min_by(|&one, &other| cost(one).total_cmp(&cost(other)));

        // One-sided paired t tests, at a level that Bonferroni's rule shares among them.
        let level = 1.0 - RISK / feasible.len().saturating_sub(1).max(1) as f64;
        let is_close = |best: usize, other: usize| {
            let margin = paired_error(&findings[best].batches, &findings[other].batches);
            margin.is_none_or(|(error, degrees)| cost(other) - cost(best) <= student(level, degrees) * error)
        };
        let rivals = feasible
            .iter()
            .copied()
            .filter(|&other| point.is_some_and(|best| best != other && is_close(best, other)));
        let Goal { direction, objective, subject_to } = self.goal.clone();
        Best { direction, objective, subject_to, point, indistinguishable: rivals.collect() }
    }

    fn is_feasible(&self, findings: &Findings) -> bool {
        let mean = |side: &Side| match *side {
            Side::Number(number) => number,
            Side::Measure(index) => findings.measures[index].mean,
        };
        let holds = |Condition { lesser, greater, allows_equal }: &Condition| {
            mean(lesser) < mean(greater) || *allows_equal && mean(lesser) == mean(greater)
        };
        findings.replications > 0 && findings.failure.is_none() && self.conditions.iter().all(holds)
    }
}

/// The standard error of the mean difference between two points, and its degrees of freedom.
/// Pairing the replications is what common random numbers are for.
fn paired_error(one: &[Tally], other: &[Tally]) -> Option<(f64, u64)> {
    let differences = || one.iter().zip(other).map(|(one, other)| (one.count as f64, one.mean - other.mean));
    let degrees = differences().count().checked_sub(1).filter(|&degrees| degrees > 0)?;
    let count: f64 = differences().map(|(weight, _)| weight).sum();
    let mean = differences().map(|(weight, difference)| weight * difference).sum::<f64>() / count;
    let squares: f64 =
        differences().map(|(weight, difference)| weight * (difference - mean) * (difference - mean)).sum();
    Some(((squares / degrees as f64 / count).sqrt(), degrees as u64))
}

fn index_of(measure: &str, measures: &mut Vec<String>) -> usize {
    let measure = measure.trim();
    measures.iter().position(|other| other.to_uppercase() == measure.to_uppercase()).unwrap_or_else(|| {
        measures.push(measure.to_owned());
        measures.len() - 1
    })
}

impl Condition {
    fn new(text: &str, measures: &mut Vec<String>) -> Result<Self, Diagnostic> {
        let (capitals, mut outer) = (text.to_ascii_uppercase(), outside_parentheses(text));
        let relation_at = |at: usize| {
            RELATIONS.iter().find_map(|&(spellings, is_less, allows_equal)| {
                let spelling = spellings.into_iter().find(|spelling| capitals[at..].starts_with(spelling))?;
                Some((at..at + spelling.len(), is_less, allows_equal))
            })
        };
        let is_alone = |sign: &Range<usize>| {
            outside_parentheses(text)
                .all(|at| sign.contains(&at) || !text[at..].starts_with(['<', '>', '=', '&', '|', '\'']))
        };
        let (sign, is_less, allows_equal) = (outer.find_map(relation_at).filter(|(sign, ..)| is_alone(sign)))
            .ok_or_else(|| Diagnostic::error(Trouble::BadCondition { text }))?;
        let mut side =
            |text| number(text).map_or_else(|| Side::Measure(index_of(text, measures)), Side::Number);
        let (left, right) = (side(&text[..sign.start]), side(&text[sign.end..]));
        let (lesser, greater) = if is_less { (left, right) } else { (right, left) };
        Ok(Self { lesser, greater, allows_equal })
    }
}

/// The byte offsets of the characters that no parentheses enclose.
fn outside_parentheses(text: &str) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    text.char_indices().filter_map(move |(at, character)| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        (depth == 0).then_some(at)
    })
}
