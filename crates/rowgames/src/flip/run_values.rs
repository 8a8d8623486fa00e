//! The Grundy values of runs, from the heaps engine.

use std::cell::RefCell;
use std::sync::Arc;

use super::{Row, Rules};
use crate::heaps::{Error, Table};
use crate::{Budget, Limit};

/// Every table starts with this many heaps, outside any budget, since they take microseconds. They
/// are enough to prove the period of the usual game.
const FIRST_HEAPS: u64 = 300;
/// A longer table is not kept for the next row, since no budget would account for it.
const MOST_HEAPS_KEPT: u64 = 1 << 18;

thread_local! {
    /// The table last used. Making one costs far more than solving a short row, and one for each
    /// thread keeps the threads of a batch from sharing a reference count.
    static LATEST: RefCell<Option<Arc<RunValues>>> = const { RefCell::new(None) };
}

#[derive(Debug)]
pub(super) struct RunValues {
    width: usize,
    table: Table,
}

impl RunValues {
    /// Values for every run in `row`.
    pub(super) fn for_row(row: &Row, rules: Rules, budget: &Budget) -> Result<Arc<Self>, Limit> {
        let latest = LATEST.with_borrow(Clone::clone).filter(|kept| kept.width == rules.width());
        let values = match latest {
            Some(values) => values,
            None => {
                let table = Table::new(rules.heap_rule());
                Self::extend(table, rules, FIRST_HEAPS, &Budget::unlimited().with_threads(1))?
            }
        };
        if values.covers(row.len()) {
            return Ok(values);
        }
        match row.runs().map(|run| run.len()).max() {
            Some(longest) if !values.covers(longest) => {
                Self::extend(values.table.clone(), rules, longest as u64, budget)
            }
            _ => Ok(values),
        }
    }

    fn extend(
        mut table: Table,
        rules: Rules,
        last: u64,
        budget: &Budget,
    ) -> Result<Arc<Self>, Limit> {
        table.extend_to(last, budget).map_err(|error| match error {
            Error::Limit(limit) => limit,
            // No run is past the largest heap, so the other way to fail is a value that is too large.
            _ => Limit::Value,
        })?;
        let values = Arc::new(Self { width: rules.width(), table });
        if values.table.computed_to() <= MOST_HEAPS_KEPT {
            LATEST.set(Some(Arc::clone(&values)));
        }
        Ok(values)
    }

    pub(super) fn covers(&self, len: usize) -> bool {
        self.table.value(len as u64).is_some()
    }

    /// The value of a run that is no longer than the row's longest, or than [`FIRST_HEAPS`].
    #[inline]
    pub(super) fn of(&self, len: usize) -> u64 {
        self.table.value(len as u64).expect("the table reaches the longest run")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_game_computes_one_table_for_all_rows() {
        let spent = Budget::unlimited().with_memory_limit(Some(0));
        let values =
            |text: &str| RunValues::for_row(&text.parse().unwrap(), Rules::default(), &spent);
        assert!(Arc::ptr_eq(&values("++").unwrap(), &values(&"+".repeat(100_000)).unwrap()));
    }
}
