//! The sieve's kernel: a table of the values that no split has reached yet, which shuffles look up
//! for a vector of splits at once.

use fearless_simd::{prelude::*, u8x16, u64x8};

/// How many splits are looked up together, a bit for each in a word.
pub(super) const BATCH: usize = 64;
/// The kernels take this many batches in one straight run of code, which fits in the registers.
pub(super) const UNROLLED: usize = 4;
/// Every stretch is a multiple of this many splits.
pub(super) const STEP: usize = UNROLLED * BATCH;
/// The most splits of each heap that are sieved before the next heap's turn. The values of that
/// many stay in the first cache.
pub(super) const STRETCH: usize = 4096;
/// The most heaps that share a stretch.
pub(super) const MOST_HEAPS: usize = 32;
/// Room for a stretch, the offsets of its heaps, and a step more, which spares the index checks.
const ROOM: usize = STRETCH + BATCH + STEP;
/// The bytes in a table: as many as one byte can name.
const TABLE: usize = 256;
/// How many values one table covers.
pub(super) const PAGE: usize = 8 * TABLE;
/// How many values a row of a table covers: 16 bytes, which is what the narrowest shuffle sees.
pub(super) const ROW: usize = 128;
/// The rows of a whole table.
pub(super) const ALL_ROWS: usize = PAGE / ROW;

/// A stretch of values, each cut in two so that an XOR can be taken a byte at a time:
///
/// ```text
///   value = | page | byte in the table (8 bits) | bit in the byte (3 bits) |
///
///   bytes[i] = byte        bits[i] = | page | bit |
/// ```
#[repr(align(64))]
pub(super) struct Stretch {
    bytes: [u8; ROOM],
    bits: [u8; ROOM],
}

impl Stretch {
    pub(super) const EMPTY: Self = Self { bytes: [0; _], bits: [0; _] };

