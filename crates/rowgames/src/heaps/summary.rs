//! A few figures that describe a run of values.

use super::mask::Census;
use super::{Mask, Period, Rule};

/// The values of heaps 0 to [`last`](Self::last), in a few figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    last: u64,
    max: u64,
    max_heap: u64,
    checksum: u32,
    rare: Option<Rare>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Rare {
    mask: Mask,
    count: u64,
    last: Option<u64>,
}

impl Summary {
    /// The last heap covered.
    pub fn last(&self) -> u64 {
        self.last
    }

    /// The largest value.
    pub fn max(&self) -> u64 {
        self.max
    }

    /// The first heap that has the largest value.
    pub fn max_heap(&self) -> u64 {
        self.max_heap
    }

    /// `b << 16 | a`, after the wrapping 16-bit sums `a += value; b += a` over the heaps. It is
    /// written as eight upper-case hex digits.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The mask that leaves the fewest rare heaps. `None` for Nim.
    pub fn mask(&self) -> Option<Mask> {
        self.rare.map(|rare| rare.mask)
    }

    /// How many heaps are rare under the mask, heap 0 included. `None` for Nim.
    pub fn rare_heaps(&self) -> Option<u64> {
        self.rare.map(|rare| rare.count)
    }

    /// The last rare heap, if there is one.
    pub fn last_rare(&self) -> Option<u64> {
        self.rare?.last
    }

    pub(super) fn of_nim(last: u64) -> Self {
        // The sums see only the low 16 bits, and those repeat.
        let cycle: Vec<u16> = (0..=u16::MAX).collect();
        let (laps, rest) = ((last + 1) >> 16, usize::from((last + 1) as u16));
        let sums = Sums::of(&cycle).repeated(laps).then(Sums::of(&cycle[..rest]));
        Self { last, max: last, max_heap: last, checksum: sums.checksum(), rare: None }
    }

    /// Heaps beyond `values` come from `period`.
    pub(super) fn of(rule: &Rule, values: &[u16], period: Option<Period>, last: u64) -> Self {
        // The heaps are a head, whole laps and the start of one more lap. A lap is two periods,
        // so that a heap keeps its parity from lap to lap.
        let (head, lap) = match period {
            Some(period) if last >= values.len() as u64 => {
                values[..period.preperiod + 2 * period.length].split_at(period.preperiod)
            }
            _ => (&values[..=last as usize], &[][..]),
        };
        let beyond = last + 1 - head.len() as u64;
        let laps = beyond.checked_div(lap.len() as u64).unwrap_or(0);
        let tail = &lap[..(beyond - laps * lap.len() as u64) as usize];
        let sums = Sums::of(head).then(Sums::of(lap).repeated(laps)).then(Sums::of(tail));

        let mut census = Census::default();
        census.add(0, head, 1);
        census.add(head.len() as u64, lap, laps);
        census.add(head.len() as u64, tail, 1);
        let (mask, count) = census.best_mask(rule);

        let last_rare_in = |first_heap, values| mask.rare_among(first_heap, values).next_back();
        let tail_start = last + 1 - tail.len() as u64;
        let last_rare = last_rare_in(tail_start, tail)
            .or_else(|| last_rare_in(tail_start - lap.len() as u64, lap))
            .or_else(|| last_rare_in(0, head));

        let max = census.largest() as u16;
        let batches = values.chunks(256).take_while(|batch| !batch.contains(&max)).count();
        let before = values[256 * batches..].iter().take_while(|&&value| value != max).count();
        let max_heap = (256 * batches + before) as u64;
        let rare = Some(Rare { mask, count, last: last_rare });
        Self { last, max: max.into(), max_heap, checksum: sums.checksum(), rare }
    }
}

/// The checksum's two sums over a run of values, with the run's length. All three wrap.
#[derive(Clone, Copy, Default)]
struct Sums {
    a: u16,
    b: u16,
    len: u16,
}

impl Sums {
    fn of(values: &[u16]) -> Self {
        // Each value is added to `b` once for itself and once for each value after it.
        let (mut sums, mut weight) = (Self::default(), values.len() as u16);
        for &value in values {
            sums.a = sums.a.wrapping_add(value);
            sums.b = sums.b.wrapping_add(value.wrapping_mul(weight));
            weight = weight.wrapping_sub(1);
        }
        Self { len: values.len() as u16, ..sums }
    }

    fn then(self, next: Self) -> Self {
        Self {
            a: self.a.wrapping_add(next.a),
            b: self.b.wrapping_add(self.a.wrapping_mul(next.len)).wrapping_add(next.b),
            len: self.len.wrapping_add(next.len),
        }
    }

    fn repeated(self, times: u64) -> Self {
        (0..u64::BITS).rev().fold(Self::default(), |sums, bit| {
            let doubled = sums.then(sums);
            if times >> bit & 1 == 1 { doubled.then(self) } else { doubled }
        })
    }

    fn checksum(self) -> u32 {
        u32::from(self.b) << 16 | u32::from(self.a)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Summary {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;

        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("last", &self.last)?;
        object.serialize_entry("max", &self.max)?;
        object.serialize_entry("max_heap", &self.max_heap)?;
        object.serialize_entry("checksum", &format!("{:08X}", self.checksum))?;
        object.serialize_entry("mask", &self.mask().map(|mask| mask.bits()))?;
        object.serialize_entry("mask_parity", &self.mask().and_then(|mask| mask.parity()))?;
        object.serialize_entry("rare_heaps", &self.rare_heaps())?;
        object.serialize_entry("last_rare", &self.last_rare())?;
        object.end()
    }
}
