//! Whether a puzzle defeats a player who inserts only beside the same color.

use super::GenerateError;
use super::oracle::{Oracle, moves_beside_own_color};
use super::seen::Seen;
use crate::zuma::rules::RUN;
use crate::zuma::{Board, Color, Hand};

/// The most balls, and the longest board, for which every such play is tried.
const SEARCH_UP_TO: (usize, usize) = (6, 40);

/// Whether it is proved that no play of `balls` balls, which is the fewest, stays beside the same
/// color. A large puzzle that only its scarce hand forces to split is missed, which is safe.
pub(super) fn needs_split(
    board: &Board,
    hand: &Hand,
    balls: usize,
    oracle: &mut Oracle,
) -> Result<bool, GenerateError> {
    if balls <= SEARCH_UP_TO.0 && board.len() <= SEARCH_UP_TO.1 {
        return Ok(!clears_beside(
            board,
            hand,
            balls,
            &mut Seen::new(oracle.reservation()),
            oracle,
        )?);
    }
    Ok(whole_run_bound(board.balls(), oracle)? > balls)
}

fn clears_beside(
    board: &Board,
    hand: &Hand,
    balls: usize,
    tried: &mut Seen,
    oracle: &mut Oracle,
) -> Result<bool, GenerateError> {
    for played in moves_beside_own_color(board) {
        let Some((next, rest)) = oracle.position_after(board, hand, played) else { continue };
        if tried.insert(&next, &rest)?
            && oracle.solve(&next, &rest)?.balls() == Some(balls - 1)
            && clears_beside(&next, &rest, balls - 1, tried, oracle)?
        {
            return Ok(true);
        }
    }
    Ok(board.is_empty())
}

/// A lower bound on any play that stays beside the same color.
///
/// Such a play never parts a run, so whole runs vanish in groups that nest like brackets, and a
/// group takes from the hand what it lacks of three. Two parts of at most two balls make a group,
/// so it has at most four balls from the board. A longer run counts as two.
fn whole_run_bound(balls: &[Color], oracle: &mut Oracle) -> Result<usize, GenerateError> {
    const NEVER: u16 = u16::MAX;
    oracle.spend(balls.len())?;
    let runs: Vec<&[Color]> = balls.chunk_by(|a, b| a == b).collect();
    let count = runs.len();
    // `clear[from][length]` is the cost of the `length` runs that begin at `from`.
    let mut clear = vec![Vec::new(); count + 1];
    let mut memory = oracle.reservation();
    clear[count] = vec![0];
    for from in (0..count).rev() {
        oracle.check()?;
        let mut row = memory.filled(NEVER, count - from + 1)?;
        row[0] = 0;
        // Each way to end the first group: its last run, and by its size the cost of its gaps.
        let mut ends: Vec<(usize, [u16; 5])> = Vec::new();
        for last in (from..count).filter(|&last| runs[last][0] == runs[from][0]) {
            let (size, mut gaps) = (runs[last].len().min(2), [NEVER; 5]);
            if last == from {
                gaps[size] = 0;
            }
            for (before, earlier) in &ends {
                let gap = clear[before + 1][last - before - 1];
                for (cost, earlier) in gaps[size..].iter_mut().zip(earlier) {
                    *cost = earlier.saturating_add(gap).min(*cost);
                }
            }
            let lacking = |size: usize| RUN.saturating_sub(size) as u16;
            let group =
                (1..5).fold(NEVER, |best, size| gaps[size].saturating_add(lacking(size)).min(best));
            for (cost, rest) in row[last - from + 1..].iter_mut().zip(&clear[last + 1]) {
                *cost = group.saturating_add(*rest).min(*cost);
            }
            ends.push((last, gaps));
        }
        clear[from] = row;
    }
    Ok(usize::from(clear[0][count]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::zuma::{Rules, clearable};

    fn clears_within(board: &Board, balls: usize) -> bool {
        let step = |played| clears_within(&board.play(played).unwrap(), balls - 1);
        board.is_empty() || balls > 0 && moves_beside_own_color(board).any(step)
    }

    #[test]
    fn no_play_beside_the_same_color_beats_the_bound_and_most_meet_it() {
        let (budget, mut met) = (Budget::default(), 0);
        for seed in 0..500 {
            let (board, _) = clearable(12, 3, 3, seed).unwrap();
            let bound = whole_run_bound(board.balls(), &mut Oracle::new(&budget, 12, Rules::Judge))
                .unwrap();
            assert!(!clears_within(&board, bound - 1), "{board}");
            met += usize::from(clears_within(&board, bound));
        }
        assert!(met > 400, "{met}");
    }
}
