//! What the number of balls of each color says, before any search.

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
    Ok(needed.max(1))
}
