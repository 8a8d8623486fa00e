//! The rules, stated once and as plainly as they can be. Every play that a solver returns has
//! been through them.

use std::ops::Range;

use super::stock::Stock;
use super::{Color, Move};

/// The fewest equal balls in a row that vanish.
pub(super) const RUN: usize = 3;

pub(super) fn has_run(balls: &[Color]) -> bool {
    // No early exit: a scan of the whole row compiles to vector code.
    let (second, third) = (balls.get(1..).unwrap_or(&[]), balls.get(2..).unwrap_or(&[]));
    let triples = balls.iter().zip(second).zip(third);
    triples.fold(false, |found, ((a, b), c)| found | ((a == b) & (b == c)))
}

/// Removes every run of three or more at once, and tells `removed` where each one stood.
pub(super) fn remove_runs(balls: &mut Vec<Color>, mut removed: impl FnMut(Range<usize>)) {
    let (mut kept, mut start) = (0, 0);
    while start < balls.len() {
        let color = balls[start];
        let length = balls[start..].iter().take_while(|&&ball| ball == color).count();
        if length >= RUN {
            removed(start..start + length);
        } else {
            balls[kept] = color;
            balls[kept + length - 1] = color;
            kept += length;
        }
        start += length;
    }
    balls.truncate(kept);
}

/// Runs the cascade to its end.
pub(super) fn settle(balls: &mut Vec<Color>) {
    while has_run(balls) {
        remove_runs(balls, |_| ());
    }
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
