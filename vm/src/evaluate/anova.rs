//! Analysis of variance of a matrix: ANOVA and SE_Effects.

use std::collections::{BTreeMap, BTreeSet};

use gpss_bytecode::Entity;

use crate::entities::indices_of;
use crate::fault::Outcome;
use crate::registry::{Handle, Id};
use crate::simulation::Simulation;
use crate::value::{Value, ratio, whole};
use crate::{Anova, Effects, Journal, Source, Treatment};

/// A set of factors, A being the lowest bit.
type Factors = u32;

struct Observation {
    /// From 0, a level for each factor.
    levels: Vec<u32>,
    value: f64,
}

fn letters(factors: Factors) -> String {
    ('A'..='F').enumerate().filter(|(bit, _)| factors >> bit & 1 == 1).map(|(_, letter)| letter).collect()
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    ratio(sum, count)
}

fn source(factors: String, deviations: &[f64], degrees: usize) -> Source {
    Source {
        factors,
        sum_of_squares: deviations.iter().map(|each| each * each).sum(),
        degrees: degrees as u64,
    }
}

/// The observations' positions, grouped by their levels of these factors.
fn cells(observations: &[Observation], factors: Factors) -> BTreeMap<Vec<u32>, Vec<usize>> {
    let mut cells = BTreeMap::<_, Vec<_>>::new();
    for (position, observation) in observations.iter().enumerate() {
        let levels = observation.levels.iter().enumerate().filter(|(bit, _)| factors >> bit & 1 == 1);
        cells.entry(levels.map(|(_, &level)| level).collect()).or_default().push(position);
    }
    cells
}

/// The fixed-effects analysis with interactions of up to `order` factors, and the residuals.
fn analyse(observations: &[Observation], factor_count: usize, order: u32) -> (Anova, Vec<f64>) {
    let all: Factors = (1 << factor_count) - 1;
    let levels: Vec<usize> = (0..factor_count).map(|factor| cells(observations, 1 << factor).len()).collect();
    let product = |factors: Factors, less: usize| -> usize {
        let chosen = levels.iter().enumerate().filter(|(bit, _)| factors >> bit & 1 == 1);
        chosen.map(|(_, count)| count.saturating_sub(less)).product()
    };
    let orthogonal = (1..=all).filter(|pair| pair.count_ones() == 2).all(|pair| {
        let cells = cells(observations, pair);
        cells.values().all(|cell| cell.len() * product(pair, 0) == observations.len())
    });

    let grand_mean = mean(observations.iter().map(|observation| observation.value));
    let deviations: Vec<f64> =
        observations.iter().map(|observation| observation.value - grand_mean).collect();
    let mut residuals = deviations.clone();
    let mut terms: Vec<Factors> = (1..=all).filter(|term| term.count_ones() <= order).collect();
    terms.sort_by_key(|&term| (term.count_ones(), letters(term)));
    let mut fitted: Vec<(Factors, Vec<f64>)> = Vec::new();
    for term in terms {
        let mut effects = vec![0.0; observations.len()];
        for cell in cells(observations, term).values() {
            let within = fitted.iter().filter(|(other, _)| other & !term == 0);
            let effect = mean(cell.iter().map(|&position| deviations[position]))
                - within.map(|(_, effects)| effects[cell[0]]).sum::<f64>();
            for &position in cell {
                effects[position] = effect;
                residuals[position] -= effect;
            }
        }
        fitted.push((term, effects));
    }

    let effects: Vec<_> =
        fitted.iter().map(|(term, each)| source(letters(*term), each, product(*term, 1))).collect();
    let total = source(String::new(), &deviations, observations.len().saturating_sub(1));
    let left = total.degrees.saturating_sub(effects.iter().map(|effect| effect.degrees).sum());
    let error = source(String::new(), &residuals, if orthogonal { left as usize } else { 0 });
    let treatment = |(levels, cell): (Vec<u32>, Vec<usize>)| {
        let values = || cell.iter().map(|&position| observations[position].value);
        Treatment {
            levels: levels.iter().map(|level| level + 1).collect(),
            count: cell.len() as u64,
            mean: mean(values()),
            minimum: values().fold(f64::INFINITY, f64::min),
            maximum: values().fold(f64::NEG_INFINITY, f64::max),
        }
    };
    let treatments = cells(observations, all).into_iter().map(treatment).collect();
    (Anova { effects, error, total, orthogonal, treatments }, residuals)
}

/// The effects in a two-level design whose defining relation has these words.
fn two_level_effects(observations: &[Observation], factor_count: usize, words: &[Factors]) -> Effects {
    let mut relation = BTreeSet::from([0]);
    for word in words {
        relation.extend(relation.clone().iter().map(|other| other ^ word));
    }
    let grand_mean = mean(observations.iter().map(|observation| observation.value));
    let mut seen = relation.clone();
    let mut groups = Vec::new();
    for term in 1..1 << factor_count {
        if seen.contains(&term) {
            continue;
        }
        let aliases: BTreeSet<Factors> = relation.iter().map(|word| word ^ term).collect();
        seen.extend(&aliases);
        let at_level = |high: bool| {
            let lows = |each: &Observation| {
                each.levels
                    .iter()
                    .enumerate()
                    .filter(|&(bit, &level)| term >> bit & 1 == 1 && level == 0)
                    .count()
            };
            mean(observations.iter().filter(|each| (lows(each) % 2 == 0) == high).map(|each| each.value))
        };
        let effect = at_level(true) - at_level(false);
        let factors = aliases.iter().map(|&alias| letters(alias)).collect::<Vec<_>>().join(" = ");
        let sum_of_squares = observations.len() as f64 * effect * effect / 4.0;
        let is_main = aliases.iter().any(|alias| alias.count_ones() == 1);
        groups.push((Source { factors, sum_of_squares, degrees: 1 }, effect, is_main));
    }
    let deviations: Vec<f64> =
        observations.iter().map(|observation| observation.value - grand_mean).collect();
    let total = source(String::new(), &deviations, observations.len().saturating_sub(1));
    let mut error = total.clone();
    for (main, ..) in groups.iter().filter(|(.., is_main)| *is_main) {
        error.sum_of_squares -= main.sum_of_squares;
        error.degrees = error.degrees.saturating_sub(1);
    }
    Effects { groups, error, total, grand_mean }
}

