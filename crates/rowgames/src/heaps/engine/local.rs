//! The engine as a window uses it: each value follows from a bounded stretch of those before it.
//!
//! The methods are given a prefix of the values and a window of the latest, end to end. An even
//! number of heaps is missing between the two, so every heap keeps its parity, and a split pairs
//! the right heaps as long as the smaller is in the prefix and the larger in the window.

use super::{Cpu, Crew, Dense, Job, Sparse};
use crate::Limit;
use crate::budget::{Meter, Reservation};
use crate::heaps::rule::LEAVE_TWO;
use crate::heaps::{Error, Mask, Rule};

/// How a call reports its progress.
#[derive(Clone, Copy)]
pub(in crate::heaps) struct Stage {
    pub(super) unit: &'static str,
    /// How many heaps are missing from the values.
    pub(super) dropped: u64,
    pub(super) total: Option<u64>,
}

impl Stage {
    pub(in crate::heaps) fn heaps(dropped: u64, total: Option<u64>) -> Self {
        Self { unit: "heaps", dropped, total }
    }
}

/// A rule whose rare heaps are all in the prefix, or which splits no heap.
pub(in crate::heaps) struct Local {
    rule: Rule,
    /// `None` if no heap is split.
    sparse: Option<Box<Sparse>>,
}

impl Local {
    /// Whether a window can go on under `mask` from values that run up to `largest`.
    pub(in crate::heaps) fn suits(rule: &Rule, largest: usize, mask: Mask) -> bool {
        !rule.is_nim() && (!has_splits(rule) || Sparse::suits(rule, largest, mask))
    }

    /// The shortest prefix that holds a state, if `last_rare` is the last rare heap.
    pub(in crate::heaps) fn least_reach(rule: &Rule, last_rare: u64) -> u64 {
        let last_rare = if has_splits(rule) { last_rare } else { 0 };
        last_rare + Sparse::least_heaps(rule) as u64
    }

    /// The rule and the mask must [suit](Self::suits), and `prefix` must hold every rare heap.
    pub(in crate::heaps) fn new(
        rule: &Rule,
        prefix: &[u16],
        mask: Mask,
        memory: &mut Reservation,
    ) -> Result<Self, Limit> {
        let sparse = has_splits(rule).then(|| Sparse::new(prefix, mask, memory)).transpose()?;
        Ok(Self { rule: rule.clone(), sparse: sparse.map(Box::new) })
    }

    pub(in crate::heaps) fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The mask, unless no heap is split.
    pub(in crate::heaps) fn mask(&self) -> Option<Mask> {
        self.sparse.as_ref().map(|sparse| sparse.mask())
    }

    /// Changes whether the next power of two above `largest` is rare, if there is a mask to change.
    pub(in crate::heaps) fn flip_unused_bit(&mut self, largest: usize) -> bool {
        self.sparse.as_mut().is_some_and(|sparse| sparse.flip_unused_bit(&self.rule, largest))
    }

    /// How many values in a row make a *state*, from which the first pass gives all that follow.
    pub(in crate::heaps) fn state_len(&self) -> usize {
        self.sparse.as_ref().map_or(0, |sparse| sparse.last_rare()) + self.rule.most_taken() + 1
    }

    /// Whether the method could have computed `values`, the first of which is `first_heap`'s.
    pub(in crate::heaps) fn admits(&self, first_heap: u64, values: &[u16]) -> bool {
        self.mask().is_none_or(|mask| {
            let largest = values.iter().fold(0, |largest, &value| value.max(largest));
            Sparse::suits(&self.rule, largest.into(), mask)
                && mask.rare_among(first_heap, values).next().is_none()
        })
    }

    /// Appends verified values until there are `len`. The prefix and the window must each have
    /// `reach` values. Returns false if it stops at a heap that they cannot decide.
    pub(in crate::heaps) fn extend(
        &mut self,
        values: &mut Vec<u16>,
        len: usize,
        reach: usize,
        stage: Stage,
        meter: &Meter<'_>,
    ) -> Result<bool, Error> {
        debug_assert!(self.state_len() <= reach && 2 * reach <= values.len());
        let depth = Some(reach - self.rule.most_taken() - 1);
        let job = Job { depth, ..Job::new(&self.rule, Cpu::detect(), meter, stage) };
        let mut dense = Dense::default();
        repeat(&job, values, len, |crew, values, memory| match &mut self.sparse {
            Some(sparse) => Ok(sparse.step(&job, crew, values, len, memory)?),
            None => dense.step(&job, crew, values, len, memory).map(|()| true),
        })
    }

    /// As [`extend`](Self::extend), for heaps that were verified before. The prefix and the window
    /// need only be as long as a state.
    pub(in crate::heaps) fn replay(
        &self,
        values: &mut Vec<u16>,
        len: usize,
        dropped: u64,
        meter: &Meter<'_>,
    ) -> Result<(), Error> {
        debug_assert!(2 * self.state_len() <= values.len());
        let stage = Stage { unit: "heaps replayed", dropped, total: None };
        let job = Job::new(&self.rule, Cpu::detect(), meter, stage);
        let mut dense = Dense::default();
        let replayed = repeat(&job, values, len, |crew, values, memory| {
            match &self.sparse {
                Some(sparse) => sparse.replay(&job, crew, values, len, memory)?,
                None => dense.step(&job, crew, values, len, memory)?,
            }
            Ok(true)
        });
        replayed.map(drop)
    }
}

/// Takes steps until there are `len` values, or one returns false.
fn repeat(
    job: &Job<'_>,
    values: &mut Vec<u16>,
    len: usize,
    mut step: impl FnMut(Crew, &mut Vec<u16>, &mut Reservation) -> Result<bool, Error> + Send,
) -> Result<bool, Error> {
    let budget = job.meter.budget();
    let (crew, mut memory) = (Crew::for_heaps(len, budget), budget.reservation());
    crew.enter(|| {
        while values.len() < len {
            job.check(values.len())?;
            if !step(crew, values, &mut memory)? {
                return Ok(false);
            }
        }
        Ok(true)
    })
}

fn has_splits(rule: &Rule) -> bool {
    rule.takes(LEAVE_TWO).next().is_some()
}
