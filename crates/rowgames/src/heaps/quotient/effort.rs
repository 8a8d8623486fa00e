//! The time and memory that a quotient takes from a budget.

use crate::budget::{Meter, Reservation};
use crate::{Limit, Progress};

/// A unit of effort is about a nanosecond, so the clock is read several times in a millisecond.
const EFFORT_PER_CHECK: u64 = 1 << 16;

/// One call's account with its budget.
///
/// The tables of a quotient can outlive a call, so they hold no claim of their own. Each is claimed
/// here as it is allocated, and [`settle`](Self::settle) gives back what has since been freed.
pub(super) struct Effort<'a> {
    meter: &'a Meter<'a>,
    memory: Reservation,
    spent: u64,
    next_check: u64,
    progress: Progress,
}

impl<'a> Effort<'a> {
    pub(super) fn new(meter: &'a Meter<'a>) -> Self {
        let memory = meter.budget().reservation();
        let progress = Progress { unit: "heaps", done: 0, total: None, order: None };
        Self { meter, memory, spent: 0, next_check: 0, progress }
    }

    /// Makes reports say the last heap verified, the last one wanted, and the order so far.
    pub(super) fn report_quotient(&mut self, heap: u64, goal: Option<u64>, order: u64) {
        self.progress = Progress { unit: "heaps", done: heap, total: goal, order: Some(order) };
    }

    /// Makes reports say what those of a search do, so that turns with one do not flicker.
    pub(super) fn report_positions(&mut self, positions: u64) {
        self.progress = Progress { unit: "positions", done: positions, total: None, order: None };
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    /// Counts effort, in units of about what it takes to look up one element.
    #[inline]
    pub(super) fn spend(&mut self, effort: usize) -> Result<(), Limit> {
        self.spent += effort as u64 + 1;
        if self.spent < self.next_check {
            return Ok(());
        }
        self.next_check = self.spent + EFFORT_PER_CHECK;
        self.meter.report(self.progress)
    }

    /// Makes the claim exactly `bytes`, which are all that is still allocated.
    pub(super) fn settle(&mut self, bytes: usize) -> Result<(), Limit> {
        self.memory.resize(bytes)
    }

    /// Claims memory that a collection of another kind is about to allocate.
    pub(super) fn claim(&mut self, bytes: usize) -> Result<(), Limit> {
        self.memory.grow(bytes)
    }

    /// Makes room for `more` items in `list`, doubling it if it must grow.
    pub(super) fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Limit> {
        if list.capacity() - list.len() >= more {
            return Ok(());
        }
        let more = more.max(list.len());
        self.claim(list.len().saturating_add(more).saturating_mul(size_of::<T>()))?;
        list.try_reserve_exact(more).map_err(|_| Limit::Memory)
    }

    pub(super) fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Limit> {
        self.reserve(list, 1)?;
        list.push(item);
        Ok(())
    }

    pub(super) fn collect<T>(
        &mut self,
        items: impl ExactSizeIterator<Item = T>,
    ) -> Result<Vec<T>, Limit> {
        let mut list = Vec::new();
        self.reserve(&mut list, items.len())?;
        self.spend(items.len())?;
        list.extend(items);
        Ok(list)
    }

    pub(super) fn filled<T: Clone>(&mut self, value: T, len: usize) -> Result<Vec<T>, Limit> {
        self.collect(std::iter::repeat_n(value, len))
    }
}

/// The memory behind a list, with what the allocator adds to it.
pub(super) fn bytes_of<T>(list: &Vec<T>) -> usize {
    const OVERHEAD: usize = 16;
    list.capacity() * size_of::<T>() + OVERHEAD
}
