//! The points of functions, and what a random function makes of a time.

use std::collections::HashMap;

use gpss_bytecode::{Instr, Keyword, Sna, Statement, Verb};
use gpss_diagnostics::Diagnostic;

use super::finding::Finding;
use super::mentions::Key;
use super::model::Model;

/// A note tells when cutting lowers a mean time by more than this share.
const NOTABLE_CUT: f64 = 0.05;
/// The mean of a function with more points than this is not worked out for each block that uses it.
const MOST_POINTS: usize = 200;

pub fn check(model: &Model) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let mut distributions = HashMap::new();
    for function in model.program.commands_with(Verb::Function) {
        let mistake = misplaced_point(model, function);
        let distribution = Distribution::new(function).filter(|_| mistake.is_none());
        let odd = distribution.as_ref().and_then(|distribution| distribution.odd_point(model, function));
        found.extend(mistake.or(odd));
        distributions.insert(model.mentions.resolve(Key::of_selector(function.label)), distribution);
    }
    if model.is_classic() {
        let timed =
            model.live_blocks().filter(|(_, block)| matches!(block.verb, Verb::Generate | Verb::Advance));
        found.extend(timed.filter_map(|(_, block)| cut_mean(model, block, &distributions)));
    }
    found
}

fn is_random(function: &Statement) -> bool {
    matches!(function.operand(0).code(), [Instr::Sna(Sna::RN, _)])
}

/// The first point whose x breaks a rule. World accepts a step function out of order, and no other.
fn misplaced_point(model: &Model, function: &Statement) -> Option<Diagnostic> {
    let xs: Vec<_> = function.operands.iter().skip(1).step_by(2).map(|x| x.literal()).collect();
    let (kind, is_random) = (function.operator?, is_random(function));
    let (point, x, why) = xs.iter().enumerate().find_map(|(point, &x)| {
        let (x, previous) = (x?, point.checked_sub(1).and_then(|previous| xs[previous]));
        let why = match kind {
            Keyword::L | Keyword::M if is_random => "random-list",
            Keyword::L | Keyword::M if x != (point + 1) as f64 => "list",
            _ if is_random && !(0.0..=1.0).contains(&x) => "range",
            _ if previous.is_some_and(|previous| x < previous) => {
                if is_random {
                    "cumulative"
                } else {
                    "order"
                }
            }
            Keyword::C if !is_random && previous == Some(x) => "order",
            Keyword::C if is_random && point == 0 && x != 0.0 => "first",
            Keyword::D | Keyword::E if is_random && point + 1 == xs.len() && x != 1.0 => "last",
            _ => return None,
        };
        Some((point, x, why))
    })?;
    let finding = Finding::FunctionPoints { x, point: point + 1, why };
    let is_accepted = why == "order" && kind != Keyword::C;
    let finding = if is_accepted { Diagnostic::warning(finding) } else { Diagnostic::error(finding) };
    Some(finding.at(model.places.point(function.site, point, x)))
}

/// A random function whose points are all numbers.
struct Distribution {
    points: Vec<(f64, f64)>,
    is_continuous: bool,
}

impl Distribution {
    fn new(function: &Statement) -> Option<Self> {
        let pairs = function.operands.get(1..).filter(|_| is_random(function))?.chunks_exact(2);
        let points = pairs.map(|pair| pair[0].literal().zip(pair[1].literal())).collect::<Option<_>>()?;
        Some(Self { points, is_continuous: function.operator == Some(Keyword::C) })
    }

    /// The mean of `scale` times a draw, given the mean over each stretch of values.
    fn mean(&self, scale: f64, over: fn(f64, f64) -> f64) -> f64 {
        let (mut sum, mut last) = (0.0, (0.0, 0.0));
        for &(x, y) in &self.points {
            sum += (x - last.0) * over(scale * if self.is_continuous { last.1 } else { y }, scale * y);
            last = (x, y);
        }
        sum + (1.0 - last.0) * over(scale * last.1, scale * last.1)
    }

    /// The point of an exponential table that lies far from the curve which the others follow.
    fn odd_point(&self, model: &Model, function: &Statement) -> Option<Diagnostic> {
        let inner = self.points.iter().enumerate().filter(|(_, (x, _))| 0.0 < *x && *x < 1.0);
        let points: Vec<_> = inner.map(|(point, &(x, y))| (point, x, y, -(-x).ln_1p())).collect();
        let close = points.iter().filter(|&&(_, _, y, curve)| (y / curve - 1.0).abs() < 0.12).count();
        let is_odd = |&&(_, _, y, curve): &&(_, _, f64, f64)| !(0.6..1.6).contains(&(y / curve));
        let &(point, x, y, expected) = points.iter().find(is_odd)?;
        let (expected, mean) = (hundredths(expected), hundredths(self.mean(1.0, f64::midpoint)));
        let finding = Diagnostic::warning(Finding::OddExponential { x, y, expected, mean });
        (self.is_continuous && close >= 4 && 3 * close >= 2 * points.len())
            .then(|| finding.at(model.places.point(function.site, point, x)))
    }
}

fn hundredths(value: f64) -> f64 {
    (100.0 * value).round() / 100.0
}

/// The mean of the whole part of a number that is uniform between the two.
fn mean_whole_part(from: f64, to: f64) -> f64 {
    let integral = |x: f64| x.floor() * (x - (x.floor() + 1.0) / 2.0);
    if (to - from).abs() < 1e-9 { (to + 1e-9).floor() } else { (integral(to) - integral(from)) / (to - from) }
}

fn cut_mean(
    model: &Model,
    block: &Statement,
    distributions: &HashMap<Option<Key>, Option<Distribution>>,
) -> Option<Diagnostic> {
    let scale = model.constant(block, 0).filter(|&scale| scale > 0.0)?;
    let (written, real) = match *block.operand(1).code() {
        [Instr::UnitExponential(_)] => (scale, 1.0 / scale.recip().exp_m1()),
        [Instr::Sna(Sna::FN, function)] => {
            let key = model.mentions.resolve(Key::of_selector(function))?;
            let distribution =
                distributions.get(&Some(key))?.as_ref().filter(|it| it.points.len() <= MOST_POINTS)?;
            (distribution.mean(scale, f64::midpoint), distribution.mean(scale, mean_whole_part))
        }
        _ => return None,
    };
    let finding = Diagnostic::note(Finding::CutMean { written: hundredths(written), real: hundredths(real) });
    (written - real > NOTABLE_CUT * written.abs()).then(|| finding.at(block.site.into()))
}
