//! Sweeps all the splits of a few heaps, and marks the values that they reach.
//!
//! Marking costs a store for each split, and after the first thousand or so almost every split
//! reaches a value that is marked already. So the rest go through a sieve: a table of the values
//! still missing, small enough to sit in two vector registers, which one shuffle looks up for a
//! whole vector of splits. Only the few that it catches are handled one by one.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;

use crate::heaps::engine::{Cpu, Job};

/// The most splits of each heap that are sieved before the next heap's turn. The values of that
/// many stay in the first cache.
const STRETCH: usize = 4096;
/// The sieve works on a whole number of runs of this many splits, a bit for each in a word.
const RUN: usize = 64;
/// With more pages than this, marking every split is faster.
const MOST_PAGES: usize = 10;

/// How many values one table covers: a bit for each, in two vectors of `lanes` bytes.
const fn page_len(lanes: usize) -> usize {
    2 * lanes * 8
}

/// How many of a heap's `splits` are sieved, when values run up to `bound`.
fn sieved_share(cpu: Cpu, splits: usize, bound: usize) -> usize {
    match cpu {
        Cpu::Vector(_) if bound <= MOST_PAGES * page_len(cpu.lanes()) => {
            splits.saturating_sub(bound) / RUN * RUN
        }
        _ => 0,
    }
}

/// An estimate of the cycles that sweeping `splits` takes.
pub(super) fn cost(cpu: Cpu, splits: usize, bound: usize) -> f64 {
    let sieved = sieved_share(cpu, splits, bound);
    let vectors = sieved / cpu.lanes() * bound.div_ceil(page_len(cpu.lanes()));
    (splits - sieved + 6 * vectors + 3 * bound.min(sieved)) as f64
}

/// Marks in `set` the value of each split of `tokens` whose smaller heap is in `smaller`. This
/// is the sieve's scalar twin.
#[inline(always)]
pub(super) fn mark(values: &[u16], tokens: usize, smaller: Range<usize>, set: &mut [u8]) {
    if smaller.is_empty() {
        return;
    }
    let larger = &values[tokens + 1 - smaller.end..=tokens - smaller.start];
    // The length is a power of two, so the mask changes nothing, but spares a check.
    let last = set.len().checked_sub(1).expect("a set is not empty");
    for (a, b) in values[smaller].iter().zip(larger.iter().rev()) {
        set[usize::from(a ^ b) & last] = 1;
    }
}

/// Marks every value below `bound` that is reached by splitting `first_tokens`, and the numbers
/// after it, into two heaps of `values`. `sets` has `width` bytes for each number.
pub(super) fn sweep(
    job: &Job<'_>,
    values: &[u16],
    first_tokens: usize,
    sets: &mut [u8],
    width: usize,
    bound: usize,
) {
    // The smaller heaps for which the larger is known too.
    let smaller = |tokens: usize| {
        (tokens + 1).saturating_sub(values.len()).max(1)..job.splits_of(tokens) + 1
    };
    let last_tokens = first_tokens + sets.len() / width - 1;
    let shared = smaller(last_tokens).start..smaller(first_tokens).end;
    let sieved = shared.start..shared.start + sieved_share(job.cpu, shared.len(), bound);

    for (set, tokens) in sets.chunks_exact_mut(width).zip(first_tokens..) {
        let all = smaller(tokens);
        mark(values, tokens, all.start..sieved.start.min(all.end), set);
        mark(values, tokens, sieved.end..all.end, set);
    }
    if let (Cpu::Vector(level), false) = (job.cpu, sieved.is_empty()) {
        dispatch!(level, simd => sieve(simd, values, first_tokens, sieved, sets, width, bound));
    }
}

/// A stretch of values, each cut into the table's byte and the bit in it:
///
/// ```text
///   value = | page | bit (3 bits) | byte (as many bits as index two vectors) |
///           |<------- high ------>|<----------------- low ------------------>|
/// ```
#[repr(align(64))]
struct Stretch {
    low: [u8; 2 * STRETCH],
    high: [u8; 2 * STRETCH],
}

impl Stretch {
    #[inline(always)]
    fn fill<'a>(&mut self, values: impl Iterator<Item = &'a u16>, low_bits: u32) {
        for ((low, high), value) in self.low.iter_mut().zip(&mut self.high).zip(values) {
            (*low, *high) = ((value % (1 << low_bits)) as u8, (value >> low_bits) as u8);
        }
    }
}

/// The values of one page that no split has reached yet.
#[derive(Clone)]
#[repr(align(64))]
struct Missing([u8; page_len(64) / 8]);

