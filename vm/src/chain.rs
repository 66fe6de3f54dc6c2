//! A list of transactions, linked through the slab, that can be kept in order of rising rank.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;
use std::ops::{Bound, RangeBounds};

use crate::transaction::{Xact, XactId};

/// An insertion that would pass more members than this indexes the chain instead.
const LONG_WALK: usize = 32;

#[derive(Default)]
pub struct Chain {
    first: XactId,
    last: XactId,
    length: u32,
    /// The last member of each rank. It is kept until the chain is next empty.
    #[expect(clippy::box_collection, reason = "it is nearly always absent, and chains should be small")]
    index: Option<Box<BTreeMap<i64, XactId>>>,
}

/// An integer that sorts as the rank does.
fn ordinal(rank: f64) -> i64 {
    let bits = (rank + 0.0).to_bits() as i64;
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

impl Chain {
    pub fn len(&self) -> u64 {
        self.length.into()
    }

    #[inline(always)]
    pub fn first(&self) -> Option<XactId> {
        self.first.some()
    }

    pub fn last(&self) -> Option<XactId> {
        self.last.some()
    }

    pub fn iter(&self, slab: &[Xact]) -> impl Iterator<Item = XactId> {
        std::iter::successors(self.first(), |&member| slab[member].after.some())
    }

    /// Puts `xact` behind all members of the same or a lower rank.
    #[inline(always)]
    pub fn insert(&mut self, slab: &mut [Xact], xact: XactId, rank: f64) {
        slab[xact].key = rank;
        if self.index.is_none() && slab[self.last].key <= rank {
            self.link(slab, self.last, xact, XactId::NONE);
        } else {
            std::hint::cold_path();
            self.insert_within(slab, xact, Bound::Included(rank));
        }
    }

    /// Puts `xact` ahead of all members of the same or a higher rank.
    pub fn insert_ahead(&mut self, slab: &mut [Xact], xact: XactId, rank: f64) {
        slab[xact].key = rank;
        self.insert_within(slab, xact, Bound::Excluded(rank));
    }

    /// Puts `xact` behind `before`, or first, whatever the ranks.
    #[inline]
    pub fn insert_after(&mut self, slab: &mut [Xact], before: Option<XactId>, xact: XactId) {
        self.index = None;
        self.link_after(slab, before, xact);
    }

    pub fn push(&mut self, slab: &mut [Xact], xact: XactId) {
        self.insert_after(slab, self.last(), xact);
    }

    /// The last member whose rank is within the bound.
    pub fn last_up_to(&mut self, slab: &[Xact], bound: Bound<f64>) -> Option<XactId> {
        if self.index.is_none() {
            let is_within = |member: &XactId| (Bound::Unbounded, bound).contains(&slab[*member].key);
            let passed = self.iter(slab).take_while(is_within).take(LONG_WALK + 1);
            let (count, before) = passed.fold((0, None), |(count, _), member| (count + 1, Some(member)));
            if count <= LONG_WALK {
                return before;
            }
            let mut index = BTreeMap::new();
            index.extend(self.iter(slab).map(|member| (ordinal(slab[member].key), member)));
            self.index = Some(Box::new(index));
        }
        self.index
            .as_ref()?
            .range((Bound::Unbounded, bound.map(ordinal)))
            .next_back()
            .map(|(_, &member)| member)
    }

    #[inline(never)]
    fn insert_within(&mut self, slab: &mut [Xact], xact: XactId, bound: Bound<f64>) {
        let before = self.last_up_to(slab, bound);
        self.link_after(slab, before, xact);
        if let Some(index) = &mut self.index {
            let last_of_rank = index.entry(ordinal(slab[xact].key)).or_insert(xact);
            if before == Some(*last_of_rank) {
                *last_of_rank = xact;
            }
        }
    }

    fn link_after(&mut self, slab: &mut [Xact], before: Option<XactId>, xact: XactId) {
        let after = before.map_or(self.first, |before| slab[before].after);
        self.link(slab, before.unwrap_or_default(), xact, after);
    }

    #[inline(always)]
    fn link(&mut self, slab: &mut [Xact], before: XactId, xact: XactId, after: XactId) {
        self.join(slab, before, xact);
        self.join(slab, xact, after);
        self.length += 1;
    }

    /// Makes neighbours of two members, or of a member and an end. Whether a chain is empty is hard to
    /// predict, so there is no branch: slot 0 takes the links that would lead out.
    #[inline(always)]
    fn join(&mut self, slab: &mut [Xact], before: XactId, after: XactId) {
        (slab[before].after, slab[after].before) = (after, before);
        self.first = select_unpredictable(before == XactId::NONE, after, self.first);
        self.last = select_unpredictable(after == XactId::NONE, before, self.last);
    }

    #[inline(always)]
    pub fn pop(&mut self, slab: &mut [Xact]) -> Option<XactId> {
        let first = self.first()?;
        self.unlink(slab, XactId::NONE, first);
        Some(first)
    }

    /// `xact` must be a member.
    #[inline(always)]
    pub fn remove(&mut self, slab: &mut [Xact], xact: XactId) {
        self.unlink(slab, slab[xact].before, xact);
    }

    #[inline(always)]
    fn unlink(&mut self, slab: &mut [Xact], before: XactId, xact: XactId) {
        let after = slab[xact].after;
        self.join(slab, before, after);
        self.length -= 1;
        if self.index.is_some() {
            self.unindex(slab, before, xact);
        }
    }

    #[cold]
    fn unindex(&mut self, slab: &[Xact], before: XactId, xact: XactId) {
        self.index.take_if(|_| self.length == 0);
        let rank = ordinal(slab[xact].key);
        if let Some(index) = &mut self.index
            && index.get(&rank) == Some(&xact)
        {
            match before.some().filter(|&before| ordinal(slab[before].key) == rank) {
                Some(before) => index.insert(rank, before),
                None => index.remove(&rank),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use rand_core::Rng;
    use rand_pcg::Pcg64Mcg;

    use super::*;
    use crate::slab::Transactions;
    use crate::value::Value;

    #[test]
    fn a_chain_keeps_the_order_of_a_sorted_list() {
        for ranks in [2, 10, 1000] {
            let mut random = Pcg64Mcg::new(ranks.into());
            let (mut slab, mut chain) = (Transactions::default(), Chain::default());
            let mut model: Vec<(f64, XactId)> = Vec::new();
            for step in 0..4000 {
                let (roll, growing) = (random.next_u32(), step % 1000 < 400);
                let rank = f64::from(random.next_u32() % ranks) - 5.0;
                if (roll % 4 == 0) == growing && !model.is_empty() {
                    let (_, xact) = model.remove(roll as usize / 4 % model.len());
                    chain.remove(&mut slab, xact);
                } else {
                    slab.add_free_slots(1);
                    let xact = slab.slab().create(1, 0, Value::ZERO);
                    if roll % 3 == 0 {
                        chain.insert_ahead(&mut slab, xact, rank);
                        model.insert(model.partition_point(|member| member.0 < rank), (rank, xact));
                    } else {
                        chain.insert(&mut slab, xact, rank);
                        model.insert(model.partition_point(|member| member.0 <= rank), (rank, xact));
                    }
                }
                assert!(chain.iter(&slab).eq(model.iter().map(|member| member.1)));
                assert_eq!(chain.len(), model.len() as u64);
            }
        }
    }
}
