//! The second pass: proves that each heap has a move to every rare value below its proposal.
//!
//! Take a rare value t, and a small heap with value v. Splitting that heap off reaches t whenever
//! the rest has the value t XOR v, so one shifted bitmap of that value shows which of 480 heaps
//! the move serves. Each rare value has a list of such *anchors*, tried until no heap is left.
//!
//! A heap that no anchor serves has all its splits searched. If one reaches t, it joins the list,
//! so each list learns the moves that the earlier ones miss. If none does, the heap is rare.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::is_rare;
use super::planes::{self, Anchor, Batch, Bits, CHUNK, Planes, REACH};
use crate::Limit;
use crate::heaps::Mask;
use crate::heaps::engine::{Cpu, Crew, Job};

/// The most batches of anchors in a list.
const MOST_BATCHES: usize = 384;
/// How many moves to a value are compared before the best becomes an anchor.
const CANDIDATES: usize = 4;
/// How many splits are searched between two looks at the clock.
const SEARCH_STEP: usize = 1 << 22;
/// The search for an anchor starts at one of this many first heaps.
const SCATTER: usize = 8192;

/// The bitmaps, and what has been learned.
#[derive(Default)]
pub(super) struct Verifier {
    planes: Planes,
    /// At this many heaps, the frequent values are counted again.
    recount_at: usize,
    /// The anchors for each value.
    anchors: Vec<Vec<Batch>>,
    /// The heaps before this one were verified when they were put in the bitmaps, or since.
    settled: usize,
}

impl Verifier {
    pub(super) fn bytes(&self) -> usize {
        let anchors: usize = self.anchors.iter().map(Vec::capacity).sum();
        Planes::MOST_BYTES + anchors * size_of::<Batch>()
    }

    /// The first heap from `first` on that has no move to some rare value below its own, with
    /// the least such value.
    pub(super) fn first_miss(
        &mut self,
        job: &Job<'_>,
        crew: Crew,
        values: &[u16],
        first: usize,
        mask: Mask,
    ) -> Result<Option<(usize, u16)>, Limit> {
        if first >= self.recount_at {
            self.recount(&values[..first]);
        }
        self.planes.cover(job.cpu, values, first, self.settled);
        self.settled = first;

        let (whole, rest) = values[first..].as_chunks();
        let last = planes::padded(rest, 0);
        let chunks = whole.iter().chain([&last]);
        let chunks: Vec<_> = job.cpu.vectorize(
            #[inline(always)]
            || chunks.map(|heaps| (heaps, heaps.iter().fold(0, |a, &b| a.max(b)))).collect(),
        );
        let largest = usize::from(chunks.iter().map(|&(_, largest)| largest).max().unwrap_or(0));
        self.anchors.resize(self.anchors.len().max(largest), Vec::new());

        let planes = &self.planes;
        let give_up_after = AtomicUsize::new(usize::MAX);
        let block = Block { job, values, first, mask, chunks, planes, give_up_after };
        let outcome = Mutex::new(Ok(None));
        let crew = crew.if_worth((values.len() - first) * largest);
        crew.for_each(self.anchors[..largest].iter_mut().enumerate(), |(target, anchors)| {
            let Some(found) = block.first_miss(target as u16, anchors).transpose() else { return };
            block.give_up_after.fetch_min(found.unwrap_or(0), Relaxed);
            let mut outcome = outcome.lock().expect("nothing panics while it is held");
            *outcome = outcome.and_then(|earlier: Option<(usize, u16)>| {
                Ok(earlier.into_iter().chain([(found?, target as u16)]).min())
            });
        });
        let miss = outcome.into_inner().expect("nothing panics while it is held")?;
        self.settled = miss.map_or(values.len(), |(heap, _)| heap);
        Ok(miss)
    }

    /// Gives bitmaps to the values that are frequent now, and keeps the anchors that use them.
    fn recount(&mut self, values: &[u16]) {
        let old = std::mem::replace(&mut self.planes, Planes::for_latest(values));
        for batches in &mut self.anchors {
            // A full list could not follow the game as it changes.
            batches.truncate(MOST_BATCHES - MOST_BATCHES / 8);
            for anchor in std::mem::take(batches).iter().flat_map(Batch::anchors) {
                if let Some(plane) = self.planes.plane_of(old.value_of(anchor.plane)) {
                    Batch::add(batches, Anchor { plane, ..anchor });
                }
            }
        }
        self.recount_at = values.len() + values.len().min(1 << 22);
    }
}

/// What is fixed while one block is verified.
struct Block<'a> {
    job: &'a Job<'a>,
    values: &'a [u16],
    first: usize,
    mask: Mask,
    /// The block's values, with the largest of each chunk.
    chunks: Vec<(&'a [u16; CHUNK], u16)>,
    planes: &'a Planes,
    /// The earliest miss so far, for any value. The heaps after it will be thrown away.
    give_up_after: AtomicUsize,
}

