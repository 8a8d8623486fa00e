//! The rules, stated once and as plainly as they can be. Every play that a solver returns has
//! been through them.

use std::ops::Range;

use super::stock::Stock;
use super::{Color, Move};

/// The fewest equal balls in a row that vanish.
pub(super) const RUN: usize = 3;

pub(super) fn has_run(balls: &[Color]) -> bool {
    first_run(balls, 0).is_some()
}

/// The leftmost run of three or more that begins at `from` or later.
fn first_run(balls: &[Color], mut from: usize) -> Option<Range<usize>> {
    // A block is tested with no early exit, which compiles to vector code.
    const BLOCK: usize = 16;
    let begins_run = |row: &[Color], at: usize| (row[at] == row[at + 1]) & (row[at] == row[at + 2]);
    while let Some(block) = balls.get(from..from + BLOCK + 2)
        && !(0..BLOCK).fold(false, |found, at| found | begins_run(block, at))
    {
        from += BLOCK;
    }
    let start = (from..balls.len().saturating_sub(2)).find(|&at| begins_run(balls, at))?;
    let length = balls[start..].iter().take_while(|&&ball| ball == balls[start]).count();
    Some(start..start + length)
}

/// Removes every run of three or more at once, and tells `removed` where each one stood.
/// Returns whether there was any.
pub(super) fn remove_runs(balls: &mut Vec<Color>, mut removed: impl FnMut(Range<usize>)) -> bool {
    let (mut from, mut gone) = (0, 0);
    // The search goes on from the hole, so balls that meet across it wait for the next wave.
    while let Some(run) = first_run(balls, from) {
        removed(run.start + gone..run.end + gone);
        (from, gone) = (run.start, gone + run.len());
        balls.drain(run);
    }
    gone > 0
}

/// Runs the cascade to its end.
pub(super) fn settle(balls: &mut Vec<Color>) {
    while remove_runs(balls, |_| ()) {}
}

/// Makes a move. Its index must be a gap of the row.
pub(super) fn play(balls: &mut Vec<Color>, played: Move) {
    balls.insert(played.index, played.color);
    settle(balls);
}

/// The row after a move.
pub(super) fn after(balls: &[Color], played: Move) -> Vec<Color> {
    let mut next = Vec::with_capacity(balls.len() + 1);
    next.extend_from_slice(balls);
    play(&mut next, played);
    next
}

/// Whether `moves` are legal, come from `stock`, and leave the row empty.
pub(super) fn clears(balls: &[Color], stock: &Stock, moves: &[Move]) -> bool {
    let mut row = Vec::with_capacity(balls.len() + moves.len());
    row.extend_from_slice(balls);
    let mut used = [0; Color::COUNT];
    for &played in moves {
        used[played.color.index()] += 1;
        let in_hand = used[played.color.index()] <= stock.count(played.color);
        if !in_hand || row.is_empty() || played.index > row.len() {
            return false;
        }
        play(&mut row, played);
    }
    row.is_empty()
}
