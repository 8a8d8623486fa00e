//! Keeps a win-or-lose search within its budget.

use crate::Limit;
use crate::budget::{Meter, Reservation};

/// Roughly how many words a search handles between two looks at the clock.
const WORDS_PER_CHECK: usize = 1 << 14;

/// The clock of one search, and its cost so far.
pub(crate) struct Work<'a> {
    meter: &'a Meter<'a>,
    positions: u64,
    words_since_check: usize,
}

impl<'a> Work<'a> {
    pub(crate) fn new(meter: &'a Meter<'a>) -> Self {
        Self { meter, positions: 0, words_since_check: 0 }
    }

    pub(crate) fn reservation(&self) -> Reservation {
        self.meter.budget().reservation()
    }

    pub(crate) fn positions(&self) -> u64 {
        self.positions
    }

    /// Counts one position, whose handling costs about as much as reading `words` words.
    pub(crate) fn visit(&mut self, words: usize) -> Result<(), Limit> {
        self.positions += 1;
        self.spend(words)
    }

    /// Accounts for work that is not a position.
    pub(crate) fn spend(&mut self, words: usize) -> Result<(), Limit> {
        self.words_since_check += words + 1;
        if self.words_since_check >= WORDS_PER_CHECK {
            self.words_since_check = 0;
            self.meter.check("positions", self.positions, None)?;
        }
        Ok(())
    }
}

/// Adds `item` to a list whose capacity is claimed from `memory`.
pub(crate) fn push<T>(list: &mut Vec<T>, item: T, memory: &mut Reservation) -> Result<(), Limit> {
    if list.len() == list.capacity() {
        let more = list.capacity().max(8);
        memory.grow(more * size_of::<T>())?;
        list.try_reserve_exact(more).map_err(|_| Limit::Memory)?;
    }
    list.push(item);
    Ok(())
}
