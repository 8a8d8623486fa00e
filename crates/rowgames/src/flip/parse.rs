//! Turns text into a [`Row`], or says what is wrong with it.

use std::str::FromStr;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use fearless_simd_macros::simd;

use super::Row;
use super::runs::WORD;

/// The minus sign of typeset text.
const TYPESET_MINUS: char = '\u{2212}';

/// Why some text is not a row. Columns count characters from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// The row holds something other than a plus or a minus.
    #[error("the row has {found:?} at position {column}; a row holds only + and -")]
    #[non_exhaustive]
    Character {
        /// Where it is.
        column: usize,
        /// What it is.
        found: char,
    },
    /// The row holds a long dash, which may stand for one minus sign or for two.
    #[error(
        "the row has a long dash ({found}) at position {column}; an editor made it from one or \
         two minus signs, so type them again with automatic dashes turned off"
    )]
    #[non_exhaustive]
    LongDash {
        /// Where it is.
        column: usize,
        /// Which dash it is.
        found: char,
    },
    /// A spreadsheet replaced the row with an error such as `#NAME?`.
    #[error(
        "the row is an error such as #NAME?, so a spreadsheet took it for a formula; \
         format the cells as text and enter the row again"
    )]
    Formula,
    /// The row has more than [`Row::MAX_LEN`] characters.
    #[error("the row is longer than the limit of {} characters", Row::MAX_LEN)]
    TooLong,
    /// The system refused the memory for the row, which is a bit for each character.
    #[error("there is not enough memory to hold the row")]
    OutOfMemory,
}

impl ParseError {
    /// The character at fault, counted from 1, if one is.
    pub fn column(&self) -> Option<usize> {
        match *self {
            Self::Character { column, .. } | Self::LongDash { column, .. } => Some(column),
            Self::Formula => Some(1),
            Self::TooLong | Self::OutOfMemory => None,
        }
    }
}

impl FromStr for Row {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.len() > Self::MAX_LEN && text.chars().count() > Self::MAX_LEN {
            return Err(ParseError::TooLong);
        }
        parse_ascii(Level::new(), text.as_bytes())?.map_or_else(|| parse_characters(text), Ok)
    }
}

/// The fast path, for text that holds nothing but `+` and `-`.
fn parse_ascii(level: Level, text: &[u8]) -> Result<Option<Row>, ParseError> {
    let mut row = Row::minuses(text.len()).map_err(|_| ParseError::OutOfMemory)?;
    let words = row.words_mut();
    let is_valid = dispatch!(level, simd => pack(simd, text, words));
    Ok(is_valid.then_some(row))
}

/// Packs 64 characters into each word, and says whether all were `+` or `-`.
#[simd]
fn pack<S: Simd>(simd: S, text: &[u8], words: &mut [u64]) -> bool {
    let (whole, rest) = text.as_chunks::<WORD>();
    let mut padded = [b'-'; WORD];
    padded[..rest.len()].copy_from_slice(rest);
    let mut valid = u64::MAX;
    for (index, word) in words.iter_mut().enumerate() {
        let characters = u8x64::from_slice(simd, whole.get(index).unwrap_or(&padded));
        *word = characters.simd_eq(b'+').to_bitmask();
        valid &= *word | characters.simd_eq(b'-').to_bitmask();
    }
    valid == u64::MAX
}

/// The general path, which takes the typeset minus too and finds the first fault.
fn parse_characters(text: &str) -> Result<Row, ParseError> {
    // The word in the middle depends on the spreadsheet and on its language.
    if text.starts_with('#') && text.ends_with(['?', '!']) {
        return Err(ParseError::Formula);
    }
    let mut row = Row::minuses(text.chars().count()).map_err(|_| ParseError::OutOfMemory)?;
    let words = row.words_mut();
    for (index, found) in text.chars().enumerate() {
        let column = index + 1;
        let is_plus = match found {
            '+' => true,
            '-' | TYPESET_MINUS => false,
            '\u{2012}'..='\u{2015}' => return Err(ParseError::LongDash { column, found }),
            _ => return Err(ParseError::Character { column, found }),
        };
        words[index / WORD] |= u64::from(is_plus) << (index % WORD);
    }
    Ok(row)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_path_equals_the_general_one_with_and_without_cpu_detection() {
        let text: String = (0..200u32).map(|n| ['+', '-'][n.count_ones() as usize % 2]).collect();
        for level in [Level::baseline(), Level::new()] {
            for len in 0..text.len() {
                let flawed = format!("{},{}", &text[..len], &text[len..]);
                for text in [&text[..len], &flawed] {
                    assert_eq!(
                        parse_ascii(level, text.as_bytes()),
                        Ok(parse_characters(text).ok())
                    );
                }
            }
        }
    }
}
