//! The sieve's kernel: a table of the values that no split has reached yet.

use fearless_simd::{prelude::*, u8x16, u64x8};

use crate::heaps::engine::ones;

/// The most splits of each heap that are sieved before the next heap's turn. The values of that
/// many stay in the first cache.
pub(super) const STRETCH: usize = 4096;
/// The sieve works on a whole number of runs of this many splits, a bit for each in a word.
pub(super) const RUN: usize = 64;
/// The bytes in a table.
const TABLE: usize = 128;
/// How many values one table covers.
pub(super) const PAGE: usize = 8 * TABLE;

/// A stretch of values, each cut in two so that an XOR can be taken a byte at a time:
///
/// ```text
///   value = | page | byte in the table (7 bits) | bit in the byte (3 bits) |
///
///   bytes[i] = byte        bits[i] = | page | bit |
/// ```
#[repr(align(64))]
pub(super) struct Stretch {
    bytes: [u8; 2 * STRETCH],
    bits: [u8; 2 * STRETCH],
}

impl Stretch {
    pub(super) const EMPTY: Self = Self { bytes: [0; _], bits: [0; _] };

    #[inline(always)]
    pub(super) fn fill<'a>(&mut self, values: impl Iterator<Item = &'a u16>) {
        for ((byte, bit), value) in self.bytes.iter_mut().zip(&mut self.bits).zip(values) {
            *byte = (value % PAGE as u16 / 8) as u8;
            *bit = (value / PAGE as u16 * 8 + value % 8) as u8;
        }
    }
}

/// The splits that pair `forward[i]` with `backward[offset + i]`, for `i < len`.
#[derive(Clone, Copy)]
pub(super) struct Splits<'a> {
    pub(super) forward: &'a Stretch,
    pub(super) backward: &'a Stretch,
    pub(super) offset: usize,
    pub(super) len: usize,
}

impl Splits<'_> {
    /// The two parts of the values of a vector of splits.
    #[inline(always)]
    fn reached<S: Simd>(self, simd: S, at: usize) -> (S::u8s, S::u8s) {
        // The remainders change nothing, but spare the checks.
        let (at, offset) = (at % STRETCH, self.offset % (STRETCH / 2));
        (
            load(simd, &self.forward.bytes, at) ^ load(simd, &self.backward.bytes, at + offset),
            load(simd, &self.forward.bits, at) ^ load(simd, &self.backward.bits, at + offset),
        )
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8], at: usize) -> S::u8s {
    S::u8s::from_slice(simd, &bytes[at..at + S::u8s::LEN])
}

/// A bit for each value of one page, set until a split reaches it.
#[repr(align(64))]
pub(super) struct Missing([u8; TABLE]);

impl Missing {
    /// The values that are 0 in `marks`, which is up to a page long.
    #[inline(always)]
    pub(super) fn from_marks<S: Simd>(simd: S, marks: &[u8]) -> Self {
        let (mut table, lanes) = ([0; TABLE], S::u8s::LEN);
        for (bytes, marks) in table.chunks_exact_mut(lanes / 8).zip(marks.chunks_exact(lanes)) {
            let bits = S::u8s::from_slice(simd, marks).simd_eq(0).to_bitmask();
            bytes.copy_from_slice(&bits.to_le_bytes()[..lanes / 8]);
        }
        Self(table)
    }

    /// Sets each of `marks` to whether its value is no longer missing.
    #[inline(always)]
    pub(super) fn write_marks<S: Simd>(&self, simd: S, marks: &mut [u8]) {
        let lanes = S::u8s::LEN;
        for (bytes, marks) in self.0.chunks_exact(lanes / 8).zip(marks.chunks_exact_mut(lanes)) {
            let mut bits = [0; 8];
            bits[..lanes / 8].copy_from_slice(bytes);
            let is_missing = S::mask8s::from_bitmask(simd, u64::from_le_bytes(bits));
            is_missing.select(S::u8s::splat(simd, 0), S::u8s::splat(simd, 1)).store_slice(marks);
        }
    }

