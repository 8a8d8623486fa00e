//! Values the moves of a listing.

use crate::Limit;
use crate::budget::{Budget, Meter};
use crate::deadline::Deadline;
use crate::work::Work;
use crate::zuma::solve::Puzzle;
use crate::zuma::{Move, Solution};

/// The length of the best play that starts with a move, `None` if there is no such play, or what
/// kept it from being found.
pub(super) type Worth = Result<Option<usize>, Limit>;

/// A move's first try may take this many times as long as the board did, however many moves wait.
/// Equal shares of a short time could each be too short for any.
const PATIENCE: u32 = 4;
/// The moves of a shorter board are all valued in the time that it takes to start a thread.
const SHORTEST_TO_SHARE: usize = 24;

/// The worth of each of `moves`, given the `solution` of the puzzle itself.
pub(super) fn appraise(
    puzzle: Puzzle,
    solution: &Solution,
    moves: &[Move],
    deadline: &Deadline,
) -> Result<Vec<Worth>, Limit> {
    let budget = deadline.rest();
    let mut memory = budget.reservation();
    // If no play clears the board, none that starts with a given move does.
    let Some(floor) = solution.lower() else { return memory.filled(Ok(None), moves.len()) };
    let mut worths = memory.filled(Err(Limit::Time), moves.len())?;
    if let Some(balls) = solution.balls()
        && let Some(best) = moves.iter().position(|played| solution.moves().first() == Some(played))
    {
        worths[best] = Ok(Some(balls));
    }

    let patience = deadline.elapsed() * PATIENCE;
    let appraiser = Appraiser { puzzle, floor, meter: &budget.start() };
    let threads = if puzzle.balls.len() < SHORTEST_TO_SHARE { 1 } else { budget.threads() };
    #[cfg(feature = "parallel")]
    if threads > 1 {
        use rayon::prelude::*;

        let size = moves.len().div_ceil(threads).max(1);
        moves.par_chunks(size).zip(worths.par_chunks_mut(size)).for_each(|(moves, worths)| {
            appraiser.pass(moves, worths, |left| deadline.share(left, patience).with_threads(1));
        });
    }
    if threads == 1 {
        appraiser.pass(moves, &mut worths, |left| deadline.share(left, patience));
    }
    // The easy moves are done, so the hard ones may have the time and memory that are left.
    appraiser.pass(moves, &mut worths, |_| deadline.rest());
    Ok(worths)
}

struct Appraiser<'a> {
    puzzle: Puzzle<'a>,
    /// No play is shorter than this, whatever its first move.
    floor: usize,
    meter: &'a Meter<'a>,
}

impl Appraiser<'_> {
    /// Solves the board after each move that has no worth yet. `budget` is told how many are left.
    fn pass(&self, moves: &[Move], worths: &mut [Worth], budget: impl Fn(usize) -> Budget) {
        let total = worths.iter().filter(|worth| worth.is_err()).count();
        let open = moves.iter().zip(worths).filter(|(_, worth)| worth.is_err());
        for (done, (&played, worth)) in open.enumerate() {
            let in_time = self.meter.check("moves", done as u64, Some(total as u64));
            *worth = in_time.and_then(|()| self.solve_after(played, &budget(total - done)));
        }
    }

    fn solve_after(&self, played: Move, budget: &Budget) -> Worth {
        let Puzzle { balls, stock, rules } = self.puzzle;
        let rest = stock.without(played.color).expect("a listed move comes from the hand");
        let next = Puzzle { balls: &rules.try_after(balls, played)?, stock: &rest, rules };
        let lengths = self.floor - 1..=usize::MAX;
        let play = next.shortest_play(lengths, &mut Work::new(&budget.start()))?;
        Ok(play.map(|play| 1 + play.len()))
    }
}
