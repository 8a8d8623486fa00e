//! The judge's functions, with its names, arguments and answers.

use std::fmt::Write;

use crate::flip::{self, Row, Rules};
use crate::{Budget, Error, Limit, Method, zuma};

/// The fewest balls from `hand` that clear `board`, or -1 (LeetCode 488).
///
/// ```
/// assert_eq!(rowgames::find_min_step("WWRRBBWW", "WRBRW")?, 2);
/// assert_eq!(rowgames::find_min_step("WRRBBW", "RB")?, -1);
/// # Ok::<(), rowgames::Error>(())
/// ```
///
/// # Errors
///
/// When the board or the hand is not valid, or [`Budget::default`] runs out.
pub fn find_min_step(board: &str, hand: &str) -> Result<i32, Error> {
    let (board, hand) = (board.parse()?, hand.parse()?);
    let solution = zuma::solve(&board, &hand, Method::Auto, &Budget::default());
    match solution.limit() {
        Some(limit) => Err(limit.into()),
        None => Ok(solution.balls().map_or(-1, |balls| balls as i32)),
    }
}

/// Whether the first player can force a win in Flip Game (LeetCode 294).
///
/// ```
/// assert!(rowgames::can_win("++++")?);
/// assert!(!rowgames::can_win("+")?);
/// # Ok::<(), rowgames::Error>(())
/// ```
///
/// # Errors
///
/// When the row is not valid, or [`Budget::default`] runs out.
pub fn can_win(row: &str) -> Result<bool, Error> {
    let solution = flip::solve(&row.parse()?, Rules::default(), Method::Auto, &Budget::default());
    match solution.limit() {
        Some(limit) => Err(limit.into()),
        None => Ok(solution.first_player_wins() == Some(true)),
    }
}

/// Every row that one move leads to, from left to right (LeetCode 293).
///
/// ```
/// assert_eq!(rowgames::generate_possible_next_moves("++++")?, ["--++", "+--+", "++--"]);
/// # Ok::<(), rowgames::Error>(())
/// ```
///
/// # Errors
///
/// When the row is not valid, or the answer, which grows as the square of the row, would pass the
/// memory limit of [`Budget::default`]. [`Row::next_rows`] gives the rows one at a time.
pub fn generate_possible_next_moves(row: &str) -> Result<Vec<String>, Error> {
    let (row, rules): (Row, _) = (row.parse()?, Rules::default());
    let mut memory = Budget::default().reservation();
    let count = row.moves(rules).count();
    memory.grow(count.saturating_mul(row.len()))?;
    let mut texts = memory.filled(String::new(), count)?;
    for (text, next) in texts.iter_mut().zip(row.next_rows(rules)) {
        text.try_reserve_exact(row.len()).map_err(|_| Limit::Memory)?;
        write!(text, "{next}").expect("a write to memory cannot fail");
    }
    Ok(texts)
}
