//! Continuous variables, integrated between events by the Runge-Kutta-Fehlberg 4(5) method.

use gpss_bytecode::{Keyword, NameId, Site};

use crate::Limit;
use crate::fault::{Failure, Fault, Outcome, fail};
use crate::link::{Card, Operand};
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::At;
use crate::value::{Value, finite};

/// For each stage: its place in the step, and the weights of the slopes before it.
const STAGES: [(f64, &[f64]); 6] = [
    (0.0, &[]),
    (1.0 / 4.0, &[1.0 / 4.0]),
    (3.0 / 8.0, &[3.0 / 32.0, 9.0 / 32.0]),
    (12.0 / 13.0, &[1932.0 / 2197.0, -7200.0 / 2197.0, 7296.0 / 2197.0]),
    (1.0, &[439.0 / 216.0, -8.0, 3680.0 / 513.0, -845.0 / 4104.0]),
    (1.0 / 2.0, &[-8.0 / 27.0, 2.0, -3544.0 / 2565.0, 1859.0 / 4104.0, -11.0 / 40.0]),
];
const FIFTH_ORDER: [f64; 6] =
    [16.0 / 135.0, 0.0, 6656.0 / 12825.0, 28561.0 / 56430.0, -9.0 / 50.0, 2.0 / 55.0];
const FOURTH_ORDER: [f64; 6] = [25.0 / 216.0, 0.0, 1408.0 / 2565.0, 2197.0 / 4104.0, -1.0 / 5.0, 0.0];

#[derive(Clone, Copy)]
struct Integrand {
    name: NameId,
    derivative: Operand,
    /// Each with the block that its crossing sends a transaction to.
    thresholds: [(Operand, Operand); 2],
    is_suspended: bool,
    site: Site,
}

#[derive(Default)]
pub struct Integration {
    integrands: Vec<Integrand>,
    /// The size that the last step suggested for the next.
    step: Option<f64>,
}

impl Integration {
    pub fn is_idle(&self) -> bool {
        self.integrands.iter().all(|integrand| integrand.is_suspended)
    }
}

/// The variables at one time, and how far each is above each of its thresholds.
struct State {
    time: f64,
    values: Vec<f64>,
    margins: Vec<f64>,
}

impl State {
    /// The thresholds crossed on the way to `later`, each with the share of the way at which a straight line crosses.
    fn crossings(&self, later: &Self) -> impl Iterator<Item = (usize, f64)> {
        let margins = self.margins.iter().zip(&later.margins).enumerate();
        margins
            .filter(|&(_, (&before, &after))| before != 0.0 && before.signum() * after <= 0.0)
            .map(|(index, (before, after))| (index, before / (before - after)))
    }
}

impl Simulation {
    pub(crate) fn define_integration(&mut self, name: NameId, card: &Card) -> Outcome {
        let [derivative, b, c, d, e, ..] = card.operands;
        if b.is_given() != c.is_given() || d.is_given() != e.is_given() {
            fail!(Fault::OperandsClash { verb: card.verb, operands: "B, C, D, E" });
        }
        let integrands = &mut self.integration.integrands;
        integrands.retain(|other| other.name != name);
        integrands.push(Integrand {
            name,
            derivative,
            thresholds: [(b, c), (d, e)],
            is_suspended: false,
            site: card.site,
        });
        Ok(())
    }

    pub(crate) fn switch_integration(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let integrands = self.integration.integrands.iter_mut();
        for integrand in integrands.filter(|integrand| Operand::Name(integrand.name) == card.operands[0]) {
            integrand.is_suspended = card.operands[1].is(Keyword::Off);
        }
        self.set_horizon();
        self.enter(at);
        Ok(Flow::Next)
    }

    /// Returns whether it has stopped at a crossing.
    pub(crate) fn integrate_up_to(&mut self, end: f64) -> Outcome<bool> {
        if self.integration.is_idle() {
            return Ok(false);
        }
        let active: Vec<_> =
            self.integration.integrands.iter().filter(|each| !each.is_suspended).copied().collect();
        let value =
            |each: &Integrand| self.names.value(each.name).map_err(|failure| failure.within(each.site));
        let values = active.iter().map(|each| value(each)?.to_number()).collect::<Outcome<_>>()?;
        let mut state = self.state_at(&active, self.clock.number, values)?;
        let mut work = 0;
        while state.time < end {
            work += 50 * active.len();
            self.check_limit(Limit::Steps, work).map_err(|failure| failure.within(active[0].site))?;
            let step = self.integration.step.unwrap_or(f64::INFINITY);
            let (next, error) = self.step_to(&active, &state, end.min(state.time + step))?;
            let taken = next.time - state.time;
            if error > 1.0 || taken >= step {
                self.integration.step = Some(taken * (0.84 / error.sqrt().sqrt()).clamp(0.1, 4.0));
            }
            if error > 1.0 && taken > 1e-12 * next.time {
                continue;
            } else if error > 1.0 || taken == 0.0 {
                let fault = Fault::IntegrationFailed { name: self.names[active[0].name].spelling.clone() };
                return Err(Failure::from(fault).within(active[0].site));
            } else if state.crossings(&next).next().is_some() {
                return self.cross(&active, &state, next).map(|()| true);
            }
            state = next;
        }
        Ok(false)
    }

