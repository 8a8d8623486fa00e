use super::solution::Outcome;
use super::stock::Stock;
use super::work::Work;
use super::{Board, Hand, Solution, brute, counting, memo};
use crate::{Budget, Method};

/// Finds the fewest balls from `hand` that clear `board`, and a play that uses them.
///
/// The status is solved or impossible only when that is proved. If `budget` runs out first, it
/// is unknown, with the bounds found so far.
pub fn solve(board: &Board, hand: &Hand, method: Method, budget: &Budget) -> Solution {
    let (balls, stock) = (board.balls(), Stock::of(hand));
    let (outcome, positions) = match counting::lower_bound(balls, &stock) {
        Err(reason) => (Outcome::Impossible(reason), 1),
        Ok(lower) => {
            let mut work = Work::new(budget.start(), lower);
            let finished = match method {
                Method::Auto | Method::Memo => memo::solve(balls, &stock, &mut work),
                Method::Brute => brute::solve(balls, &stock, &mut work),
            };
            let positions = work.positions;
            (work.into_outcome(finished), positions)
        }
    };
    Solution { board: board.clone(), hand: hand.clone(), outcome, positions }
}