impl Block<'_> {
    /// The first heap that needs a move to the rare value `target` and has none.
    fn first_miss(&self, target: u16, anchors: &mut Vec<Batch>) -> Result<Option<usize>, Limit> {
        let cpu = self.job.cpu;
        let every_second = |offset: usize| {
            u64::from(is_rare(self.mask, self.first + offset, target)) * (EVEN_BITS << offset)
        };
        let rare_for = every_second(0) | every_second(1);
        if rare_for == 0 {
            return Ok(None);
        }
        for (start, &(heaps, largest)) in (self.first..).step_by(CHUNK).zip(&self.chunks) {
            if largest <= target {
                continue;
            }
            let mut needed =
                planes::select::<false>(cpu, heaps, target).map(|bits| bits & rare_for);
            self.planes.strike(cpu, start, anchors, &mut needed);
            while let Some(heap) = take_first(&mut needed).map(|bit| start + bit) {
                if heap > self.give_up_after.load(Relaxed) {
                    return Ok(None);
                }
                if self.job.takes.iter().any(|taken| self.values[heap - taken] == target) {
                    continue;
                }
                let has_room = anchors.len() < MOST_BATCHES;
                if let Some(anchor) = has_room.then(|| self.find_anchor(heap, target)).flatten() {
                    Batch::add(anchors, anchor);
                    self.planes.strike(cpu, start, &[anchor.into()], &mut needed);
                } else if !self.has_split(heap, target)? {
                    return Ok(Some(heap));
                }
            }
        }
        Ok(None)
    }

    /// Looks for a move from `heap` to `target` that can be an anchor. Of a few, it takes the one
    /// whose large heap has the most frequent value.
    fn find_anchor(&self, heap: usize, target: u16) -> Option<Anchor> {
        // An anchor must leave its small heap the smaller in every heap still to be verified.
        let farthest = REACH.min((self.first - 1) / 2);
        // Anchors that stand close together tend to serve the same heaps.
        let scatter = heap.wrapping_mul(0x9E37_79B9) >> 8;
        let taken = self.job.splits[scatter % self.job.splits.len()];
        let mut from = 1 + scatter / 8 % (farthest / 2).min(SCATTER);
        let tokens = heap - taken;
        let candidates = std::iter::from_fn(|| {
            let smaller = from..farthest - taken + 1;
            let small = find_split(self.job.cpu, self.values, tokens, smaller, target)?;
            from = small + 1;
            Some(small)
        });
        let anchors = candidates.take(4 * CANDIDATES).filter_map(|small| {
            let plane = self.planes.plane_of(self.values[tokens - small])?;
            Some(Anchor { distance: small + taken, plane })
        });
        anchors.take(CANDIDATES).min_by_key(|anchor| anchor.plane)
    }

    /// Whether any split of `heap` reaches `target`.
    fn has_split(&self, heap: usize, target: u16) -> Result<bool, Limit> {
        for tokens in self.job.splits.iter().map(|taken| heap - taken) {
            let end = self.job.splits_of(tokens) + 1;
            for from in (1..end).step_by(SEARCH_STEP) {
                if from > 1 {
                    self.job.check(self.first)?;
                }
                let smaller = from..end.min(from + SEARCH_STEP);
                if find_split(self.job.cpu, self.values, tokens, smaller, target).is_some() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

fn take_first(bits: &mut Bits) -> Option<usize> {
    let (index, word) = bits.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
    let bit = word.trailing_zeros();
    *word ^= 1 << bit;
    Some(64 * index + bit as usize)
}

/// The first heap in `smaller` whose split from `tokens` reaches `target`.
pub(super) fn find_split(
    cpu: Cpu,
    values: &[u16],
    tokens: usize,
    mut smaller: Range<usize>,
    target: u16,
) -> Option<usize> {
    if let (Cpu::Vector(level), false) = (cpu, smaller.is_empty()) {
        let larger = &values[tokens + 1 - smaller.end..=tokens - smaller.start];
        let small = &values[smaller.clone()];
        smaller.start += dispatch!(level, simd => count_misses(simd, small, larger, target));
    }
    smaller.find(|&small| values[small] ^ values[tokens - small] == target)
}

/// How many pairs, from the start of `small` and the end of `large`, are known to miss `target`.
#[simd]
fn count_misses<S: Simd>(simd: S, small: &[u16], large: &[u16], target: u16) -> usize {
    let lanes = S::u16s::LEN;
    let mut misses = 0;
    for (small, large) in small.chunks_exact(lanes).zip(large.rchunks_exact(lanes)) {
        let reached = S::u16s::from_slice(simd, small) ^ S::u16s::from_slice(simd, large).reverse();
        let hits = reached.simd_eq(target);
        if hits.any_true() {
            return misses + hits.to_bitmask().trailing_zeros() as usize;
        }
        misses += lanes;
    }
    misses
}
