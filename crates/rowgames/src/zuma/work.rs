use super::Move;
use super::solution::{Outcome, Reason};
use crate::Limit;
use crate::budget::Meter;

/// Roughly how many balls a search handles between two looks at the clock.
const BALLS_PER_CHECK: usize = 1 << 14;

/// The state of one solve: its clock, its cost so far, and the bounds that it has proved.
pub(super) struct Work<'a> {
    pub(super) meter: Meter<'a>,
    pub(super) positions: u64,
    /// No play is shorter than this.
    pub(super) lower: usize,
    /// The shortest play that has been replayed.
    pub(super) best: Option<Vec<Move>>,
    balls_since_check: usize,
}

impl<'a> Work<'a> {
    pub(super) fn new(meter: Meter<'a>, lower: usize) -> Self {
        Self { meter, positions: 0, lower, best: None, balls_since_check: 0 }
    }

    /// Counts one position, whose handling costs about as much as copying `balls` balls.
    pub(super) fn visit(&mut self, balls: usize) -> Result<(), Limit> {
        self.positions += 1;
        self.balls_since_check += balls + 1;
        if self.balls_since_check >= BALLS_PER_CHECK {
            self.balls_since_check = 0;
            self.meter.check("positions", self.positions, None)?;
        }
        Ok(())
    }

    /// `finished` is `Ok` when no play shorter than `best` exists.
    pub(super) fn into_outcome(self, finished: Result<(), Limit>) -> Outcome {
        match (finished, self.best) {
            (Ok(()), Some(play)) => Outcome::Solved(play),
            (Ok(()), None) => Outcome::Impossible(Reason::NoPlay),
            (Err(_), Some(play)) if play.len() <= self.lower => Outcome::Solved(play),
            (Err(limit), best) => Outcome::Unknown { lower: self.lower, best, limit },
        }
    }
}
