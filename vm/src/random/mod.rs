//! Random streams, on World's generator or on PCG.

mod batch;
mod distribution;
mod lehmer;
mod pcg;
#[cfg(test)]
mod tests;

use gpss_bytecode::{Settings, Verb};
use rustc_hash::FxHashMap;

use crate::Generator;
use crate::fault::{Fault, Outcome, fail};
use crate::registry::{Directory, Handle};
use crate::value::{floor, nearest};
use batch::{BATCH, Batch};
use lehmer::Lehmer;
pub use pcg::Pcg;

pub struct Stream {
    /// Draws made ahead, so that most cost one load.
    fractions: Batch,
    exponentials: Batch,
    source: Source,
    /// The second of a pair of normal variates.
    spare_normal: Option<f64>,
}

enum Source {
    /// Its draws of all kinds share one sequence. So it draws ahead only after a `streak` of
    /// exponentials, and keeps where it stood `before` in case another kind is wanted.
    World {
        lehmer: Lehmer,
        before: Lehmer,
        streak: usize,
    },
    Pcg(Pcg),
}

/// Which of `count` equal parts the fraction lies in, from 0.
#[inline(always)]
pub fn whole_below(count: f64, fraction: f64) -> f64 {
    nearest(fraction * count - 0.5)
}

impl Stream {
    fn new(generator: Generator, identity: u64, seed: u32) -> Self {
        let source = match generator {
            Generator::World => {
                Source::World { lehmer: Lehmer::new(seed), before: Lehmer::new(seed), streak: 0 }
            }
            Generator::Pcg { seed: master } => Source::Pcg(Pcg::new([master, identity, seed.into()])),
        };
        Self { fractions: Batch::EMPTY, exponentials: Batch::EMPTY, source, spare_normal: None }
    }

    /// World's generator, for the draws that only it makes.
    #[inline(always)]
    pub fn lehmer(&mut self) -> Option<&mut Lehmer> {
        let Source::World { lehmer, before, streak } = &mut self.source else { return None };
        if std::mem::take(streak) >= BATCH {
            *lehmer = before.after_positives(self.exponentials.abandon());
        }
        Some(lehmer)
    }

    pub fn pcg(&mut self) -> Option<&mut Pcg> {
        match &mut self.source {
            Source::World { .. } => None,
            Source::Pcg(pcg) => Some(pcg),
        }
    }

    /// At least 0, and below 1.
    #[inline(always)]
    pub fn fraction(&mut self) -> f64 {
        match self.fractions.take() {
            Some(fraction) => fraction,
            None => self.fresh_fraction(),
        }
    }

    #[inline(never)]
    fn fresh_fraction(&mut self) -> f64 {
        match &mut self.source {
            Source::World { .. } => self.lehmer().map_or(0.0, Lehmer::fraction),
            Source::Pcg(pcg) => self.fractions.refill(|draws| pcg.fill_with_fractions(draws, |draw| draw)),
        }
    }

    /// A whole number from 0 to `count` − 1.
    #[inline(always)]
    pub fn below(&mut self, count: f64) -> f64 {
        match self.fractions.take() {
            Some(fraction) => whole_below(count, fraction),
            None => self.fresh_below(count),
        }
    }

    #[inline(never)]
    fn fresh_below(&mut self, count: f64) -> f64 {
        match (self.lehmer(), u32::try_from(count as i64)) {
            (Some(lehmer), Ok(count)) => lehmer.below(count).into(),
            _ => floor(self.fraction() * count),
        }
    }

    /// Above 0, and below 1.
    #[inline]
    fn positive(&mut self) -> Outcome<f64> {
        loop {
            let fraction = self.fraction();
            if fraction > 0.0 {
                return Ok(fraction);
            }
            self.check_alive()?;
        }
    }

    fn check_alive(&mut self) -> Outcome {
        if self.lehmer().is_some_and(|lehmer| lehmer.is_dead()) {
            fail!(Fault::DeadRandomStream);
        }
        Ok(())
    }

    /// With mean 1.
    #[inline(always)]
    pub fn exponential(&mut self) -> Outcome<f64> {
        match self.exponentials.take() {
            Some(draw) => Ok(draw),
            None => self.fresh_exponential(),
        }
    }

