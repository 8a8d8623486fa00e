//! Splits a table's row into cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::words::{self, Token};

pub(super) enum Cells {
    Csv(char, Box<Reader>),
    /// They are separated as the values of a plain line are.
    Spaced,
}

impl Cells {
    pub fn csv(delimiter: u8) -> Self {
        Self::Csv(delimiter.into(), Box::new(ReaderBuilder::new().delimiter(delimiter).build()))
    }

    /// The cells of `row`, without their quotes and spaces. An error is the rest of the row, from a
    /// double quote that is not closed.
    pub fn split<'a>(&mut self, row: &'a str) -> impl Iterator<Item = Result<&'a str, &'a str>> {
        let (mut rest, mut tokens) = (Some(row), words::split(row).peekable());
        std::iter::from_fn(move || {
            let Self::Csv(delimiter, reader) = self else {
                let (token, text) = tokens.next()?;
                let is_empty = token == Token::Separator;
                tokens.next_if(|&(next, _)| next == Token::Separator && !is_empty);
                return Some(Ok(if is_empty { &text[..0] } else { text }));
            };
            let text =
                rest.take()?.trim_start_matches(|it| words::is_space(it) && it != *delimiter);
            let length = cell_length(reader, text);
            rest = length.and_then(|length| text.get(length + 1..));
            Some(length.map(|length| words::bare(&text[..length])).ok_or(text))
        })
    }
}

/// No value holds a quote, so the cell is taken where it lies and the unescaped copy is dropped.
#[inline]
fn cell_length(reader: &mut Reader, text: &str) -> Option<usize> {
    reader.reset();
    let (mut length, mut copy) = (0, [0; 64]);
    loop {
        let rest = &text.as_bytes()[length..];
        match reader.read_field(if rest.is_empty() { b"\n" } else { rest }, &mut copy) {
            (ReadFieldResult::Field { .. }, read, _) => break length += read - 1,
            _ if rest.is_empty() => return text.is_empty().then_some(0),
            (_, read, _) => length += read,
        }
    }
    // Text after the closing quote is harmless on one line. Across lines it means that a stray
    // quote has met the opening quote of another row.
    let cell = words::trim(&text[..length]);
    let is_whole = |inside: &str| !inside.replace("\"\"", "").contains('"');
    let inside = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let spans_lines = text.starts_with('"') && cell.contains('\n');
    (!spans_lines || inside.is_some_and(is_whole)).then_some(length)
}
