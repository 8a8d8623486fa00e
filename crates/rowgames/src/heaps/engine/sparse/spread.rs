//! The kernel of both passes: which values do 64 heaps in a row reach by some chosen splits?
//!
//! A vector holds one byte for each heap. For one small heap, the other halves of the splits stand
//! side by side on the tape, so one load and one XOR give the code that each heap reaches. The
//! code is then spread into a set, which is one vector for every eight codes:
//!
//! ```text
//!   code = | group | half (1 bit) | bit (3 bits) |
//!
//!   set[group][half] |= (1 << bit, in lanes with that half) & (all ones, in lanes with that group)
//! ```
//!
//! Each factor is one instruction, and the sets stay in registers for all the small heaps.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u8x16};
use fearless_simd_macros::simd;

use super::tape::{GROUP, Partner, SHORT_RUN, Tape};
use crate::heaps::engine::Cpu;

/// How many heaps are done together: the bytes in the widest vector.
pub(super) const RUN: usize = 64;

/// How many codes to assume where a cost only sizes a block or a task. Most rules are within a
/// factor of four.
pub(super) const TYPICAL_CODES: usize = 128;

/// One word of the set of each heap in a run: a bit for each of 64 codes.
pub(super) type Words = [u64; RUN];

/// An estimate of the cycles that a heap takes with so many partners and codes.
pub(super) fn cost(cpu: Cpu, partners: usize, codes: usize) -> usize {
    // The scalar twin loads, shifts and stores for each partner. A vector takes three instructions
    // for each group and six to load and cut up the codes, and about two are done in a cycle.
    match cpu {
        Cpu::Scalar => 3 * partners,
        Cpu::Vector(_) => partners * (3 * codes.div_ceil(GROUP) + 6) / (2 * cpu.lanes()),
    }
}

/// Adds to `sets` the codes in the first `groups` groups that `partners` give some `heaps` of the
/// block: a run, which fills the sets, or a short run, which has its place in a run of the block.
pub(super) fn spread(
    cpu: Cpu,
    tape: &Tape,
    heaps: Range<usize>,
    partners: &[Partner],
    groups: usize,
    sets: &mut [Words],
) {
    if partners.is_empty() {
        return;
    }
    match cpu {
        Cpu::Scalar => spread_scalar(tape, heaps, partners, groups, sets),
        Cpu::Vector(level) => dispatch!(level, simd => match heaps.len() {
            SHORT_RUN => spread_vector::<_, u8x16<_>>(simd, tape, heaps, partners, groups, sets),
            _ => spread_native(simd, tape, heaps, partners, groups, sets),
        }),
    }
}

fn first_lane(heaps: &Range<usize>) -> usize {
    if heaps.len() == RUN { 0 } else { heaps.start % RUN }
}

fn spread_scalar(
    tape: &Tape,
    heaps: Range<usize>,
    partners: &[Partner],
    groups: usize,
    sets: &mut [Words],
) {
    let lanes = first_lane(&heaps)..RUN;
    for partner in partners {
        let codes = tape.low[partner.at as usize + heaps.start..].iter();
        let codes = codes.zip(&tape.high[partner.at as usize + heaps.start..]);
        for (lane, (low, high)) in lanes.clone().zip(codes).take(heaps.len()) {
            let group = usize::from(high ^ partner.high as u8);
            let code = group * GROUP + usize::from(low ^ partner.low as u8);
            if group < groups {
                sets[code / 64][lane] |= 1 << (code % 64);
            }
        }
    }
}

/// A vector of bytes, of any length.
trait ByteVector<S: Simd>: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = Self> {}

impl<S: Simd, V: SimdInt<S, Element = u8, Block = u8x16<S>, ByteVector = V>> ByteVector<S> for V {}

#[inline(always)]
fn spread_native<S: Simd>(
    simd: S,
    tape: &Tape,
    heaps: Range<usize>,
    partners: &[Partner],
    groups: usize,
    sets: &mut [Words],
) {
    spread_vector::<S, S::u8s>(simd, tape, heaps, partners, groups, sets);
}