    #[inline(never)]
    fn fresh_exponential(&mut self) -> Outcome<f64> {
        Ok(match &mut self.source {
            Source::World { lehmer, before, streak } => {
                *streak = BATCH.min(*streak + 1);
                if *streak < BATCH {
                    return Ok(-libm::log(lehmer.positive().ok_or(Fault::DeadRandomStream)?));
                }
                *before = *lehmer;
                self.exponentials.refill(|draws| {
                    draws.iter_mut().rev().for_each(|draw| *draw = lehmer.positive().unwrap_or(1.0));
                    draws.iter_mut().for_each(|draw| *draw = -libm::log(*draw));
                })
            }
            Source::Pcg(pcg) => {
                self.exponentials.refill(|draws| pcg.fill_with_exponentials(draws, |draw| draw))
            }
        })
    }
}

pub struct Streams {
    generator: Generator,
    streams: Vec<Stream>,
    numbered: Directory,
    /// On PCG: the streams of blocks, by the block's key and the number of the stream that it names, or 0.
    keyed: FxHashMap<(u32, u32), Handle>,
    /// What RMULT has made of the seeds of streams 1 to 7.
    seeds: [u32; 8],
    /// World has one spare normal variate for all its streams.
    shared_spare_normal: Option<f64>,
}

impl Streams {
    /// What a stream weighs against the limit on cells.
    pub const CELLS: usize = 32;

    pub fn new(generator: Generator) -> Self {
        let (streams, numbered, keyed) = Default::default();
        Self {
            generator,
            streams,
            numbered,
            keyed,
            seeds: [0, 1, 2, 3, 4, 5, 6, 7],
            shared_spare_normal: None,
        }
    }

    #[inline(always)]
    pub fn get(&mut self, stream: Handle) -> &mut Stream {
        &mut self.streams[stream as usize]
    }

    fn fresh(&self, key: u32, number: u32) -> Stream {
        let seed = self.seeds.get(number as usize).copied().unwrap_or(number);
        // Stream 0 gives only zeros.
        let generator = if (key, number) == (0, 0) { Generator::World } else { self.generator };
        Stream::new(generator, u64::from(key) << 32 | u64::from(number), seed)
    }

    /// On PCG, the block with this key has a stream of its own in place of each numbered one. Key 0 is no block.
    #[inline]
    pub fn find(&self, key: u32, number: u32) -> Option<Handle> {
        if key == 0 || self.generator == Generator::World {
            self.numbered.find(number)
        } else {
            self.keyed.get(&(key, number)).copied()
        }
    }

    #[inline]
    pub fn obtain(&mut self, key: u32, number: u32) -> Handle {
        self.find(key, number).unwrap_or_else(|| self.add(key, number))
    }

    #[cold]
    fn add(&mut self, key: u32, number: u32) -> Handle {
        let key = if self.generator == Generator::World { 0 } else { key };
        let stream = self.streams.len() as Handle;
        self.streams.push(self.fresh(key, number));
        if key == 0 {
            self.numbered.insert(number, stream);
        } else {
            self.keyed.insert((key, number), stream);
        }
        stream
    }

    /// The stream with this key on PCG, or else World's stream with this number.
    #[inline]
    pub fn keyed(&mut self, key: u32, world_number: u32) -> Handle {
        self.obtain(key, if self.generator == Generator::World { world_number } else { 0 })
    }

    /// The stream on which a block draws its spread or its chance.
    #[inline]
    pub fn of_block(&mut self, verb: Verb, key: u32, settings: &Settings) -> Handle {
        let number = match verb {
            Verb::Generate => settings.generate_stream,
            Verb::Advance => settings.advance_stream,
            _ => settings.transfer_stream,
        };
        self.keyed(key, number)
    }

    /// `number` is from 1 to 7.
    pub fn reseed(&mut self, number: u32, seed: u32) {
        self.seeds[number as usize] = seed;
        let of_blocks = self
            .keyed
            .iter()
            .filter(|((_, own), _)| *own == number)
            .map(|(&(key, _), &stream)| (key, stream));
        for (key, stream) in of_blocks.chain(self.numbered.find(number).map(|stream| (0, stream))) {
            self.streams[stream as usize] = self.fresh(key, number);
        }
    }
}
