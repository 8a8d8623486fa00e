//! Merges the states of a machine that nothing tells apart.

use rustc_hash::FxHashMap;

use crate::Limit;
use crate::heaps::quotient::effort::Effort;

/// The memory behind each unit of the capacity of `split_off`, old slots included while it grows.
const SLOT_BYTES: usize = 24;
const NO_KEY: u32 = u32::MAX;

/// Classes of states, numbered from 0 with no gaps. They only ever split.
pub(super) struct Partition {
    classes: Vec<u32>,
    count: usize,
    /// For each state, what it is to be split by.
    keys: Vec<u32>,
    /// For each class, the key that keeps its number. Most classes do not split, and need no more.
    first_keys: Vec<u32>,
    split_off: FxHashMap<(u32, u32), u32>,
    /// For each state, where some number of one letter leads.
    jumps: Vec<u32>,
}

impl Partition {
    /// The `count` classes given, each split by `loses`.
    pub(super) fn new(
        classes: &[u32],
        count: usize,
        loses: &[bool],
        effort: &mut Effort,
    ) -> Result<Self, Limit> {
        let mut partition = Self {
            classes: effort.collect(classes.iter().copied())?,
            count,
            keys: effort.collect(loses.iter().map(|&loses| loses.into()))?,
            first_keys: effort.filled(NO_KEY, classes.len())?,
            split_off: FxHashMap::default(),
            jumps: effort.filled(0, classes.len())?,
        };
        partition.split_by_keys(effort)?;
        Ok(partition)
    }

    pub(super) fn classes(&self) -> &[u32] {
        &self.classes
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Splits classes until `step` leads from each into a single class. Letters commute, so that
    /// stays true while later letters split them further, and one call for each letter is enough.
    pub(super) fn respect(
        &mut self,
        step: impl Fn(u32) -> u32,
        effort: &mut Effort,
    ) -> Result<(), Limit> {
        (0..).zip(&mut self.jumps).for_each(|(state, jump)| *jump = step(state));
        // Each round doubles the number of steps that the classes look ahead.
        loop {
            let count = self.count;
            Self::gather(&mut self.keys, &self.classes, &self.jumps);
            self.split_by_keys(effort)?;
            if self.count == count {
                return Ok(());
            }
            Self::gather(&mut self.keys, &self.jumps, &self.jumps);
            std::mem::swap(&mut self.keys, &mut self.jumps);
        }
    }

    fn gather(out: &mut [u32], values: &[u32], places: &[u32]) {
        out.iter_mut().zip(places).for_each(|(out, &place)| *out = values[place as usize]);
    }

    fn split_by_keys(&mut self, effort: &mut Effort) -> Result<(), Limit> {
        self.first_keys[..self.count].fill(NO_KEY);
        self.split_off.clear();
        for (class, &key) in self.classes.iter_mut().zip(&self.keys) {
            let first_key = &mut self.first_keys[*class as usize];
            if *first_key == NO_KEY {
                *first_key = key;
            } else if *first_key != key {
                if self.split_off.len() == self.split_off.capacity() {
                    effort.claim(2 * self.split_off.capacity() * SLOT_BYTES)?;
                    self.split_off.try_reserve(1).map_err(|_| Limit::Memory)?;
                }
                let next = (self.count + self.split_off.len()) as u32;
                *class = *self.split_off.entry((*class, key)).or_insert(next);
            }
        }
        self.count += self.split_off.len();
        effort.spend(6 * self.classes.len())
    }
}