#[simd]
fn sieve<S: Simd>(
    simd: S,
    values: &[u16],
    first_tokens: usize,
    smaller: Range<usize>,
    sets: &mut [u8],
    width: usize,
    bound: usize,
) {
    let (table_len, page_len) = (2 * S::u8s::LEN, page_len(S::u8s::LEN));
    let (count, pages) = (sets.len() / width, bound.div_ceil(page_len));

    // Step 1: a table for each heap and page, from what is marked already.
    let mut tables = vec![Missing([0; _]); count * pages];
    for (set, tables) in sets.chunks_exact(width).zip(tables.chunks_exact_mut(pages)) {
        for (row, marks) in set[..bound].chunks(table_len).enumerate() {
            let bit = 1 << (row % 8);
            for (byte, &mark) in tables[row / 8].0.iter_mut().zip(marks) {
                *byte |= if mark == 0 { bit } else { 0 };
            }
        }
    }

    // Step 2: sieve, from the even splits down. The first stretches are short, since a table is
    // loaded once for a stretch and at first it changes fast.
    let empty = || Stretch { low: [0; _], high: [0; _] };
    let (mut forward, mut backward) = (empty(), empty());
    let mut end = smaller.end;
    while end > smaller.start {
        let len = (smaller.end - end + bound).min(STRETCH).min(end - smaller.start);
        let start = end - len;
        forward.fill(values[start..end].iter(), table_len.ilog2());
        let larger = &values[first_tokens + 1 - end..first_tokens + count - start];
        backward.fill(larger.iter().rev(), table_len.ilog2());
        for (index, tables) in tables.chunks_exact_mut(pages).enumerate() {
            for (page, missing) in tables.iter_mut().enumerate() {
                sieve_stretch(simd, &forward, &backward, count - 1 - index, len, page, missing);
            }
        }
        end = start;
    }

    // Step 3: mark what is no longer missing.
    for (set, tables) in sets.chunks_exact_mut(width).zip(tables.chunks_exact(pages)) {
        for (row, marks) in set[..bound].chunks_mut(table_len).enumerate() {
            let bit = 1 << (row % 8);
            for (&byte, mark) in tables[row / 8].0.iter().zip(marks) {
                *mark = u8::from(byte & bit == 0);
            }
        }
    }
}

/// Strikes from `missing` the XOR of `forward[i]` and `backward[offset + i]`, for `i < len`.
#[inline(always)]
fn sieve_stretch<S: Simd>(
    simd: S,
    forward: &Stretch,
    backward: &Stretch,
    offset: usize,
    len: usize,
    page: usize,
    missing: &mut Missing,
) {
    let lanes = S::u8s::LEN;
    let load = |bytes: &[u8], at: usize| S::u8s::from_slice(simd, &bytes[at..at + lanes]);
    let (first_half, second_half) = (load(&missing.0, 0), load(&missing.0, lanes));
    if (first_half | second_half).simd_eq(0).all_true() {
        return;
    }
    let bit_of = S::u8s::from_fn(simd, |lane| if lane % 16 < 8 { 1 << (lane % 16) } else { 0 });
    let first_row = page as u8 * 8;

    // No branch depends on what is caught: a run is always listed, and kept if it caught any.
    let mut runs = [(0u64, 0usize); STRETCH / RUN];
    let mut listed = 0;
    for run in 0..(len / RUN).min(runs.len()) {
        let mut caught = 0;
        for part in 0..RUN / lanes {
            let at = run * RUN + part * lanes;
            let other = at + offset % STRETCH;
            let low = load(&forward.low, at) ^ load(&backward.low, other);
            let high = load(&forward.high, at) ^ load(&backward.high, other);
            let bit = bit_of.swizzle_dyn_within_blocks((high ^ first_row).min(8));
            let is_new = (first_half.concat_swizzle_dyn(second_half, low) & bit).simd_ne(0);
            caught |= is_new.to_bitmask() << (part * lanes);
        }
        runs[listed % runs.len()] = (caught, run * RUN);
        listed += usize::from(caught != 0);
    }

    // Each round takes one split from every run that has any left.
    while listed > 0 {
        let mut kept = 0;
        for index in 0..listed.min(runs.len()) {
            let (caught, start) = runs[index];
            let at = (start + caught.trailing_zeros() as usize) % STRETCH;
            let other = at + offset % STRETCH;
            let low = usize::from(forward.low[at] ^ backward.low[other]);
            let high = forward.high[at] ^ backward.high[other];
            missing.0[low % missing.0.len()] &= !(1 << (high % 8));
            let left = caught & caught.wrapping_sub(1);
            runs[kept % runs.len()] = (left, start);
            kept += usize::from(left != 0);
        }
        listed = kept;
    }
}
