//! FUNCTION entities: look-ups in a list of points, and random draws from one.

use std::collections::VecDeque;

use gpss_bytecode::{Entity, Keyword, Site, Sna};

use crate::fault::{Fault, Outcome, fail};
use crate::link::{Card, Operand};
use crate::random::Stream;
use crate::registry::Handle;
use crate::simulation::Simulation;
use crate::value::{Value, compare, finite, whole};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    Continuous,
    #[default]
    Steps,
    List,
}

#[derive(Default)]
pub struct Function {
    kind: Kind,
    pub argument: Operand,
    pub site: Site,
    xs: Vec<Operand>,
    ys: Vec<Operand>,
    /// The points as numbers, with NaN where an operand must be evaluated.
    points: Vec<(f64, f64)>,
    /// Every x is a number, and none is below the one before.
    is_sorted: bool,
    lottery: Lottery,
}

/// The tables with which a function of `RN` picks a point.
#[derive(Default)]
struct Lottery {
    /// World's alias method: each point's limit in millionths, and its alias.
    aliases: Vec<(u32, usize)>,
    /// For PCG, which inverts the distribution: the first point that a fraction in each of these equal
    /// parts can lie below.
    guide: Vec<u32>,
}

impl Function {
    /// The card has at least one point.
    pub fn new(card: &Card) -> Self {
        let kind = match card.operator {
            Some(Keyword::C) => Kind::Continuous,
            Some(Keyword::L | Keyword::M) => Kind::List,
            _ => Kind::Steps,
        };
        let (xs, ys): (Vec<_>, Vec<_>) =
            card.points.chunks_exact(2).map(|point| (point[0], point[1])).unzip();
        let number = |operand: &Operand| operand.constant().unwrap_or(f64::NAN);
        let points: Vec<_> = xs.iter().map(number).zip(ys.iter().map(number)).collect();
        let is_sorted =
            points.iter().all(|point| !point.0.is_nan()) && points.is_sorted_by_key(|point| point.0);
        let argument = card.operands[0];
        let mut function =
            Self { kind, argument, site: card.site, xs, ys, points, is_sorted, ..Self::default() };
        if let Operand::Sna(Sna::RN, _) = argument {
            function.lottery = Lottery { aliases: function.aliases(), guide: function.guide() };
        }
        function
    }

    /// Rounding decides which points count as small or large, so these operations are World's exactly.
    fn aliases(&self) -> Vec<(u32, usize)> {
        let count = self.points.len();
        let x = |index: usize| self.points.get(index).map_or(1.0, |point| point.0);
        let chance = |index: usize| match self.kind {
            Kind::Continuous => x(index + 1) - x(index),
            _ => x(index) - index.checked_sub(1).map_or(0.0, x),
        };
        let mut cuts: Vec<f64> = (0..count).map(|index| chance(index) * count as f64).collect();
        let mut aliases: Vec<usize> = (0..count).collect();
        let mut small: VecDeque<usize> = (0..count).filter(|&index| cuts[index] < 1.0).collect();
        let mut large: VecDeque<usize> = (0..count).filter(|&index| cuts[index] > 1.0).collect();
        while let (Some(short), Some(&tall)) = (small.pop_front(), large.front()) {
            aliases[short] = tall;
            cuts[tall] = (cuts[tall] + cuts[short]) - 1.0;
            if cuts[tall] < 1.0 {
                large.pop_front();
                small.push_front(tall);
            }
        }
        cuts.into_iter().map(|cut| whole(cut * 1e6) as u32).zip(aliases).collect()
    }

    fn guide(&self) -> Vec<u32> {
        let parts = (8 * self.points.len()).next_power_of_two();
        let first_above =
            |part| self.points.partition_point(|point| point.0 <= part as f64 / parts as f64) as u32;
        (0..parts).map(first_above).collect()
    }

