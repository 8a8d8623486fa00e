//! How many cases go in a batch.
//!
//! A prompt program can be stopped between two cases, so its batches are long and are cut short by
//! the clock. A buffered one shows nothing until it ends, so its batches are kept short, and are
//! split when they stall.

use std::time::Duration;

use crate::program::{Delivery, Program};

/// The time that a buffered batch should take: long beside a start-up, and little to lose.
pub(super) const BATCH_TIME: Duration = Duration::from_millis(500);
/// Cases grow along a suite, so one batch says little about a much longer one.
const GROWTH: usize = 8;
/// The first batch of a prompt program. A setter's whole set fits, so leaked state shows in it.
const PROMPT_BATCH: usize = 512;
/// A prompt batch is stopped after this long, so that its lane can take more urgent cases and a
/// table kept from case to case does not fill the memory.
const SLICE: Duration = Duration::from_secs(2);
/// It always runs for this many start-ups, which keeps their share to a twentieth.
const SLICE_START_UPS: u32 = 20;
/// A stalled batch is split into this many parts.
const PARTS: usize = 4;

pub(super) struct Pace {
    delivery: Delivery,
    start_up: Duration,
    size: usize,
    stalls: usize,
    /// How many more cases must be answered before batches grow again.
    held_for: usize,
}

impl Pace {
    pub(super) fn of(program: &impl Program) -> Self {
        let (delivery, start_up) = (program.delivery(), program.start_up());
        let size = if delivery == Delivery::Prompt { PROMPT_BATCH } else { 1 };
        Self { delivery, start_up, size, stalls: 0, held_for: 0 }
    }

    /// The size of the next batch, when `waiting` cases are left for `lanes` lanes.
    pub(super) fn size(&self, waiting: usize, lanes: usize) -> usize {
        match self.delivery {
            // Half of a fair share, so that batches shrink and the lanes finish together.
            Delivery::Prompt => self.size.max(waiting / (2 * lanes)),
            Delivery::Buffered => self.size,
            Delivery::OneCase => 1,
        }
    }

    /// How long a batch may go on, if it can be stopped at no loss.
    pub(super) fn slice(&self) -> Option<Duration> {
        (self.delivery == Delivery::Prompt).then(|| SLICE.max(self.start_up * SLICE_START_UPS))
    }

    pub(super) fn answered(&mut self, count: usize, took: Duration) {
        self.held_for = self.held_for.saturating_sub(count);
        if self.held_for == 0 && count > 0 {
            let working = took.saturating_sub(self.start_up).max(Duration::from_millis(1));
            let fitting = count as f64 * BATCH_TIME.div_duration_f64(working);
            self.size = (fitting as usize).clamp(1, count * GROWTH);
        }
    }

    /// A buffered batch went silent with this many cases unanswered.
    pub(super) fn stalled(&mut self, unanswered: usize) {
        self.size = unanswered.div_ceil(PARTS);
        // The more often batches stall, the longer they stay small.
        self.stalls += 1;
        self.held_for = unanswered << (self.stalls / PARTS).min(10);
    }
}
