//! The hunt's four steps, for the heaps of one block.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::anchors::{Anchors, LANES};
use super::watch::{Digits, STEP, STRETCH, WIDTH_OF_DIGITS, Watch, least_unmarked};
use crate::heaps::engine::dense::mark;
use crate::heaps::engine::{Job, search};

/// The first stretches are short, since they free the most slots.
const FIRST_STRETCH: usize = 1024;

/// What is known of the values that one heap reaches.
pub(super) struct Quarry<'a> {
    pub(super) heap: usize,
    /// The two heaps of each split that took a search to find.
    pub(super) found: Vec<[usize; 2]>,
    /// How many splits the searches looked at.
    pub(super) searched: usize,
    /// A byte for each value, 1 if it is reached.
    reached: &'a mut [u8],
    /// The smaller heaps of the splits that are watched. The others are marked.
    watched: Range<usize>,
    watch: Watch,
    /// A value that none of the watched splits reaches.
    absent: Option<u16>,
}

/// The first three steps, for heaps in a row that come after `values`.
#[simd]
pub(super) fn track<S: Simd>(
    simd: S,
    job: &Job<'_>,
    values: &[u16],
    anchors: &Anchors,
    quarries: &mut [Quarry<'_>],
) {
    let (first, last) = (quarries[0].heap, quarries[quarries.len() - 1].heap);
    let tokens = first - job.splits[job.splits.len() - 1]..last - job.splits[0] + 1;
    // With these smaller heaps, every number of tokens leaves a larger one that is known.
    let end = job.splits_of(tokens.start) + 1;
    let watched = tokens.end.saturating_sub(values.len()).max(1)..end;

    for quarries in quarries.chunks_mut(LANES) {
        let first = quarries[0].heap;
        let mut sets: Vec<_> = quarries.iter_mut().map(|quarry| &mut *quarry.reached).collect();
        job.splits.iter().for_each(|taken| anchors.mark(values, first - taken, &mut sets));
    }
    for quarry in &mut *quarries {
        quarry.watched = watched.clone();
        for tokens in job.splits.iter().map(|taken| quarry.heap - taken) {
            let least = (tokens + 1).saturating_sub(values.len()).max(1);
            mark(values, tokens, least..watched.start, quarry.reached);
            mark(values, tokens, end..job.splits_of(tokens) + 1, quarry.reached);
        }
    }

    let [mut forward, mut backward] = [Digits::EMPTY; 2];
    let digits = WIDTH_OF_DIGITS.partition_point(|&width| width < quarries[0].reached.len());
    let mut next = watched.start;
    while next < end {
        let len = (end - next).min(next.clamp(FIRST_STRETCH, STRETCH)).next_multiple_of(STEP);
        // The last stretch goes back over a few splits, which does no harm.
        let start = next.min(end - len);
        forward.fill(values[start..start + len].iter());
        backward.fill(values[tokens.start + 1 - start - len..tokens.end - start].iter().rev());
        for Quarry { heap, reached, watch, .. } in &mut *quarries {
            watch.refill(reached, start);
            let mut seen = 0;
            for taken in &job.splits {
                let (stretch, offset) = ((&forward, &backward), tokens.end - 1 - (*heap - taken));
                seen |= match digits {
                    ..=2 => watch.seen::<S, 2>(simd, stretch, offset, len),
                    3 => watch.seen::<S, 3>(simd, stretch, offset, len),
                    _ => watch.seen::<S, 4>(simd, stretch, offset, len),
                };
            }
            watch.release(seen, reached);
        }
        next = start + len;
    }
    for quarry in quarries {
        quarry.least_unreached(job, values);
    }
}

impl<'a> Quarry<'a> {
    pub(super) fn new(heap: usize, reached: &'a mut [u8]) -> Self {
        let (watch, found) = (Watch::default(), Vec::new());
        Self { heap, found, searched: 0, reached, watched: 0..0, watch, absent: None }
    }

    /// The last step. The heap comes right after `values`, of which `known` came before its block.
    pub(super) fn finish(&mut self, job: &Job<'_>, values: &[u16], known: usize) -> u16 {
        for tokens in job.splits.iter().map(|taken| self.heap - taken) {
            mark(values, tokens, 1..(tokens + 1).saturating_sub(known), self.reached);
        }
        for taken in &job.takes {
            self.reached[usize::from(values[self.heap - taken])] = 1;
        }
        self.least_unreached(job, values)
    }

    /// The least value that is not marked, and that no watched split reaches.
    fn least_unreached(&mut self, job: &Job<'_>, values: &[u16]) -> u16 {
        let mut from = self.absent.unwrap_or(0).into();
        while let Some(least) = least_unmarked(self.reached, from) {
            let value = least as u16;
            if self.absent == Some(value) || !self.search(job, values, value) {
                return *self.absent.insert(value);
            }
            (self.reached[least], from) = (1, least);
        }
        self.reached.len() as u16
    }

    /// Whether `value` is reached by a split that went by before it was watched.
    fn search(&mut self, job: &Job<'_>, values: &[u16], value: u16) -> bool {
        let Range { start, end } = self.watched;
        let end = self.watch.watched_from(value).unwrap_or(end);
        for tokens in job.splits.iter().map(|taken| self.heap - taken) {
            let small = search::find_split(job.cpu, values, tokens, start..end, value);
            self.searched = self.searched.saturating_add(small.unwrap_or(end) - start);
            if let Some(small) = small {
                self.found.push([small, tokens - small]);
                return true;
            }
        }
        false
    }
}
