use super::bounds::Bounds;
use super::solution::Outcome;
use super::stock::Stock;
use super::{Board, Color, Hand, Reason, Solution, auto, brute, counting, memo, rules};
use crate::work::Work;
use crate::{Budget, Method};

/// Finds the fewest balls from `hand` that clear `board`, and a play that uses them.
///
/// The status is solved or impossible only when that is proved. If `budget` runs out first, it
/// is unknown, with the bounds found so far.
///
/// # Panics
///
/// Every play is replayed under the rules before it is returned. One that failed would be a fault
/// in this library, and is reported by a panic and never as an answer.
pub fn solve(board: &Board, hand: &Hand, method: Method, budget: &Budget) -> Solution {
    let meter = budget.start();
    let mut work = Work::new(&meter);
    let outcome = decide(board.balls(), &Stock::of(hand), method, &mut work);
    Solution { board: board.clone(), hand: hand.clone(), outcome, positions: work.positions.max(1) }
}

fn decide(balls: &[Color], stock: &Stock, method: Method, work: &mut Work) -> Outcome {
    let counted = counting::lower_bound(balls, stock);
    let mut bounds = match (counted, method) {
        (Ok(0), _) => return Outcome::Solved(Vec::new()),
        // Brute force is the oracle for everything else, so it takes nothing on trust.
        (_, Method::Brute) => Bounds::new(1, stock.total()),
        (Ok(lower), _) => Bounds::new(lower, stock.total()),
        (Err(reason), _) => return Outcome::Impossible(reason),
    };
    let finished = match method {
        _ if bounds.is_settled() => Ok(()),
        Method::Auto => auto::solve(balls, stock, &mut bounds, work),
        Method::Memo => memo::solve(balls, stock, &mut bounds, work),
        Method::Brute => brute::solve(balls, stock, &mut bounds, work),
    };
    let limit = finished.err().filter(|_| !bounds.is_settled());
    if limit.is_some() {
        // So that a result cut short has a play to show, whatever the method.
        bounds.offer(auto::greedy_play(balls, stock));
    }
    let (lower, is_settled) = (bounds.lower(), bounds.is_settled());
    let best = bounds.into_best();
    assert!(
        best.as_ref().is_none_or(|play| rules::clears(balls, stock, play)),
        "internal fault: the play found does not clear the board"
    );
    match (limit.filter(|_| !is_settled), best) {
        (Some(limit), best) => Outcome::Unknown { lower, best, limit },
        (None, Some(play)) => Outcome::Solved(play),
        (None, None) => Outcome::Impossible(counted.err().unwrap_or(Reason::NoPlay)),
    }
}
