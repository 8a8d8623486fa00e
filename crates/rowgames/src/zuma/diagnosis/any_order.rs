//! An easier game, in which a run of three or more waits until the player removes it.
//!
//! Nothing is gained in it by splitting a run, so a turn is to take one whole run, with the balls
//! that it lacks of three. Whatever a real play removes, this game can remove for no more balls,
//! so it bounds how close a hand can get.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::shortage;
use crate::Limit;
use crate::budget::Reservation;
use crate::work::Work;
use crate::zuma::Color;
use crate::zuma::rules::RUN;
use crate::zuma::stock::Stock;

/// The search is exponential and recursive, and nobody checks a longer plan by eye.
pub(super) const LONGEST_BOARD: usize = 128;

type Position = (Vec<Color>, Stock);

/// One turn, and the position that it leaves.
pub(super) struct Removal {
    pub(super) run: Range<usize>,
    /// How many balls it takes from the hand.
    pub(super) added: usize,
    pub(super) balls: Vec<Color>,
    pub(super) stock: Stock,
}

/// Every turn that the hand can pay for, if each must add at least `at_least` balls.
pub(super) fn removals(
    balls: &[Color],
    stock: &Stock,
    at_least: usize,
) -> impl Iterator<Item = Removal> {
    let runs = balls.chunk_by(|a, b| a == b).scan(0, |end, run| {
        *end += run.len();
        Some(*end - run.len()..*end)
    });
    runs.filter_map(move |run| {
        let added = RUN.saturating_sub(run.len()).max(at_least);
        let stock = (0..added).try_fold(*stock, |stock, _| stock.without(balls[run.start]))?;
        let balls = [&balls[..run.start], &balls[run.end..]].concat();
        Some(Removal { run, added, balls, stock })
    })
}

/// Solves the game, and remembers each position.
pub(super) struct AnyOrder {
    known: FxHashMap<Position, usize>,
    memory: Reservation,
}

impl AnyOrder {
    pub(super) fn new(memory: Reservation) -> Self {
        Self { known: FxHashMap::default(), memory }
    }

    /// The fewest balls that can be left on the board.
    pub(super) fn fewest_left(
        &mut self,
        balls: &[Color],
        stock: &Stock,
        work: &mut Work,
    ) -> Result<usize, Limit> {
        let position = (balls.to_vec(), *stock);
        work.visit(balls.len() + size_of::<Position>())?;
        if let Some(&left) = self.known.get(&position) {
            return Ok(left);
        }
        let (mut left, floor) = (balls.len(), shortage::stranded(balls, stock));
        for next in removals(balls, stock, 0) {
            if left == floor {
                break;
            }
            left = left.min(self.fewest_left(&next.balls, &next.stock, work)?);
        }
        // While the map doubles, it holds its old slots too.
        self.memory.grow(balls.len() + 4 * size_of::<Position>())?;
        self.known.try_reserve(1).map_err(|_| Limit::Memory)?;
        self.known.insert(position, left);
        Ok(left)
    }
}
