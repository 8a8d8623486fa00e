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

/// Whether a line is empty, a row of bare separators, a comment or a Markdown code fence.
pub(super) fn is_ignored(line: &str) -> bool {
    let line = trim_start(line);
    is_comment(line)
        || line.starts_with("```")
        || line.chars().all(|next| is_space(next) || matches!(next, ',' | ';'))
}

/// The length of the start of `text` that holds only capitals, digits and signs.
#[inline]
pub(super) fn plain_length(text: &[u8]) -> usize {
    let plain = |byte: u8| {
        byte.is_ascii_uppercase() | byte.is_ascii_digit() | (byte == b'+') | (byte == b'-')
    };
    // With no early exit inside a block, a long row is scanned by vector code.
    let all_plain = |block: &&[u8; 64]| block.iter().fold(true, |all, &byte| all & plain(byte));
    let skipped = 64 * text.as_chunks().0.iter().take_while(all_plain).count();
    skipped + text[skipped..].iter().take_while(|&&byte| plain(byte)).count()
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
