//! The kernel of the first pass: which common values do 64 heaps in a row reach?
//!
//! A vector holds one byte for each heap. For a rare heap, the other halves of the splits stand
//! side by side on the tape, so one load and one XOR give the code that each heap reaches. The
//! code is then spread into a set, which is one vector for every eight codes:
//!
//! ```text
//!   code = | group | half (1 bit) | bit (3 bits) |
//!
//!   set[group][half] |= (1 << bit, in lanes with that half) & (all ones, in lanes with that group)
//! ```
//!
//! Each factor is one shuffle, and the sets stay in registers for all the rare heaps.

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::codes::{CODE_BOUND, Partner, Tape};
use crate::heaps::engine::Cpu;

/// How many heaps are done together.
pub(super) const RUN: usize = 64;
/// How many codes are in a group.
pub(super) const GROUP: usize = 16;

/// One word of the set of each heap in a run: a bit for each of 64 codes.
pub(super) type Words = [u64; RUN];

/// An estimate of the cycles that a heap takes with so many rare heaps and codes.
pub(super) fn cost(cpu: Cpu, rare_heaps: usize, codes: usize) -> usize {
    match cpu {
        Cpu::Scalar => 3 * rare_heaps,
        Cpu::Vector(_) => rare_heaps * (3 * codes.div_ceil(GROUP) + 6) / (2 * cpu.lanes()),
    }
}

/// Adds to `sets` the codes in the first `groups` groups that `partners` give the run of heaps
/// that starts `offset` into the block.
pub(super) fn spread(
    cpu: Cpu,
    tape: &Tape,
    offset: usize,
    partners: &[Partner],
    groups: usize,
    sets: &mut [Words],
) {
    if partners.is_empty() {
        return;
    }
    let (low, high) = (&tape.low[offset..], &tape.high[offset..]);
    match cpu {
        Cpu::Scalar => spread_scalar(low, high, partners, groups, sets),
        Cpu::Vector(level) => {
            dispatch!(level, simd => spread_vector(simd, low, high, partners, groups, sets));
        }
    }
}

fn spread_scalar(low: &[u8], high: &[u8], partners: &[Partner], groups: usize, sets: &mut [Words]) {
    for partner in partners {
        let codes = low[partner.at..][..RUN].iter().zip(&high[partner.at..]);
        for (heap, (low, high)) in codes.enumerate() {
            let group = usize::from(high ^ partner.high as u8);
            let code = group * GROUP + usize::from(low ^ partner.low as u8);
            if group < groups {
                sets[code / 64][heap] |= 1 << (code % 64);
            }
        }
    }
}

#[simd]
fn spread_vector<S: Simd>(
    simd: S,
    low: &[u8],
    high: &[u8],
    partners: &[Partner],
    groups: usize,
    sets: &mut [Words],
) {
    // A pass takes as many groups as fit in the registers, of which AVX-512 has twice as many.
    // Every pass but the last fills whole words.
    let (usual, most) = if S::u8s::LEN == 64 { (8, 10) } else { (4, 5) };
    debug_assert!(groups * GROUP <= CODE_BOUND);
    for lane in (0..RUN).step_by(S::u8s::LEN) {
        let (low, high) = (&low[lane..], &high[lane..]);
        let mut first = 0;
        while first < groups {
            let count = if groups - first <= most { groups - first } else { usual };
            let (sets, base) = (&mut sets[first / 4..], first as u8);
            macro_rules! pass_for {
                ($($count:literal)*) => {
                    match count {
                        $($count if $count <= most => {
                            pass::<S, $count>(simd, low, high, partners, base, sets, lane);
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

/// Does the `GROUPS` groups from `first_group`, for one vector of heaps from `lane`.
#[simd]
fn pass<S: Simd, const GROUPS: usize>(
    simd: S,
    low: &[u8],
    high: &[u8],
    partners: &[Partner],
    first_group: u8,
    sets: &mut [Words],
    lane: usize,
) {
    let lanes = S::u8s::LEN;
    let zero = S::u8s::splat(simd, 0);
    let table = |entries: u128| {
        S::u8s::block_splat(fearless_simd::u8x16::load_array(simd, entries.to_le_bytes()))
    };
    let repeat = |word: u32| S::u32s::splat(simd, word).to_bytes();
    let bit_of = [table(0x8040_2010_0804_0201), table(0x8040_2010_0804_0201 << 64)];

    let mut reached = [[zero; 2]; GROUPS];
    let high = &high[..low.len()];
    for partner in partners {
        let place = partner.at..partner.at + lanes;
        let low = S::u8s::from_slice(simd, &low[place.clone()]) ^ repeat(partner.low);
        let high = S::u8s::from_slice(simd, &high[place]) ^ repeat(partner.high);
        let group = (high - first_group).min(15);
        let first_half = bit_of[0].swizzle_dyn_within_blocks(low);
        let second_half = bit_of[1].swizzle_dyn_within_blocks(low);
        for (index, reached) in reached.iter_mut().enumerate() {
            let is_in_group = table(0xFF << (8 * index)).swizzle_dyn_within_blocks(group);
            reached[0] |= first_half & is_in_group;
            reached[1] |= second_half & is_in_group;
        }
    }

    // Three rounds of interleaving turn eight vectors with a byte for each heap into a word each.
    for (bytes, words) in reached.as_flattened().chunks(8).zip(sets) {
        let mut rows = [zero; 8];
        rows[..bytes.len()].copy_from_slice(bytes);
        for _ in 0..3 {
            let before = rows;
            for index in 0..4 {
                (rows[2 * index], rows[2 * index + 1]) = before[index].interleave(before[index + 4]);
            }
        }
        for (row, words) in rows.into_iter().zip(words[lane..].chunks_exact_mut(lanes / 8)) {
            (S::u64s::from_slice(simd, words) | S::u64s::from_bytes(row)).store_slice(words);
        }
    }
}
