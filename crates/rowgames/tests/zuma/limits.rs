use std::time::Duration;

use rowgames::zuma::Status;
use rowgames::{Budget, CancelToken, Limit, Method};

use crate::{rows, solve_within};

/// A board of 1,000 balls, and its answer with an unlimited hand.
fn long_case() -> (&'static str, usize) {
    let row = rows(include_str!("cases/zuma-unlimited.tsv")).pop().unwrap();
    (row[0], row[1].parse().unwrap())
}

fn assert_stops(budget: &Budget, limit: Limit, methods: &[Method]) {
    let (board, answer) = long_case();
    for &method in methods {
        let solution = solve_within(board, "*", method, budget);
        assert_eq!(
            (solution.status(), solution.limit()),
            (Status::Unknown, Some(limit)),
            "{method}"
        );
        assert_eq!(solution.balls(), None);
        assert!((1..=answer).contains(&solution.lower().unwrap()));
        assert!((answer..2 * answer).contains(&solution.upper().unwrap()));
    }
}

#[test]
fn the_time_limit_gives_bounds_and_a_play() {
    let budget = Budget::default().with_time_limit(Some(Duration::ZERO));
    assert_stops(&budget, Limit::Time, &[Method::Auto, Method::Memo, Method::Brute]);
}

#[test]
fn the_memory_limit_gives_bounds_and_a_play() {
    let budget = Budget::unlimited().with_memory_limit(Some(100_000));
    assert_stops(&budget, Limit::Memory, &[Method::Auto, Method::Memo]);
}

#[test]
fn cancelling_gives_bounds_and_a_play() {
    let token = CancelToken::new();
    token.cancel();
    let budget = Budget::unlimited().with_cancel(token);
    assert_stops(&budget, Limit::Cancelled, &[Method::Auto, Method::Memo, Method::Brute]);
}

#[test]
fn a_board_that_starts_with_runs_has_a_play_at_a_limit() {
    let board = format!("RRRR{}BBB", long_case().0);
    let budget = Budget::default().with_time_limit(Some(Duration::ZERO));
    assert!(solve_within(&board, "*", Method::Auto, &budget).upper().is_some());
}

#[test]
fn a_progress_callback_can_cancel() {
    let token = CancelToken::new();
    let budget = Budget::unlimited().with_cancel(token.clone()).with_progress(move |progress| {
        assert!(progress.done > 0);
        token.cancel();
    });
    assert_stops(&budget, Limit::Cancelled, &[Method::Brute]);
}
