//! Depth-first search with a memo table.
//!
//! It skips only what is provably safe to skip:
//!
//! - a position (the board *and* the hand) that has already failed with as many moves to spare;
//! - a position that counting rules out;
//! - a move that gives the same position as another, up to the names of the colors.

use rustc_hash::FxHashMap;

use super::bounds::Bounds;
use super::stock::Stock;
use super::{Color, Move, counting, rules};
use crate::Limit;
use crate::budget::Reservation;
use crate::work::Work;

/// Looks for a play of one ball, then of two, and so on, so the first play found is the shortest.
pub(super) fn solve(
    balls: &[Color],
    stock: &Stock,
    bounds: &mut Bounds,
    work: &mut Work,
) -> Result<(), Limit> {
    let mut failures = Failures::new(work.meter.budget().reservation());
    bounds.deepen(|length| find_play(balls, stock, length, &mut failures, work))
}

/// A play of at most `allowed` balls.
fn find_play(
    balls: &[Color],
    stock: &Stock,
    allowed: usize,
    failures: &mut Failures,
    work: &mut Work,
) -> Result<Option<Vec<Move>>, Limit> {
    work.visit(balls.len())?;
    if balls.is_empty() {
        return Ok(Some(Vec::new()));
    }
    let within_reach = counting::lower_bound(balls, stock).is_ok_and(|needed| needed <= allowed);
    if !within_reach || failures.contains(balls, stock, allowed) {
        return Ok(None);
    }
    for (first, rest) in distinct_moves(balls, stock) {
        let next = rules::after(balls, first);
        if let Some(mut play) = find_play(&next, &rest, allowed - 1, failures, work)? {
            play.insert(0, first);
            return Ok(Some(play));
        }
    }
    failures.insert(balls, stock, allowed)?;
    Ok(None)
}

/// Every move with the hand that it leaves, but only one from each set of equivalent moves.
pub(super) fn distinct_moves(
    balls: &[Color],
    stock: &Stock,
) -> impl Iterator<Item = (Move, Stock)> {
    // Two colors that are not on the board and are equally many in hand can trade names.
    let is_first_of_its_kind = |color: Color| {
        let twin =
            |other: Color| !balls.contains(&other) && stock.count(other) == stock.count(color);
        balls.contains(&color) || stock.colors().find(|&other| twin(other)) == Some(color)
    };
    let colors = stock.colors().filter(move |&color| is_first_of_its_kind(color));
    colors.filter_map(|color| Some((color, stock.without(color)?))).flat_map(
        move |(color, rest)| {
            // A ball just after its own color gives the same row as a ball just before it.
            let gaps =
                (0..=balls.len()).filter(move |&index| index == 0 || balls[index - 1] != color);
            gaps.map(move |index| (Move { color, index }, rest))
        },
    )
}

/// The memo table: for each position tried, the most moves that were not enough.
pub(super) struct Failures {
    table: FxHashMap<Box<[u8]>, usize>,
    memory: Reservation,
}

impl Failures {
    /// A key's allocation, and its slot while the table moves to one of twice the size.
    const ENTRY_OVERHEAD: usize = 24 + 88;

    pub(super) fn new(memory: Reservation) -> Self {
        Self { table: FxHashMap::default(), memory }
    }

    pub(super) fn contains(&self, balls: &[Color], stock: &Stock, allowed: usize) -> bool {
        self.table.get(&Self::key(balls, stock)).is_some_and(|&failed| failed >= allowed)
    }

    pub(super) fn insert(
        &mut self,
        balls: &[Color],
        stock: &Stock,
        allowed: usize,
    ) -> Result<(), Limit> {
        let key = Self::key(balls, stock);
        if !self.table.contains_key(&key) {
            self.memory.grow(key.len() + Self::ENTRY_OVERHEAD)?;
            self.table.try_reserve(1).map_err(|_| Limit::Memory)?;
        }
        self.table.insert(key, allowed);
        Ok(())
    }

    /// The board's letters, then each color of a limited hand, in lower case, with its count.
    fn key(balls: &[Color], stock: &Stock) -> Box<[u8]> {
        let mut key: Vec<u8> = balls.iter().map(|ball| ball.letter() as u8).collect();
        for color in stock.colors().filter(|_| !stock.is_unlimited()) {
            key.push(color.letter().to_ascii_lowercase() as u8);
            key.extend((stock.count(color) as u32).to_le_bytes());
        }
        key.into()
    }
}
