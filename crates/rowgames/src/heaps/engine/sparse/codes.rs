//! Short codes for values, laid out for the vector kernel.
//!
//! Once it is known that a heap is common, one bit of its value follows from the others: the
//! lowest bit of the mask. A value's code leaves that bit out. Codes keep the order of common
//! values, and the code of an XOR is the XOR of the codes.

use super::is_rare;
use super::spread::SHORT_RUN;
use crate::Limit;
use crate::heaps::Mask;
use crate::heaps::engine::Job;

/// Every code is below this.
pub(super) const CODE_BOUND: usize = 2048;
/// Every value that has a code is below this.
pub(super) const VALUE_BOUND: usize = 2 * CODE_BOUND;
/// Stands for a heap that is rare, or is no heap. Its XOR with a code is never a code.
pub(super) const NO_CODE: u16 = CODE_BOUND as u16;

/// The code of `value`, whether it is common or rare.
#[inline(always)]
pub(super) fn encode(mask: Mask, value: u16) -> u16 {
    let below = lowest_bit(mask) - 1;
    value & below | value >> 1 & !below
}

/// The value that has `code` and is common for `heap`.
#[inline(always)]
pub(super) fn decode(mask: Mask, heap: usize, code: u16) -> u16 {
    let below = lowest_bit(mask) - 1;
    let value = code & below | (code & !below) << 1;
    value | if is_rare(mask, heap, value) { lowest_bit(mask) } else { 0 }
}

/// The value that has `code` and is rare for `heap`.
pub(super) fn decode_rare(mask: Mask, heap: usize, code: u16) -> u16 {
    decode(mask, heap, code) ^ lowest_bit(mask)
}

/// How many rare values are below the common `value`. They have the first codes.
#[inline(always)]
pub(super) fn rare_below(mask: Mask, value: u16) -> u16 {
    // Values are common and rare in turns, as many at a time as the lowest bit is large, and
    // each two turns hold one of each kind.
    (value + lowest_bit(mask)) >> 1 & !(lowest_bit(mask) - 1)
}

/// The code of `heap` if it is common, and otherwise [`NO_CODE`].
#[inline(always)]
pub(super) fn encode_common(mask: Mask, heap: usize, value: u16) -> u16 {
    if is_rare(mask, heap, value) { NO_CODE } else { encode(mask, value) }
}

#[inline(always)]
fn lowest_bit(mask: Mask) -> u16 {
    1 << mask.bits().trailing_zeros()
}

/// A small heap, as one half of a split of each heap in a block.
#[derive(Clone, Copy, Debug)]
pub(super) struct Partner {
    /// Where in the [`Tape`] the other half is, for the first heap of the block.
    pub(super) at: usize,
    /// The low four bits of its code, in each byte, since a word is broadcast at no cost.
    pub(super) low: u32,
    /// The other bits of its code, in each byte.
    pub(super) high: u32,
}

impl Partner {
    pub(super) fn new(at: usize, code: u16) -> Self {
        let [low, high] = [code % 16, code / 16].map(|part| u32::from_ne_bytes([part as u8; 4]));
        Self { at, low, high }
    }
}

/// The codes of the heaps that a block's splits pair with its partners, and of no others. It ends
/// with the block itself.
pub(super) struct Tape {
    /// The low four bits of each code.
    pub(super) low: Vec<u8>,
    /// The other bits.
    pub(super) high: Vec<u8>,
    /// Where the block starts.
    pub(super) block_at: usize,
}

impl Tape {
    /// The tape for splitting each of `small`, which rise, from the `count` heaps from `first`,
    /// with the fewest tokens taken. The partners come with it, the largest first.
    pub(super) fn new(
        job: &Job<'_>,
        values: &[u16],
        mask: Mask,
        first: usize,
        count: usize,
        small: &[usize],
    ) -> Result<(Self, Vec<Partner>), Limit> {
        let distances = small.iter().rev().map(|heap| heap + job.splits[0]);
        let distances: Vec<_> = distances.chain([0]).collect();
        let stretches = || distances.chunk_by(|farther, nearer| farther - nearer <= count);
        let len_of = |stretch: &[usize]| stretch[0] - stretch[stretch.len() - 1] + count;
        let len = stretches().map(len_of).sum();
        let (low, high) = (bytes(0, len)?, bytes((NO_CODE / 16) as u8, len)?);
        let mut tape = Self { low, high, block_at: len - count };
        let mut places = Vec::with_capacity(distances.len());
        let mut start = 0;
        for stretch in stretches() {
            places.extend(stretch.iter().map(|distance| start + stretch[0] - distance));
            // What comes before heap 1, or is not yet known, keeps the mark for no code.
            let skipped = (stretch[0] + 1).saturating_sub(first);
            let from = first + skipped - stretch[0];
            let to = (from + len_of(stretch)).saturating_sub(skipped).min(values.len());
            if from < to {
                job.cpu.vectorize(
                    #[inline(always)]
                    || {
                        let mut heap = from as u16;
                        let codes = values[from..to].iter().map(|&value| {
                            heap = heap.wrapping_add(1);
                            encode_common(mask, usize::from(heap ^ 1), value)
                        });
                        tape.write(start + skipped, codes);
                    },
                );
            }
            start += len_of(stretch);
        }
        let partner = |(&heap, at): (&usize, _)| Partner::new(at, encode(mask, values[heap]));
        Ok((tape, small.iter().rev().zip(places).map(partner).collect()))
    }

    /// Writes whole short runs of codes, each with one store, which the kernel soon reads back.
    #[inline(always)]
    pub(super) fn copy_in(&mut self, at: usize, codes: &[u16]) {
        for (at, codes) in (at..).step_by(SHORT_RUN).zip(codes.as_chunks::<SHORT_RUN>().0) {
            self.low[at..][..SHORT_RUN].copy_from_slice(&codes.map(|code| (code % 16) as u8));
            self.high[at..][..SHORT_RUN].copy_from_slice(&codes.map(|code| (code / 16) as u8));
        }
    }

    #[inline(always)]
    fn write(&mut self, at: usize, codes: impl Iterator<Item = u16>) {
        for ((low, high), code) in self.low[at..].iter_mut().zip(&mut self.high[at..]).zip(codes) {
            (*low, *high) = ((code % 16) as u8, (code / 16) as u8);
        }
    }
}

/// A tape can be as long as the table, so the system's refusal is a limit too.
fn bytes(byte: u8, len: usize) -> Result<Vec<u8>, Limit> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(len).map_err(|_| Limit::Memory)?;
    bytes.resize(len, byte);
    Ok(bytes)
}
