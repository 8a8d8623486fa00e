//! Bitmaps of the latest heaps, one for each frequent value.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u16x32, u64x8};
use fearless_simd_macros::simd;

use super::LARGEST_BLOCK;
use super::codes::VALUE_BOUND;
use crate::heaps::engine::Cpu;

/// How many heaps are verified together.
pub(super) const CHUNK: usize = 512;
/// The farthest back from a block that the bitmaps go.
pub(super) const REACH: usize = 1 << 17;
/// The most values that have a bitmap.
const MOST_PLANES: usize = 64;
/// How many of the latest heaps show which values are frequent.
const SAMPLE: usize = 1 << 15;

/// A bit for each heap of a chunk.
pub(super) type Bits = [u64; CHUNK / 64];

/// A move for every heap: leave one small heap, and a large one that must have a certain value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    /// How far the large heap is below the heap that is split.
    pub(super) distance: u32,
    /// The bitmap of the value that the large heap must have.
    pub(super) plane: u32,
}

/// The bitmaps, for a window of heaps that slides along.
#[derive(Default)]
pub(super) struct Planes {
    /// The value that each bitmap is for, the most frequent first.
    values: Vec<u16>,
    /// For each value, its place in `values`, if it has one.
    ranks: Vec<Option<u8>>,
    /// One bitmap after another, `stride` words each.
    words: Vec<u64>,
    stride: usize,
    /// The heaps that have their bits. The first is a multiple of 64.
    heaps: Range<usize>,
}

impl Planes {
    /// No more than this is ever allocated.
    pub(super) const MOST_BYTES: usize = MOST_PLANES * (3 * REACH + LARGEST_BLOCK + 2048) / 8;

    /// Empty bitmaps for the values that are frequent at the end of `values`.
    pub(super) fn for_latest(values: &[u16]) -> Self {
        let mut counts = vec![0; VALUE_BOUND];
        for &value in &values[values.len() - SAMPLE.min(values.len() / 2)..] {
            counts[usize::from(value)] += 1;
        }
        let most = counts.iter().copied().max().unwrap_or(0);
        let count = |&value: &u16| counts[usize::from(value)];
        let mut frequent: Vec<_> = (0..VALUE_BOUND as u16).filter(|v| count(v) > most / 32).collect();
        frequent.sort_by_key(|value| std::cmp::Reverse(count(value)));
        frequent.truncate(MOST_PLANES);
        let mut ranks = vec![None; VALUE_BOUND];
        for (rank, &value) in (0..).zip(&frequent) {
            ranks[usize::from(value)] = Some(rank);
        }
        Self { values: frequent, ranks, ..Self::default() }
    }

    /// The bitmap of `value`, if it has one. A lower number is a more frequent value.
    pub(super) fn plane_of(&self, value: u16) -> Option<u32> {
        (*self.ranks.get(usize::from(value))?).map(u32::from)
    }

    pub(super) fn value_of(&self, plane: u32) -> u16 {
        self.values[plane as usize]
    }

    /// Makes the bitmaps right for the heaps from [`REACH`] before `first` to the last of
    /// `values`. Heaps before `settled` have not changed since the last call.
    pub(super) fn cover(&mut self, cpu: Cpu, values: &[u16], first: usize, settled: usize) {
        let words_from = |start: usize| (values.len() + CHUNK - start) / 64 + 2;
        if words_from(self.heaps.start) > self.stride {
            let start = first.saturating_sub(REACH) / 64 * 64;
            self.heaps = start..start;
            self.stride = words_from(start) + values.len().min(2 * REACH) / 64;
            self.words.resize(self.stride * self.values.len(), 0);
        }
        let from = self.heaps.end.min(settled).max(self.heaps.start) / 64 * 64;
        for (start, heaps) in (from..).step_by(CHUNK).zip(values[from..].chunks(CHUNK)) {
            let heaps = padded(heaps, u16::MAX);
            let places = (0..).map(|plane| plane * self.stride + (start - self.heaps.start) / 64);
            for (at, &value) in places.zip(&self.values) {
                self.words[at..][..CHUNK / 64].copy_from_slice(&select::<true>(cpu, &heaps, value));
            }
        }
        self.heaps.end = values.len();
    }

    /// Clears from `needed` the heaps of the chunk from `first` that one of `anchors` serves.
    pub(super) fn strike(&self, cpu: Cpu, first: usize, anchors: &[Anchor], needed: &mut Bits) {
        let first = first - self.heaps.start;
        match cpu {
            Cpu::Scalar => self.strike_scalar(first, anchors, needed),
            Cpu::Vector(level) => {
                dispatch!(level, simd => strike_vector(simd, self, first, anchors, needed));
            }
        }
    }

    fn strike_scalar(&self, first: usize, anchors: &[Anchor], needed: &mut Bits) {
        for &anchor in anchors {
            let (words, shift) = self.window(first, anchor);
            for (needed, pair) in needed.iter_mut().zip(words.windows(2)) {
                *needed &= !((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> shift) as u64;
            }
            if *needed == [0; _] {
                break;
            }
        }
    }

    /// The words that hold the large heaps of a chunk, and the place of the first in its word.
    #[inline(always)]
    fn window(&self, first: usize, anchor: Anchor) -> (&[u64], u32) {
        let bit = first - anchor.distance as usize;
        let at = anchor.plane as usize * self.stride + bit / 64;
        (&self.words[at..at + CHUNK / 64 + 1], bit as u32 % 64)
    }
}

#[simd]
fn strike_vector<S: Simd>(
    simd: S,
    planes: &Planes,
    first: usize,
    anchors: &[Anchor],
    needed: &mut Bits,
) {
    let mut left = u64x8::load_array(simd, *needed);
    for batch in anchors.chunks(8) {
        for &anchor in batch {
            let (words, shift) = planes.window(first, anchor);
            let (low, high) = (u64x8::from_slice(simd, &words[..8]), u64x8::from_slice(simd, &words[1..]));
            left &= !(low >> shift | high << 1 << (63 - shift));
        }
        if left.simd_eq(0).all_true() {
            break;
        }
    }
    *needed = left.to_array();
}

/// `values` as a whole chunk.
pub(super) fn padded(values: &[u16], filler: u16) -> [u16; CHUNK] {
    let mut chunk = [filler; CHUNK];
    chunk[..values.len()].copy_from_slice(values);
    chunk
}

/// The heaps whose value is `value` if `EQUAL`, and otherwise those whose value is above it.
pub(super) fn select<const EQUAL: bool>(cpu: Cpu, heaps: &[u16; CHUNK], value: u16) -> Bits {
    match cpu {
        Cpu::Vector(level) => dispatch!(level, simd => select_vector::<_, EQUAL>(simd, heaps, value)),
        Cpu::Scalar => std::array::from_fn(|word| {
            let is_chosen = |&own: &u16| if EQUAL { own == value } else { own > value };
            let heaps = heaps[64 * word..][..64].iter().rev();
            heaps.fold(0, |bits, own| bits << 1 | u64::from(is_chosen(own)))
        }),
    }
}

#[simd]
fn select_vector<S: Simd, const EQUAL: bool>(simd: S, heaps: &[u16; CHUNK], value: u16) -> Bits {
    let mut bits = [0; _];
    for (index, heaps) in heaps.as_chunks().0.iter().enumerate() {
        let own = u16x32::load_array_ref(simd, heaps);
        let chosen = if EQUAL { own.simd_eq(value) } else { own.simd_gt(value) };
        bits[index / 2] |= chosen.to_bitmask() << (index % 2 * 32);
    }
    bits
}
