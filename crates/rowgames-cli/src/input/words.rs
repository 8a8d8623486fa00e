//! The spaces, quotes and comments that people put around values.

/// White space, and the invisible marks that copying and joining files leave behind.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}')
}

pub(super) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '‘' | '’' | '‚' | '“' | '”' | '„')
}

pub(super) fn trim(text: &str) -> &str {
    trim_start(text).trim_end_matches(is_space)
}

pub(super) fn trim_start(text: &str) -> &str {
    text.trim_start_matches(is_space)
}

/// `text` without the spaces and pairs of quotes around it.
pub fn bare(text: &str) -> &str {
    let mut text = trim(text);
    while let Some(inner) = text.strip_prefix(is_quote).and_then(|rest| rest.strip_suffix(is_quote))
    {
        text = trim(inner);
    }
    text
}

/// What a spreadsheet shows for a cell that it took for a formula, as it does a Flip row.
const SPREADSHEET_ERRORS: [&str; 15] = [
    "#NAME?",
    "#ERROR!",
    "#VALUE!",
    "#REF!",
    "#NUM!",
    "#NULL!",
    "#DIV/0!",
    "#N/A",
    "#NOM?",
    "#NOME?",
    "#NAAM?",
    "#NAMN?",
    "#NAZWA?",
    "#¿NOMBRE?",
    "#ИМЯ?",
];

fn is_comment(text: &str) -> bool {
    let starts_with = |error: &&str| {
        text.get(..error.len()).is_some_and(|start| start.eq_ignore_ascii_case(error))
    };
    text.starts_with("//") || text.starts_with('#') && !SPREADSHEET_ERRORS.iter().any(starts_with)
}

/// What stands before a `#` comment at the end of `text`, if it has one.
pub(super) fn before_comment(text: &str) -> Option<&str> {
    let (before, comment) = text.split_at(memchr::memchr(b'#', text.as_bytes())?);
    (before.ends_with(is_space) && is_comment(comment)).then_some(before)
}

/// Whether a line is empty, a row of bare separators, a comment, a Markdown code fence or
/// Excel's `sep=;`.
pub(super) fn is_ignored(line: &str) -> bool {
    let line = trim_start(line);
    is_comment(line)
        || line.starts_with("```")
        || line.strip_prefix("sep=").is_some_and(|rest| rest.len() == 1)
        || line.chars().all(|next| is_space(next) || matches!(next, ',' | ';'))
}

fn is_plain(byte: u8) -> bool {
    byte.is_ascii_uppercase() | byte.is_ascii_digit() | (byte == b'+') | (byte == b'-')
}

/// The length of the start of `text` that holds only capitals, digits and signs.
#[inline]
pub(super) fn plain_length(text: &[u8]) -> usize {
    let mut length = 0;
    while let Some(&word) = text[length..].first_chunk() {
        let others = !plain_bytes(u64::from_le_bytes(word)) & TOP_BITS;
        if others != 0 {
            return length + others.trailing_zeros() as usize / 8;
        }
        length += 8;
        if length == 64 {
            length += sign_blocks(&text[length..]);
        }
    }
    length + text[length..].iter().take_while(|&&byte| is_plain(byte)).count()
}

const TOP_BITS: u64 = u64::from_le_bytes([0x80; 8]);

/// [`is_plain`] for eight bytes at once, in the top bit of each. Adding `128 - n` to a byte of
/// seven bits carries into its top bit if it is at least `n`, and never into the next byte.
#[inline]
fn plain_bytes(word: u64) -> u64 {
    let at_least = |least: u8| (word & !TOP_BITS) + u64::from_le_bytes([0x80 - least; 8]);
    let within = |first: u8, last: u8| at_least(first) & !at_least(last + 1);
    (within(b'A', b'Z') | within(b'0', b'9') | within(b'+', b'+') | within(b'-', b'-')) & !word
}

/// With no early exit inside a block, a long row is scanned by vector code.
fn sign_blocks(text: &[u8]) -> usize {
    let all_signs = |block: &&[u8; 128]| {
        block.iter().fold(true, |all, &byte| all & ((byte == b'+') | (byte == b'-')))
    };
    128 * text.as_chunks().0.iter().take_while(all_signs).count()
}

/// A piece of a line. Each holds its slice of the line, for messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Bare(&'a str),
    /// What is inside the quotes.
    Quoted(&'a str),
    /// The rest of the line, from a quote that is not closed or is closed in the middle of a word.
    BadQuote(&'a str),
    /// A comma or a semicolon.
    Separator(&'a str),
    Equals(&'a str),
}

pub(super) const BAD_QUOTE: &str = "this quote has no match at the end of its value";

impl<'a> Token<'a> {
    pub fn value(self) -> Option<&'a str> {
        match self {
            Self::Bare(text) | Self::Quoted(text) => Some(text),
            _ => None,
        }
    }
}

/// The tokens of a line, up to a comment.
pub(super) fn split(line: &str) -> impl Iterator<Item = Token<'_>> {
    let mut rest = line;
    std::iter::from_fn(move || {
        rest = trim_start(rest);
        let first = rest.chars().next().filter(|_| !is_comment(rest))?;
        let (token, length) = match first {
            ',' | ';' => (Token::Separator(&rest[..1]), 1),
            '=' => (Token::Equals(&rest[..1]), 1),
            _ if is_quote(first) => {
                quoted(rest, first.len_utf8()).unwrap_or((Token::BadQuote(rest), rest.len()))
            }
            _ => {
                let length = find_after_plain(rest, ends_word).unwrap_or(rest.len());
                (Token::Bare(&rest[..length]), length)
            }
        };
        rest = &rest[length..];
        Some(token)
    })
}

fn ends_word(character: char) -> bool {
    is_space(character) || matches!(character, ',' | ';' | '=')
}

fn find_after_plain(text: &str, wanted: fn(char) -> bool) -> Option<usize> {
    let skipped = plain_length(text.as_bytes());
    Some(skipped + text[skipped..].find(wanted)?)
}

fn quoted(text: &str, opening: usize) -> Option<(Token<'_>, usize)> {
    let closing = opening + find_after_plain(&text[opening..], is_quote)?;
    let after = text[closing..].strip_prefix(is_quote)?;
    let token = Token::Quoted(trim(&text[opening..closing]));
    after.chars().next().is_none_or(ends_word).then_some((token, text.len() - after.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_is_judged_alike_at_every_offset() {
        for (offset, byte) in (0..400).flat_map(|offset| (0..=255).map(move |byte| (offset, byte)))
        {
            let mut text = [b'+'; 400];
            text[offset] = byte;
            assert_eq!(plain_length(&text), if is_plain(byte) { 400 } else { offset });
        }
    }
}
