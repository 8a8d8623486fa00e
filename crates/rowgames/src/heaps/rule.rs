use std::ops::Deref;

use super::RuleError;

/// The bit of a digit that lets a move leave nothing.
pub(super) const LEAVE_NONE: u8 = 1;
/// The bit of a digit that lets a move leave one heap.
pub(super) const LEAVE_ONE: u8 = 2;
/// The bit of a digit that lets a move leave two heaps.
pub(super) const LEAVE_TWO: u8 = 4;

/// The moves of a heap game: a finite octal code, Grundy's game or Nim.
///
/// Rules that allow the same moves are equal, and print the same.
///
/// ```
/// use rowgames::heaps::Rule;
///
/// assert_eq!("flip".parse::<Rule>()?, ".070".parse()?);
/// assert_eq!("subtract:1,3,4".parse::<Rule>()?.to_string(), "0.3033");
/// assert!("0.8".parse::<Rule>().is_err());
/// # Ok::<(), rowgames::heaps::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule(pub(super) Kind);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    /// Digit `k` is for taking `k` tokens. Digit 0 is always there; no other last digit is 0.
    Octal(Box<[u8]>),
    Grundy,
    Nim,
}

impl Rule {
    /// The most digits after the point, and so the most tokens that a move of an octal game takes.
    pub const MAX_DIGITS: usize = 1000;

    /// Flip Game with `width` pluses flipped at a time: the code with 7 in that place.
    ///
    /// # Errors
    ///
    /// If `width` is 0 or more than [`MAX_DIGITS`](Self::MAX_DIGITS).
    pub fn flip(width: usize) -> Result<Self, RuleError> {
        if !(1..=Self::MAX_DIGITS).contains(&width) {
            return Err(RuleError::Width);
        }
        let mut digits = vec![0; width + 1];
        digits[width] = LEAVE_NONE | LEAVE_ONE | LEAVE_TWO;
        Ok(Self::octal(digits))
    }

    pub(super) fn octal(mut digits: Vec<u8>) -> Self {
        digits.truncate(digits.iter().rposition(|&digit| digit != 0).unwrap_or(0) + 1);
        Self(Kind::Octal(digits.into()))
    }

    /// The digits of an octal code, from the one before the point to the last that is not 0.
    /// `None` for Nim and Grundy's game.
    pub fn digits(&self) -> Option<&[u8]> {
        match &self.0 {
            Kind::Octal(digits) => Some(digits),
            Kind::Grundy | Kind::Nim => None,
        }
    }

    /// What each move from `heap` leaves, by tokens taken and then by the smaller heap left.
    ///
    /// ```
    /// let kayles: rowgames::heaps::Rule = "kayles".parse()?;
    /// let moves: Vec<_> = kayles.moves(3).map(|leaves| leaves.to_vec()).collect();
    /// assert_eq!(moves, [vec![2], vec![1, 1], vec![1]]);
    /// # Ok::<(), rowgames::heaps::RuleError>(())
    /// ```
    pub fn moves(&self, heap: u64) -> impl Iterator<Item = Leaves> {
        self.moves_with_smaller_part(heap, u64::MAX)
    }

    /// The moves, without the splits whose smaller heap is above `at_most`.
    pub(crate) fn moves_with_smaller_part(
        &self,
        heap: u64,
        at_most: u64,
    ) -> impl Iterator<Item = Leaves> {
        let most = if self.is_nim() { heap } else { heap.min(self.most_taken() as u64) };
        (0..=most).flat_map(move |taken| {
            let (digit, rest) = (self.digit(taken), heap - taken);
            let whole = digit & if rest == 0 { LEAVE_NONE } else { LEAVE_ONE } != 0;
            let splits = if digit & LEAVE_TWO == 0 { 0 } else { self.splits_of(rest).min(at_most) };
            (u64::from(!whole)..=splits).map(move |smaller| Leaves([smaller, rest - smaller]))
        })
    }

    /// What may be left after taking `taken` tokens.
    pub(super) fn digit(&self, taken: u64) -> u8 {
        match &self.0 {
            Kind::Octal(digits) if taken < digits.len() as u64 => digits[taken as usize],
            Kind::Grundy if taken == 0 => LEAVE_TWO,
            Kind::Nim if taken > 0 => LEAVE_NONE | LEAVE_ONE,
            _ => 0,
        }
    }

    /// The numbers of tokens whose digit has `bit`, in order. Not for Nim.
    pub(super) fn takes(&self, bit: u8) -> impl Iterator<Item = usize> {
        (0..=self.most_taken()).filter(move |&taken| self.digit(taken as u64) & bit != 0)
    }

    /// The place of the last digit that is not 0. Not for Nim.
    pub(super) fn most_taken(&self) -> usize {
        self.digits().map_or(0, |digits| digits.len() - 1)
    }

    /// In how many ways `tokens` can be split: the smaller heap runs from 1 to this.
    pub(super) fn splits_of(&self, tokens: u64) -> u64 {
        if self.0 == Kind::Grundy { tokens.saturating_sub(1) / 2 } else { tokens / 2 }
    }

    /// Whether this is Nim, whose values are the heaps' own sizes and are never stored.
    pub fn is_nim(&self) -> bool {
        self.0 == Kind::Nim
    }
}

/// What a move leaves of a heap: a slice of no, one or two heaps, the smaller first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Leaves([u64; 2]);

impl Leaves {
    /// The two are in either order, and 0 stands for no heap.
    pub(crate) fn new(one: u64, other: u64) -> Self {
        Self([one.min(other), one.max(other)])
    }
}

impl Deref for Leaves {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &self.0[self.0.iter().filter(|&&heap| heap == 0).count()..]
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Leaves {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
