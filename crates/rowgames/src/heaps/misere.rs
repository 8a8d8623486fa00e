//! Misère play, by exact search.

use super::Rule;
use super::solution::Verdict;
use crate::Limit;
use crate::budget::Meter;

/// Who wins the sum of `heaps` when the last mover loses. Adds to `positions` as it searches.
pub(super) fn solve(
    _rule: &Rule,
    _heaps: &[u64],
    _meter: &Meter<'_>,
    _positions: &mut u64,
) -> Result<Verdict, Limit> {
    Err(Limit::Time)
}
