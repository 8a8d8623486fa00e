use proptest::prelude::*;
use rowgames::zuma::{Color, Move};
use rowgames::{Budget, Method};

use crate::{answer, board, parse, seeded, solve_within};

/// The answer as one more than the best answer after any move.
fn answer_by_first_move(board: &str, hand: &str) -> i64 {
    let (board, hand) = parse(board, hand);
    let mut answers = Vec::new();
    for color in Color::all().take(6) {
        let Some(rest) = hand.without(color) else { continue };
        let rest = if rest.balls().is_some() { rest.to_string() } else { "*".into() };
        for index in 0..=board.len() {
            let next = board.play(Move::new(color, index)).unwrap();
            answers.push(answer(&next.to_string(), &rest, Method::Auto));
        }
    }
    answers.into_iter().filter(|&balls| balls >= 0).min().map_or(-1, |balls| balls + 1)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn three_methods_agree(board in board(1..7, 3), hand in "[RYBG]{0,3}") {
        let expected = answer(&board, &hand, Method::Brute);
        prop_assert_eq!(answer(&board, &hand, Method::Memo), expected);
        prop_assert_eq!(answer(&board, &hand, Method::Auto), expected);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn auto_agrees_with_memo(board in board(3..10, 2), hand in "[RYBW]{3,5}") {
        prop_assert_eq!(answer(&board, &hand, Method::Auto), answer(&board, &hand, Method::Memo));
    }

    #[test]
    fn auto_agrees_with_memo_after_starting_runs(board in board(3..10, 4), hand in "[RYBW]{2,5}") {
        prop_assert_eq!(answer(&board, &hand, Method::Auto), answer(&board, &hand, Method::Memo));
    }

    #[test]
    fn auto_agrees_with_memo_on_an_unlimited_hand(board in board(1..5, 3)) {
        prop_assert_eq!(answer(&board, "*", Method::Auto), answer(&board, "*", Method::Memo));
    }

    #[test]
    fn mirroring_and_renaming_change_no_answer(board in board(1..40, 2), hand in "[RYBGW]{0,30}|\\*") {
        let expected = answer(&board, &hand, Method::Auto);
        let mirrored: String = board.chars().rev().collect();
        prop_assert_eq!(answer(&mirrored, &hand, Method::Auto), expected);
        let rename = |text: &str| text.replace('R', "A").replace('B', "Z").replace('Y', "B");
        prop_assert_eq!(answer(&rename(&board), &rename(&hand), Method::Auto), expected);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_long_answer_is_one_more_than_after_its_best_move(board in board(20..40, 2), hand in "[RYBG]{8,18}|\\*") {
        prop_assert_eq!(answer(&board, &hand, Method::Auto), answer_by_first_move(&board, &hand));
    }

    #[test]
    fn so_is_one_after_starting_runs(board in board(30..70, 3), hand in "[RYBG]{8,18}|\\*") {
        prop_assert_eq!(answer(&board, &hand, Method::Auto), answer_by_first_move(&board, &hand));
    }

    #[test]
    fn threads_change_no_play(board in board(200..300, 2)) {
        let on = |threads| solve_within(&board, "*", Method::Auto, &Budget::unlimited().with_threads(threads));
        prop_assert_eq!(on(1), on(4));
    }
}
