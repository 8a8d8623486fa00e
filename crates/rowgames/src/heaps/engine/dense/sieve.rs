//! Sweeps all the splits of a few heaps, and marks the values that they reach.
//!
//! Marking costs a store for each split, and after the first thousand or so almost every split
//! reaches a value that is marked already. So the rest go through a sieve: a table of the values
//! still missing, small enough to sit in vector registers, which shuffles look up for a
//! whole vector of splits. Only the few that it catches are handled one by one.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::missing::{Missing, PAGE, RUN, STRETCH, Splits, Stretch};
use crate::heaps::engine::{Cpu, Job};

/// An estimate of the cycles that marking one run takes.
const MARKING_COST: usize = 3 * RUN / 2;
/// An estimate of the cycles that sieving one run takes, when values run up to `bound`.
fn sieving_cost(cpu: Cpu, bound: usize) -> usize {
    let rows = bound.next_power_of_two().clamp(256, PAGE) / 128;
    let per_page = if cpu.lanes() == RUN { 8 } else { (3 + rows) * RUN / cpu.lanes() };
    per_page * bound.div_ceil(PAGE)
}

/// How many splits are marked before so few are new that the sieve is faster.
fn marked_share(cpu: Cpu, bound: usize) -> usize {
    bound * if cpu.lanes() == RUN { 2 } else { 4 }
}

/// How many of a heap's `splits` are sieved.
fn sieved_share(cpu: Cpu, splits: usize, bound: usize) -> usize {
    let is_faster = sieving_cost(cpu, bound) < MARKING_COST;
    if is_faster { splits.saturating_sub(marked_share(cpu, bound)) / RUN * RUN } else { 0 }
}

/// An estimate of the cycles that sweeping `splits` takes.
pub(super) fn cost(cpu: Cpu, splits: usize, bound: usize) -> usize {
    let sieved = sieved_share(cpu, splits, bound);
    let sieving = sieved / RUN * sieving_cost(cpu, bound) + 2 * bound.min(sieved);
    (splits - sieved) / RUN * MARKING_COST + sieving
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
    // Splits that stand close together reach similar values, so both ends are marked.
    let sieved_len = sieved_share(job.cpu, shared.len(), bound);
    let sieved_start = shared.start + (shared.len() - sieved_len) / 2;
    let sieved = sieved_start..sieved_start + sieved_len;

    for (set, tokens) in sets.chunks_exact_mut(width).zip(first_tokens..) {
        let all = smaller(tokens);
        mark(values, tokens, all.start..sieved.start.min(all.end), set);
        mark(values, tokens, sieved.end..all.end, set);
    }
    if let (Cpu::Vector(level), false) = (job.cpu, sieved.is_empty()) {
        dispatch!(level, simd => sieve(simd, values, first_tokens, sieved, sets, width, bound));
    }
}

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
    let (count, pages) = (sets.len() / width, bound.div_ceil(PAGE));

    // Step 1: a table for each heap and page, from what is marked already.
    let mut tables = Vec::with_capacity(count * pages);
    for marks in sets.chunks_exact(width).flat_map(|set| set[..bound].chunks(PAGE)) {
        tables.push(Missing::from_marks(simd, marks));
    }

    // Step 2: sieve, from the even splits down. The first stretches are short, since a table is
    // loaded once for a stretch and at first it changes fast.
    let [mut forward, mut backward, mut scratch] = [Stretch::EMPTY; 3];
    let mut end = smaller.end;
    while end > smaller.start {
        let start = end - (smaller.end - end + 2 * bound).min(STRETCH).min(end - smaller.start);
        forward.fill(values[start..end].iter());
        backward.fill(values[first_tokens + 1 - end..first_tokens + count - start].iter().rev());
        for (offset, tables) in tables.chunks_exact_mut(pages).rev().enumerate() {
            let splits =
                Splits { forward: &forward, backward: &backward, offset, len: end - start };
            for (page, missing) in tables.iter_mut().enumerate() {
                missing.sieve(simd, splits, page, width, &mut scratch);
            }
        }
        end = start;
    }

    // Step 3: mark what is no longer missing.
    let marks = sets.chunks_exact_mut(width).flat_map(|set| set[..bound].chunks_mut(PAGE));
    for (missing, marks) in tables.iter().zip(marks) {
        missing.write_marks(simd, marks);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::heaps::engine::tests::{Random, with_job};

    #[test]
    fn a_sweep_marks_what_the_scalar_twin_marks() {
        let mut random = Random::new(1);
        for (rule, bound) in
            [("4.0", 64), ("4.0", 256), ("grundy", 320), ("4.0", 1088), ("grundy", 2496)]
        {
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
