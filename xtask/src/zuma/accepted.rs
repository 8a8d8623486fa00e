//! The baseline for small cases: the usual accepted solution. It searches breadth first, on
//! strings with a hash set, and inserts only beside the same color or between two equal balls.

use std::collections::{HashSet, VecDeque};

pub fn find_min_step(board: &str, hand: &str) -> i32 {
    let mut hand = hand.as_bytes().to_vec();
    hand.sort_unstable();
    let start = (board.as_bytes().to_vec(), hand);
    let mut seen = HashSet::from([start.clone()]);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some(((board, hand), steps)) = queue.pop_front() {
        for index in 0..=board.len() {
            let (left, right) =
                (index.checked_sub(1).map(|at| board[at]), board.get(index).copied());
            for (held, &color) in hand.iter().enumerate() {
                let is_repeat = (held > 0 && hand[held - 1] == color) || left == Some(color);
                let is_promising = right == Some(color) || (left.is_some() && left == right);
                if is_repeat || !is_promising {
                    continue;
                }
                let next = cascade([&board[..index], &[color], &board[index..]].concat(), index);
                if next.is_empty() {
                    return steps + 1;
                }
                let state = (next, [&hand[..held], &hand[held + 1..]].concat());
                if !seen.contains(&state) {
                    seen.insert(state.clone());
                    queue.push_back((state, steps + 1));
                }
            }
        }
    }
    -1
}

/// Removes the run at `index`, and then each run that closes over the hole.
fn cascade(mut board: Vec<u8>, mut index: usize) -> Vec<u8> {
    while let Some(&color) = board.get(index) {
        let start = index - board[..index].iter().rev().take_while(|&&ball| ball == color).count();
        let end = index + board[index..].iter().take_while(|&&ball| ball == color).count();
        if end - start < 3 {
            break;
        }
        board.drain(start..end);
        index = start;
    }
    board
}