    /// Narrows the step down to the first crossing, and makes its transactions.
    fn cross(&mut self, active: &[Integrand], start: &State, mut after: State) -> Outcome {
        const NARROWINGS: usize = 60;
        let mut before = self.state_at(active, start.time, start.values.clone())?;
        for round in 0..NARROWINGS {
            let straight = before.crossings(&after).map(|(_, share)| share).fold(1.0, f64::min);
            // A straight line is exact for a constant rate; halving bounds the work on a curve.
            let time = before.time + (after.time - before.time) * if round % 2 == 0 { straight } else { 0.5 };
            if time <= before.time || time >= after.time {
                break;
            }
            let (middle, _) = self.step_to(active, start, time)?;
            if before.crossings(&middle).next().is_some() {
                after = middle;
            } else {
                before = middle;
            }
        }
        self.assign_all(active, after.time, &after.values)?;
        for (index, _) in before.crossings(&after) {
            let integrand = active[index / 2];
            let destination = self.destination(integrand.thresholds[index % 2].1);
            let xact =
                self.create(destination.map_err(|failure| failure.during(integrand.site))?, 0, self.clock)?;
            self.wake(xact);
        }
        Ok(())
    }

    /// One step, and its error as a share of the tolerance.
    fn step_to(&mut self, active: &[Integrand], start: &State, time: f64) -> Outcome<(State, f64)> {
        self.fuel -= 50 * active.len() as i64;
        let step = time - start.time;
        let mut slopes: Vec<Vec<f64>> = Vec::new();
        // Relative to the first slope, so that a constant rate leaves no rounding error.
        let along = |slopes: &[Vec<f64>], place: f64, weights: &[f64]| -> Vec<f64> {
            let rise = |variable: usize| {
                let first = slopes.first().map_or(0.0, |first| first[variable]);
                let bends =
                    slopes.iter().zip(weights).map(|(slope, weight)| weight * (slope[variable] - first));
                step * (place * first + bends.sum::<f64>())
            };
            start.values.iter().enumerate().map(|(variable, value)| value + rise(variable)).collect()
        };
        for (place, weights) in STAGES {
            self.assign_all(active, start.time + place * step, &along(&slopes, place, weights))?;
            let slope =
                |each: &Integrand| self.number(each.derivative).map_err(|failure| failure.during(each.site));
            slopes.push(active.iter().map(slope).collect::<Outcome<_>>()?);
        }
        let (values, rougher) = (along(&slopes, 1.0, &FIFTH_ORDER), along(&slopes, 1.0, &FOURTH_ORDER));
        let errors =
            values.iter().zip(rougher).map(|(value, rougher)| (value - rougher).abs() / value.abs().max(1.0));
        let error = errors.fold(0.0, f64::max) / self.settings.tolerance.clamp(1e-12, 0.1);
        Ok((self.state_at(active, time, values)?, error))
    }

    fn assign_all(&mut self, active: &[Integrand], time: f64, values: &[f64]) -> Outcome {
        (self.clock, self.has_whole_times) = (Value::real(time), false);
        active.iter().zip(values).try_for_each(|(integrand, &value)| {
            let assigned =
                finite(value, []).and_then(|value| self.assign_name(integrand.name, Value::real(value)));
            assigned.map_err(|failure| failure.within(integrand.site))
        })
    }

    fn state_at(&mut self, active: &[Integrand], time: f64, values: Vec<f64>) -> Outcome<State> {
        self.assign_all(active, time, &values)?;
        let mut margins = Vec::new();
        for (integrand, value) in active.iter().zip(&values) {
            for (threshold, _) in integrand.thresholds {
                let threshold = self.number_or(threshold, f64::NAN);
                margins.push(value - threshold.map_err(|failure| failure.during(integrand.site))?);
            }
        }
        Ok(State { time, values, margins })
    }
}
