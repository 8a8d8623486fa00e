//! The colors that can never reach three.

use std::fmt;

use crate::zuma::rules::RUN;
use crate::zuma::stock::Stock;
use crate::zuma::{Color, Reason};

/// A color on the board that has fewer than three balls, counting those in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Shortage {
    color: Color,
    on_board: usize,
    in_hand: usize,
}

impl Shortage {
    /// The color.
    pub fn color(&self) -> Color {
        self.color
    }

    /// How many are on the board.
    pub fn on_board(&self) -> usize {
        self.on_board
    }

    /// How many are in the hand.
    pub fn in_hand(&self) -> usize {
        self.in_hand
    }

    /// How many more it would take to reach three.
    pub(super) fn missing(&self) -> usize {
        RUN - self.on_board - self.in_hand
    }
}

impl fmt::Display for Shortage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { color, on_board, in_hand } = *self;
        let counts = Reason::TooFew { color, on_board, in_hand };
        write!(f, "{color} can never reach three: {counts}.")
    }
}

pub(super) fn all(balls: &[Color], stock: &Stock) -> impl Iterator<Item = Shortage> {
    let board = Stock::tally(balls);
    let count =
        move |color| Shortage { color, on_board: board.count(color), in_hand: stock.count(color) };
    board.colors().map(count).filter(|count| count.in_hand < RUN.saturating_sub(count.on_board))
}

/// How many balls of the board can never vanish, for want of their color.
pub(super) fn stranded(balls: &[Color], stock: &Stock) -> usize {
    all(balls, stock).map(|shortage| shortage.on_board).sum()
}
