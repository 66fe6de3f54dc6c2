//! Each distribution against its distribution function, on both generators.

use std::f64::consts::E;

use gpss_bytecode::Distribution;
use statrs::distribution::{self as known, ContinuousCDF, DiscreteCDF};
use strum::IntoEnumIterator;

use super::{Lehmer, Streams};
use crate::Generator;

/// A distribution's parameters, and its distribution function with them.
type Case = ([f64; 4], Box<dyn Fn(f64) -> f64>);

const DRAWS: usize = 20_000;

fn cases(distribution: Distribution) -> Vec<Case> {
    use Distribution::*;
    fn case(given: &[f64], cdf: impl Fn(f64) -> f64 + 'static) -> Case {
        (std::array::from_fn(|index| given.get(index).copied().unwrap_or(0.0)), Box::new(cdf))
    }
    fn counting<D: DiscreteCDF<u64, f64>>(distribution: D) -> impl Fn(f64) -> f64 {
        move |x| if x < 0.0 { 0.0 } else { distribution.cdf(x as u64) }
    }
    let normal = |z| known::Normal::standard().cdf(z);
    let gamma = |shape, x| known::Gamma::new(shape, 1.0).unwrap().cdf(x);
    let beta = |a, b, x| known::Beta::new(a, b).unwrap().cdf(x);
    let laplace = |z: f64| if z < 0.0 { z.exp() / 2.0 } else { 1.0 - (-z).exp() / 2.0 };
    // Most are tried at location 1 and scale 2.
    let z = |x: f64| (x - 1.0) / 2.0;
    match distribution {
        Uniform => vec![case(&[2.0, 7.0], |x| (x - 2.0) / 5.0)],
        DUniform => vec![case(&[-2.0, 3.0], |x| (x.floor() + 3.0) / 6.0)],
        Exponential => vec![case(&[1.0, 2.0], move |x| 1.0 - (-z(x)).exp())],
        Normal => vec![case(&[1.0, 2.0], move |x| normal(z(x)))],
        LogNormal => vec![case(&[1.0, 2.0, 0.5], move |x| normal(((x - 1.0).ln() - 2.0) / 0.5))],
        Gamma => [0.5, 1.0, 3.0].map(|shape| case(&[1.0, 2.0, shape], move |x| gamma(shape, z(x)))).into(),
        Triangular => vec![case(&[1.0, 9.0, 3.0], |x| known::Triangular::new(1.0, 9.0, 3.0).unwrap().cdf(x))],
        Weibull => vec![case(&[1.0, 2.0, 3.0], move |x| 1.0 - (-z(x).powi(3)).exp())],
        Poisson => {
            [3.0, 800.0].map(|mean| case(&[mean], counting(known::Poisson::new(mean).unwrap()))).into()
        }
        Binomial => vec![case(&[10.0, 0.3], counting(known::Binomial::new(0.3, 10).unwrap()))],
        Geometric => vec![case(&[0.2], |x| 1.0 - 0.8_f64.powf(x.floor() + 1.0))],
        NegBinom => vec![case(&[3.0, 0.2], counting(known::NegativeBinomial::new(3.0, 0.2).unwrap()))],
        Beta => vec![case(&[1.0, 3.0, 0.7, 3.0], move |x| beta(0.7, 3.0, z(x)))],
        Pearson5 => vec![case(&[1.0, 2.0, 3.0], move |x| 1.0 - gamma(3.0, 1.0 / z(x)))],
        Pearson6 => vec![case(&[1.0, 2.0, 3.0, 4.0], move |x| beta(3.0, 4.0, z(x) / (1.0 + z(x))))],
        InvGauss => vec![case(&[1.0, 2.0, 3.0], move |x| {
            let root = (3.0 / (x - 1.0)).sqrt();
            normal(root * (z(x) - 1.0)) + E.powi(3) * normal(-root * (z(x) + 1.0))
        })],
        InvWeibull => vec![case(&[1.0, 2.0, 3.0], move |x| (-z(x).powi(-3)).exp())],
        ExtValA => vec![case(&[1.0, 2.0], move |x| 1.0 - (-z(x).exp()).exp())],
        ExtValB => vec![case(&[1.0, 2.0], move |x| (-(-z(x)).exp()).exp())],
        Laplace => vec![case(&[1.0, 2.0], move |x| laplace(z(x)))],
        LogLaplace => vec![case(&[1.0, 2.0, 3.0], move |x| laplace(3.0 * z(x).ln()))],
        Logistic => vec![case(&[1.0, 2.0], move |x| 1.0 / (1.0 + (-z(x)).exp()))],
        LogLogis => vec![case(&[1.0, 2.0, 3.0], move |x| 1.0 / (1.0 + z(x).powi(-3)))],
        Pareto => vec![case(&[2.0, 3.0], |x| 1.0 - (2.0 / x).powi(3))],
    }
}

/// The largest gap between the sample's distribution function and the true one, times √n.
fn kolmogorov_statistic(mut sample: Vec<f64>, cdf: impl Fn(f64) -> f64) -> f64 {
    sample.sort_by(f64::total_cmp);
    let (mut seen, size) = (0, sample.len() as f64);
    let gaps = sample.chunk_by(|a, b| a == b).map(|equal| {
        seen += equal.len();
        (seen as f64 / size - cdf(equal[0])).abs()
    });
    gaps.fold(0.0, f64::max) * size.sqrt()
}

/// A true sample exceeds this once in a thousand times.
const CRITICAL: f64 = 1.95;

#[test]
fn every_distribution_follows_its_distribution_function() {
    for generator in [Generator::World, Generator::Pcg { seed: 1 }] {
        for distribution in Distribution::iter() {
            for (parameters, cdf) in cases(distribution) {
                assert!(Streams::effort(distribution, parameters).is_some());
                let mut streams = Streams::new(generator);
                let stream = streams.obtain(0, 1);
                let sample = (0..DRAWS).filter_map(|_| streams.sample(stream, distribution, parameters).ok());
                let statistic = kolmogorov_statistic(sample.collect(), cdf);
                assert!(statistic < CRITICAL, "{distribution}{parameters:?} on {generator:?}: {statistic}");
            }
        }
    }
}

#[test]
fn the_ziggurat_is_exact_in_its_tail_too() {
    let mut streams = Streams::new(Generator::Pcg { seed: 2 });
    let stream = streams.obtain(0, 1);
    let draws = (0..4_000_000).filter_map(|_| streams.get(stream).exponential().ok());
    let excesses: Vec<f64> = draws.filter(|&draw| draw > 6.0).map(|draw| draw - 6.0).collect();
    assert!(excesses.len().abs_diff(9915) < 300, "{} draws lie above 6", excesses.len());
    assert!(kolmogorov_statistic(excesses, |x| 1.0 - (-x).exp()) < CRITICAL);
}

#[test]
fn drawing_ahead_leaves_worlds_sequence_as_it_is() {
    let (mut streams, mut lehmer) = (Streams::new(Generator::World), Lehmer::new(1));
    let stream = streams.obtain(0, 1);
    let stream = streams.get(stream);
    for streak in 0..100 {
        for _ in 0..streak {
            assert_eq!(stream.exponential().ok(), lehmer.positive().map(|draw| -libm::log(draw)));
        }
        if streak % 2 == 0 {
            assert_eq!(stream.below(100.0), f64::from(lehmer.below(100)));
        } else {
            assert_eq!(stream.fraction(), lehmer.fraction());
        }
    }
}
