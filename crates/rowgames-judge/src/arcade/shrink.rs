//! The ways to make an arcade case smaller. Each one tried costs a process, so they are few.

use std::collections::HashSet;

use rowgames::zuma::Color;

use super::kinds::MAX_BALLS;
use super::{ArcadeCase, colors_in_order};
use crate::Case;

/// Up to this length every stretch is cut out. A longer board loses blocks.
const SHORT: usize = 16;
/// The most parts into which a long board is divided for that.
const MOST_BLOCKS: usize = 32;

/// See [`Case::smaller`].
pub(super) fn smaller(case: &ArcadeCase) -> Vec<ArcadeCase> {
    let (balls, length) = (case.balls(), case.balls().len());
    if length > MAX_BALLS {
        return Vec::new();
    }
    let without = |from: usize, to: usize| [&balls[..from], &balls[to.min(length)..]].concat();
    let mut boards: Vec<Vec<Color>> = Vec::new();
    if length <= SHORT {
        boards.extend(
            (0..length).flat_map(|from| (from + 1..=length).map(move |to| without(from, to))),
        );
        // A group is taken out with a ball from each side of what it holds.
        for (left, right) in (0..length).flat_map(|right| (0..right).map(move |left| (left, right)))
        {
            if balls[left] == balls[right] {
                boards
                    .push([&balls[..left], &balls[left + 1..right], &balls[right + 1..]].concat());
            }
        }
    } else {
        for blocks in (1..=MOST_BLOCKS.ilog2()).map(|power| 1 << power) {
            let size = length.div_ceil(blocks);
            boards.extend((0..length).step_by(size).map(|from| without(from, from + size)));
        }
    }
    if let [others @ .., last] = &colors_in_order(balls)[..] {
        let merged =
            |into| balls.iter().map(|ball| if ball == last { into } else { *ball }).collect();
        boards.extend(others.iter().copied().map(merged));
    }

    // A fault that needs the case's own numbers must keep them, and any other is clearer without.
    let plain =
        ArcadeCase::made(balls.to_vec(), Vec::new()).filter(|plain| plain.numbers != case.numbers);
    let numbers = |balls: &[Color]| match plain {
        Some(_) => {
            colors_in_order(balls).into_iter().map(|ball| case.number(ball).into()).collect()
        }
        None => Vec::new(),
    };
    let mut seen = HashSet::new();
    boards.retain(|board| seen.insert(board.clone()));
    let mut cases: Vec<_> =
        boards.iter().filter_map(|board| ArcadeCase::made(board.clone(), numbers(board))).collect();
    cases.sort_by_cached_key(|case| (case.size(), case.line()));
    cases.dedup_by_key(|case| case.line());
    plain.into_iter().chain(cases).collect()
}
