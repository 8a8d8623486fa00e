//! The method for rules in which few heaps are rare.
//!
//! A split reaches a common value only if one of its heaps is rare. So, for a block of heaps:
//!
//! 1. [`propose`] finds each heap's least common value that is not reached, from the few rare
//!    heaps alone.
//! 2. [`verify`] proves that every rare value below it is reached, by finding a move to each.
//!
//! A heap that fails the second step is rare itself, and has the value that it failed on. The
//! proposals after it are thrown away. With more than one thread, the next block is proposed
//! while this one is verified.

mod codes;
mod propose;
mod search;
mod spread;
#[cfg(test)]
mod tests;
mod verify;

use super::{Crew, Job};
use crate::Limit;
use crate::budget::Reservation;
use crate::heaps::Mask;
use codes::VALUE_BOUND;
use verify::Verifier;

const SMALLEST_BLOCK: usize = 64;
const LARGEST_BLOCK: usize = 1 << 16;
/// About the most cycles for a block, which bounds the time between two looks at the clock.
const CYCLES_PER_BLOCK: usize = 1 << 24;

/// The rare heaps under one mask, and the work in hand.
pub(super) struct Sparse {
    mask: Mask,
    /// Every rare heap but heap 0, which no split leaves, in order.
    rare: Vec<usize>,
    /// With this many rare heaps, another mask or method may be better.
    doubt_at: usize,
    /// Proposals for the next heaps, not yet verified.
    proposed: Vec<u16>,
    /// How many heaps have lately stood between two rare ones.
    usual_gap: usize,
    verifier: Verifier,
}

impl Sparse {
    /// An estimate of the cycles that the next heap takes, if the method can be used at all.
    pub(super) fn cost(
        job: &Job<'_>,
        values: &[u16],
        largest: usize,
        mask: Mask,
        rare_heaps: usize,
    ) -> Option<usize> {
        let most_taken = job.rule.most_taken();
        let suits_rule = !job.splits.is_empty() && most_taken <= propose::MOST_TAKEN;
        let suits_values = values.len() > 2 * most_taken + SMALLEST_BLOCK && largest < VALUE_BOUND;
        if !suits_rule || !suits_values || mask.bits() == 0 {
            return None;
        }
        let recent = values.len() - values.len() / 8..values.len();
        let new_rare = mask.rare_among(recent.start as u64, &values[recent.clone()]).count();
        let steady = spread::cost(job.cpu, rare_heaps + 4 * largest, largest / 2 + 1) + 30;
        // Each new rare heap wastes proposals, and makes the verifier search at length.
        let upset = (200 + 2 * job.split_span() as u64) * steady as u64 + 20 * values.len() as u64;
        let upsets = upset / recent.len() as u64 * new_rare as u64;
        Some(steady.saturating_add(upsets.try_into().unwrap_or(usize::MAX)))
    }

    pub(super) fn new(values: &[u16], mask: Mask) -> Self {
        let rare: Vec<_> = mask.rare_among(1, &values[1..]).map(|heap| heap as usize).collect();
        let usual_gap = (values.len() - rare.iter().nth_back(7).unwrap_or(&0)) / 8;
        let verifier = Verifier::default();
        let mut sparse = Self { mask, rare, doubt_at: 0, proposed: vec![], usual_gap, verifier };
        sparse.reassure();
        sparse
    }

    pub(super) fn mask(&self) -> Mask {
        self.mask
    }

    /// Whether the mask and the method should be reviewed before the next step.
    pub(super) fn is_in_doubt(&self) -> bool {
        self.rare.len() >= self.doubt_at
    }

    /// Notes that a review kept the mask and the method.
    pub(super) fn reassure(&mut self) {
        self.doubt_at = self.rare.len() + self.rare.len() / 16 + 8;
    }

    /// Verifies the proposals in hand and makes the next, but not more than make `len` values.
    pub(super) fn step(
        &mut self,
        job: &Job<'_>,
        crew: Crew,
        values: &mut Vec<u16>,
        len: usize,
        memory: &mut Reservation,
    ) -> Result<(), Limit> {
        let verified = values.len();
        let partners = self.rare.len() + self.verifier.anchors();
        let heap_cost = spread::cost(job.cpu, partners, 128) + 30;
        let block = self.block_len(verified, heap_cost);
        // The two tapes take two bytes for each heap on them, and the rest is for each partner.
        let on_tapes = verified.min(self.rare.len() * block) + verified.min(verify::FARTHEST);
        memory.resize(2 * on_tapes + 12 * block + 48 * partners)?;

        let Self { mask, rare, verifier, proposed, .. } = self;
        let propose = |values: &[u16], crew| {
            propose::propose(job, crew, values, *mask, rare, block.min(len - values.len()))
        };
        let is_pipelined = crew.if_worth(block * heap_cost).size() > 1;
        if proposed.is_empty() {
            *proposed = propose(values, crew)?;
        }
        values.extend(proposed.drain(..).take(len - verified));
        let mut verify = |crew| verifier.first_miss(job, crew, values, verified, *mask);
        let (next, outcome) = match is_pipelined && is_in_bounds(values) {
            true => crew.join(|crew| propose(values, crew), verify),
            false => (Ok(Vec::new()), verify(crew)),
        };

        match outcome.inspect_err(|_| values.truncate(verified))? {
            // If the next block could not be proposed, the next step tries again and says why.
            None => self.proposed = next.unwrap_or_default(),
            Some((heap, value)) => {
                values.truncate(heap);
                values.push(value);
                self.usual_gap = (3 * self.usual_gap + heap - self.last_rare()) / 4;
                self.rare.push(heap);
            }
        }
        if !is_in_bounds(values) {
            self.doubt_at = 0;
        }
        Ok(())
    }

    fn last_rare(&self) -> usize {
        self.rare.last().copied().unwrap_or(0)
    }

    /// A long block is cheaper for each heap, but more of it is lost to a new rare heap. The sum
    /// of the two is least near the root of the distance between rare heaps.
    fn block_len(&self, verified: usize, heap_cost: usize) -> usize {
        let gap = self.usual_gap.max(verified - self.last_rare());
        let block = (gap / 2).min(32 * gap.isqrt()).min(CYCLES_PER_BLOCK / heap_cost);
        let block = block.min(self.verifier.longest_block());
        1 << block.clamp(SMALLEST_BLOCK, LARGEST_BLOCK).ilog2()
    }
}

#[inline(always)]
fn is_rare(mask: Mask, heap: usize, value: u16) -> bool {
    mask.is_rare(heap as u64, value.into())
}

/// A block ends at a value that has no code, so only the last can be one.
fn is_in_bounds(values: &[u16]) -> bool {
    values.last().is_some_and(|&value| usize::from(value) < VALUE_BOUND)
}
