//! Draws that are made ahead of their use.

pub const BATCH: usize = 32;

pub struct Batch {
    left: usize,
    /// The first draw is last.
    draws: [f64; BATCH],
}

impl Batch {
    pub const EMPTY: Self = Self { left: 0, draws: [0.0; BATCH] };

    #[inline(always)]
    pub fn take(&mut self) -> Option<f64> {
        let draw = *self.draws.get(self.left.wrapping_sub(1))?;
        self.left -= 1;
        Some(draw)
    }

    /// Takes the first of fresh draws.
    #[inline(always)]
    pub fn refill(&mut self, fill: impl FnOnce(&mut [f64])) -> f64 {
        fill(&mut self.draws);
        self.left = BATCH - 1;
        self.draws[self.left]
    }

    /// Drops what is left, and returns how many have been taken.
    pub fn abandon(&mut self) -> usize {
        BATCH - std::mem::take(&mut self.left)
    }
}
