//! The answers in `cases/` come from exhaustive search, except those in `zuma-unlimited.tsv`,
//! which come from a separate implementation of the grammar and a replayed play.

use rowgames::{Budget, Method};

use crate::{answer, rows, solve_within};

fn check_file(file: &str, method: Method) {
    for row in rows(file) {
        assert_eq!(answer(row[0], row[1], method).to_string(), row[2], "{row:?}");
    }
}

#[test]
fn tricky_cases() {
    check_file(include_str!("cases/zuma-tricky.tsv"), Method::Auto);
    check_file(include_str!("cases/zuma-tricky.tsv"), Method::Memo);
}

#[test]
fn benchmark_sets() {
    check_file(include_str!("cases/zuma-random.tsv"), Method::Auto);
    check_file(include_str!("cases/zuma-dense.tsv"), Method::Auto);
    check_file(include_str!("cases/zuma-split.tsv"), Method::Auto);
}

#[test]
fn boards_where_a_loose_parse_promises_too_much() {
    check_file(include_str!("cases/zuma-grammar-gaps.tsv"), Method::Auto);
    assert_eq!(answer("RYBGGBBYYRBBGGBRRYYGGWWGYRR", "*", Method::Auto), 4);
}

#[test]
fn long_boards_with_an_unlimited_hand() {
    for row in rows(include_str!("cases/zuma-unlimited.tsv")) {
        assert_eq!(answer(row[0], "*", Method::Auto).to_string(), row[1], "{row:?}");
    }
}

#[test]
fn long_boards_with_just_the_balls_of_a_best_play() {
    for row in
        rows(include_str!("cases/zuma-unlimited.tsv")).iter().filter(|row| row[0].len() <= 200)
    {
        let best = solve_within(row[0], "*", Method::Auto, &Budget::unlimited());
        let hand: String = best.moves().iter().map(|played| played.color().letter()).collect();
        assert_eq!(answer(row[0], &hand, Method::Auto).to_string(), row[1], "{row:?}");
        assert_eq!(answer(row[0], &hand[1..], Method::Auto), -1, "{row:?}");
    }
}

#[test]
fn edge_cases_by_every_method() {
    let cases = [
        ("RR", "R", 1),
        ("R", "", -1),
        ("", "", 0),
        ("", "*", 0),
        ("WWW", "", -1),
        ("WWW", "R", -1),
        ("WWW", "RRR", 3),
        ("WWWWWW", "*", 1),
        ("RYRBR", "*", 4),
    ];
    for method in [Method::Auto, Method::Memo, Method::Brute] {
        // Brute force would try 26 colors four moves deep.
        for (board, hand, expected) in
            cases.into_iter().filter(|case| method != Method::Brute || case.2 < 4)
        {
            assert_eq!(answer(board, hand, method), expected, "{board} {hand} {method}");
        }
    }
}

#[test]
fn an_impossible_board_says_why() {
    let reason = |board, hand| {
        solve_within(board, hand, Method::Auto, &Budget::default()).reason().unwrap().to_string()
    };
    assert_eq!(reason("WRRBBW", "RB"), "two W on the board and none in hand");
    assert_eq!(reason("R", "YRYY"), "one R on the board and one in hand");
    assert_eq!(reason("WWW", ""), "the hand is empty");
    assert_eq!(reason("WWBBWBBWW", "BB"), "no play exists");
}
