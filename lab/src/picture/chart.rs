//! Histograms, levels over time, and curves with their intervals.

use std::collections::HashSet;

use askama::Template;
use gpss_vm::snapshot::Table;
use indexmap::IndexMap;

use super::axis::{Axis, figure};
use super::{Figure, clip};
use crate::report::estimated;
use crate::results::{Estimate, Results};

/// The plotting area in pixels, each from its low end to its high one.
const ACROSS: (f64, f64) = (64.0, 496.0);
const UP: (f64, f64) = (232.0, 28.0);
const MOST_BARS: usize = 72;
const MOST_CHARTS: usize = 48;
/// Told apart with the common kinds of colour blindness, on white and on black.
const COLOURS: [&str; 8] =
    ["#2b7bd4", "#e07b00", "#009e73", "#cc79a7", "#8a6fe0", "#d5453a", "#38aecc", "#8c8c3a"];

#[derive(Default, Template)]
#[template(path = "chart.svg")]
struct Chart {
    x_name: String,
    y_name: String,
    x_ticks: Vec<(f64, String)>,
    y_ticks: Vec<(f64, String)>,
    /// Filled paths, each with its tooltip.
    areas: Vec<(String, String)>,
    series: Vec<Series>,
}

struct Series {
    name: String,
    colour: &'static str,
    line: String,
    whiskers: String,
    /// Each with its tooltip.
    dots: Vec<(f64, f64, String)>,
}

/// How a measure changes with one parameter while the others stand still.
struct Curve<'a> {
    /// Those others' values. Empty where there are none.
    name: String,
    points: Vec<(f64, &'a Estimate)>,
}

impl Chart {
    fn new(x_name: &str, x: &Axis, y_name: &str, y: &Axis) -> Self {
        let (x_name, y_name) = (clip(x_name, 50), clip(y_name, 50));
        Self { x_name, y_name, x_ticks: x.ticks(), y_ticks: y.ticks(), ..Self::default() }
    }

    /// The legend has two names to a line.
    fn height(&self) -> usize {
        276 + 16 * self.series.iter().filter(|series| !series.name.is_empty()).count().div_ceil(2)
    }
}

/// `None` for a table with no entries. Where classes are many, a bar stands for several.
pub fn histogram(table: &Table) -> Option<Figure> {
    let merged = table.classes.len().div_ceil(MOST_BARS);
    let bars: Vec<_> = (table.classes.chunks(merged.max(1)))
        .map(|run| {
            (run[0].above, run[run.len() - 1].up_to, run.iter().map(|class| class.frequency as f64).sum())
        })
        .collect();
    let x = Axis::over([0.0, bars.len() as f64], ACROSS);
    let y = Axis::over(bars.iter().map(|bar| bar.2).chain([0.0]), UP).whole().rounded();
    let bound = |bound: Option<f64>, open: &str| bound.map_or_else(|| open.into(), figure);
    let bounds = [bound(bars.first()?.0, "−∞")].into_iter().chain(bars.iter().map(|bar| bound(bar.1, "∞")));
    let bounds: Vec<_> = (0u32..).map(|at| x.pixel(at.into())).zip(bounds).collect();

    let mut chart = Chart::new(&table.name, &x, "n", &y);
    for (edges, &(.., count)) in bounds.windows(2).zip(&bars) {
        let (left, right) = (edges[0].0 + 0.5, edges[1].0 - 0.5);
        let path = format!("M{left:.1} {}V{}H{right:.1}V{0}Z", UP.0, y.pixel(count));
        chart.areas.push((path, format!("{} … {}: {count}", edges[0].1, edges[1].1)));
    }
    chart.x_ticks = bounds.into_iter().step_by(bars.len().div_ceil(10)).collect();
    Some(Figure { name: table.name.clone(), svg: chart.to_string() })
}

