//! The first pass: each heap's least common value that no move reaches.
//!
//! Every move to a common value is a split with a rare heap in it, or leaves one heap. The other
//! heap that it leaves is some distance back, and the distance decides how the move is handled:
//!
//! | Distance        | The other heap is known  | So the move is handled                 |
//! |-----------------|--------------------------|----------------------------------------|
//! | from [`LAP`]    | for a whole lap of heaps | by the vector kernel, on any thread    |
//! | from [`RUN`]    | for a whole run of heaps | by the vector kernel                   |
//! | below that      | only just in time        | one heap at a time                     |

use super::codes::{self, CODE_BOUND, NO_CODE, Partner, Tape};
use super::spread::{self, GROUP, RUN, Words};
use crate::heaps::engine::{Crew, Job};
use crate::heaps::{Mask, Rule};

/// How many heaps have their distant splits shared among threads at once.
const LAP: usize = 1024;
/// The fewest cycles in a lap that are worth handing to other threads.
const WORTH_SHARING: usize = 100_000;
/// How many recent heaps are remembered. No move reaches back farther, but for the far splits.
const RING: usize = (Rule::MAX_DIGITS + RUN).next_power_of_two();

/// Entry `CODE_BOUND + code - 64 * word` is that word of the set that holds only `code`.
static SINGLETONS: [u64; 3 * CODE_BOUND] = {
    let mut words = [0; _];
    let mut bit = 0;
    while bit < 64 {
        words[CODE_BOUND + bit] = 1 << bit;
        bit += 1;
    }
    words
};

/// Proposes values for up to `count` heaps after `values`, whose `rare` heaps are given. Each is
/// right unless it or an earlier one should be rare. It stops after a value that has no code.
pub(super) fn propose(
    job: &Job<'_>,
    crew: Crew,
    values: &[u16],
    mask: Mask,
    rare: &[usize],
    count: usize,
) -> Vec<u16> {
    if count == 0 {
        return Vec::new();
    }
    let block = Block::new(job, values, mask, rare, count);
    match block.groups.div_ceil(64 / GROUP) {
        1 => block.fill::<1>(crew),
        2 => block.fill::<2>(crew),
        3 => block.fill::<3>(crew),
        4 => block.fill::<4>(crew),
        5..=8 => block.fill::<8>(crew),
        9..=16 => block.fill::<16>(crew),
        _ => block.fill::<32>(crew),
    }
}

/// What is fixed for one block of heaps.
struct Block<'a> {
    job: &'a Job<'a>,
    values: &'a [u16],
    mask: Mask,
    rare: &'a [usize],
    /// Heaps share their splits with a few before them, so the block starts that many early.
    first: usize,
    count: usize,
    /// How many groups of codes the sets cover.
    groups: usize,
    /// The distance and the code of each rare heap that is too near for the vector kernel.
    near: Vec<(usize, u16)>,
    /// The numbers of tokens that can be taken to leave a common heap with a common value.
    takes: Vec<usize>,
    /// Up to this heap, leaving one rare heap can reach a common value, which the sets omit.
    irregular_to: usize,
}

impl<'a> Block<'a> {
    fn new(job: &'a Job<'a>, values: &'a [u16], mask: Mask, rare: &'a [usize], count: usize) -> Self {
        let near = rare.iter().map(|&heap| (heap + job.splits[0], codes::encode(mask, values[heap])));
        let mut near: Vec<_> = near.take_while(|&(distance, _)| distance < RUN).collect();
        // The nearest comes last, since the processor must wait longest for it.
        near.reverse();
        let (takes, reversing): (Vec<_>, Vec<_>) =
            job.takes.iter().partition(|&&taken| mask.parity().is_none() || taken % 2 == 0);
        Self {
            job,
            values,
            mask,
            rare,
            first: values.len() - job.split_span(),
            count: count + job.split_span(),
            groups: groups_to_cover(values, mask),
            near,
            takes,
            irregular_to: rare.last().zip(reversing.last()).map_or(0, |(heap, taken)| heap + taken),
        }
    }

    /// Proposes the block's values, with sets of `WORDS` words.
    fn fill<const WORDS: usize>(&self, crew: Crew) -> Vec<u16> {
        let (cpu, mask, first) = (self.job.cpu, self.mask, self.first);
        let (mut tape, partners, block_at) = self.lay_tape();
        let distant = partners.partition_point(|partner| partner.at + LAP <= block_at);
        let lap_cost = LAP * spread::cost(cpu, distant, self.groups * GROUP);
        let is_shared = crew.size() > 1 && lap_cost >= WORTH_SHARING;
        let (distant, far) = partners.split_at(if is_shared { distant } else { 0 });

        let mut recent = Recent::<WORDS>::new(self);
        let mut codes = Vec::with_capacity(self.count);
        let mut sets = vec![[[0; RUN]; WORDS]; LAP.min(self.count).div_ceil(RUN)];
        'laps: for lap in (0..self.count).step_by(LAP) {
            let sets = &mut sets[..LAP.min(self.count - lap).div_ceil(RUN)];
            let crew = if is_shared { crew } else { Crew::ALONE };
            crew.for_each(sets.iter_mut().enumerate(), |(run, sets)| {
                sets.fill([0; RUN]);
                spread::spread(cpu, &tape, lap + run * RUN, distant, self.groups, sets);
            });
            for (run, sets) in (lap..).step_by(RUN).zip(sets) {
                spread::spread(cpu, &tape, run, far, self.groups, sets);
                if !self.finish_run(sets, &mut recent, &mut codes) {
                    break 'laps;
                }
                tape.write(block_at + run, codes[run..].iter().copied());
            }
        }

