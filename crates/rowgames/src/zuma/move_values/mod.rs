//! What each move is worth: the length of the best play that starts with it.
//!
//! | Module | Job |
//! |---|---|
//! | `listing` | The distinct moves |
//! | `appraise` | Their values, with as few solves as will do |
//! | `result` | What the caller gets |

mod appraise;
mod listing;
mod result;

pub use result::{MoveValue, MoveValues};

use std::time::Duration;

use super::solve::Puzzle;
use super::stock::Stock;
use super::{Board, Hand, Rules, solve_under};
use crate::deadline::Deadline;
use crate::{Budget, Limit, Method};
use listing::Listing;

/// Without the list there is nothing to report, so making it may outlast a shorter time limit.
const TIME_TO_LIST: Duration = Duration::from_secs(1);
/// The board's own answer only helps with the moves, so it gets a quarter of the time.
const PARTS_OF_TIME: usize = 4;

/// Values each distinct move: each pair of a color and the board that it leaves.
///
/// The time limit is for all the moves together, and no move may use up the others' time. One that
/// is not decided within `budget` is unknown by itself.
///
/// ```
/// use rowgames::{Budget, zuma};
///
/// let (board, hand) = ("RRWWRRBBRR".parse()?, "WB".parse()?);
/// let values = zuma::move_values(&board, &hand, zuma::Rules::Judge, &Budget::default())?;
/// let splitting = values.of("W@9".parse()?).expect("the move is legal");
/// assert_eq!((splitting.balls(), splitting.splits_pair()), (Some(2), true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If `budget` does not allow even a list of the moves, which takes a very long board.
pub fn move_values(
    board: &Board,
    hand: &Hand,
    rules: Rules,
    budget: &Budget,
) -> Result<MoveValues, Limit> {
    let deadline = Deadline::start(budget);
    let puzzle = Puzzle { balls: board.balls(), stock: &Stock::of(hand), rules };
    let time_to_list = budget.time_limit().map(|limit| limit.max(TIME_TO_LIST));
    let listing = Listing::new(puzzle, &budget.clone().with_time_limit(time_to_list))?;
    let share = deadline.share(PARTS_OF_TIME, Duration::ZERO);
    let solve = |budget: &Budget| solve_under(board, hand, rules, Method::Auto, budget);
    let mut solution = solve(&share);
    let worths = appraise::appraise(puzzle, &solution, listing.moves(), &deadline)?;
    if solution.limit().is_some() && worths.iter().all(Result::is_ok) {
        solution = Some(solve(&deadline.rest()))
            .filter(|again| again.limit().is_none())
            .unwrap_or(solution);
    }
    MoveValues::new(solution, &listing, &worths, budget)
}
