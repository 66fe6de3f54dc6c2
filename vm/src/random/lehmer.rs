//! GPSS World's generator: a multiplicative congruence whose state yields three bytes at a time.

const MULTIPLIER: u64 = 397_204_094;
const MODULUS: u64 = (1 << 31) - 1;

#[derive(Clone, Copy)]
pub struct Lehmer {
    state: u32,
    /// Bits that are not yet used, the next ones lowest.
    buffer: u64,
    buffered: u32,
}

impl Lehmer {
    pub fn new(seed: u32) -> Self {
        Self { state: seed, buffer: 0, buffered: 0 }
    }

    /// A seed of 0, or of the modulus, gives zeros for ever.
    pub fn is_dead(&self) -> bool {
        u64::from(self.state) % MODULUS == 0
    }

    #[inline(always)]
    fn bytes(&mut self, count: u32) -> u32 {
        let bits = 8 * count;
        while self.buffered < bits {
            let product = MULTIPLIER * u64::from(self.state);
            let folded = (product & MODULUS) + (product >> 31);
            self.state = if folded >= MODULUS { folded - MODULUS } else { folded } as u32;
            self.buffer |= u64::from(self.state & 0xFF_FFFF) << self.buffered;
            self.buffered += 24;
        }
        let taken = self.buffer & ((1 << bits) - 1);
        self.buffer >>= bits;
        self.buffered -= bits;
        taken as u32
    }

    /// From 0 to `count` − 1.
    #[inline(always)]
    pub fn below(&mut self, count: u32) -> u32 {
        let largest = count.saturating_sub(1);
        let bits = u32::BITS - largest.leading_zeros();
        loop {
            let candidate = self.bytes(bits.div_ceil(8)) & ((1_u64 << bits) - 1) as u32;
            if candidate <= largest {
                return candidate;
            }
        }
    }

    #[inline(always)]
    pub fn fraction(&mut self) -> f64 {
        f64::from(self.below(1_000_000)) * 1e-6
    }

    /// A fraction above 0. A dead generator has none.
    #[inline(always)]
    pub fn positive(&mut self) -> Option<f64> {
        loop {
            match self.fraction() {
                0.0 if self.is_dead() => return None,
                0.0 => {}
                fraction => return Some(fraction),
            }
        }
    }

    #[cold]
    pub fn after_positives(mut self, count: usize) -> Self {
        for _ in 0..count {
            self.positive();
        }
        self
    }
}

#[test]
fn fresh_streams_give_worlds_first_values() {
    let first = |seed, count| {
        let mut stream = Lehmer::new(seed);
        [(); 6].map(|()| stream.below(count))
    };
    assert_eq!(first(1, 256), [126, 218, 172, 245, 221, 43]);
    assert_eq!(first(1, 1000), [638, 428, 989, 351, 301, 705]);
    assert_eq!(first(1, 1_000_000), [842_366, 777_717, 880_991, 260_493, 463_553, 83_898]);
    assert_eq!(first(2, 1000), [252, 857, 955, 702, 602, 387]);
}
