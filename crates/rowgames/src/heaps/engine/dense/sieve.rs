//! Sweeps all the splits of a few heaps, and marks the values that they reach.
//!
//! The longer a sweep goes on, the fewer of its splits reach a new value, so it has three stages:
//!
//! 1. *Mark* the value of every split, at a store for each.
//! 2. *Skim*: look the splits up among the [`Missing`] values, pack those that are caught, and
//!    mark them. Only AVX-512 can pack quickly, so the other levels mark for longer.
//! 3. *Sieve*: look them up, and go back for the few that are caught.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::missing::{ALL_ROWS, BATCH, MOST_HEAPS, Missing, PAGE, ROW, STEP, STRETCH};
use super::missing::{Splits, Stretch};
use crate::heaps::engine::{Cpu, Job, ones};

/// The cycles that marking one batch takes: about one and a half for each split.
const MARKING_COST: usize = 3 * BATCH / 2;
/// The cycles that looking up one batch takes with AVX-512, which sees a whole page at once.
const WIDE_LOOKUP_COST: usize = 6;
/// The cycles that a narrower vector takes, apart from about one for each row.
const NARROW_LOOKUP_COST: usize = 3;
/// For each value below the bound, how many splits are marked if a skim cannot follow, and how many
/// are skimmed if one can. Each was the fastest of three or four tried on 0.007 and 0.006.
const MARKED_PER_VALUE: usize = 5;
const SKIMMED_PER_VALUE: usize = 16;
/// How many values are read before any is marked, so that they take few loads.
const GROUP: usize = 16;

fn can_skim(cpu: Cpu) -> bool {
    cpu.lanes() == BATCH
}

/// An estimate of the cycles that looking up one batch takes, when values run up to `bound`.
fn lookup_cost(cpu: Cpu, bound: usize) -> usize {
    let narrow = (NARROW_LOOKUP_COST + bound.min(PAGE).div_ceil(ROW)) * BATCH / cpu.lanes();
    bound.div_ceil(PAGE) * if can_skim(cpu) { WIDE_LOOKUP_COST } else { narrow }
}

/// How many of a heap's `splits` are looked up, and not just marked.
fn looked_up_share(cpu: Cpu, splits: usize, bound: usize) -> usize {
    // Until a few values are marked, a skim would catch nearly every split.
    let marked = if can_skim(cpu) { BATCH + bound / 4 } else { MARKED_PER_VALUE * bound };
    let is_faster = lookup_cost(cpu, bound) < MARKING_COST;
    if is_faster { splits.saturating_sub(marked) / STEP * STEP } else { 0 }
}

/// An estimate of the cycles that sweeping `splits` takes. A value is caught about twice.
pub(super) fn cost(cpu: Cpu, splits: usize, bound: usize) -> usize {
    let looked_up = looked_up_share(cpu, splits, bound);
    let marked = splits - looked_up + looked_up.min(2 * bound);
    marked / BATCH * MARKING_COST + looked_up / BATCH * lookup_cost(cpu, bound)
}

/// Marks in `set` the value of each split of `tokens` whose smaller heap is in `smaller`. This
/// is the scalar twin of the other stages.
#[inline(always)]
pub(in crate::heaps::engine) fn mark(
    values: &[u16],
    tokens: usize,
    smaller: Range<usize>,
    set: &mut [u8],
) {
    if smaller.is_empty() {
        return;
    }
    let larger = &values[tokens + 1 - smaller.end..=tokens - smaller.start];
    let ((smaller, middle), (others, larger)) = (values[smaller].as_chunks(), larger.as_rchunks());
    for (smaller, larger) in smaller.chunks(STEP / GROUP).zip(larger.rchunks(STEP / GROUP)) {
        let mut reached = [[0; GROUP]; STEP / GROUP];
        for ((reached, a), b) in reached.iter_mut().zip(smaller).zip(larger.iter().rev()) {
            let (a, b): (&[u16; GROUP], &[u16; GROUP]) = (a, b);
            *reached = std::array::from_fn(|index| a[index] ^ b[GROUP - 1 - index]);
        }
        mark_groups(&reached[..smaller.len()], set);
    }
    for (a, b) in middle.iter().zip(others.iter().rev()) {
        set[usize::from(a ^ b)] = 1;
    }
}

/// Not inlined, so that the values come from memory, which is cheaper than from a vector's lanes.
#[inline(never)]
fn mark_groups(groups: &[[u16; GROUP]], set: &mut [u8]) {
    // The length is a power of two, so the mask changes nothing, but spares a check.
    debug_assert!(set.len().is_power_of_two());
    let last = set.len().checked_sub(1).expect("a set is not empty");
    let set = &mut set[..=last];
    // Four values come with each load, and few enough at once to stay in registers.
    for group in groups {
        let word = |four: &[u16; 4]| four.iter().rfold(0, |word, &one| word << 16 | u64::from(one));
        let words: [u64; GROUP / 4] = std::array::from_fn(|at| word(&group.as_chunks().0[at]));
        for word in words {
            (0..4).for_each(|lane| set[usize::from((word >> (16 * lane)) as u16) & last] = 1);
        }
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
    // The smallest heaps have the most unusual values, so their splits come first. But splits that
    // stand close together reach similar values, so where many are marked, half are the last ones.
    let len = looked_up_share(job.cpu, shared.len(), bound);
    let marked_last = if can_skim(job.cpu) { 0 } else { (shared.len() - len) / 2 };
    let end = shared.end.max(shared.start) - marked_last;
    let looked_up = end - len..end;

    job.cpu.vectorize(
        #[inline(always)]
        || {
            for (set, tokens) in sets.chunks_exact_mut(width).zip(first_tokens..) {
                let all = smaller(tokens);
                mark(values, tokens, all.start..looked_up.start.min(all.end), set);
                mark(values, tokens, looked_up.end..all.end, set);
            }
        },
    );
    if let (Cpu::Vector(level), false) = (job.cpu, looked_up.is_empty()) {
        let sweep = Sweep { values, first_tokens, sets, width, bound };
        // A kernel for fewer rows is faster, and each one more makes the program larger.
        dispatch!(level, simd => match bound.div_ceil(ROW) {
            ..=2 => look_up::<_, 2>(simd, sweep, looked_up),
            3..=4 => look_up::<_, 4>(simd, sweep, looked_up),
            5..=6 => look_up::<_, 6>(simd, sweep, looked_up),
            7..=8 => look_up::<_, 8>(simd, sweep, looked_up),
            9..=12 => look_up::<_, 12>(simd, sweep, looked_up),
            _ => look_up::<_, ALL_ROWS>(simd, sweep, looked_up),
        });
    }
}

/// The arguments of [`sweep`].
struct Sweep<'a> {
    values: &'a [u16],
    first_tokens: usize,
    sets: &'a mut [u8],
    width: usize,
    bound: usize,
}

