use std::{fmt, str::FromStr};

use super::color::letters;
use super::stock::Stock;
use super::{Color, ParseError};

/// The balls that may be played. Their order is kept for display and means nothing.
///
/// ```
/// use rowgames::zuma::Hand;
///
/// let hand: Hand = "R3w".parse()?;
/// assert_eq!(hand.to_string(), "RRRW");
/// assert_eq!(hand, "WRRR".parse()?);
/// # Ok::<(), rowgames::zuma::ParseError>(())
/// ```
#[derive(Clone)]
pub struct Hand(Option<Vec<Color>>);

impl Hand {
    /// The most balls that a limited hand may hold.
    pub const MAX_BALLS: usize = 100_000;

    /// The hand with these balls.
    ///
    /// # Errors
    ///
    /// When there are more than [`MAX_BALLS`](Self::MAX_BALLS).
    pub fn new(balls: Vec<Color>) -> Result<Self, ParseError> {
        if balls.len() > Self::MAX_BALLS {
            return Err(ParseError::HandTooLarge);
        }
        Ok(Self(Some(balls)))
    }

    /// Any number of balls of any color.
    pub const fn unlimited() -> Self {
        Self(None)
    }

    /// The balls, or `None` for the unlimited hand.
    pub fn balls(&self) -> Option<&[Color]> {
        self.0.as_deref()
    }

    /// How many balls have this color, or `None` for the unlimited hand.
    pub fn count(&self, color: Color) -> Option<usize> {
        Some(self.balls()?.iter().filter(|&&ball| ball == color).count())
    }

    /// The hand after a ball of this color is played, or `None` if it has none.
    pub fn without(&self, color: Color) -> Option<Self> {
        let mut rest = self.clone();
        if let Some(balls) = &mut rest.0 {
            balls.remove(balls.iter().position(|&ball| ball == color)?);
        }
        Some(rest)
    }
}

impl PartialEq for Hand {
    fn eq(&self, other: &Self) -> bool {
        Stock::of(self) == Stock::of(other)
    }
}

impl Eq for Hand {}

impl std::hash::Hash for Hand {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        Stock::of(self).hash(state);
    }
}

impl FromStr for Hand {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.len() <= Self::MAX_BALLS
            && let Some(balls) = Color::of_letters(text)
        {
            return Self::new(balls);
        }
        let mut balls = Vec::new();
        let mut characters = text.chars().zip(1..).peekable();
        while let Some((found, column)) = characters.next() {
            let color = Color::new(found).ok_or(ParseError::HandCharacter { column, found })?;
            let mut count: Option<usize> = None;
            while let Some(digit) = characters.peek().and_then(|(next, _)| next.to_digit(10)) {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
                characters.next();
            }
            let total = balls.len().saturating_add(count.unwrap_or(1));
            if total > Self::MAX_BALLS {
                return Err(ParseError::HandTooLarge);
            }
            balls.resize(total, color);
        }
        Self::new(balls)
    }
}

impl fmt::Display for Hand {
    /// A letter for each ball, or `(unlimited)`, which does not parse as a hand.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.balls() {
            Some(balls) => f.pad(&letters(balls)),
            None => f.pad("(unlimited)"),
        }
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hand({self})")
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Hand {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.balls().map(letters).serialize(serializer)
    }
}
