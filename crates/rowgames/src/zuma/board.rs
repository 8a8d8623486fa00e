use std::{fmt, str::FromStr};

use super::color::letters;
use super::{Color, IllegalMove, Move, ParseError, Rules, rules};

/// A row of balls. It may hold a run of three, whose fate the [`Rules`] decide.
///
/// ```
/// let board: rowgames::zuma::Board = "rrwwrr".parse()?;
/// assert_eq!(board.play("W@2".parse()?)?.to_string(), "");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(pub(super) Vec<Color>);

impl Board {
    /// The most balls that a board may start with. Moves may take it past this.
    pub const MAX_BALLS: usize = 10_000;

    /// The board with these balls, left to right.
    ///
    /// # Errors
    ///
    /// When there are more than [`MAX_BALLS`](Self::MAX_BALLS).
    pub fn new(balls: Vec<Color>) -> Result<Self, ParseError> {
        if balls.len() > Self::MAX_BALLS {
            return Err(ParseError::BoardTooLong);
        }
        Ok(Self(balls))
    }

    /// The balls, left to right.
    pub fn balls(&self) -> &[Color] {
        &self.0
    }

    /// How many balls there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether the board is cleared.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether three equal balls stand together. On a board where none do, all [`Rules`] agree.
    pub fn has_run(&self) -> bool {
        rules::has_run(&self.0)
    }

    /// The board after `played` and its cascade, under the judge's rules.
    /// [`replay`](super::replay()) shows the steps.
    ///
    /// # Errors
    ///
    /// When the board has no such gap, or is already cleared.
    pub fn play(&self, played: Move) -> Result<Self, IllegalMove> {
        self.play_under(Rules::Judge, played)
    }

    /// As [`play`](Self::play), under the given rules.
    ///
    /// # Errors
    ///
    /// When the board has no such gap, or is already cleared.
    pub fn play_under(&self, rules: Rules, played: Move) -> Result<Self, IllegalMove> {
        IllegalMove::check_gap(1, played, self.len())?;
        Ok(Self(rules.after(&self.0, played)))
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.len() <= Self::MAX_BALLS
            && let Some(balls) = Color::of_letters(text)
        {
            return Ok(Self(balls));
        }
        let mut characters = text.chars().zip(1..=Self::MAX_BALLS);
        Err(match characters.find(|&(found, _)| Color::new(found).is_none()) {
            Some((found, column)) => ParseError::BoardCharacter { column, found },
            None => ParseError::BoardTooLong,
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&letters(&self.0))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Board {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
