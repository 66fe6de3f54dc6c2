//! The library's distributions. The operations and their order are World's, since its digits depend on them.

use std::f64::consts::E;

use gpss_bytecode::Distribution;
use libm::{exp, log, pow};

use super::{Stream, Streams};
use crate::Generator;
use crate::fault::Outcome;
use crate::registry::Handle;
use crate::value::{floor, whole};

/// Above this mean, `exp(-mean)` is 0 and World's Poisson never returns.
const LARGEST_POISSON_MEAN: f64 = 745.0;

impl Streams {
    /// About how many draws a sample takes, or `None` if the parameters are outside the domain.
    pub fn effort(distribution: Distribution, [a, b, c, d]: [f64; 4]) -> Option<f64> {
        use Distribution::*;
        let is_chance = |p| p > 0.0 && p < 1.0;
        let (valid, effort) = match distribution {
            Uniform => (a < b, 1.0),
            DUniform => (whole(a) <= whole(b), 1.0),
            Triangular => (a < c && c < b, 1.0),
            Exponential | Normal | ExtValA | ExtValB | Laplace | Logistic => (b > 0.0, 1.0),
            LogNormal => (c > 0.0, 1.0),
            Gamma | Weibull | Pearson5 | InvGauss | InvWeibull | LogLaplace | LogLogis => {
                (b > 0.0 && c > 0.0, 1.0)
            }
            Poisson => (a > 0.0, a),
            Binomial | NegBinom => (whole(a) > 0.0 && is_chance(b), a),
            Geometric => (is_chance(a), 1.0),
            Beta => (a < b && c > 0.0 && d > 0.0, 1.0),
            Pearson6 => (b > 0.0 && c > 0.0 && d > 0.0, 1.0),
            Pareto => (a > 0.0 && b > 0.0, 1.0),
        };
        valid.then_some(effort)
    }

    /// The parameters stand as in the call, after the stream, and must be in the domain.
    #[inline]
    pub fn sample(
        &mut self,
        stream: Handle,
        distribution: Distribution,
        [a, b, c, d]: [f64; 4],
    ) -> Outcome<f64> {
        use Distribution::*;
        let stream = &mut self.streams[stream as usize];
        let shared_spare = (self.generator == Generator::World).then_some(&mut self.shared_spare_normal);
        Ok(match distribution {
            Uniform => a + (b - a) * stream.fraction(),
            DUniform => whole(a) + floor((whole(b) - whole(a) + 1.0) * stream.fraction()),
            Exponential => a + b * stream.exponential()?,
            Normal => a + b * stream.normal(shared_spare)?,
            LogNormal => a + exp(b + c * stream.normal(shared_spare)?),
            Gamma => a + b * stream.gamma(c)?,
            Triangular => {
                let (peak, u) = ((c - a) / (b - a), stream.positive()?);
                a + (b - a)
                    * if u <= peak { (peak * u).sqrt() } else { 1.0 - ((1.0 - peak) * (1.0 - u)).sqrt() }
            }
            Weibull => a + b * pow(stream.exponential()?, 1.0 / c),
            Poisson => stream.poisson(a),
            Binomial => (0..whole(a) as u64).filter(|_| stream.fraction() < b).count() as f64,
            Geometric => stream.geometric(a)?,
            NegBinom => (0..whole(a) as u64).map(|_| stream.geometric(b)).sum::<Outcome<f64>>()?,
            Beta => {
                let (first, second) = (stream.gamma(c)?, stream.gamma(d)?);
                a + (b - a) * first / (first + second)
            }
            Pearson5 => a + 1.0 / ((1.0 / b) * stream.gamma(c)?),
            Pearson6 => a + b * stream.gamma(c)? / stream.gamma(d)?,
            InvGauss => {
                let z = stream.normal(shared_spare)?;
                let y = z * z;
                let x = b + b / (2.0 * c) * (b * y - (4.0 * b * c * y + b * b * y * y).sqrt());
                a + if stream.fraction() <= b / (b + x) { x } else { b * b / x }
            }
            InvWeibull => a + b * pow(stream.exponential()?, -1.0 / c),
            ExtValA => a + b * log(stream.exponential()?),
            ExtValB => a - b * log(stream.exponential()?),
            Laplace => match stream.positive()? {
                u if u <= 0.5 => a + b * log(2.0 * u),
                u => a - b * log(2.0 * (1.0 - u)),
            },
            LogLaplace => match stream.positive()? {
                u if u <= 0.5 => a + b * pow(2.0 * u, 1.0 / c),
                u => a + b * pow(2.0 * (1.0 - u), -1.0 / c),
            },
            Logistic => {
                let u = stream.positive()?;
                a - b * log((1.0 - u) / u)
            }
            LogLogis => a + b * pow(1.0 / stream.positive()? - 1.0, 1.0 / c),
            Pareto => a * pow(stream.positive()?, -1.0 / b),
        })
    }
}

impl Stream {
    /// Marsaglia's polar method, which gives two variates at a time.
    fn normal(&mut self, shared_spare: Option<&mut Option<f64>>) -> Outcome<f64> {
        let mut own_spare = self.spare_normal.take();
        let spare = shared_spare.unwrap_or(&mut own_spare);
        if let Some(variate) = spare.take() {
            return Ok(variate);
        }
        loop {
            let (v1, v2) = (2.0 * self.fraction() - 1.0, 2.0 * self.fraction() - 1.0);
            let w = v1 * v1 + v2 * v2;
            if w <= 1.0 && w > 0.0 {
                let y = (-2.0 * log(w) / w).sqrt();
                *spare = Some(v2 * y);
                self.spare_normal = own_spare;
                return Ok(v1 * y);
            }
            self.check_alive()?;
        }
    }

    /// With scale 1: Ahrens and Dieter's method below shape 1, Cheng's above.
    fn gamma(&mut self, shape: f64) -> Outcome<f64> {
        if shape == 1.0 {
            return self.exponential();
        }
        loop {
            let (u1, u2) = (self.positive()?, self.positive()?);
            let (y, accepted) = if shape < 1.0 {
                let b = (E + shape) / E;
                let p = b * u1;
                let y = if p <= 1.0 { pow(p, 1.0 / shape) } else { -log((b - p) / shape) };
                (y, u2 <= if p <= 1.0 { exp(-y) } else { pow(y, shape - 1.0) })
            } else {
                let c = 1.0 / (2.0 * shape - 1.0).sqrt();
                let v = c * log(u1 / (1.0 - u1));
                let (y, z) = (shape * exp(v), u1 * u1 * u2);
                let w = shape - log(4.0) + (shape + 1.0 / c) * v - y;
                (y, w + 1.0 + log(4.5) - 4.5 * z >= 0.0 || w >= log(z) || w.is_nan())
            };
            if accepted {
                return Ok(y);
            }
        }
    }

    /// A large mean is taken in parts, since a sum of Poisson variates is one too.
    fn poisson(&mut self, mean: f64) -> f64 {
        let parts = if mean <= LARGEST_POISSON_MEAN { 1.0 } else { floor(mean / 500.0) + 1.0 };
        let bound = exp(-mean / parts);
        let mut count = 0.0;
        for _ in 0..parts as u64 {
            let mut product = self.fraction();
            while product >= bound {
                product *= self.fraction();
                count += 1.0;
            }
        }
        count
    }

    fn geometric(&mut self, chance: f64) -> Outcome<f64> {
        Ok(floor(log(self.positive()?) / log(1.0 - chance)))
    }
}