impl Simulation {
    /// The matrix, and its elements that have a value. The replicates' dimension is no factor.
    fn observations(&mut self, matrix: Value, replicates: usize) -> Outcome<(Handle, Vec<Observation>)> {
        let handle = self.handle(Entity::Matrix, Id::of(matrix.number, Entity::Matrix)?)?;
        self.spend_ahead(500 * self.matrices[handle].state.elements.len() as u64)?;
        let matrix = &self.matrices[handle].state;
        let observed = matrix.elements.iter().enumerate().filter(|(_, element)| element.is_specified());
        let observation = |(place, element): (usize, &Value)| {
            let indices = (1..).zip(indices_of(&matrix.shape, place));
            let levels =
                indices.filter(|&(dimension, _)| dimension != replicates).map(|(_, index)| index).collect();
            Observation { levels, value: element.number }
        };
        Ok((handle, observed.map(observation).collect()))
    }

    /// The standard error, or `None` if the arguments do not fit the matrix.
    pub(crate) fn anova(&mut self, matrix: Value, replicates: Value, order: Value) -> Outcome<Option<f64>> {
        let (replicates, order) = (whole(replicates.to_number()?), whole(order.to_number()?));
        let (matrix, observations) = self.observations(matrix, replicates as usize)?;
        let dimensions = self.matrices[matrix].state.shape.len();
        if !(0.0..=dimensions as f64).contains(&replicates) {
            return Ok(None);
        }
        let factors = dimensions - usize::from(replicates > 0.0);
        let (anova, residuals) = analyse(&observations, factors, order.clamp(1.0, 3.0) as u32);

        let table = self.names.find(&format!("{}_Residuals", self.spell(Entity::Matrix, matrix)));
        if let Some(table) = table.and_then(|name| self.tables.find(self.names[name].value.number as u32)) {
            let table = &mut self.tables[table].state;
            table.reset();
            residuals.into_iter().for_each(|residual| table.record(residual, 1.0));
        }
        let standard_error = ratio(anova.error.sum_of_squares, anova.error.degrees as f64).sqrt();
        let lines = 20 + anova.treatments.len();
        self.log(Journal::Anova(anova), lines);
        Ok(Some(standard_error))
    }

    /// The error's mean square, or `None` if the design does not have two levels.
    pub(crate) fn effects(&mut self, matrix: Value, relation: Value) -> Outcome<Option<f64>> {
        let relation = self.texts.spell(relation)?.to_uppercase();
        let (matrix, observations) = self.observations(matrix, 0)?;
        let shape = &self.matrices[matrix].state.shape;
        if shape.iter().any(|&size| size != 2) {
            return Ok(None);
        }
        let factors = |word: &str| {
            (0..shape.len()).filter(|&bit| word.contains(&letters(1 << bit))).map(|bit| 1 << bit).sum()
        };
        let words: Vec<Factors> = relation.split('=').map(factors).collect();
        let effects = two_level_effects(&observations, shape.len(), &words);
        let mean_square = ratio(effects.error.sum_of_squares, effects.error.degrees as f64);
        let lines = 10 + effects.groups.len();
        self.log(Journal::Effects(effects), lines);
        Ok(Some(mean_square))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn observed(rows: &[(&[u32], f64)]) -> Vec<Observation> {
        rows.iter().map(|&(levels, value)| Observation { levels: levels.to_vec(), value }).collect()
    }

    #[test]
    fn one_factor_may_have_unequal_counts() {
        let rows: [&[f64]; 3] = [&[4.0, 5.0, 7.0], &[9.0, 8.5, 12.0, 10.0], &[3.0, 6.0]];
        let each = (0..).zip(rows).flat_map(|(level, row)| row.iter().map(move |&value| (level, value)));
        let observations: Vec<_> =
            each.map(|(level, value)| Observation { levels: vec![level], value }).collect();
        let (anova, _) = analyse(&observations, 1, 1);
        let row = |source: &Source| (format!("{:.3}", source.sum_of_squares), source.degrees);
        assert_eq!(row(&anova.effects[0]), ("53.646".into(), 2));
        assert_eq!(row(&anova.error), ("16.354".into(), 6));
        assert_eq!(row(&anova.total), ("70.000".into(), 8));
    }

    #[test]
    fn a_half_fraction_aliases_its_effects() {
        let half = observed(&[(&[0, 0, 1], 1.0), (&[1, 0, 0], 5.0), (&[0, 1, 0], 3.0), (&[1, 1, 1], 9.0)]);
        let found = two_level_effects(&half, 3, &[0b111]).groups;
        let found: Vec<_> =
            found.iter().map(|(source, effect, _)| (source.factors.as_str(), *effect)).collect();
        assert_eq!(found, [("A = BC", 5.0), ("B = AC", 3.0), ("AB = C", 1.0)]);
    }
}
