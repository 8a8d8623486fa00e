//! Finds the extent of a JSON value in the unread input, and the members that a case needs.
//!
//! serde_json is not used, since it cannot go on after a bad object, and it refuses the single and
//! curly quotes, comments and last commas that people's files have.

use std::borrow::Cow;
use std::ops::Range;

use super::source::Source;
use super::{Schema, Sink, words};
use crate::error::Error;

const MAX_DEPTH: usize = 128;

pub(super) enum Failure {
    /// The text at this offset is not JSON.
    Syntax(usize, Cow<'static, str>),
    Fatal(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

type Parsed<T> = Result<T, Failure>;

/// The value of a key that the schema names.
#[derive(Clone)]
pub(super) struct Member {
    /// For a string, what is inside its quotes.
    pub range: Range<usize>,
    pub is_string: bool,
    pub is_repeated: bool,
}

pub(super) struct Parser<'a, 'b> {
    source: &'a mut Source,
    sink: &'a mut Sink<'b>,
    schema: Schema,
    /// How many unread bytes have been parsed.
    pub offset: usize,
    /// Those of the outermost object.
    pub members: [Option<Member>; 2],
}

impl<'a, 'b> Parser<'a, 'b> {
    pub fn new(source: &'a mut Source, schema: Schema, sink: &'a mut Sink<'b>) -> Self {
        Self { source, sink, schema, offset: 0, members: [None, None] }
    }

    /// Parses a value. For a string, it returns the range inside the quotes.
    pub fn value(&mut self, depth: usize) -> Parsed<Option<Range<usize>>> {
        match self.peek()? {
            Some('{' | '[') if depth == MAX_DEPTH => {
                let message = format!("it is nested deeper than the limit of {MAX_DEPTH} levels");
                return Err(Failure::Syntax(self.offset, message.into()));
            }
            Some('{') => self.items('}', |parser| parser.member(depth))?,
            Some('[') => self.items(']', |parser| parser.value(depth + 1).map(drop))?,
            Some(quote) if words::is_quote(quote) => return self.string(quote).map(Some),
            _ => self.scalar()?,
        }
        Ok(None)
    }

    fn items(&mut self, closing: char, item: impl Fn(&mut Self) -> Parsed<()>) -> Parsed<()> {
        self.offset += 1;
        while self.skip_space()? != Some(closing) {
            item(self)?;
            match self.skip_space()? {
                Some(',') => self.offset += 1,
                Some(next) if next == closing => break,
                _ if closing == '}' => return self.fail("a comma or } is missing"),
                _ => return self.fail("a comma or ] is missing"),
            }
        }
        self.offset += 1;
        Ok(())
    }

    fn member(&mut self, depth: usize) -> Parsed<()> {
        let key = match self.peek()? {
            Some(quote) if words::is_quote(quote) => self.string(quote)?,
            _ => return self.fail("a key in quotes is missing"),
        };
        if self.skip_space()? != Some(':') {
            return self.fail("a colon is missing after the key");
        }
        self.offset += 1;
        self.skip_space()?;
        let start = self.offset;
        let string = self.value(depth + 1)?;
        if depth == 0
            && let Some(index) =
                self.schema.index_of(words::trim(&unescape(self.source.text(key)?)))
        {
            let (is_string, is_repeated) = (string.is_some(), self.members[index].is_some());
            let range = string.unwrap_or(start..self.offset);
            self.members[index] = Some(Member { range, is_string, is_repeated });
        }
        Ok(())
    }

    fn string(&mut self, opening: char) -> Parsed<Range<usize>> {
        let quote_at = self.offset;
        self.offset += self.width(opening);
        let start = self.offset;
        loop {
            self.offset = match opening {
                '"' | '\'' => {
                    let search = |bytes: &[u8]| memchr::memchr3(opening as u8, b'\\', b'\n', bytes);
                    self.source.find(self.offset, search, self.sink)?
                }
                _ => self.offset + words::plain_length(&self.source.unread()[self.offset..]),
            };
            let next = match self.peek()? {
                None | Some('\n') => {
                    return Err(Failure::Syntax(quote_at, "this quote is never closed".into()));
                }
                Some(next) => next,
            };
            let end = self.offset;
            self.offset += self.width(next);
            if closes(opening, next) {
                return Ok(start..end);
            }
            if next == '\\'
                && let Some(escaped) = self.peek()?.filter(|&escaped| escaped != '\n')
            {
                self.offset += self.width(escaped);
            }
        }
    }

    /// A number, `true`, `false` or `null`. No case needs one, so its spelling is not checked.
    fn scalar(&mut self) -> Parsed<()> {
        let start = self.offset;
        while self.peek()?.is_some_and(|next| next.is_ascii_alphanumeric() || "+-.".contains(next))
        {
            self.offset += 1;
        }
        if self.offset == start { self.fail("a value is missing") } else { Ok(()) }
    }

    /// Skips spaces and comments, and returns what follows.
    fn skip_space(&mut self) -> Parsed<Option<char>> {
        loop {
            match self.gap()? {
                0 => return Ok(self.peek()?),
                length => self.offset += length,
            }
        }
    }

    /// The length of the space or the comment that comes next, or 0.
    pub fn gap(&mut self) -> Result<usize, Error> {
        match self.peek()? {
            Some(space) if words::is_space(space) => Ok(self.width(space)),
            Some('#' | '/' | '`') => {
                let end = self.source.line_end(self.offset, self.sink)?.unwrap_or(self.offset);
                let ignored = words::is_ignored(&self.source.text(self.offset..end)?);
                Ok(if ignored { end - self.offset } else { 0 })
            }
            _ => Ok(0),
        }
    }

    #[inline]
    fn peek(&mut self) -> Result<Option<char>, Error> {
        match self.source.byte(self.offset, self.sink)? {
            Some(lead) if !lead.is_ascii() => self.peek_wide(lead).map(Some),
            byte => Ok(byte.map(char::from)),
        }
    }

    /// A character of UTF-8, or else one byte of Windows-1252.
    fn peek_wide(&mut self, lead: u8) -> Result<char, Error> {
        let mut end = self.offset + 1;
        while end < self.offset + lead.leading_ones().min(4) as usize
            && self.source.byte(end, self.sink)?.is_some_and(|byte| byte & 0xC0 == 0x80)
        {
            end += 1;
        }
        Ok(self
            .source
            .text(self.offset..end)?
            .chars()
            .next()
            .unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    /// How many bytes `peeked` takes in the input.
    fn width(&self, peeked: char) -> usize {
        let is_utf8 = || {
            self.source.unread()[self.offset..]
                .starts_with(peeked.encode_utf8(&mut [0; 4]).as_bytes())
        };
        if peeked.is_ascii() || !is_utf8() { 1 } else { peeked.len_utf8() }
    }

    fn fail<T>(&self, message: &'static str) -> Parsed<T> {
        Err(Failure::Syntax(self.offset, message.into()))
    }
}

/// An apostrophe does not close a string in double quotes, of any shape.
fn closes(opening: char, next: char) -> bool {
    let is_double = |quote| matches!(quote, '"' | '“' | '”' | '„');
    words::is_quote(next) && is_double(opening) == is_double(next)
}

/// Resolves the escapes that a valid value can have. Python writes U+2212 as one, and .NET `+`.
/// Any other is kept, for the game to refuse.
pub(super) fn unescape(text: Cow<'_, str>) -> Cow<'_, str> {
    if memchr::memchr(b'\\', text.as_bytes()).is_none() {
        return text;
    }
    let (mut plain, mut rest) = (String::with_capacity(text.len()), &*text);
    while let Some((before, escape)) = rest.split_once('\\') {
        let code = |digits: &str| {
            u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
        };
        let (character, length) = match escape.bytes().next() {
            Some(b'u') => escape
                .get(1..5)
                .and_then(code)
                .and_then(char::from_u32)
                .map_or(('\\', 0), |found| (found, 5)),
            Some(b'n') => ('\n', 1),
            Some(b'r') => ('\r', 1),
            Some(b't') => ('\t', 1),
            Some(same @ (b'\\' | b'"' | b'\'' | b'/')) => (char::from(same), 1),
            _ => ('\\', 0),
        };
        plain.push_str(before);
        plain.push(character);
        rest = &escape[length..];
    }
    Cow::Owned(plain + rest)
}
