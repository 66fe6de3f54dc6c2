//! A list of transactions, linked through the slab, that can be kept in order of rising rank.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;

use crate::transaction::{Xact, XactId};

/// An insertion that would pass more members than this indexes the chain instead.
const LONG_WALK: usize = 32;

#[derive(Default)]
pub struct Chain {
    first: XactId,
    last: XactId,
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

    /// The member ahead of this one. The first's own link may be stale.
    #[inline(always)]
    pub fn before(&self, slab: &[Xact], member: XactId) -> Option<XactId> {
        if member == self.first { None } else { slab[member].before.some() }
    }

    /// Puts `xact` behind all members of the same or a lower rank.
    #[inline(always)]
    pub fn insert(&mut self, slab: &mut [Xact], xact: XactId, rank: f64) {
        slab[xact].key = rank;
        if self.index.is_none() && slab[self.last].key <= rank {
            self.link(slab, self.last, xact, XactId::NONE);
        } else {
            std::hint::cold_path();
            self.insert_within(slab, xact, rank);
        }
    }

    /// Puts `xact` ahead of all members of the same or a higher rank.
    pub fn insert_ahead(&mut self, slab: &mut [Xact], xact: XactId, rank: f64) {
        slab[xact].key = rank;
        self.insert_within(slab, xact, rank.next_down());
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

    /// The last member whose rank is no higher than this.
    #[inline(always)]
    pub fn last_up_to(&mut self, slab: &[Xact], rank: f64) -> Option<XactId> {
        if self.index.is_none() {
            let (mut before, mut member) = (None, self.first());
            for _ in 0..LONG_WALK {
                let Some(passed) = member.filter(|&member| slab[member].key <= rank) else { return before };
                (before, member) = (member, slab[passed].after.some());
            }
        }
        self.look_up(slab, rank)
    }

    #[inline(never)]
    fn look_up(&mut self, slab: &[Xact], rank: f64) -> Option<XactId> {
        if self.index.is_none() {
            let mut index = BTreeMap::new();
            index.extend(self.iter(slab).map(|member| (ordinal(slab[member].key), member)));
            self.index = Some(Box::new(index));
        }
        self.index.as_ref()?.range(..=ordinal(rank)).next_back().map(|(_, &member)| member)
    }

    #[inline(never)]
    fn insert_within(&mut self, slab: &mut [Xact], xact: XactId, rank_to_pass: f64) {
        let before = self.last_up_to(slab, rank_to_pass);
        self.link_after(slab, before, xact);
        if self.index.is_some() {
            self.enter_in_index(slab, before, xact);
        }
    }

    #[inline(never)]
    fn enter_in_index(&mut self, slab: &[Xact], before: Option<XactId>, xact: XactId) {
        let last_of_rank = self.index.get_or_insert_default().entry(ordinal(slab[xact].key)).or_insert(xact);
        if before == Some(*last_of_rank) {
            *last_of_rank = xact;
        }
    }

    #[inline(always)]
    fn link_after(&mut self, slab: &mut [Xact], before: Option<XactId>, xact: XactId) {
        let after = before.map_or(self.first, |before| slab[before].after);
        self.link(slab, before.unwrap_or_default(), xact, after);
    }

    /// Whether a chain is empty is hard to predict, so there is no branch: slot 0 takes the link that
    /// would lead in.
    #[inline(always)]
    fn link(&mut self, slab: &mut [Xact], before: XactId, xact: XactId, after: XactId) {
        (slab[xact].before, slab[xact].after, slab[before].after) = (before, after, xact);
        self.first = select_unpredictable(before == XactId::NONE, xact, self.first);
        *after.some().map_or(&mut self.last, |after| &mut slab[after].before) = xact;
    }

    #[inline(always)]
    pub fn pop(&mut self, slab: &mut [Xact]) -> Option<XactId> {
        let first = self.first()?;
        self.remove(slab, first);
        Some(first)
    }

    /// `xact` must be a member.
    #[inline(always)]
    pub fn remove(&mut self, slab: &mut [Xact], xact: XactId) {
        let (before, after) = (self.before(slab, xact), slab[xact].after);
        match before {
            None => self.first = after,
            Some(before) => (slab[before].after, slab[after].before) = (after, before),
        }
        self.last = select_unpredictable(after == XactId::NONE, before.unwrap_or_default(), self.last);
        if self.index.is_some() {
            self.unindex(slab, before, xact);
        }
    }

    #[cold]
    fn unindex(&mut self, slab: &[Xact], before: Option<XactId>, xact: XactId) {
        self.index.take_if(|_| self.first == XactId::NONE);
        let rank = ordinal(slab[xact].key);
        if let Some(index) = &mut self.index
            && index.get(&rank) == Some(&xact)
        {
            match before.filter(|&before| ordinal(slab[before].key) == rank) {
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
                let backwards = std::iter::successors(chain.last(), |&member| chain.before(&slab, member));
                assert!(backwards.eq(model.iter().rev().map(|member| member.1)));
            }
        }
    }
}
