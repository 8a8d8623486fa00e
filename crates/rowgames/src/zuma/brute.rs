//! Every move, with no table and no pruning: the definition of the answer, as a program.

use super::bounds::Bounds;
use super::stock::Stock;
use super::{Color, Move, rules};
use crate::Limit;
use crate::work::Work;

/// Tries every play of one ball, then of two, and so on, so the first play found is the shortest.
pub(super) fn solve(
    balls: &[Color],
    stock: &Stock,
    bounds: &mut Bounds,
    work: &mut Work,
) -> Result<(), Limit> {
    bounds.deepen(|length| find_play(balls, stock, length, work))
}

/// A play of at most `allowed` balls.
fn find_play(
    balls: &[Color],
    stock: &Stock,
    allowed: usize,
    work: &mut Work,
) -> Result<Option<Vec<Move>>, Limit> {
    work.visit(balls.len())?;
    if balls.is_empty() {
        return Ok(Some(Vec::new()));
    }
    if allowed == 0 {
        return Ok(None);
    }
    for color in Color::all() {
        let Some(rest) = stock.without(color) else { continue };
        for index in 0..=balls.len() {
            let first = Move { color, index };
            if let Some(mut play) =
                find_play(&rules::after(balls, first), &rest, allowed - 1, work)?
            {
                play.insert(0, first);
                return Ok(Some(play));
            }
        }
    }
    Ok(None)
}
