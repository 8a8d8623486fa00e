//! The search of a board, recorded.

use super::search::Watcher;
use super::solve::solve_watched;
use super::{Board, Color, Hand, Move, Rules, Solution, Step};
use crate::trace::{Extent, Keyed, Outcome, Recorder, Untraceable};
use crate::{Budget, Method};

/// The search of a board. It goes in rounds, each of which starts again at depth 0 and allows one
/// move more. A node's value is the length of the play found from there, and `None` if there is
/// none within the moves [allowed](Visit::allowed).
pub type Trace = crate::trace::Trace<Visit, usize>;

/// A position that the search came to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Visit {
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    played: Option<Move>,
    removed: Vec<Board>,
    board: Board,
    hand: Hand,
    allowed: usize,
}

impl Visit {
    /// The move that led here. `None` at the start.
    pub fn played(&self) -> Option<Move> {
        self.played
    }

    /// The runs that the move's cascade removed, in order.
    pub fn removed(&self) -> &[Board] {
        &self.removed
    }

    /// The board after the cascade.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The balls left in hand.
    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    /// How many more moves this round allows.
    pub fn allowed(&self) -> usize {
        self.allowed
    }
}

impl Keyed for Visit {
    type Key = (Board, Hand);

    fn key(&self) -> Self::Key {
        (self.board.clone(), self.hand.clone())
    }
}

/// As [`solve_under`](super::solve_under), with a record of the search.
///
/// # Errors
///
/// For [`Method::Auto`].
pub fn trace(
    board: &Board,
    hand: &Hand,
    rules: Rules,
    method: Method,
    extent: Extent,
    budget: &Budget,
) -> Result<(Solution, Trace), Untraceable> {
    Untraceable::check(method)?;
    let mut tracer = Tracer { recorder: Recorder::new(extent, budget), hand, rules };
    let solution = solve_watched(board, hand, rules, method, budget, &mut tracer);
    if tracer.recorder.is_blank() {
        // The answer was plain before any search, and the start is the one position counted.
        tracer.enter(None, board.balls(), hand.balls().map_or(0, <[_]>::len));
        let outcome = if board.is_empty() { Outcome::Cleared } else { Outcome::Counted };
        tracer.leave(outcome, solution.balls());
    }
    Ok((solution, tracer.recorder.finish()))
}

struct Tracer<'a> {
    recorder: Recorder<Visit, usize>,
    /// The starting hand.
    hand: &'a Hand,
    rules: Rules,
}

impl Watcher for Tracer<'_> {
    fn enter(&mut self, played: Option<Move>, balls: &[Color], allowed: usize) {
        let held = balls.len() + self.hand.balls().map_or(0, <[_]>::len);
        // The node has the position, and so has its key.
        self.recorder.enter(2 * held, |parent| {
            let (removed, hand) = match parent.zip(played) {
                None => (Vec::new(), Some(self.hand.clone())),
                Some((parent, played)) => (
                    runs_removed(&Step::new(&parent.board, played, self.rules)),
                    parent.hand.without(played.color),
                ),
            };
            let hand = hand.expect("the search plays from the hand");
            Visit { played, removed, board: Board(balls.to_vec()), hand, allowed }
        });
    }

    fn leave(&mut self, outcome: Outcome, balls_needed: Option<usize>) {
        self.recorder.leave(outcome, balls_needed);
    }
}

fn runs_removed(step: &Step) -> Vec<Board> {
    let mut removed = Vec::new();
    for wave in step.waves() {
        let balls = wave.board().balls();
        removed.extend(wave.runs().iter().map(|run| Board(balls[run.clone()].to_vec())));
    }
    removed
}
