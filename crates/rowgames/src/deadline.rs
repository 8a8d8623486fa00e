//! One time limit, shared out among the several solves that make up an explanation.

use std::time::Duration;

use web_time::Instant;

use crate::Budget;

pub(crate) struct Deadline<'a> {
    budget: &'a Budget,
    started: Instant,
}

impl<'a> Deadline<'a> {
    pub(crate) fn start(budget: &'a Budget) -> Self {
        Self { budget, started: Instant::now() }
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The budget, with the time that is left.
    pub(crate) fn rest(&self) -> Budget {
        self.share(1, Duration::ZERO)
    }

    /// The budget, with one of `parts` equal parts of the time that is left, or with `at_least`
    /// if that is more and is left.
    pub(crate) fn share(&self, parts: usize, at_least: Duration) -> Budget {
        let left = self.budget.time_limit().map(|limit| limit.saturating_sub(self.elapsed()));
        let parts = u32::try_from(parts).unwrap_or(u32::MAX);
        self.budget.clone().with_time_limit(left.map(|left| (left / parts).max(at_least).min(left)))
    }
}
