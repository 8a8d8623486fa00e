use crate::Limit;
use crate::budget::Meter;

/// Roughly how many nanoseconds of effort pass between two looks at the clock.
const EFFORT_PER_CHECK: usize = 1 << 14;

/// The clock of one solve, and what it has cost so far.
pub(super) struct Work<'a> {
    pub(super) meter: Meter<'a>,
    pub(super) positions: u64,
    effort_since_check: usize,
}

impl<'a> Work<'a> {
    pub(super) fn new(meter: Meter<'a>) -> Self {
        Self { meter, positions: 0, effort_since_check: 0 }
    }

    /// Counts one position, and the effort of handling it.
    pub(super) fn visit(&mut self, effort: usize) -> Result<(), Limit> {
        self.positions += 1;
        self.spend(effort + 1)
    }

    /// Counts effort, in units of about what it takes to look at one ball.
    pub(super) fn spend(&mut self, effort: usize) -> Result<(), Limit> {
        self.effort_since_check += effort;
        if self.effort_since_check >= EFFORT_PER_CHECK {
            self.effort_since_check = 0;
            self.meter.check("positions", self.positions, None)?;
        }
        Ok(())
    }
}
