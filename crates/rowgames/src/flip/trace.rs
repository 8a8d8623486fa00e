//! The search of a row, recorded.

use super::search::Watcher;
use super::solve::solve_watched;
use super::{Row, Rules, Solution};
use crate::trace::{Extent, Keyed, Outcome, Recorder, Untraceable};
use crate::{Budget, Method};

/// The search of a row. A node's value says whether the player to move there wins.
pub type Trace = crate::trace::Trace<Visit, bool>;

/// A row that the search came to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Visit {
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    played: Option<usize>,
    row: Row,
}

impl Visit {
    /// The move that led here, as the index of its leftmost plus. `None` at the start.
    pub fn played(&self) -> Option<usize> {
        self.played
    }

    /// The row.
    pub fn row(&self) -> &Row {
        &self.row
    }
}

impl Keyed for Visit {
    type Key = Row;

    fn key(&self) -> Row {
        self.row.clone()
    }
}

/// As [`solve`](super::solve()), with a record of the search.
///
/// # Errors
///
/// For [`Method::Auto`].
pub fn trace(
    row: &Row,
    rules: Rules,
    method: Method,
    extent: Extent,
    budget: &Budget,
) -> Result<(Solution, Trace), Untraceable> {
    Untraceable::check(method)?;
    let mut recorder = Recorder::new(extent, budget);
    recorder.enter(0, |_| Visit { played: None, row: row.clone() });
    let solution = solve_watched(row, rules, method, budget, &mut recorder);
    if let Some(wins) = solution.first_player_wins() {
        let has_move = row.moves(rules).next().is_some();
        recorder.leave(if has_move { Outcome::Searched } else { Outcome::NoMove }, Some(wins));
    }
    Ok((solution, recorder.finish()))
}

impl Watcher for Recorder<Visit, bool> {
    fn enter(&mut self, played: usize, row: &Row) {
        // A row is charged as the text that it becomes, since a front end holds that too.
        Recorder::enter(self, row.len(), |_| Visit { played: Some(played), row: row.clone() });
    }

    fn leave(&mut self, outcome: Outcome, mover_wins: bool) {
        Recorder::leave(self, outcome, Some(mover_wins));
    }
}
