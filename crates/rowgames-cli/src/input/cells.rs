//! Splits a table's row into cells.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::words::{self, Token};

/// The row from a double quote that is not closed.
pub(super) struct OpenQuote<'a>(pub &'a str);

pub(super) enum Cells {
    Csv(char, Box<Reader>),
    /// They are separated as the values of a plain line are.
    Spaced,
}

impl Cells {
    pub fn csv(delimiter: u8) -> Self {
        Self::Csv(delimiter.into(), Box::new(ReaderBuilder::new().delimiter(delimiter).build()))
    }

    /// The cells of `row`, without their quotes and spaces.
    pub fn split<'a>(
        &mut self,
        row: &'a str,
    ) -> impl Iterator<Item = Result<&'a str, OpenQuote<'a>>> {
        let (mut rest, mut tokens, mut after_value) = (Some(row), words::split(row), false);
        std::iter::from_fn(move || match self {
            Self::Csv(delimiter, reader) => {
                let text =
                    rest.take()?.trim_start_matches(|it| words::is_space(it) && it != *delimiter);
                let Some(length) = cell_length(reader, text) else {
                    return Some(Err(OpenQuote(text)));
                };
                rest = text.get(length + 1..);
                Some(Ok(words::bare(&text[..length])))
            }
            Self::Spaced => loop {
                match tokens.next()? {
                    Token::Separator(_) if after_value => after_value = false,
                    Token::Separator(at) => return Some(Ok(&at[..0])),
                    token => {
                        after_value = true;
                        return Some(Ok(token.text()));
                    }
                }
            },
        })
    }
}

/// No value holds a quote, so the cell is taken where it lies and the unescaped copy is dropped.
fn cell_length(reader: &mut Reader, text: &str) -> Option<usize> {
    reader.reset();
    let (mut length, mut copy) = (0, [0; 256]);
    loop {
        let rest = &text.as_bytes()[length..];
        let (result, read, _) =
            reader.read_field(if rest.is_empty() { b"\n" } else { rest }, &mut copy);
        match result {
            ReadFieldResult::Field { .. } => break length += read - 1,
            _ if rest.is_empty() => return text.is_empty().then_some(0),
            _ => length += read,
        }
    }
    // Text after the closing quote is harmless on one line. Across lines it means that a stray
    // quote has met the opening quote of another row.
    let cell = words::trim(&text[..length]);
    let is_whole = |inside: &str| !inside.replace("\"\"", "").contains('"');
    let inside = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    (!cell.contains('\n') || inside.is_some_and(is_whole)).then_some(length)
}
