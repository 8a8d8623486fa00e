//! Bitmaps of the latest heaps, one for each frequent value.

use fearless_simd::{dispatch, prelude::*, u8x64, u16x32, u64x8};
use fearless_simd_macros::simd;

use super::LARGEST_BLOCK;
use super::codes::VALUE_BOUND;
use crate::heaps::engine::Cpu;

/// How many heaps are verified together: 512 bits are loaded, and a few are shifted out.
pub(super) const CHUNK: usize = 480;
/// The farthest back from a block that the bitmaps go.
pub(super) const REACH: usize = 1 << 17;
/// The most values that have a bitmap.
const MOST_PLANES: usize = 64;
/// How many of the latest heaps show which values are frequent.
const SAMPLE: usize = 1 << 15;

/// How many heaps a bitmap has room for.
const ROOM: usize = 2 * REACH + LARGEST_BLOCK;
/// The bytes from one bitmap to the next: an odd number of cache lines, to spread them evenly.
const STRIDE: usize = ROOM / 8 + 5 * 64;
/// How many anchors share one shift.
const BATCH: usize = 4;

/// A bit for each heap of a chunk, and zeros after them.
pub(super) type Bits = [u64; 8];

/// A move for every heap: leave one small heap, and a large one that must have a certain value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    /// How far the large heap is below the heap that is split.
    pub(super) distance: usize,
    /// The bitmap of the value that the large heap must have.
    pub(super) plane: usize,
}

/// Anchors whose distances differ by whole bytes, so that their bits line up before any shift.
#[derive(Clone, Copy)]
pub(super) struct Batch {
    /// For each anchor, `plane * STRIDE + (REACH - distance) / 8`. Spare places repeat the first.
    bytes: [u32; BATCH],
    /// `(REACH - distance) % 8`.
    bit: u8,
    len: u8,
}

impl From<Anchor> for Batch {
    fn from(anchor: Anchor) -> Self {
        let byte = anchor.plane * STRIDE + (REACH - anchor.distance) / 8;
        Self { bytes: [byte as u32; BATCH], bit: ((REACH - anchor.distance) % 8) as u8, len: 1 }
    }
}

impl Batch {
    /// Adds `anchor` to the one of `batches` that has room for it, or to a new one.
    pub(super) fn add(batches: &mut Vec<Self>, anchor: Anchor) {
        let new = Self::from(anchor);
        match batches.iter_mut().rfind(|batch| batch.bit == new.bit) {
            Some(batch) if usize::from(batch.len) < BATCH => {
                batch.bytes[usize::from(batch.len)] = new.bytes[0];
                batch.len += 1;
            }
            _ => batches.push(new),
        }
    }

    pub(super) fn anchors(&self) -> impl Iterator<Item = Anchor> {
        self.bytes[..self.len.into()].iter().map(|&byte| Anchor {
            distance: REACH - (byte as usize % STRIDE * 8 + usize::from(self.bit)),
            plane: byte as usize / STRIDE,
        })
    }
}

/// The bitmaps, for a window of heaps that slides along.
#[derive(Default)]
pub(super) struct Planes {
    /// The value that each bitmap is for, the most frequent first.
    values: Vec<u16>,
    /// For each value, its place in `values`, if it has one.
    ranks: Vec<Option<u8>>,
    /// One bitmap after another. Heap `h` is bit `REACH + h - origin` of each.
    bytes: Vec<u8>,
    /// A multiple of 8.
    origin: usize,
    /// The heaps before this one have their bits.
    end: usize,
}

impl Planes {
    /// No more than this is ever allocated.
    pub(super) const MOST_BYTES: usize = MOST_PLANES * STRIDE;

    /// Empty bitmaps for the values that are frequent at the end of `values`.
    pub(super) fn for_latest(values: &[u16]) -> Self {
        let mut counts = vec![0; VALUE_BOUND];
        for &value in &values[values.len() - SAMPLE.min(values.len() / 2)..] {
            counts[usize::from(value)] += 1;
        }
        let most = counts.iter().copied().max().unwrap_or(0);
        let count = |&value: &u16| counts[usize::from(value)];
        let mut frequent: Vec<_> =
            (0..VALUE_BOUND as u16).filter(|v| count(v) > most / 32).collect();
        frequent.sort_by_key(|value| std::cmp::Reverse(count(value)));
        frequent.truncate(MOST_PLANES);
        let mut ranks = vec![None; VALUE_BOUND];
        for (rank, &value) in (0..).zip(&frequent) {
            ranks[usize::from(value)] = Some(rank);
        }
        let (bytes, origin) = (vec![0; frequent.len() * STRIDE], values.len() / 8 * 8);
        Self { values: frequent, ranks, bytes, origin, end: origin.saturating_sub(REACH) }
    }

