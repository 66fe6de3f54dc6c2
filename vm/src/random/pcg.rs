//! Draws from PCG, made in batches.

use std::sync::LazyLock;

use rand_core::Rng;
use rand_pcg::Pcg64Mcg;

use crate::value::EPSILON;

/// Each kind of draw has a generator of its own, so that batching one does not shift the other.
pub struct Pcg {
    fractions: Pcg64Mcg,
    exponentials: Pcg64Mcg,
}

impl Pcg {
    pub fn new(seed: [u64; 3]) -> Self {
        let word = |salt| u128::from(seed.iter().fold(mix(salt), |hash, &part| mix(hash ^ part)));
        let generator = |salt| Pcg64Mcg::new(word(salt) << 64 | word(salt + 1));
        Self { fractions: generator(0), exponentials: generator(2) }
    }

    /// The first draw goes last.
    #[inline(always)]
    pub fn fill_with_fractions(&mut self, draws: &mut [f64], shape: impl Fn(f64) -> f64) {
        // A local copy stays in registers.
        let mut generator = self.fractions.clone();
        // The optimiser works both steps out from the same state, so they overlap. Their number is even.
        for [second, first] in draws.as_chunks_mut().0.iter_mut().rev() {
            *first = shape(fraction(generator.next_u64()));
            *second = shape(fraction(generator.next_u64()));
        }
        self.fractions = generator;
    }

    #[inline(always)]
    pub fn fill_with_exponentials(&mut self, draws: &mut [f64], shape: impl Fn(f64) -> f64) {
        let (mut generator, ziggurat) = (self.exponentials.clone(), &*ZIGGURAT);
        draws.iter_mut().rev().for_each(|draw| *draw = shape(ziggurat.draw(&mut generator)));
        self.exponentials = generator;
    }
}

/// SplitMix64's step: seeds that differ in one bit come out unrelated.
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ (word >> 31)
}

/// From the top 53 bits.
#[inline(always)]
fn fraction(bits: u64) -> f64 {
    (bits >> 11) as i64 as f64 / (1_u64 << 53) as f64
}

/// Marsaglia and Tsang's exponential sampler: layers of equal area under the density. It is built
/// on `libm`, so that its draws are the same on every system.
struct Ziggurat {
    /// Falling from the base, whose width includes its share of the tail, to 0.
    widths: [f64; LAYERS + 1],
    heights: [f64; LAYERS + 1],
}

const LAYERS: usize = 256;
const TAIL: f64 = 7.697_117_470_131_05;

static ZIGGURAT: LazyLock<Ziggurat> = LazyLock::new(|| {
    let area = (TAIL + 1.0) * libm::exp(-TAIL);
    let mut widths = [0.0; LAYERS + 1];
    (widths[0], widths[1]) = (TAIL + 1.0, TAIL);
    for layer in 1..LAYERS - 1 {
        widths[layer + 1] = -libm::log(area / widths[layer] + libm::exp(-widths[layer]));
    }
    Ziggurat { widths, heights: widths.map(|width| libm::exp(-width)) }
});

impl Ziggurat {
    #[inline(always)]
    fn draw(&self, generator: &mut Pcg64Mcg) -> f64 {
        loop {
            let bits = generator.next_u64();
            let layer = bits as usize % LAYERS;
            let x = fraction(bits) * self.widths[layer];
            if x < self.widths[layer + 1] {
                return x;
            }
            if let Some(x) = self.at_edge(layer, x, fraction(generator.next_u64())) {
                return x;
            }
        }
    }

    #[cold]
    fn at_edge(&self, layer: usize, x: f64, chance: f64) -> Option<f64> {
        if layer == 0 {
            return Some(TAIL - libm::log(1.0 - chance));
        }
        let (low, high) = (self.heights[layer], self.heights[layer + 1]);
        let (height, inward) = (low + (high - low) * chance, self.widths[layer] - x);
        // The curve lies above its tangent and below its chord, which leaves few points in doubt.
        let tangent = low * (1.0 + inward);
        let chord = low + (high - low) * inward / (self.widths[layer] - self.widths[layer + 1]);
        let is_in_doubt = (tangent * (1.0 - EPSILON) < height) & (height < chord * (1.0 + EPSILON));
        (height < if is_in_doubt { libm::exp(-x) } else { tangent }).then_some(x)
    }
}
