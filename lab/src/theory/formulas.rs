//! The steady state of a queue with Poisson arrivals.

use std::fmt;

use super::law::Law;

/// The sums below take a step for each place.
const MOST_PLACES: u64 = 100_000;

pub(super) struct System {
    pub arrival_rate: f64,
    pub service: Law,
    pub servers: u64,
    /// How many may be present, served or waiting, before an arrival is refused.
    pub places: Option<u64>,
}

#[derive(Debug, PartialEq)]
pub(super) struct SteadyState {
    /// The share of arrivals that is refused.
    pub refused: f64,
    /// The rate of the others.
    pub throughput: f64,
    /// The mean number waiting.
    pub waiting: f64,
}

impl System {
    /// None where there is no steady state, or no exact formula for it.
    pub fn steady_state(&self) -> Option<SteadyState> {
        let load = self.arrival_rate * self.service.mean / self.servers as f64;
        let (refused, waiting) = match self.places {
            // Where nobody waits, only the mean of the service time matters.
            Some(places) if self.service.is_exponential || places <= self.servers => {
                self.birth_and_death(places)?
            }
            None if load < 1.0 && self.service.is_exponential => {
                let (erlang_b, _) = self.birth_and_death(self.servers)?;
                let erlang_c = erlang_b / (1.0 - load * (1.0 - erlang_b));
                (0.0, erlang_c * load / (1.0 - load))
            }
            // Pollaczek and Khinchine.
            None if load < 1.0 && self.servers == 1 => {
                let second_moment = self.service.variance + self.service.mean * self.service.mean;
                (0.0, self.arrival_rate * self.arrival_rate * second_moment / (2.0 * (1.0 - load)))
            }
            _ => return None,
        };
        let throughput = self.arrival_rate * (1.0 - refused);
        (throughput > 0.0 && waiting.is_finite()).then_some(SteadyState { refused, throughput, waiting })
    }

    /// The chance that all places are taken, and the mean number waiting. Adding one place at a time
    /// keeps every term a probability, so nothing overflows.
    fn birth_and_death(&self, places: u64) -> Option<(f64, f64)> {
        let offered = self.arrival_rate * self.service.mean;
        (places <= MOST_PLACES).then(|| {
            (1..=places).fold((1.0, 0.0), |(full, waiting), present| {
                let odds = full * offered / present.min(self.servers) as f64;
                let full = odds / (1.0 + odds);
                (full, waiting * (1.0 - full) + full * present.saturating_sub(self.servers) as f64)
            })
        })
    }
}

/// Kendall's notation.
impl fmt::Display for System {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "M/{}/{}", if self.service.is_exponential { "M" } else { "G" }, self.servers)?;
        self.places.map_or(Ok(()), |places| write!(out, "/{places}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solve(arrival_rate: f64, service: Law, servers: u64, places: Option<u64>) -> Option<String> {
        let state = System { arrival_rate, service, servers, places }.steady_state()?;
        Some(format!("{:.6} refused, {:.6} waiting", state.refused, state.waiting))
    }

    #[test]
    fn textbook_systems() {
        let (exponential, constant) = (Law::exponential(1.0), Law::general(1.0, 0.0));
        assert_eq!(solve(0.9, exponential, 1, None).unwrap(), "0.000000 refused, 8.100000 waiting");
        assert_eq!(solve(2.0, exponential, 3, None).unwrap(), "0.000000 refused, 0.888889 waiting");
        assert_eq!(solve(1.0, exponential, 1, Some(3)).unwrap(), "0.250000 refused, 0.750000 waiting");
        assert_eq!(solve(2.0, exponential, 2, Some(3)).unwrap(), "0.285714 refused, 0.285714 waiting");
        assert_eq!(solve(0.8, constant, 1, None).unwrap(), "0.000000 refused, 1.600000 waiting");
        assert_eq!(solve(2.0, constant, 2, Some(2)).unwrap(), "0.400000 refused, 0.000000 waiting");
    }

    #[test]
    fn an_overloaded_long_queue_does_not_overflow() {
        let state = solve(2.0, Law::exponential(1.0), 1, Some(5000));
        assert_eq!(state.unwrap(), "0.500000 refused, 4998.000000 waiting");
    }

    #[test]
    fn systems_without_a_formula() {
        assert_eq!(solve(1.0, Law::exponential(1.0), 1, None), None);
        assert_eq!(solve(1.0, Law::general(1.0, 0.0), 2, None), None);
        assert_eq!(solve(0.5, Law::general(1.0, 0.0), 1, Some(3)), None);
    }
}
