use std::{fmt, str::FromStr};

use super::{Color, ParseError};

/// One insertion, written `W@9`: a color, and the number of balls to its left on the board as it
/// stands at that move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Move {
    pub(super) color: Color,
    pub(super) index: usize,
}

impl Move {
    /// The move that puts a ball of `color` after the first `index` balls.
    pub const fn new(color: Color, index: usize) -> Self {
        Self { color, index }
    }

    /// The color played.
    pub const fn color(self) -> Color {
        self.color
    }

    /// The number of balls to its left.
    pub const fn index(self) -> usize {
        self.index
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let parse = || {
            let (letter, index) = text.split_once('@')?;
            Some(Self::new(Color::new(letter.parse().ok()?)?, index.parse().ok()?))
        };
        parse().ok_or(ParseError::MoveSyntax)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}@{}", self.color, self.index))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
