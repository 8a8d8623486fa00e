//! Turns text into a [`Row`], or says what is wrong with it.

use std::str::FromStr;

use super::Row;
use super::row::WORD;

/// The minus sign of typeset text.
const TYPESET_MINUS: char = '\u{2212}';

/// What spreadsheets leave in a cell whose text they failed to evaluate.
const FORMULA_ERRORS: [&str; 3] = ["#NAME?", "#VALUE!", "#ERROR!"];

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
        "the row is {found}, so a spreadsheet took it for a formula; \
         format the cells as text and enter the row again"
    )]
    #[non_exhaustive]
    Formula {
        /// What the spreadsheet wrote.
        found: &'static str,
    },
    /// The row has more than [`Row::MAX_LEN`] characters.
    #[error("the row is longer than the limit of {} characters", Row::MAX_LEN)]
    TooLong,
}

impl ParseError {
    /// The character at fault, counted from 1, if one is.
    pub fn column(&self) -> Option<usize> {
        match *self {
            Self::Character { column, .. } | Self::LongDash { column, .. } => Some(column),
            Self::Formula { .. } => Some(1),
            Self::TooLong => None,
        }
    }
}

impl FromStr for Row {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.len() > Self::MAX_LEN && text.chars().count() > Self::MAX_LEN {
            return Err(ParseError::TooLong);
        }
        parse_ascii(text.as_bytes()).map_or_else(|| parse_characters(text), Ok)
    }
}

/// The fast path, for text that holds nothing but `+` and `-`.
fn parse_ascii(text: &[u8]) -> Option<Row> {
    let mut faults = 0;
    let words = text.chunks(WORD).map(|chunk| match chunk.try_into() {
        Ok(whole) => pack(whole, &mut faults),
        Err(_) => {
            let mut padded = [b'-'; WORD];
            padded[..chunk.len()].copy_from_slice(chunk);
            pack(&padded, &mut faults)
        }
    });
    let row = Row::from_words(words.collect(), text.len());
    (faults == 0).then_some(row)
}

/// Packs 64 characters into a bit each, eight at a time. Any stranger sets a bit of `faults`.
fn pack(text: &[u8; WORD], faults: &mut u64) -> u64 {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    /// Multiplying by this moves the lowest bit of byte `i` to bit `56 + i`.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    const PLUS: u64 = (b'+' ^ b'-') as u64;

    let mut word = 0;
    for (index, eight) in text.as_chunks::<8>().0.iter().enumerate() {
        // A minus becomes 0b000 and a plus 0b110.
        let bytes = u64::from_le_bytes(*eight) ^ (EACH_BYTE * u64::from(b'-'));
        let pluses = (bytes >> 1) & EACH_BYTE;
        *faults |= bytes ^ (pluses * PLUS);
        word |= (pluses.wrapping_mul(GATHER) >> 56) << (8 * index);
    }
    word
}

/// The general path, which takes the typeset minus too and finds the first fault.
fn parse_characters(text: &str) -> Result<Row, ParseError> {
    if let Some(&found) = FORMULA_ERRORS.iter().find(|error| error.eq_ignore_ascii_case(text)) {
        return Err(ParseError::Formula { found });
    }
    let (mut words, mut len) = (Vec::new(), 0);
    for found in text.chars() {
        let column = len + 1;
        let is_plus = match found {
            '+' => true,
            '-' | TYPESET_MINUS => false,
            '\u{2012}'..='\u{2015}' => return Err(ParseError::LongDash { column, found }),
            _ => return Err(ParseError::Character { column, found }),
        };
        if len % WORD == 0 {
            words.push(0);
        }
        words[len / WORD] |= u64::from(is_plus) << (len % WORD);
        len += 1;
    }
    Ok(Row::from_words(words.into(), len))
}
