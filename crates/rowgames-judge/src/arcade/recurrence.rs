//! The interval recurrences that are published for the contest problems. Neither is exact.

use rowgames::zuma::Color;

use crate::Answer;

/// A recurrence over the runs of a board. An interval is cut in two, or its ends meet and vanish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recurrence {
    /// It has no other case.
    TwoEnds,
    /// The ends may also vanish together with a lone ball between them.
    Usual,
}

impl Recurrence {
    /// What it answers, in time cubic in the number of runs.
    pub fn answer(self, board: &[Color]) -> Answer {
        let runs: Vec<&[Color]> = board.chunk_by(|a, b| a == b).collect();
        // `cost[from][to]` clears the runs `from..to`.
        let mut cost = vec![vec![0; runs.len() + 1]; runs.len() + 1];
        for from in (0..runs.len()).rev() {
            let first = runs[from];
            cost[from][from + 1] = if first.len() == 1 { 2 } else { 1 };
            for to in from + 2..=runs.len() {
                let last = runs[to - 1];
                let cuts = (from + 1..to).map(|cut| cost[from][cut] + cost[cut][to]);
                let ends_match = first[0] == last[0];
                let ends = ends_match
                    .then(|| cost[from + 1][to - 1] + i64::from(first.len() + last.len() == 2));
                // The lone ball must first join a lone end, or those two would vanish by themselves.
                let takes_third =
                    self == Self::Usual && ends_match && first.len().min(last.len()) == 1;
                let thirds = (from + 1..to - 1)
                    .filter(|&middle| takes_third && runs[middle] == &first[..1])
                    .map(|middle| cost[from + 1][middle] + cost[middle + 1][to - 1]);
                cost[from][to] = cuts.chain(ends).chain(thirds).min().unwrap_or(0);
            }
        }
        Answer::Number(cost[0][runs.len()])
    }
}