#[inline(always)]
fn spread_vector<S: Simd, V: ByteVector<S>>(
    simd: S,
    tape: &Tape,
    heaps: Range<usize>,
    partners: &[Partner],
    groups: usize,
    sets: &mut [Words],
) {
    // A pass takes as many groups as fit in the registers, of which AVX-512 has twice as many.
    // Every pass but the last fills whole words.
    let (usual, most) = const { if V::LEN == 64 { (8, 10) } else { (4, 5) } };
    for (lane, heap) in (first_lane(&heaps)..).zip(heaps).step_by(V::LEN) {
        let mut first = 0;
        while first < groups {
            let count = if groups - first <= most { groups - first } else { usual };
            let (sets, first_group) = (&mut sets[first / 4..], first as u8);
            macro_rules! pass_for {
                ($($count:literal)*) => {
                    match count {
                        $($count if const { $count <= 5 || V::LEN == 64 } => {
                            pass::<S, V, $count>(simd, tape, heap, partners, first_group, sets, lane);
                        })*
                        _ => unreachable!("a pass has at most {most} groups"),
                    }
                };
            }
            pass_for!(1 2 3 4 5 6 7 8 9 10);
            first += count;
        }
    }
}

/// Does the `GROUPS` groups from `first_group`, for one vector of heaps from `heap`.
#[simd]
fn pass<S: Simd, V: ByteVector<S>, const GROUPS: usize>(
    simd: S,
    tape: &Tape,
    heap: usize,
    partners: &[Partner],
    first_group: u8,
    sets: &mut [Words],
    lane: usize,
) {
    let zero = V::splat(simd, 0);
    let table = |entries: u128| V::block_splat(u8x16::load_array(simd, entries.to_le_bytes()));
    let repeat =
        |word: u32| V::from_slice(simd, &[word.to_ne_bytes(); 16].as_flattened()[..V::LEN]);
    let bit_of = [table(0x8040_2010_0804_0201), table(0x8040_2010_0804_0201 << 64)];

    let mut reached = [[zero; 2]; GROUPS];
    let low = &tape.low[heap..];
    let high = &tape.high[heap..][..low.len()];
    for partner in partners {
        let at = partner.at as usize;
        let low = V::from_slice(simd, &low[at..at + V::LEN]) ^ repeat(partner.low);
        let high = V::from_slice(simd, &high[at..at + V::LEN]) ^ repeat(partner.high);
        let first_half = bit_of[0].swizzle_dyn_within_blocks(low);
        let second_half = bit_of[1].swizzle_dyn_within_blocks(low);
        for (index, reached) in reached.iter_mut().enumerate() {
            // A comparison needs no register for a table, but in AVX-512 it gives no vector.
            let is_in_group = if const { V::LEN == 64 } {
                table(0xFF << (8 * index)).swizzle_dyn_within_blocks((high - first_group).min(15))
            } else {
                high.simd_eq(first_group + index as u8).select(!zero, zero)
            };
            reached[0] |= first_half & is_in_group;
            reached[1] |= second_half & is_in_group;
        }
    }

    // Three rounds of interleaving turn eight vectors with a byte for each heap into a word each.
    // An iterator over `reached` might not be inlined, and the loop above would then store it all.
    for (word, words) in sets[..GROUPS.div_ceil(4)].iter_mut().enumerate() {
        let mut rows = [zero; 8];
        for group in 4 * word..GROUPS.min(4 * word + 4) {
            [rows[group % 4 * 2], rows[group % 4 * 2 + 1]] = reached[group];
        }
        for _ in 0..3 {
            let before = rows;
            for index in 0..4 {
                (rows[2 * index], rows[2 * index + 1]) =
                    before[index].interleave(before[index + 4]);
            }
        }
        for (row, words) in rows.iter().zip(words[lane..][..V::LEN].chunks_exact_mut(V::LEN / 8)) {
            for (word, &bytes) in words.iter_mut().zip(row.as_slice().as_chunks().0) {
                *word |= u64::from_le_bytes(bytes);
            }
        }
    }
}
