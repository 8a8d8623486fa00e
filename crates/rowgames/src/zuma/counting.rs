//! What counting the balls says, before any search.

use super::rules::RUN;
use super::stock::Stock;
use super::{Color, Reason};

/// A bound on the length of any play, or the simple reason why there is none.
///
/// A ball vanishes only with two others of its color, so a color with one or two balls on the
/// board needs the rest from the hand.
pub(super) fn lower_bound(balls: &[Color], stock: &Stock) -> Result<usize, Reason> {
    if balls.is_empty() {
        return Ok(0);
    }
    if stock.total() == 0 {
        return Err(Reason::EmptyHand);
    }
    let board = Stock::tally(balls);
    let mut needed = 0;
    for color in board.colors() {
        let (on_board, in_hand) = (board.count(color), stock.count(color));
        let lacking = RUN.saturating_sub(on_board);
        if in_hand < lacking {
            return Err(Reason::TooFew { color, on_board, in_hand });
        }
        needed += lacking;
    }
    Ok(needed.max(moves_to_use_up_singles(balls)).max(1))
}

/// Score a single ball 1, a pair -1 and a longer run -3. An insertion lowers the board's score by
/// at most 2. A cascade never lowers it: each run that goes adds 3, and the two runs that meet
/// over the hole lose at most 3. The empty board scores 0.
fn moves_to_use_up_singles(balls: &[Color]) -> usize {
    let (mut score, mut run, mut previous) = (0isize, 0, None);
    for &ball in balls {
        run = if previous == Some(ball) { run + 1 } else { 1 };
        score += [0, 1, -2, -2, 0][run.min(4)];
        previous = Some(ball);
    }
    score.max(0).unsigned_abs().div_ceil(2)
}
