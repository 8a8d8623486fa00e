//! The judge's functions, with its names, arguments and answers.

use crate::{Budget, Error, Method, zuma};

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