    #[inline(always)]
    pub(super) fn fill<'a>(&mut self, values: impl Iterator<Item = &'a u16>) {
        for ((byte, bit), value) in self.bytes.iter_mut().zip(&mut self.bits).zip(values) {
            *byte = (value / 8) as u8;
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
    /// The two parts of the values of a vector of splits, from `start + lane` on.
    #[inline(always)]
    fn reached<S: Simd>(self, simd: S, start: usize, lane: usize) -> (S::u8s, S::u8s) {
        // The remainders change nothing, but spare the checks.
        let (at, offset) = (start % STRETCH + lane, self.offset % MOST_HEAPS);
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
#[derive(Clone, Copy)]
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

    /// Lists the missing values that `splits` reach, as places in this `page`, and counts them.
    /// It needs vectors of a whole batch, which can be packed by one instruction.
    #[inline(always)]
    pub(super) fn skim<S: Simd, const ROWS: usize>(
        self,
        simd: S,
        splits: Splits<'_>,
        page: usize,
        packed: &mut Stretch,
        caught: &mut [u16],
    ) -> usize {
        debug_assert!(S::u8s::LEN == BATCH && splits.len.is_multiple_of(STEP));
        let (mut count, zero) = (0, S::u8s::splat(simd, 0));
        for start in (0..splits.len).step_by(STEP) {
            let mut found = [(zero, zero, 0); UNROLLED];
            for (batch, found) in found.iter_mut().enumerate() {
                let (bytes, bits) = splits.reached(simd, start, batch * BATCH);
                let is_new = self.catch::<S, ROWS>(simd, (bytes, bits), page);
                let len = is_new.to_bitmask().count_ones() as usize;
                *found = (bytes.compress(is_new), bits.compress(is_new), len);
            }
            for (bytes, bits, len) in found {
                let room = count % STRETCH..count % STRETCH + S::u8s::LEN;
                bytes.store_slice(&mut packed.bytes[room.clone()]);
                bits.store_slice(&mut packed.bits[room]);
                count += len;
            }
        }
        let [bytes, bits] = [&packed.bytes, &packed.bits].map(|part| part.as_chunks::<BATCH>().0);
        let batches = caught.as_chunks_mut::<BATCH>().0.iter_mut().zip(bytes.iter().zip(bits));
        for (values, (bytes, bits)) in batches.take(count.div_ceil(BATCH)) {
            for lane in 0..BATCH {
                values[lane] = u16::from(bytes[lane]) * 8 + u16::from(bits[lane] % 8);
            }
        }
        count
    }

    /// Sets a bit in `lanes_of` each batch for each split that reaches a missing value, and returns
    /// a bit for each batch that has any. No branch waits on a catch, which cannot be predicted.
    #[inline(always)]
    pub(super) fn sieve<S: Simd, const ROWS: usize>(
        self,
        simd: S,
        splits: Splits<'_>,
        page: usize,
        lanes_of: &mut [u64; STRETCH / BATCH],
    ) -> u64 {
        debug_assert!(splits.len > 0 && splits.len.is_multiple_of(STEP));
        let steps = lanes_of.as_chunks_mut::<UNROLLED>().0.iter_mut().take(splits.len / STEP);
        for (step, lanes_of) in steps.enumerate() {
            for (batch, slot) in lanes_of.iter_mut().enumerate() {
                let mut lanes = 0;
                for lane in (0..BATCH).step_by(S::u8s::LEN) {
                    let reached = splits.reached(simd, step * STEP, batch * BATCH + lane);
                    lanes |= self.catch::<S, ROWS>(simd, reached, page).to_bitmask() << lane;
                }
                *slot = lanes;
            }
        }
        let (count, mut batches) = (splits.len / BATCH, 0);
        for (index, words) in lanes_of.as_chunks().0.iter().enumerate().take(count.div_ceil(8)) {
            batches |= u64x8::load_array_ref(simd, words).simd_ne(0).to_bitmask() << (8 * index);
        }
        batches & u64::MAX >> (u64::BITS as usize - count)
    }

    /// Which of the values with these two parts are missing from this `page`. Only the first `ROWS`
    /// rows may have any. Unless that is all, no value may pass the next power of two of rows.
    #[inline(always)]
    fn catch<S: Simd, const ROWS: usize>(
        &self,
        simd: S,
        (bytes, bits): (S::u8s, S::u8s),
        page: usize,
    ) -> S::mask8s {
        let bit_of = S::u8s::from_fn(simd, |lane| if lane % 16 < 8 { 1 << (lane % 16) } else { 0 });
        let bits = if ROWS == ALL_ROWS { (bits ^ (page as u8 * 8)).min(8) } else { bits };
        (self.look_up::<S, ROWS>(simd, bytes) & bit_of.swizzle_dyn_within_blocks(bits)).simd_ne(0)
    }

    /// The table's byte at each of `places`.
    #[inline(always)]
    fn look_up<S: Simd, const ROWS: usize>(&self, simd: S, places: S::u8s) -> S::u8s {
        if S::u8s::LEN == TABLE / 4 {
            let quarter = |index: usize| load(simd, &self.0, index * TABLE / 4);
            return match ROWS {
                ..=4 => quarter(0).swizzle_dyn(places),
                5..=8 => quarter(0).concat_swizzle_dyn(quarter(1), places),
                _ => places.simd_lt(128).select(
                    quarter(0).concat_swizzle_dyn(quarter(1), places & 127),
                    quarter(2).concat_swizzle_dyn(quarter(3), places & 127),
                ),
            };
        }
        // A narrower shuffle sees one row, and the higher bits of a place choose among the rows.
        let mut found = [S::u8s::splat(simd, 0); ALL_ROWS];
        for (found, row) in found.iter_mut().zip(self.0.as_chunks().0).take(ROWS) {
            let row = S::u8s::block_splat(u8x16::load_array_ref(simd, row));
            *found = row.swizzle_dyn_within_blocks(places & 15);
        }
        for level in 0..ROWS.next_power_of_two().ilog2() {
            let is_second = (places << (3 - level)).simd_ge(128);
            for pair in 0..ROWS.div_ceil(2 << level) {
                let has_second = (2 * pair + 1) << level < ROWS;
                let second = if has_second { found[2 * pair + 1] } else { S::u8s::splat(simd, 0) };
                found[pair] = is_second.select(second, found[2 * pair]);
            }
        }
        found[0]
    }
}
