//! Zuma (LeetCode 488).

mod kinds;
mod puzzle;
pub mod shortcuts;
mod traps;

use rowgames::zuma::{self, Board, Hand, Solution};
use rowgames::{Budget, Limit, Method};

use self::puzzle::Puzzle;
use crate::suite::Source;
use crate::{Answer, Case, Game, Trap};

/// A board and a hand, solved.
#[derive(Clone, Debug)]
pub struct ZumaCase(Solution);

impl ZumaCase {
    /// Solves a case, which may be beyond the judge's limits.
    ///
    /// # Errors
    ///
    /// When the budget runs out.
    pub fn new(board: &Board, hand: &Hand, budget: &Budget) -> Result<Self, Limit> {
        let solution = zuma::solve(board, hand, Method::Auto, budget);
        solution.limit().map_or(Ok(Self(solution)), Err)
    }

    /// The right answer with its play or its reason.
    pub fn solution(&self) -> &Solution {
        &self.0
    }
}

impl Case for ZumaCase {
    const GAME: Game = Game {
        method: "findMinStep",
        snake_case_method: "find_min_step",
        arguments: &["board", "hand"],
    };

    fn sources(stress: bool) -> Vec<Source<Self>> {
        kinds::sources(stress)
    }

    fn values(&self) -> Vec<String> {
        vec![self.0.board().to_string(), self.0.hand().to_string()]
    }

    fn expected(&self) -> Answer {
        Answer::Number(self.0.balls().map_or(-1, |balls| balls as i64))
    }

    fn size(&self) -> [usize; 2] {
        [self.0.board().len(), self.0.hand().balls().map_or(usize::MAX, <[_]>::len)]
    }

    fn smaller(&self) -> Vec<Self> {
        puzzle::smaller(self)
    }

    fn trap(&self, got: Answer, ask: &mut dyn FnMut(&Self) -> Option<Answer>) -> Option<Trap> {
        let puzzle = Puzzle::of(self);
        puzzle.is_within_limits().then(|| traps::fitting(&puzzle, self.expected(), got, ask))?
    }
}
