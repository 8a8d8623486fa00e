//! The spaces, quotes and comments that people put around values.

/// What the decoder makes of a byte that is not UTF-8. Older editors and spreadsheets save curly
/// quotes and no-break spaces so. Values are ASCII, so beside one it counts as one of those.
pub(super) const STRAY: char = char::REPLACEMENT_CHARACTER;

pub(super) const COLONS: [char; 2] = [':', '：'];
pub(super) const BAD_QUOTE: &str = "this quote has no match at the end of its value";

/// What a spreadsheet shows for a cell that it took for a formula, as it does a Flip row.
const SPREADSHEET_ERRORS: &str = "#NAME? #ERROR! #VALUE! #REF! #NUM! #NULL! #DIV/0! #N/A \
                                  #NOM? #NOME? #NAAM? #NAMN? #NAZWA? #¿NOMBRE? #ИМЯ?";

/// White space, and the invisible marks that copying and joining files leave behind.
pub(super) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}' | STRAY)
}

pub(super) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '‘' | '’' | '‚' | '“' | '”' | '„')
}

#[inline]
pub(super) fn trim(text: &str) -> &str {
    // Nearly every value has nothing to trim, and its end bytes show that without decoding them.
    match text.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => text,
        _ => text.trim_matches(is_space),
    }
}

pub(super) fn trim_start(text: &str) -> &str {
    text.trim_start_matches(is_space)
}

/// `text` without the spaces and pairs of quotes around it.
#[inline]
pub fn bare(text: &str) -> &str {
    let mut text = trim(text);
    while let Some(inner) = text.strip_prefix(is_quote).and_then(|it| it.strip_suffix(is_quote)) {
        text = trim(inner);
    }
    text
}

/// What follows `start` in `text`, whatever their letter case.
pub(super) fn after<'a>(start: &str, text: &'a str) -> Option<&'a str> {
    text.get(start.len()..).filter(|_| text[..start.len()].eq_ignore_ascii_case(start))
}

pub(super) fn is_comment(text: &str) -> bool {
    let is_error = || SPREADSHEET_ERRORS.split(' ').any(|error| after(error, text).is_some());
    text.starts_with("//") || text.starts_with('#') && !is_error()
}

/// Whether a line is empty, bare separators, a comment, a Markdown fence or Excel's `sep=;`.
pub(super) fn is_ignored(line: &str) -> bool {
    let line = trim_start(line);
    is_comment(line)
        || line.starts_with("```")
        || after("sep=", line).is_some_and(|rest| rest.len() == 1)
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Bare,
    /// Its text is what is inside the quotes.
    Quoted,
    /// The rest of the line, from a quote that is not closed or is closed in the middle of a word.
    BadQuote,
    /// A comma or a semicolon.
    Separator,
    Equals,
}

/// The tokens of a line up to a comment, each with its slice of the line.
pub(super) fn split(line: &str) -> impl Iterator<Item = (Token, &str)> + Clone {
    tokens(line, ends_word)
}

/// [`split`], with a colon read as `=`.
pub(super) fn split_named(line: &str) -> impl Iterator<Item = (Token, &str)> {
    tokens(line, |it| ends_word(it) || COLONS.contains(&it))
}

fn ends_word(character: char) -> bool {
    is_space(character) || matches!(character, ',' | ';' | '=')
}

fn tokens(mut rest: &str, ends: fn(char) -> bool) -> impl Iterator<Item = (Token, &str)> + Clone {
    let is_end = move |after: &str| after.chars().next().is_none_or(ends);
    let is_blank = |it| is_space(it) && it != STRAY;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(is_blank);
        // Two strays around one word are quotes. Any other is a space.
        while let Some(opened) = rest.strip_prefix(STRAY) {
            let (inside, after) = opened.split_once(STRAY).unwrap_or((",", ""));
            if is_end(after) && !trim(inside).contains(ends) {
                rest = after;
                return Some((Token::Quoted, trim(inside)));
            }
            rest = opened.trim_start_matches(is_blank);
        }
        let first = rest.chars().next().filter(|_| !is_comment(rest))?;
        let (mark, after_mark) = rest.split_at(first.len_utf8());
        let (token, text, after) = match first {
            ',' | ';' => (Token::Separator, mark, after_mark),
            _ if ends(first) => (Token::Equals, mark, after_mark),
            _ if is_quote(first) => {
                let (inside, closing) = split_before(after_mark, is_quote);
                let after = closing.strip_prefix(is_quote).filter(|after| is_end(after));
                after.map_or((Token::BadQuote, rest, ""), |it| (Token::Quoted, trim(inside), it))
            }
            _ => {
                let (word, after) = split_before(rest, ends);
                (Token::Bare, word, after.trim_start_matches(STRAY))
            }
        };
        rest = after;
        Some((token, text))
    })
}

fn split_before(text: &str, wanted: fn(char) -> bool) -> (&str, &str) {
    let plain = plain_length(text.as_bytes());
    text.split_at(text[plain..].find(wanted).map_or(text.len(), |found| plain + found))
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
