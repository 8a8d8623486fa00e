//! Splits a table's row into cells.
//!
//! The csv crate is not used, since it reads on past a stray quote without a word, does not say in
//! which column a cell starts, and copies every row.

use super::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Delimiter {
    Byte(u8),
    /// Whatever may separate the values of a plain line.
    Spaces,
}

/// The row from a double quote that is not closed.
pub(super) struct OpenQuote<'a>(pub &'a str);

/// The cells of `row`, without their quotes and spaces.
pub(super) fn split(
    row: &str,
    delimiter: Delimiter,
) -> impl Iterator<Item = Result<&str, OpenQuote<'_>>> {
    let (mut rest, mut tokens, mut after_value) = (Some(row), words::split(row), false);
    std::iter::from_fn(move || match delimiter {
        Delimiter::Byte(byte) => {
            let text = rest.take()?;
            Some(cell_length(text, byte).map(|length| {
                rest = text.get(length + 1..);
                words::bare(&text[..length])
            }))
        }
        Delimiter::Spaces => loop {
            use words::Token::{BadQuote, Bare, Equals, Quoted, Separator};
            match tokens.next()? {
                Separator(_) if after_value => after_value = false,
                Separator(at) => return Some(Ok(&at[..0])),
                Bare(text) | Quoted(text) | Equals(text) | BadQuote(text) => {
                    after_value = true;
                    return Some(Ok(text));
                }
            }
        },
    })
}

fn cell_length(text: &str, delimiter: u8) -> Result<usize, OpenQuote<'_>> {
    let bytes = text.as_bytes();
    let next_delimiter = |from: usize| {
        memchr::memchr(delimiter, &bytes[from..]).map_or(bytes.len(), |found| from + found)
    };
    let content =
        text.trim_start_matches(|next| words::is_space(next) && next != char::from(delimiter));
    if !content.starts_with('"') {
        return Ok(next_delimiter(0));
    }
    let mut closed = text.len() - content.len() + 1;
    loop {
        closed += 1 + memchr::memchr(b'"', &bytes[closed..]).ok_or(OpenQuote(content))?;
        if bytes.get(closed) != Some(&b'"') {
            break;
        }
        closed += 1;
    }
    let length = next_delimiter(closed);
    // Text after the closing quote is harmless on one line. Across lines it means that a stray
    // quote has met the opening quote of another row.
    if !words::trim(&text[closed..length]).is_empty() && text[..length].contains('\n') {
        return Err(OpenQuote(content));
    }
    Ok(length)
}