    /// The least and the greatest value of a function of `RN`, and whether its values are integers.
    /// There is none unless they are constants of one kind.
    pub fn range(&self) -> Option<(f64, f64, bool)> {
        let ys = || self.points.iter().map(|point| point.1);
        let is_all = |wanted| {
            self.ys.iter().all(|y| matches!(y, Operand::Constant(value) if value.is_integer() == wanted))
        };
        let is_integer = match self.kind {
            // Rounding could take a falling line below its lower end.
            Kind::Continuous if self.is_sorted && ys().is_sorted() => false,
            Kind::Steps if is_all(true) || is_all(false) => is_all(true),
            _ => return None,
        };
        Some((ys().reduce(f64::min)?, ys().reduce(f64::max)?, is_integer))
    }

    /// A value of a function that has a `range`.
    #[inline(always)]
    pub fn draw_number(&self, stream: &mut Stream) -> f64 {
        let (index, interpolated) = self.draw(stream);
        if self.kind == Kind::Continuous { interpolated } else { self.points[index].1 }
    }

    /// The index of a point, and for a continuous function its value.
    #[inline]
    fn draw(&self, stream: &mut Stream) -> (usize, f64) {
        let last = self.points.len() - 1;
        if let Some(lehmer) = stream.lehmer() {
            let (chance, column) = (lehmer.below(1_000_000), lehmer.below(last as u32 + 1) as usize);
            let (limit, alias) = self.lottery.aliases[column];
            let index = if chance <= limit { column } else { alias };
            if self.kind != Kind::Continuous {
                return (index, 0.0);
            }
            let (low, high) = (self.points[index].1, self.points[last.min(index + 1)].1);
            return (index, low + ((high - low) * 1e-6) * f64::from(lehmer.below(1_000_000)));
        }
        let (fraction, guide) = (stream.fraction(), &self.lottery.guide);
        let mut above = guide[(fraction * guide.len() as f64) as u32 as usize] as usize;
        while self.points.get(above).is_some_and(|point| point.0 <= fraction) {
            above += 1;
        }
        (above.min(last), if self.kind == Kind::Continuous { self.interpolate(above, fraction) } else { 0.0 })
    }

    /// `above` is the first point whose x is above the argument.
    #[inline]
    fn interpolate(&self, above: usize, argument: f64) -> f64 {
        let (x0, y0) = self.points[above.saturating_sub(1)];
        match self.points.get(above) {
            Some(&(x1, y1)) if above > 0 => y0 + ((y1 - y0) / (x1 - x0)) * (argument - x0),
            _ => y0,
        }
    }
}

impl Simulation {
    pub(crate) fn function(&mut self, handle: Handle) -> Outcome<Value> {
        let function = self.functions[handle].state.clone();
        self.nested(Entity::Function, handle, function.site, |this| {
            let (index, interpolated) = match function.argument {
                Operand::Sna(Sna::RN, selector) if function.kind != Kind::List => {
                    let stream = this.selected_stream(selector)?;
                    function.draw(this.streams.get(stream))
                }
                _ => this.look_up(&function, handle)?,
            };
            match function.ys[index] {
                _ if function.kind == Kind::Continuous => finite(interpolated, []).map(Value::real),
                Operand::Name(name) => Ok(this.names.numbered(name).as_real()),
                y => this.value(y),
            }
        })
    }

    fn look_up(&mut self, function: &Function, handle: Handle) -> Outcome<(usize, f64)> {
        let (argument, points) = (self.number(function.argument)?, &function.points);
        let index = match function.kind {
            Kind::Continuous => {
                return Ok((
                    0,
                    function.interpolate(points.partition_point(|point| point.0 <= argument), argument),
                ));
            }
            Kind::List => {
                if !(1.0..=points.len() as f64).contains(&whole(argument)) {
                    let function = self.spell(Entity::Function, handle);
                    fail!(Fault::OutsideList { function, value: argument, points: points.len() });
                }
                whole(argument) as usize - 1
            }
            Kind::Steps if function.is_sorted => {
                points.partition_point(|point| compare(point.0, argument).is_lt())
            }
            Kind::Steps => {
                let mut index = 0;
                while index < points.len() && compare(self.number(function.xs[index])?, argument).is_lt() {
                    index += 1;
                }
                self.spend(index as u64)?;
                index
            }
        };
        Ok((index.min(points.len() - 1), 0.0))
    }
}