/// Skims and then sieves the splits whose smaller heap is in `smaller`.
#[simd]
fn look_up<S: Simd, const ROWS: usize>(simd: S, sweep: Sweep<'_>, smaller: Range<usize>) {
    let Sweep { values, first_tokens, sets, width, bound } = sweep;
    let end_tokens = first_tokens + sets.len() / width;
    debug_assert!(sets.len() / width <= MOST_HEAPS);
    let [mut forward, mut backward, mut packed] = [Stretch::EMPTY; 3];
    let (mut caught, mut lanes_of) = ([0; STRETCH + GROUP], [0; STRETCH / BATCH]);
    let mut tables = Vec::with_capacity(MOST_HEAPS);
    let mut start = smaller.start;
    while start < smaller.end {
        // A table lets a value through as often as it comes up in a stretch. So a stretch is only
        // as long as the splits before it, or less where no skim makes a catch cheap.
        let len = if S::u8s::LEN == BATCH { start } else { start.div_ceil(4) };
        let len = len.next_multiple_of(STEP).min(STRETCH).min(smaller.end - start);
        let small = &values[start..start + len];
        forward.fill(small.iter());
        backward.fill(values[first_tokens + 1 - start - len..end_tokens - start].iter().rev());
        for page in 0..bound.div_ceil(PAGE) {
            // All the tables come first, so that none is read while it is still being stored.
            tables.clear();
            for set in sets.chunks_exact(width).rev() {
                let marks = &set[page * PAGE..bound.min((page + 1) * PAGE)];
                tables.push(Missing::from_marks(simd, marks));
            }
            let sets = sets.chunks_exact_mut(width).rev().zip(&tables);
            for (offset, (set, missing)) in sets.enumerate() {
                let splits = Splits { forward: &forward, backward: &backward, offset, len };
                if S::u8s::LEN == BATCH && start < SKIMMED_PER_VALUE * bound {
                    let count =
                        missing.skim::<S, ROWS>(simd, splits, page, &mut packed, &mut caught);
                    let (first, marks) = (caught[0], &mut set[page * PAGE..][..width.min(PAGE)]);
                    caught[count..count + GROUP].fill(first);
                    mark_groups(&caught.as_chunks().0[..count.div_ceil(GROUP)], marks);
                } else {
                    let batches = missing.sieve::<S, ROWS>(simd, splits, page, &mut lanes_of);
                    let large = &values[end_tokens - offset - start - len..][..len];
                    mark_caught(batches, &mut lanes_of, small, large, set);
                }
            }
        }
        start += len;
    }
}

/// Marks the splits that a sieve caught, which pair `small` with `large` in reverse. It takes one
/// from each batch in turn, since how many a batch has cannot be predicted.
#[inline(always)]
fn mark_caught(
    mut batches: u64,
    lanes_of: &mut [u64; STRETCH / BATCH],
    small: &[u16],
    large: &[u16],
    set: &mut [u8],
) {
    while batches != 0 {
        for batch in ones(std::mem::take(&mut batches)) {
            let lanes = lanes_of[batch];
            let at = batch * BATCH + lanes.trailing_zeros() as usize;
            set[usize::from(small[at] ^ large[small.len() - 1 - at])] = 1;
            let others = lanes & lanes.wrapping_sub(1);
            lanes_of[batch] = others;
            batches |= u64::from(others != 0) << batch;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::heaps::engine::tests::{Random, with_job};

    #[test]
    fn a_sweep_marks_what_the_scalar_twin_marks() {
        let mut random = Random::new(1);
        for (rule, bound) in [64, 256, 320, 704, 960, 1088, 1600, 2496, 4160]
            .map(|bound| (["4.0", "grundy"][random.below(2)], bound))
        {
            // Most values are small, so that the large ones are reached late or never.
            let values: Vec<_> = (0..100_000)
                .map(|_| if random.below(40) == 0 { random.below(bound) } else { random.below(9) })
                .map(|value| value as u16)
                .collect();
            let width = bound.next_power_of_two();
            let marks = Cpu::all().into_iter().map(|cpu| {
                let mut sets = vec![0; 7 * width];
                with_job(rule, cpu, |job| sweep(job, &values, 99_998, &mut sets, width, bound));
                sets.chunks(width).map(|set| set[..bound].to_vec()).collect::<Vec<_>>()
            });
            let marks: Vec<_> = marks.collect();
            assert!(marks.iter().all(|own| *own == marks[0]), "{rule}, below {bound}");
        }
    }
}
