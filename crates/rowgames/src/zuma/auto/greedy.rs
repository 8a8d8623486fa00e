//! A fair play in linear time, for when there is no time to find the best.

use crate::zuma::rules::{self, RUN};
use crate::zuma::stock::Stock;
use crate::zuma::{Color, Move, Rules};

/// Reads the board from the left, and completes a run whenever that joins its two neighbors. What
/// is left at the end is completed from the right. With an unlimited hand this never fails.
pub(in crate::zuma) fn greedy_play(
    balls: &[Color],
    rules: Rules,
    stock: &Stock,
) -> Option<Vec<Move>> {
    let mut player = Player { read: Vec::new(), stock: *stock, moves: Vec::new(), length: 0 };
    let mut board = balls.to_vec();
    if rules == Rules::Judge && rules::has_run(balls) {
        // Starting runs go with the first move, so make one that is lost with them if possible.
        let is_in_run = |at: usize| rules::has_run(&balls[at..balls.len().min(at + RUN)]);
        let absorbed = (0..balls.len()).find(|&at| is_in_run(at) && stock.count(balls[at]) > 0);
        let first = absorbed.map(|at| Move::new(balls[at], at));
        let first = first.or_else(|| Some(Move::new(stock.colors().next()?, 0)))?;
        player.stock = stock.without(first.color())?;
        player.moves.push(first);
        rules.play(&mut board, first);
    }

    for run in board.chunk_by(|a, b| a == b) {
        if player.read.iter().rev().nth(1).is_some_and(|&(color, _)| color == run[0]) {
            // If the hand cannot pay, the run stays for now.
            player.complete_last();
        }
        player.take(run[0], run.len());
    }
    while !player.read.is_empty() {
        player.complete_last()?;
    }
    Some(player.moves)
}

struct Player {
    /// The runs that have been read and are still on the board.
    read: Vec<(Color, usize)>,
    /// How many balls they hold.
    length: usize,
    stock: Stock,
    moves: Vec<Move>,
}

impl Player {
    /// Reads a run. It vanishes if it meets enough of its color.
    fn take(&mut self, color: Color, mut count: usize) {
        let met = self.read.pop_if(|(last, _)| *last == color);
        if let Some((_, waiting)) = met {
            self.length -= waiting;
            count += waiting;
        }
        if met.is_none() || count < RUN {
            self.read.push((color, count));
            self.length += count;
        }
    }

    /// Makes the last run read vanish, if the hand has the balls.
    fn complete_last(&mut self) -> Option<()> {
        let lacking = |count: usize| RUN.saturating_sub(count).max(1);
        let (color, count) =
            self.read.pop_if(|(color, count)| self.stock.count(*color) >= lacking(*count))?;
        self.length -= count;
        for _ in 0..lacking(count) {
            self.stock = self.stock.without(color)?;
            self.moves.push(Move::new(color, self.length));
        }
        Some(())
    }
}
