//! The game on plain text, by exhaustive search. It shares no code with the library.

use std::collections::BTreeSet;

use rowgames::zuma::Rules;

/// Each run's color and length.
fn runs(board: &str) -> Vec<(char, usize)> {
    board.as_bytes().chunk_by(|a, b| a == b).map(|run| (run[0] as char, run.len())).collect()
}

fn text(runs: impl IntoIterator<Item = (char, usize)>) -> String {
    runs.into_iter().flat_map(|(color, count)| std::iter::repeat_n(color, count)).collect()
}

pub fn after(board: &str, color: char, index: usize, rules: Rules) -> String {
    let (left, right) = board.split_at(index);
    if rules == Rules::Arcade {
        return meet(&format!("{left}{color}"), right, true);
    }
    let mut board = format!("{left}{color}{right}");
    while runs(&board).iter().any(|run| run.1 >= 3) {
        board = text(runs(&board).into_iter().filter(|run| run.1 < 3));
    }
    board
}

/// Closes the row up under arcade rules. `is_hit` says that the last ball of `left` was just played.
fn meet(left: &str, right: &str, is_hit: bool) -> String {
    if let Some(color) = left.chars().last().filter(|&color| is_hit || right.starts_with(color)) {
        let (before, after) = (left.trim_end_matches(color), right.trim_start_matches(color));
        if left.len() + right.len() - before.len() - after.len() >= 3 {
            return meet(before, after, false);
        }
    }
    format!("{left}{right}")
}

/// The boards that can be reached with no move, with one, and so on until the hand is spent.
fn boards_by_moves(board: &str, hand: &str, rules: Rules) -> Vec<BTreeSet<String>> {
    let mut positions = BTreeSet::from([(board.to_owned(), hand.to_owned())]);
    let mut levels = Vec::new();
    while !positions.is_empty() {
        levels.push(positions.iter().map(|(board, _)| board.clone()).collect());
        let mut next = BTreeSet::new();
        for (board, hand) in positions.iter().filter(|(board, _)| !board.is_empty()) {
            for color in hand.chars().collect::<BTreeSet<_>>() {
                let rest = hand.replacen(color, "", 1);
                let boards = (0..=board.len()).map(|index| after(board, color, index, rules));
                next.extend(boards.map(|board| (board, rest.clone())));
            }
        }
        positions = next;
    }
    levels
}

pub fn fewest_moves(board: &str, hand: &str, rules: Rules) -> Option<usize> {
    boards_by_moves(board, hand, rules).iter().position(|boards| boards.contains(""))
}

pub fn fewest_left(board: &str, hand: &str, rules: Rules) -> usize {
    boards_by_moves(board, hand, rules).iter().flatten().map(String::len).min().unwrap()
}

/// The boards that are left when the player removes any runs of three or more, one at a time.
pub fn after_removals(board: &str) -> BTreeSet<String> {
    let mut boards = BTreeSet::from([board.to_owned()]);
    for at in (0..runs(board).len()).filter(|&at| runs(board)[at].1 >= 3) {
        let mut rest = runs(board);
        rest.remove(at);
        boards.extend(after_removals(&text(rest)));
    }
    boards
}

/// Whether the hand clears the board if runs wait until the player removes them.
pub fn clears_in_any_order(board: &str, hand: &str) -> bool {
    // Waiting does no harm, so all the balls may go in before anything is removed.
    let Some(color) = hand.chars().next() else { return after_removals(board).contains("") };
    let with_ball = |index| format!("{}{color}{}", &board[..index], &board[index..]);
    let boards: BTreeSet<String> = (0..=board.len()).map(with_ball).collect();
    boards
        .iter()
        .map(String::as_str)
        .chain([board])
        .any(|next| clears_in_any_order(next, &hand[1..]))
}
