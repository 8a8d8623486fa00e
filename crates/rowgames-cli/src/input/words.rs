//! The spaces, quotes and comments that people put around values.

/// What the decoder makes of a byte that is not UTF-8. Older editors and spreadsheets save curly
/// quotes and no-break spaces so. Values are ASCII, so beside one it can only be one of those.
pub(super) const STRAY: char = char::REPLACEMENT_CHARACTER;

pub(super) const COLONS: [char; 2] = [':', '：'];

/// White space, and the invisible marks that copying and joining files leave behind.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}' | STRAY)
}

pub(super) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '‘' | '’' | '‚' | '“' | '”' | '„')
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

fn trim_start(text: &str) -> &str {
    text.trim_start_matches(is_space)
}

/// `line` with quotes, of the same length in bytes, for the strays that stand around one word.
pub(super) fn pair_strays(line: &str) -> String {
    let is_edge =
        |it: char| it != STRAY && (ends_word(it) || "*[]{}".contains(it)) || COLONS.contains(&it);
    let mut parts = line.split(STRAY).peekable();
    let mut paired = parts.next().unwrap_or("").to_owned();
    while let Some(inside) = parts.next() {
        let opens =
            paired.chars().next_back().is_none_or(is_edge) && !trim(inside).contains(is_edge);
        match parts.next_if(|after| opens && after.chars().next().is_none_or(is_edge)) {
            Some(after) => paired.extend(["“", inside, "”", after]),
            None => paired.extend(["\u{FFFD}", inside]),
        }
    }
    paired
}

/// Whether a line opens an object or an array. A title may start with a bracket too, but a word
/// follows it.
pub(super) fn starts_json(line: &str) -> bool {
    let Some(rest) = trim_start(line).strip_prefix(['[', '{']) else { return false };
    is_ignored(rest)
        || rest.trim_start().starts_with(|it| is_quote(it) || "[]{}\u{FFFD}".contains(it))
}

/// Whether it does so whatever the rest of the line may be: a quote follows its brackets.
pub(super) fn is_surely_json(start: &str) -> bool {
    starts_json(start) && start.trim_start_matches(['[', '{', ' ', '\t']).starts_with(is_quote)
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
const SPREADSHEET_ERRORS: &str = "#NAME? #ERROR! #VALUE! #REF! #NUM! #NULL! #DIV/0! #N/A \
                                  #NOM? #NOME? #NAAM? #NAMN? #NAZWA? #¿NOMBRE? #ИМЯ?";

fn is_comment(text: &str) -> bool {
    let starts =
        |error: &str| text.get(..error.len()).is_some_and(|it| it.eq_ignore_ascii_case(error));
    text.starts_with("//") || text.starts_with('#') && !SPREADSHEET_ERRORS.split(' ').any(starts)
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
        || line.len() == 5 && line.as_bytes()[..4].eq_ignore_ascii_case(b"sep=")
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

    pub fn text(self) -> &'a str {
        let (Self::Bare(text)
        | Self::Quoted(text)
        | Self::BadQuote(text)
        | Self::Separator(text)
        | Self::Equals(text)) = self;
        text
    }
}

/// The tokens of a line, up to a comment.
pub(super) fn split(line: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    tokens(line, ends_word)
}

/// [`split`], with a colon read as `=`.
pub(super) fn split_named(line: &str) -> impl Iterator<Item = Token<'_>> {
    tokens(line, |it| ends_word(it) || COLONS.contains(&it))
}

fn tokens(mut rest: &str, ends_word: fn(char) -> bool) -> impl Iterator<Item = Token<'_>> + Clone {
    let find = |text: &str, wanted: fn(char) -> bool| {
        let skipped = plain_length(text.as_bytes());
        text[skipped..].find(wanted).map_or(text.len(), |found| skipped + found)
    };
    std::iter::from_fn(move || {
        rest = trim_start(rest);
        let first = rest.chars().next().filter(|_| !is_comment(rest))?;
        let (mark, after_mark) = rest.split_at(first.len_utf8());
        let token;
        (token, rest) = if matches!(first, ',' | ';') {
            (Token::Separator(mark), after_mark)
        } else if ends_word(first) {
            (Token::Equals(mark), after_mark)
        } else if is_quote(first) {
            let (inside, closing) = after_mark.split_at(find(after_mark, is_quote));
            match closing
                .strip_prefix(is_quote)
                .filter(|it| it.chars().next().is_none_or(ends_word))
            {
                Some(after) => (Token::Quoted(trim(inside)), after),
                None => (Token::BadQuote(rest), ""),
            }
        } else {
            let (word, after) = rest.split_at(find(rest, ends_word));
            (Token::Bare(word), after)
        };
        Some(token)
    })
}

fn ends_word(character: char) -> bool {
    is_space(character) || matches!(character, ',' | ';' | '=')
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