    /// The bitmap of `value`, if it has one. A lower number is a more frequent value.
    pub(super) fn plane_of(&self, value: u16) -> Option<usize> {
        (*self.ranks.get(usize::from(value))?).map(usize::from)
    }

    pub(super) fn value_of(&self, plane: usize) -> u16 {
        self.values[plane]
    }

    /// Makes the bitmaps right for the heaps from [`REACH`] before `first` to the last of
    /// `values`. The heaps before `settled` have not changed since the last call.
    pub(super) fn cover(&mut self, cpu: Cpu, values: &[u16], first: usize, settled: usize) {
        if REACH + values.len() - self.origin > ROOM {
            let bytes = (first - self.origin) / 8;
            self.bytes.chunks_exact_mut(STRIDE).for_each(|plane| plane.copy_within(bytes.., 0));
            self.origin += 8 * bytes;
        }
        let from = self.end.min(settled).max(self.origin.saturating_sub(REACH)) / 8 * 8;
        for (start, heaps) in (from..).step_by(CHUNK).zip(values[from..].chunks(CHUNK)) {
            let (heaps, at) = (padded(heaps, u16::MAX), (REACH + start - self.origin) / 8);
            for (plane, &value) in self.bytes.chunks_exact_mut(STRIDE).zip(&self.values) {
                let bits = select::<true>(cpu, &heaps, value).map(u64::to_le_bytes);
                plane[at..][..64].copy_from_slice(bits.as_flattened());
            }
        }
        self.end = values.len();
    }

    /// Clears from `needed` the heaps of the chunk from `first` that some anchor serves.
    pub(super) fn strike(&self, cpu: Cpu, first: usize, batches: &[Batch], needed: &mut Bits) {
        let first = first - self.origin;
        match cpu {
            Cpu::Scalar => strike_scalar(&self.bytes, first, batches, needed),
            Cpu::Vector(level) => {
                dispatch!(level, simd => strike_vector(simd, &self.bytes, first, batches, needed));
            }
        }
    }
}

fn strike_scalar(planes: &[u8], first: usize, batches: &[Batch], needed: &mut Bits) {
    for batch in batches {
        let bit = first + usize::from(batch.bit);
        let mut served = [0; 9];
        for at in batch.bytes.map(|byte| byte as usize + bit / 8) {
            let words =
                planes[at..at + 64].as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
            served.iter_mut().zip(words).for_each(|(served, word)| *served |= word);
        }
        for (needed, pair) in needed.iter_mut().zip(served.windows(2)) {
            *needed &= !((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (bit % 8)) as u64;
        }
        if *needed == [0; _] {
            break;
        }
    }
}

#[simd]
fn strike_vector<S: Simd>(
    simd: S,
    planes: &[u8],
    first: usize,
    batches: &[Batch],
    needed: &mut Bits,
) {
    let mut left = u64x8::load_array(simd, *needed);
    for batch in batches {
        let bit = first + usize::from(batch.bit);
        let mut served = u8x64::splat(simd, 0);
        for byte in batch.bytes {
            let at = byte as usize + bit / 8;
            served |= u8x64::from_slice(simd, &planes[at..at + 64]);
        }
        let (served, shift) = (u64x8::from_bytes(served), bit as u32 % 8);
        left &= !(served >> shift | served.rotate_elements_left::<1>() << 1 << (63 - shift));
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
#[inline]
pub(super) fn select<const EQUAL: bool>(cpu: Cpu, heaps: &[u16; CHUNK], value: u16) -> Bits {
    let Cpu::Vector(level) = cpu else {
        let mut bits = [0; _];
        for (index, &own) in heaps.iter().enumerate() {
            let is_chosen = if EQUAL { own == value } else { own > value };
            bits[index / 64] |= u64::from(is_chosen) << (index % 64);
        }
        return bits;
    };
    dispatch!(level, simd => select_vector::<_, EQUAL>(simd, heaps, value))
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
