//! Divides heaps into common and rare ones.

use super::Rule;
use super::cpu::Cpu;
use super::rule::LEAVE_TWO;

/// A division of heaps into common and rare ones, such that a split into two common heaps always
/// reaches a value that would be rare.
///
/// A heap is common when its value has an odd number of the mask's [`bits`](Self::bits). Under a
/// mask with a [`parity`](Self::parity), that is reversed for every second heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mask {
    bits: u16,
    parity: Option<Parity>,
}

/// 0 for even and 1 for odd.
type Parity = u8;

impl Mask {
    /// The bits of a value that count.
    pub fn bits(&self) -> u64 {
        self.bits.into()
    }

    /// The heaps for which common and rare are reversed: 0 for the even, 1 for the odd.
    pub fn parity(&self) -> Option<u8> {
        self.parity
    }

    /// Whether `heap` is rare if it has `value`.
    #[inline(always)]
    pub fn is_rare(&self, heap: u64, value: u64) -> bool {
        // In 16-bit arithmetic with no branch, so that loops over heaps vectorize well.
        let (uses_parity, parity) = self.parity.map_or((0, 0), |parity| (1, u16::from(parity)));
        let reversed = !(heap as u16 ^ parity) & uses_parity;
        ((value as u16 & self.bits).count_ones() as u16 ^ reversed) & 1 == 0
    }

    /// The rare heaps among `values`, the first of which belongs to `first_heap`.
    pub(super) fn rare_among(
        self,
        first_heap: u64,
        values: &[u16],
    ) -> impl DoubleEndedIterator<Item = u64> {
        const BATCH: usize = 512;
        // Most batches have none, which a vector loop shows quickly.
        let cpu = Cpu::detect();
        let has_rare = move |(_, batch): &(usize, &[u16])| {
            cpu.vectorize(
                #[inline(always)]
                || {
                    let (mut any, mut heap) = (0, first_heap as u16);
                    for &value in *batch {
                        any |= u16::from(self.is_rare(heap.into(), value.into()));
                        heap = heap.wrapping_add(1);
                    }
                    any != 0
                },
            )
        };
        values.chunks(BATCH).enumerate().filter(has_rare).flat_map(move |(index, batch)| {
            let start = first_heap + (index * BATCH) as u64;
            let is_rare = move |&at: &usize| self.is_rare(start + at as u64, batch[at].into());
            (0..batch.len()).filter(is_rare).map(move |at| start + at as u64)
        })
    }
}

/// How many even and how many odd heaps have each value.
#[derive(Clone, Debug, Default)]
pub(super) struct Census(Vec<[u64; 2]>);

impl Census {
    /// Counts each of `values` `times` over. The first belongs to `first_heap`.
    pub(super) fn add(&mut self, first_heap: u64, values: &[u16], times: u64) {
        let largest = usize::from(values.iter().fold(0, |largest, &value| value.max(largest)));
        self.0.resize(self.0.len().max((largest + 1).next_power_of_two()), [0; 2]);
        // Neighbors often have the same value, and with one counter would wait for each other.
        let mut counts = vec![[0u64; 8]; largest + 1];
        let (rows, rest) = values.as_chunks::<8>();
        let mut count = |row: &[u16]| {
            (0..).zip(row).for_each(|(place, &value)| counts[usize::from(value)][place] += 1);
        };
        rows.iter().for_each(|row| count(row));
        count(rest);
        for (total, counts) in self.0.iter_mut().zip(counts) {
            for (place, count) in counts.into_iter().enumerate() {
                total[(first_heap as usize ^ place) & 1] += count * times;
            }
        }
    }

    /// The largest value counted.
    pub(super) fn largest(&self) -> usize {
        self.0.iter().rposition(|&counts| counts != [0; 2]).unwrap_or(0)
    }

    /// The mask that leaves the fewest rare heaps, and their number. Of equals it is the one
    /// without a parity, and then the one with the least bits.
    pub(super) fn best_mask(&self, rule: &Rule) -> (Mask, u64) {
        // The Walsh-Hadamard transform gives, for all bits at once, how many more heaps have an
        // even than an odd number of them.
        let mut excess: Vec<_> = self.0.iter().map(|counts| counts.map(|n| n as i64)).collect();
        for step in (0..excess.len().ilog2()).map(|bit| 1 << bit) {
            for low in (0..excess.len()).filter(|index| index & step == 0) {
                let (without, with) = (excess[low], excess[low + step]);
                excess[low] = [without[0] + with[0], without[1] + with[1]];
                excess[low + step] = [without[0] - with[0], without[1] - with[1]];
            }
        }
        let heaps = excess[0][0] + excess[0][1];
        let masks = [None, usable_parity(rule)].into_iter().flat_map(|parity| {
            excess.iter().enumerate().map(move |(bits, &(mut excess))| {
                if let Some(reversed) = parity {
                    excess[usize::from(reversed)] *= -1;
                }
                (Mask { bits: bits as u16, parity }, (heaps + excess[0] + excess[1]) as u64 / 2)
            })
        });
        masks.min_by_key(|&(_, rare)| rare).expect("a census has room for the value 0")
    }
}

/// The heap's parity can join the mask only if it fixes the parity of the tokens that are split.
fn usable_parity(rule: &Rule) -> Option<Parity> {
    let mut parities = rule.takes(LEAVE_TWO).map(|taken| taken as u8 & 1);
    let first = parities.next()?;
    parities.all(|parity| parity == first).then_some(first ^ 1)
}
