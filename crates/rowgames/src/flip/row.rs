use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::Rules;
use super::runs::{Runs, WORD};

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
    words: Arc<[u64]>,
    len: usize,
}

impl Row {
    /// The most characters that a row may have.
    pub const MAX_LEN: usize = 1_000_000_000;

    pub(super) fn from_words(words: Arc<[u64]>, len: usize) -> Self {
        Self { words, len }
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.words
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
        index < self.len && self.words[index / WORD] >> (index % WORD) & 1 == 1
    }

    /// Each unbroken run of pluses, from left to right.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        Runs::new(&self.words)
    }

    /// Every legal move, as the index of its leftmost plus, from left to right.
    pub fn moves(&self, rules: Rules) -> impl Iterator<Item = usize> {
        self.runs().flat_map(move |run| rules.moves_in(run))
    }

    /// The row after the move at `index`, or `None` if that move is not legal.
    pub fn after(&self, index: usize, rules: Rules) -> Option<Self> {
        let flipped = index..index.checked_add(rules.width())?;
        if !flipped.clone().all(|index| self.is_plus(index)) {
            return None;
        }
        let mut next = self.clone();
        toggle(Arc::make_mut(&mut next.words), flipped);
        Some(next)
    }

    /// Every row that one move leads to, in the order of [`moves`](Self::moves).
    pub fn next_rows(&self, rules: Rules) -> impl Iterator<Item = Self> {
        self.moves(rules).filter_map(move |index| self.after(index, rules))
    }
}

/// Turns the pluses in `range` into minuses, or back.
pub(super) fn toggle(words: &mut [u64], range: Range<usize>) {
    for index in range {
        words[index / WORD] ^= 1 << (index % WORD);
    }
}

impl fmt::Display for Row {
    /// Writes in pieces, so that a long row is never held as text.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (&word, start) in self.words.iter().zip((0..self.len).step_by(WORD)) {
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