/// `means[i]` is the level between `times[i]` and `times[i + 1]`.
pub fn levels(name: &str, times: &[f64], means: &[f64]) -> Figure {
    let x = Axis::over(times.iter().copied(), ACROSS);
    let y = Axis::over(means.iter().copied().chain([0.0, 1.0]), UP).rounded();
    let steps = means.iter().zip(times.iter().skip(1));
    let steps: String = steps.map(|(&mean, &end)| format!("V{}H{}", y.pixel(mean), x.pixel(end))).collect();
    let mut chart = Chart::new("AC1", &x, name, &y);
    chart.areas.push((format!("M{} {}{steps}V{1}Z", ACROSS.0, UP.0), clip(name, 50)));
    Figure { name: name.into(), svg: chart.to_string() }
}

/// Each measure of a sweep against the parameter that takes the most values.
pub fn curves(results: &Results) -> Vec<Figure> {
    let variety = |&at: &usize| {
        results.points.iter().map(|point| point.values[at].to_bits()).collect::<HashSet<_>>().len()
    };
    // The rows of a variants file are separate cases, which no line should join.
    let across = (0..results.parameters.len()).rev().max_by_key(variety);
    let Some(across) = across.filter(|at| variety(at) > 1 && results.labels.is_empty()) else {
        return vec![];
    };

    let mut measures: IndexMap<&str, IndexMap<String, Vec<_>>> = IndexMap::new();
    for point in &results.points {
        let others = results.parameters.iter().zip(&point.values).enumerate().filter(|&(at, _)| at != across);
        let others: Vec<_> = others.map(|(_, (name, value))| format!("{name}={value}")).collect();
        for estimate in point.estimates.iter().filter(|estimate| estimate.mean.is_finite()) {
            let curve = measures.entry(&estimate.measure).or_default().entry(others.join(", ")).or_default();
            curve.push((point.values[across], estimate));
        }
    }
    let charts = measures.into_iter().flat_map(|(measure, curves)| {
        let curves = curves.into_iter().map(|(name, points)| Curve { name, points });
        let curves: Vec<_> = curves.filter(|curve| curve.points.len() > 1).collect();
        family(&results.parameters[across], measure, &curves)
    });
    charts.take(MOST_CHARTS).collect()
}

/// One chart for every eight curves, all on one scale.
fn family(parameter: &str, measure: &str, curves: &[Curve]) -> Vec<Figure> {
    let points = || curves.iter().flat_map(|curve| &curve.points);
    let mut x = Axis::over(points().map(|point| point.0), (ACROSS.0 + 16.0, ACROSS.1 - 16.0));
    if points().all(|point| point.0.fract() == 0.0) {
        x = x.whole();
    }
    let heights = points().flat_map(|(_, estimate)| [Some(estimate.mean), estimate.ci_low, estimate.ci_high]);
    let y = Axis::over(heights.flatten(), UP).rounded();
    let chart = |curves: &[Curve]| {
        let series = curves.iter().zip(COLOURS).map(|(curve, colour)| Series::new(curve, colour, &x, &y));
        let chart = Chart { series: series.collect(), ..Chart::new(parameter, &x, measure, &y) };
        Figure { name: measure.into(), svg: chart.to_string() }
    };
    curves.chunks(COLOURS.len()).take(MOST_CHARTS).map(chart).collect()
}

impl Series {
    fn new(curve: &Curve, colour: &'static str, x: &Axis, y: &Axis) -> Self {
        let mut points = curve.points.clone();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut line, mut whiskers, mut dots) = (String::new(), String::new(), Vec::new());
        for (at, &Estimate { mean, ci_low, ci_high, .. }) in points {
            let (across, up) = (x.pixel(at), y.pixel(mean));
            line += &format!("{}{across} {up}", if line.is_empty() { 'M' } else { 'L' });
            if let (Some(low), Some(high)) = (ci_low, ci_high) {
                whiskers += &format!("M{across} {}h-4h8h-4V{}h-4h8", y.pixel(low), y.pixel(high));
            }
            dots.push((across, up, format!("{}: {}", figure(at), estimated(mean, mean))));
        }
        Self { name: clip(&curve.name, 32), colour, line, whiskers, dots }
    }
}