    /// Strikes out the values of `splits`, all of which are below `width`. Whether a split is
    /// caught cannot be predicted, so no branch waits on it: each loop lists the next one's work.
    #[inline(always)]
    pub(super) fn sieve<S: Simd>(
        &mut self,
        simd: S,
        splits: Splits<'_>,
        page: usize,
        width: usize,
        scratch: &mut Stretch,
    ) {
        if self.0 == [0; TABLE] {
            return;
        }
        let caught = match width {
            ..=256 if S::u8s::LEN < RUN => self.catch::<S, 2>(simd, splits, page),
            512 if S::u8s::LEN < RUN => self.catch::<S, 4>(simd, splits, page),
            _ => self.catch::<S, 8>(simd, splits, page),
        };
        let mut runs = 0;
        for (index, words) in caught.as_chunks().0.iter().enumerate() {
            runs |= u64x8::load_array_ref(simd, words).simd_ne(0).to_bitmask() << (8 * index);
        }

        let Splits { forward, backward, offset, .. } = splits;
        let mut count = 0;
        for run in ones(runs) {
            // Only AVX-512 has an instruction to compress, and without it a loop is faster.
            if S::u8s::LEN == RUN {
                let (bytes, bits) = splits.reached(simd, run * RUN);
                let chosen = S::mask8s::from_bitmask(simd, caught[run]);
                bytes.compress(chosen).store_slice(&mut scratch.bytes[count..count + RUN]);
                bits.compress(chosen).store_slice(&mut scratch.bits[count..count + RUN]);
                count += caught[run].count_ones() as usize;
            } else {
                for at in ones(caught[run]).map(|lane| run * RUN + lane) {
                    let byte = forward.bytes[at] ^ backward.bytes[at + offset];
                    self.strike(byte, forward.bits[at] ^ backward.bits[at + offset]);
                }
            }
        }
        for (&byte, &bit) in scratch.bytes[..count].iter().zip(&scratch.bits) {
            self.strike(byte, bit);
        }
    }

    #[inline(always)]
    fn strike(&mut self, byte: u8, bit: u8) {
        self.0[usize::from(byte) % TABLE] &= !(1 << (bit % 8));
    }

    /// A bit for each split whose value is missing. Only the first `ROWS` rows of 16 bytes of the
    /// table are in use.
    #[inline(always)]
    fn catch<S: Simd, const ROWS: usize>(
        &self,
        simd: S,
        splits: Splits<'_>,
        page: usize,
    ) -> [u64; STRETCH / RUN] {
        let bit_of = S::u8s::from_fn(simd, |lane| if lane % 16 < 8 { 1 << (lane % 16) } else { 0 });
        let mut caught = [0; _];
        for (run, caught) in caught[..splits.len / RUN].iter_mut().enumerate() {
            *caught = 0;
            for lane in (0..RUN).step_by(S::u8s::LEN) {
                let (bytes, bits) = splits.reached(simd, run * RUN + lane);
                let bit = bit_of.swizzle_dyn_within_blocks((bits ^ (page as u8 * 8)).min(8));
                let is_new = (self.look_up::<S, ROWS>(simd, bytes) & bit).simd_ne(0);
                *caught |= is_new.to_bitmask() << lane;
            }
        }
        caught
    }

    #[inline(always)]
    fn look_up<S: Simd, const ROWS: usize>(&self, simd: S, places: S::u8s) -> S::u8s {
        if S::u8s::LEN == TABLE / 2 {
            let (first, second) = (load(simd, &self.0, 0), load(simd, &self.0, TABLE / 2));
            return first.concat_swizzle_dyn(second, places);
        }
        // A narrower shuffle sees one row, and the higher bits of a place choose among the rows.
        let rows = self.0.as_chunks().0;
        let (first, second) = (two_rows(simd, rows, 0, places), two_rows(simd, rows, 2, places));
        let (third, fourth) = (two_rows(simd, rows, 4, places), two_rows(simd, rows, 6, places));
        let (is_first, is_lower) = ((places & 32).simd_eq(0), (places & 64).simd_eq(0));
        match ROWS {
            2 => first,
            4 => is_first.select(first, second),
            _ => is_lower.select(is_first.select(first, second), is_first.select(third, fourth)),
        }
    }
}

/// Looks up the low five bits of `places` in row `first` and the next.
#[inline(always)]
fn two_rows<S: Simd>(simd: S, rows: &[[u8; 16]], first: usize, places: S::u8s) -> S::u8s {
    let one = S::u8s::block_splat(u8x16::load_array_ref(simd, &rows[first]));
    let other = S::u8s::block_splat(u8x16::load_array_ref(simd, &rows[first + 1]));
    (places & 16).simd_eq(0).select(
        one.swizzle_dyn_within_blocks(places & 15),
        other.swizzle_dyn_within_blocks(places & 15),
    )
}
