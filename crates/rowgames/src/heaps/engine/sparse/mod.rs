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
use crate::heaps::rule::LEAVE_TWO;
use crate::heaps::{Error, Mask, Rule};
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
    /// Whether the method can go on under `mask` from values that run up to `largest`.
    pub(super) fn suits(rule: &Rule, largest: usize, mask: Mask) -> bool {
        let has_splits = rule.takes(LEAVE_TWO).next().is_some();
        let has_codes = largest < VALUE_BOUND && mask.bits().trailing_zeros() < VALUE_BOUND.ilog2();
        has_splits && has_codes && rule.most_taken() <= propose::MOST_TAKEN
    }

    /// The fewest values that it can go on from: every move must be open to the next heap.
    pub(super) fn least_heaps(rule: &Rule) -> usize {
        2 * rule.most_taken() + SMALLEST_BLOCK + 1
    }

    /// An estimate of the cycles that the next heap takes, if the method can be used at all.
    pub(super) fn cost(
        job: &Job<'_>,
        values: &[u16],
        largest: usize,
        mask: Mask,
        rare_heaps: usize,
    ) -> Option<usize> {
        if !Self::suits(job.rule, largest, mask) || values.len() < Self::least_heaps(job.rule) {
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

    pub(super) fn new(values: &[u16], mask: Mask, memory: &mut Reservation) -> Result<Self, Limit> {
        let mut rare = Vec::new();
        for heap in mask.rare_among(1, &values[1..]) {
            memory.push(&mut rare, heap as usize)?;
        }
        let usual_gap = (values.len() - rare.iter().nth_back(7).unwrap_or(&0)) / 8;
        let verifier = Verifier::default();
        let mut sparse = Self { mask, rare, doubt_at: 0, proposed: vec![], usual_gap, verifier };
        sparse.reassure();
        Ok(sparse)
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
    /// Returns false if the next heap cannot be decided within the job's depth.
    pub(super) fn step(
        &mut self,
        job: &Job<'_>,
        crew: Crew,
        values: &mut Vec<u16>,
        len: usize,
        memory: &mut Reservation,
    ) -> Result<bool, Limit> {
        let verified = values.len();
        let partners = self.rare.len() + self.verifier.anchors();
        let heap_cost = spread::cost(job.cpu, partners, 128) + 30;
        let mut block = self.block_len(verified, heap_cost);
        while let Err(limit) = memory.resize(self.bytes(block, verified)) {
            block = Some(block / 2).filter(|&half| half >= SMALLEST_BLOCK).ok_or(limit)?;
        }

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
            // A search that fails within a window proves nothing.
            Some((heap, _)) if job.depth.is_some() => {
                values.truncate(heap);
                return Ok(false);
            }
            Some((heap, value)) => {
                values.truncate(heap);
                values.push(value);
                self.usual_gap = (3 * self.usual_gap + heap - self.last_rare()) / 4;
                self.rare.push(heap);
            }
        }
        if !is_in_bounds(values) {
            if job.depth.is_some() {
                values.pop();
                return Ok(false);
            }
            self.doubt_at = 0;
        }
        Ok(true)
    }

    /// Appends up to a block of values that were verified before, by the first pass alone.
    pub(super) fn replay(
        &self,
        job: &Job<'_>,
        crew: Crew,
        values: &mut Vec<u16>,
        len: usize,
        memory: &mut Reservation,
    ) -> Result<(), Error> {
        let heap_cost = spread::cost(job.cpu, self.rare.len(), 128) + 30;
        let block = (CYCLES_PER_BLOCK / heap_cost).clamp(1, LARGEST_BLOCK).min(len - values.len());
        memory.resize(self.bytes(block, 0))?;
        let proposed = propose::propose(job, crew, values, self.mask, &self.rare, block)?;
        if !is_in_bounds(&proposed) {
            return Err(Error::ForgedCheckpoint);
        }
        values.extend(proposed);
        Ok(())
    }

    /// The memory for a block that follows so many `verified` heaps.
    fn bytes(&self, block: usize, verified: usize) -> usize {
        // The two tapes take two bytes for each heap on them, and the rest is for each partner.
        let on_first_tape: usize = self.rare.windows(2).map(|two| block.min(two[1] - two[0])).sum();
        let on_tapes = on_first_tape + verified.min(verify::FARTHEST);
        2 * on_tapes + 14 * block + 48 * (self.rare.len() + self.verifier.anchors())
    }

    /// The last rare heap, or 0.
    pub(super) fn last_rare(&self) -> usize {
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
