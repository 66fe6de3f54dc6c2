//! Random streams, on World's generator or on PCG.

mod distribution;
mod lehmer;
mod pcg;
#[cfg(test)]
mod tests;

use gpss_bytecode::{Settings, Verb};

use crate::Generator;
use crate::fault::{Fault, Outcome, fail};
use crate::registry::{Directory, Handle};
use crate::value::floor;
use lehmer::Lehmer;
use pcg::{Batch, Pcg};

pub struct Stream {
    /// Draws made ahead, so that most cost one load. With World's generator, whose draws of
    /// all kinds share one sequence, these stay empty.
    fractions: Batch,
    exponentials: Batch,
    source: Source,
    /// The second of a pair of normal variates.
    spare_normal: Option<f64>,
}

enum Source {
    World(Lehmer),
    Pcg(Pcg),
}

impl Stream {
    fn new(generator: Generator, identity: u64, seed: u32) -> Self {
        let source = match generator {
            Generator::World => Source::World(Lehmer::new(seed)),
            Generator::Pcg { seed: master } => Source::Pcg(Pcg::new([master, identity, seed.into()])),
        };
        Self { fractions: Batch::EMPTY, exponentials: Batch::EMPTY, source, spare_normal: None }
    }

    /// World's generator, for the draws that only it makes.
    #[inline(always)]
    pub fn lehmer(&mut self) -> Option<&mut Lehmer> {
        match &mut self.source {
            Source::World(lehmer) => Some(lehmer),
            Source::Pcg(_) => None,
        }
    }

    /// At least 0, and below 1.
    #[inline(always)]
    pub fn fraction(&mut self) -> f64 {
        self.fractions.take().unwrap_or_else(|| self.fresh_fraction())
    }

    #[inline(never)]
    fn fresh_fraction(&mut self) -> f64 {
        match &mut self.source {
            Source::World(lehmer) => lehmer.fraction(),
            Source::Pcg(pcg) => pcg.refill_fractions(&mut self.fractions),
        }
    }

    /// A whole number from 0 to `count` − 1.
    #[inline(always)]
    pub fn below(&mut self, count: f64) -> f64 {
        match self.fractions.take() {
            Some(fraction) => (fraction * count) as i64 as f64,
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
        self.exponentials.take().map_or_else(|| self.fresh_exponential(), Ok)
    }

    #[inline(never)]
    fn fresh_exponential(&mut self) -> Outcome<f64> {
        match &mut self.source {
            Source::World(_) => Ok(-libm::log(self.positive()?)),
            Source::Pcg(pcg) => Ok(pcg.refill_exponentials(&mut self.exponentials)),
        }
    }
}

pub struct Streams {
    generator: Generator,
    streams: Vec<Stream>,
    numbered: Directory,
    keyed: Directory,
    /// World has one spare normal variate for all its streams.
    shared_spare_normal: Option<f64>,
}

impl Streams {
    /// What a stream weighs against the limit on cells.
    pub const CELLS: usize = 64;

    pub fn new(generator: Generator) -> Self {
        let (numbered, keyed) = Default::default();
        Self { generator, streams: Vec::new(), numbered, keyed, shared_spare_normal: None }
    }

    #[inline(always)]
    pub fn get(&mut self, stream: Handle) -> &mut Stream {
        &mut self.streams[stream as usize]
    }

    fn add(&mut self, identity: u64, seed: u32) -> Handle {
        self.streams.push(Stream::new(self.generator, identity, seed));
        self.streams.len() as Handle - 1
    }

    #[inline]
    pub fn find(&self, number: u32) -> Option<Handle> {
        self.numbered.find(number)
    }

    /// The stream of `RNj`. Stream 0 gives only zeros, whatever the generator.
    pub fn numbered(&mut self, number: u32) -> Handle {
        self.find(number).unwrap_or_else(|| {
            let stream = self.add(number.into(), number);
            if number == 0 {
                self.get(stream).source = Source::World(Lehmer::new(0));
            }
            self.numbered.insert(number, stream);
            stream
        })
    }

    /// The stream with this key on PCG, or else World's stream with this number.
    pub fn keyed(&mut self, key: u32, number: u32) -> Handle {
        if self.generator == Generator::World {
            return self.numbered(number);
        }
        self.keyed.find(key).unwrap_or_else(|| {
            let stream = self.add(1 << 32 | u64::from(key), 0);
            self.keyed.insert(key, stream);
            stream
        })
    }

    /// The stream on which a block makes its own draws.
    pub fn of_block(&mut self, verb: Verb, key: u32, settings: &Settings) -> Handle {
        let number = match verb {
            Verb::Generate => settings.generate_stream,
            Verb::Advance => settings.advance_stream,
            _ => settings.transfer_stream,
        };
        self.keyed(key, number)
    }

    pub fn reseed(&mut self, number: u32, seed: u32) {
        let stream = self.numbered(number);
        *self.get(stream) = Stream::new(self.generator, number.into(), seed);
    }
}
