//! Zuma, through the public API.

mod input;
mod known_answers;
mod limits;
mod properties;

use rowgames::zuma::{self, Board, Hand, Solution, Status};
use rowgames::{Budget, Method};

/// `*` is the unlimited hand.
fn parse(board: &str, hand: &str) -> (Board, Hand) {
    (board.parse().unwrap(), if hand == "*" { Hand::unlimited() } else { hand.parse().unwrap() })
}

/// Solves a case, and replays whatever play comes back.
fn solve_within(board: &str, hand: &str, method: Method, budget: &Budget) -> Solution {
    let (board, hand) = parse(board, hand);
    let solution = zuma::solve(&board, &hand, method, budget);
    let replay = zuma::replay(&board, &hand, solution.moves()).unwrap();
    assert_eq!(replay.is_cleared(), solution.upper().is_some(), "{board} {hand}");
    solution
}

/// The judge's answer.
fn answer(board: &str, hand: &str, method: Method) -> i64 {
    let solution = solve_within(board, hand, method, &Budget::unlimited());
    assert_ne!(solution.status(), Status::Unknown);
    solution.balls().map_or(-1, |balls| balls as i64)
}

/// The rows of a case file, without its header.
fn rows(file: &str) -> Vec<Vec<&str>> {
    let rows: Vec<Vec<&str>> =
        file.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    rows
}
