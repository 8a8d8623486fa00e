use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::Rules;
use super::runs::{Runs, WORD};
use crate::Limit;

/// A row of `+` and `-`. It takes a bit for each character, and its clones share them.
///
/// ```
/// use rowgames::flip::{Row, Rules};
///
/// let row: Row = "+++-++".parse()?;
/// assert_eq!(row.runs().collect::<Vec<_>>(), [0..3, 4..6]);
/// assert_eq!(row.moves(Rules::default()).collect::<Vec<_>>(), [0, 1, 4]);
/// assert_eq!(row.after(1, Rules::default()), Some("+---++".parse()?));
/// # Ok::<(), rowgames::flip::ParseError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Row {
    /// Character `i` is a plus when bit `i % 64` of word `i / 64` is set. Bits past the end are 0.
    words: Words,
    len: usize,
}

/// A row has `One` exactly when it fits in a word, so that the judge's rows allocate nothing.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Words {
    One(u64),
    Many(Arc<Vec<u64>>),
}

impl Default for Words {
    fn default() -> Self {
        Self::One(0)
    }
}

impl Row {
    /// The most characters that a row may have.
    pub const MAX_LEN: usize = 1_000_000_000;

    /// A row of `len` minuses, unless the system refuses the memory.
    pub(super) fn minuses(len: usize) -> Result<Self, Limit> {
        if len <= WORD {
            return Ok(Self { words: Words::One(0), len });
        }
        let mut words = Vec::new();
        words.try_reserve_exact(len.div_ceil(WORD)).map_err(|_| Limit::Memory)?;
        words.resize(len.div_ceil(WORD), 0);
        Ok(Self { words: Words::Many(Arc::new(words)), len })
    }

    /// A copy that shares nothing, unless the system refuses the memory.
    pub(crate) fn try_copy(&self) -> Result<Self, Limit> {
        let mut copy = Self::minuses(self.len)?;
        copy.words_mut().copy_from_slice(self.words());
        Ok(copy)
    }

    #[inline]
    pub(super) fn words(&self) -> &[u64] {
        match &self.words {
            Words::One(word) => std::slice::from_ref(word),
            Words::Many(words) => words,
        }
    }

    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        match &mut self.words {
            Words::One(word) => std::slice::from_mut(word),
            Words::Many(words) => Arc::make_mut(words).as_mut_slice(),
        }
    }

    /// Makes the move at `index`, or takes it back.
    pub(crate) fn flip(&mut self, index: usize, rules: Rules) {
        let words = self.words_mut();
        for index in index..index + rules.width() {
            words[index / WORD] ^= 1 << (index % WORD);
        }
    }

    /// The number of characters.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the row has no characters.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether there is a plus at `index`. There is none past the end.
    pub fn is_plus(&self, index: usize) -> bool {
        index < self.len && self.words()[index / WORD] >> (index % WORD) & 1 == 1
    }

    /// Each unbroken run of pluses, from left to right.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        Runs::new(self.words())
    }

    /// Every legal move, as the index of its leftmost plus, from left to right.
    pub fn moves(&self, rules: Rules) -> impl Iterator<Item = usize> {
        self.runs().flat_map(move |run| rules.moves_in(run))
    }

    /// The row after the move at `index`, or `None` if that move is not legal.
    pub fn after(&self, index: usize, rules: Rules) -> Option<Self> {
        if !(index..index.checked_add(rules.width())?).all(|index| self.is_plus(index)) {
            return None;
        }
        let mut next = self.clone();
        next.flip(index, rules);
        Some(next)
    }

    /// Every row that one move leads to, in the order of [`moves`](Self::moves).
    pub fn next_rows(&self, rules: Rules) -> impl Iterator<Item = Self> {
        self.moves(rules).filter_map(move |index| self.after(index, rules))
    }
}

impl fmt::Display for Row {
    /// Writes in pieces, so that a long row is never held as text.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (&word, start) in self.words().iter().zip((0..self.len).step_by(WORD)) {
            let text: [u8; WORD] =
                std::array::from_fn(|bit| if word >> bit & 1 == 1 { b'+' } else { b'-' });
            let text = &text[..WORD.min(self.len - start)];
            f.write_str(str::from_utf8(text).map_err(|_| fmt::Error)?)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Row(\"{self}\")")
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Row {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
