//! Tries a suite's heaviest cases early. In its turn, a slow solution's first time-out would come
//! only after minutes of cases that just make the limit.

use std::time::Duration;

use web_time::Instant;

use super::Settings;
use crate::Case;

/// Most wrong solutions are caught within this time, and should not wait for a heavy case.
const OPENING: Duration = Duration::from_secs(1);
/// A case that takes less than this fraction of the limit is easy.
const EASY_FRACTION: u32 = 10;
/// Effort is only a guess, so it takes this many easy cases in a row to call the scout off.
const EASY_CASES: usize = 4;

pub(super) struct Scout {
    /// The cases left to try, the heaviest last.
    targets: Vec<usize>,
    /// The case that is being tried.
    out: Option<usize>,
    easy: Duration,
    easy_in_a_row: usize,
    lanes: u32,
    began: Instant,
    spent: Duration,
}

impl Scout {
    /// `None` if there is no time limit to exceed.
    pub(super) fn new<C: Case>(cases: &[&C], settings: Settings) -> Option<Self> {
        let mut targets: Vec<usize> = (0..cases.len()).collect();
        targets.sort_by_cached_key(|&index| cases[index].effort());
        Some(Self {
            targets,
            out: None,
            easy: settings.time_limit? / EASY_FRACTION,
            easy_in_a_row: 0,
            lanes: u32::try_from(settings.lanes).unwrap_or(u32::MAX),
            began: Instant::now(),
            spent: Duration::ZERO,
        })
    }

    /// The case to try now, if any. It takes one lane, or half the time of the only one.
    pub(super) fn next(&mut self, is_waiting: impl Fn(usize) -> bool) -> Option<usize> {
        let elapsed = self.began.elapsed();
        let has_had_its_share = 2 * self.spent > elapsed.saturating_mul(self.lanes);
        let is_over = self.easy_in_a_row >= EASY_CASES;
        if self.out.is_some() || elapsed < OPENING || has_had_its_share || is_over {
            return None;
        }
        self.out = std::iter::from_fn(|| self.targets.pop()).find(|&index| is_waiting(index));
        self.out
    }

    /// Hears that a batch which began with `first` has ended, and says whether it was the scout's.
    pub(super) fn returned(&mut self, first: usize, took: Duration) -> bool {
        self.out.take_if(|out| *out == first).is_some() && {
            self.spent += took;
            self.easy_in_a_row = if took < self.easy { self.easy_in_a_row + 1 } else { 0 };
            true
        }
    }
}
