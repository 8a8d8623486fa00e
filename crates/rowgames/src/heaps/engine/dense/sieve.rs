//! Sweeps all the splits of a few heaps, and marks the values that they reach.
//!
//! Marking costs a store for each split, and after the first thousand or so almost every split
//! reaches a value that is marked already. So the rest go through a sieve: a table of the values
//! still missing, small enough to sit in two vector registers, which one shuffle looks up for a
//! whole vector of splits. Only the few that it catches are handled one by one.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u64x8};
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

/// How many splits are marked before so few are new that the sieve is faster.
const fn marked_share(bound: usize) -> usize {
    2 * bound
}

/// How many of a heap's `splits` are sieved, when values run up to `bound`.
fn sieved_share(cpu: Cpu, splits: usize, bound: usize) -> usize {
    match cpu {
        Cpu::Vector(_) if bound <= MOST_PAGES * page_len(cpu.lanes()) => {
            splits.saturating_sub(marked_share(bound)) / RUN * RUN
        }
        _ => 0,
    }
}

/// An estimate of the cycles that sweeping `splits` takes.
pub(super) fn cost(cpu: Cpu, splits: usize, bound: usize) -> usize {
    let sieved = sieved_share(cpu, splits, bound);
    let vectors = sieved / cpu.lanes() * bound.div_ceil(page_len(cpu.lanes()));
    (splits - sieved) * 3 / 2 + 8 * vectors + 2 * bound.min(sieved)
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
    let set = &mut set[..=last];
    let ((smaller, middle), (others, larger)) = (values[smaller].as_chunks(), larger.as_rchunks());
    // Eight values are read before any is marked, so that they take one load and one XOR.
    for (a, b) in smaller.iter().zip(larger.iter().rev()) {
        let (a, b): (&[u16; 8], &[u16; 8]) = (a, b);
        let reached: [u16; 8] = std::array::from_fn(|index| a[index] ^ b[7 - index]);
        reached.into_iter().for_each(|value| set[usize::from(value) & last] = 1);
    }
    for (a, b) in middle.iter().zip(others.iter().rev()) {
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
    let smaller =
        |tokens: usize| (tokens + 1).saturating_sub(values.len()).max(1)..job.splits_of(tokens) + 1;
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
    let (mut forward, mut backward, mut caught) = (empty(), empty(), empty());
    let mut end = smaller.end;
    while end > smaller.start {
        let len = (smaller.end - end + marked_share(bound)).min(STRETCH).min(end - smaller.start);
        let start = end - len;
        forward.fill(values[start..end].iter(), table_len.ilog2());
        let larger = &values[first_tokens + 1 - end..first_tokens + count - start];
        backward.fill(larger.iter().rev(), table_len.ilog2());
        for (index, tables) in tables.chunks_exact_mut(pages).enumerate() {
            for (page, missing) in tables.iter_mut().enumerate() {
                let splits = Splits {
                    forward: &forward,
                    backward: &backward,
                    offset: count - 1 - index,
                    len,
                };
                sieve_stretch(simd, splits, page, missing, &mut caught);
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

/// The splits that pair `forward[i]` with `backward[offset + i]`, for `i < len`.
#[derive(Clone, Copy)]
struct Splits<'a> {
    forward: &'a Stretch,
    backward: &'a Stretch,
    offset: usize,
    len: usize,
}

impl Splits<'_> {
    /// The low and the high parts of the values of a vector of splits.
    #[inline(always)]
    fn reached<S: Simd>(self, simd: S, at: usize) -> (S::u8s, S::u8s) {
        // The remainders change nothing, but spare the checks.
        let (at, offset) = (at % STRETCH, self.offset % (STRETCH / 2));
        (
            load(simd, &self.forward.low, at) ^ load(simd, &self.backward.low, at + offset),
            load(simd, &self.forward.high, at) ^ load(simd, &self.backward.high, at + offset),
        )
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8], at: usize) -> S::u8s {
    S::u8s::from_slice(simd, &bytes[at..at + S::u8s::LEN])
}

/// Strikes from `missing` the values of `splits`. Whether a split is caught cannot be predicted,
/// so no branch depends on it: each of three loops lists the work of the next.
#[inline(always)]
fn sieve_stretch<S: Simd>(
    simd: S,
    splits: Splits<'_>,
    page: usize,
    missing: &mut Missing,
    caught: &mut Stretch,
) {
    let lanes = S::u8s::LEN;
    let (first_half, second_half) = (load(simd, &missing.0, 0), load(simd, &missing.0, lanes));
    if (first_half | second_half).simd_eq(0).all_true() {
        return;
    }
    let bit_of = S::u8s::from_fn(simd, |lane| if lane % 16 < 8 { 1 << (lane % 16) } else { 0 });
    let first_row = page as u8 * 8;

    let mut is_caught = [0u64; STRETCH / RUN];
    for (run, is_caught) in is_caught[..splits.len / RUN].iter_mut().enumerate() {
        *is_caught = 0;
        for lane in (0..RUN).step_by(lanes) {
            let (low, high) = splits.reached(simd, run * RUN + lane);
            let bit = bit_of.swizzle_dyn_within_blocks((high ^ first_row).min(8));
            let is_new = (first_half.concat_swizzle_dyn(second_half, low) & bit).simd_ne(0);
            *is_caught |= is_new.to_bitmask() << lane;
        }
    }

    let mut runs = 0;
    for (index, words) in is_caught.as_chunks().0.iter().enumerate() {
        runs |= u64x8::load_array_ref(simd, words).simd_ne(0).to_bitmask() << (8 * index);
    }
    let mut count = 0;
    while runs != 0 {
        let run = runs.trailing_zeros() as usize;
        runs &= runs - 1;
        for lane in (0..RUN).step_by(lanes) {
            let bits = is_caught[run] >> lane & u64::MAX >> (64 - lanes);
            let (low, high) = splits.reached(simd, run * RUN + lane);
            let chosen = S::mask8s::from_bitmask(simd, bits);
            low.compress(chosen).store_slice(&mut caught.low[count..count + lanes]);
            high.compress(chosen).store_slice(&mut caught.high[count..count + lanes]);
            count += bits.count_ones() as usize;
        }
    }

    for (&low, &high) in caught.low[..count].iter().zip(&caught.high) {
        missing.0[usize::from(low) % missing.0.len()] &= !(1 << (high % 8));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::heaps::engine::tests::{Random, with_job};

    #[test]
    fn a_sweep_marks_what_the_scalar_twin_marks() {
        let mut random = Random::new(1);
        for (rule, bound) in [("4.0", 64), ("grundy", 320), ("4.0", 1088), ("grundy", 2496)] {
            // Most values are small, so that the large ones are reached late or never.
            let values: Vec<_> = (0..30_000)
                .map(|_| if random.below(40) == 0 { random.below(bound) } else { random.below(9) })
                .map(|value| value as u16)
                .collect();
            let width = bound.next_power_of_two();
            let marks = Cpu::all().into_iter().map(|cpu| {
                let mut sets = vec![0; 7 * width];
                with_job(rule, cpu, |job| sweep(job, &values, 29_998, &mut sets, width, bound));
                sets.chunks(width).map(|set| set[..bound].to_vec()).collect::<Vec<_>>()
            });
            let marks: Vec<_> = marks.collect();
            assert!(marks.iter().all(|own| *own == marks[0]), "{rule}, below {bound}");
        }
    }
}