        let mut proposed = codes.split_off(self.job.split_span());
        let first = first + codes.len();
        cpu.vectorize(
            #[inline(always)]
            || {
                for (index, code) in proposed.iter_mut().enumerate() {
                    *code = codes::decode(mask, first + index, *code);
                }
            },
        );
        proposed
    }

    /// The tape, the rare heaps for the vector kernel from the farthest, and the block's place.
    fn lay_tape(&self) -> (Tape, Vec<Partner>, usize) {
        let far = self.rare[self.near.len()..].iter().rev();
        let distances: Vec<_> =
            far.clone().map(|heap| heap + self.job.splits[0]).chain([0]).collect();
        let count = self.count.next_multiple_of(RUN);
        let (tape, places) =
            Tape::new(self.job.cpu, self.values, self.mask, self.first, count, &distances);
        let partner = |(&heap, &at)| Partner::new(at, codes::encode(self.mask, self.values[heap]));
        let partners: Vec<_> = far.zip(&places).map(partner).collect();
        (tape, partners, places[places.len() - 1])
    }

    /// Adds the near moves to the `far` sets of a run, one heap at a time, and appends each
    /// heap's code. Returns whether the block can go on.
    #[inline(never)]
    fn finish_run<const WORDS: usize>(
        &self,
        far: &[Words; WORDS],
        recent: &mut Recent<WORDS>,
        codes: &mut Vec<u16>,
    ) -> bool {
        let add = |set: &mut [u64; WORDS], code: u16| {
            let code = usize::from(code) % (2 * CODE_BOUND);
            for (index, word) in set.iter_mut().enumerate() {
                *word |= SINGLETONS[CODE_BOUND + code - 64 * index];
            }
        };
        let (fewest, others) = self.job.splits.split_first().expect("the rule has splits");
        let regular_from = self.values.len().max(self.irregular_to + 1);
        let start = self.first + codes.len();
        for (lane, heap) in (0..RUN).zip(start..self.first + self.count) {
            let mut reached = std::array::from_fn(|word| far[word][lane]);
            for &(distance, code) in &self.near {
                add(&mut reached, code ^ recent.codes[heap.wrapping_sub(distance) % RING]);
            }
            recent.splits[heap % RING] = reached;
            for taken in others {
                let earlier = &recent.splits[heap.wrapping_sub(taken - fewest) % RING];
                reached.iter_mut().zip(earlier).for_each(|(word, earlier)| *word |= earlier);
            }
            for &taken in &self.takes {
                add(&mut reached, recent.codes[heap.wrapping_sub(taken) % RING]);
            }

            let mut code = least_absent(reached);
            if usize::from(code) >= self.groups * GROUP || heap < regular_from {
                code = self.code_without_sets(codes);
                if code >= NO_CODE && heap >= self.values.len() {
                    codes.push(code);
                    return false;
                }
            }
            recent.codes[heap % RING] = code;
            codes.push(code);
        }
        true
    }

    /// The code of the heap after `codes`, by the definition, for the few that the sets miss.
    #[cold]
    fn code_without_sets(&self, codes: &[u16]) -> u16 {
        let heap = self.first + codes.len();
        if let Some(&value) = self.values.get(heap) {
            return codes::encode_common(self.mask, heap, value);
        }
        let value_of = |heap: usize| match self.values.get(heap) {
            Some(&value) => value,
            None => codes::decode(self.mask, heap, codes[heap - self.first]),
        };
        let mut reached = [false; codes::VALUE_BOUND];
        for &taken in self.job.splits {
            for &rare in self.rare.iter().take_while(|&&rare| rare + taken < heap) {
                reached[usize::from(self.values[rare] ^ value_of(heap - taken - rare))] = true;
            }
        }
        for &taken in self.job.takes {
            reached[usize::from(value_of(heap - taken))] = true;
        }
        let is_reached = |&code: &u16| reached[usize::from(codes::decode(self.mask, heap, code))];
        (0..NO_CODE).take_while(is_reached).count() as u16
    }
}

/// The last heaps' codes, and the codes that their splits with the fewest tokens taken reach.
struct Recent<const WORDS: usize> {
    codes: [u16; RING],
    splits: Box<[[u64; WORDS]; RING]>,
}

impl<const WORDS: usize> Recent<WORDS> {
    fn new(block: &Block<'_>) -> Self {
        let mut codes = [NO_CODE; RING];
        let needed = RUN.max(block.job.rule.most_taken());
        for heap in block.first.saturating_sub(needed).max(1)..block.first {
            codes[heap % RING] = codes::encode_common(block.mask, heap, block.values[heap]);
        }
        let splits = vec![[0; WORDS]; RING].try_into().expect("the length is the array's");
        Self { codes, splits }
    }
}

/// Has no branch, since the word that holds the answer cannot be predicted.
#[inline(always)]
fn least_absent<const WORDS: usize>(set: [u64; WORDS]) -> u16 {
    set.iter().rev().fold(0, |above, &word| {
        std::hint::select_unpredictable(word == u64::MAX, 64 + above, word.trailing_ones() as u16)
    })
}

/// How many groups hold the codes of all but one in 512 of the latest heaps. One more group
/// would cost every heap more than it saves those few.
fn groups_to_cover(values: &[u16], mask: Mask) -> usize {
    let first = values.len().saturating_sub(2048);
    let mut counts = [0; CODE_BOUND / GROUP];
    for &value in &values[first..] {
        counts[usize::from(codes::encode(mask, value)) / GROUP] += 1;
    }
    let mut beyond = 0;
    let last = counts.iter().rposition(|count| {
        beyond += count;
        beyond > (values.len() - first) / 512
    });
    last.map_or(1, |last| last + 1)
}
