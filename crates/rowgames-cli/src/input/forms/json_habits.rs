//! Finds where a JSON value ends, in spite of what people and Python write in JSON's place.
//!
//! serde_json does the parsing. Where it stops at a known habit, such as a single quote, a comment
//! or a last comma, that is rewritten with as many characters, and the value is parsed again.

use std::io::{self, Read};

use serde::de::IgnoredAny;
use serde_json::Deserializer;

use crate::error::Result;
use crate::input::case::Sink;
use crate::input::lines::Lines;
use crate::input::words::{self, STRAY};

/// How much of one value may be parsed again, in all: about a second's worth.
const MAX_BYTES_PARSED_AGAIN: usize = 1 << 30;

/// The length of the value that comes next, or the offset and the cause of its fault.
pub(super) fn value_length(
    lines: &mut Lines,
    sink: &mut Sink<'_>,
) -> Result<Result<usize, (usize, String)>> {
    // Then a number is whole, and a long row has arrived by the quick way.
    lines.find(0, |text| memchr::memchr3(b',', b'}', b'\n', text.as_bytes()), sink)?;
    let mut parsed = 0;
    loop {
        let text = lines.unread();
        let mut values = Deserializer::from_str(text).into_iter::<IgnoredAny>();
        let Some(Err(error)) = values.next() else { return Ok(Ok(values.byte_offset())) };
        if error.is_eof() && !lines.has_ended {
            let mut pull = Pull { lines, sink, offset: 0, result: Ok(true) };
            Deserializer::from_reader(&mut pull).into_iter::<IgnoredAny>().next();
            pull.result?;
            continue;
        }
        let above: usize = text.split_inclusive('\n').take(error.line() - 1).map(str::len).sum();
        let last_read = above + error.column() - usize::from(!error.is_eof());
        let at = (0..=last_read).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        parsed += at;
        if parsed > MAX_BYTES_PARSED_AGAIN || !rewrite_habit(lines, at, &error, sink)? {
            return Ok(Err((at, cause(&error))));
        }
    }
}

/// serde_json's message, without the place, which it counts from the start of the value.
pub(super) fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.split(" at line ").next().unwrap_or(&message).to_owned()
}

/// Where the comment or code fence that starts at `at` ends, if one does.
pub(super) fn comment_end(
    lines: &mut Lines,
    at: usize,
    sink: &mut Sink<'_>,
) -> Result<Option<usize>> {
    if !lines.unread()[at..].starts_with(['#', '/', '`']) {
        return Ok(None);
    }
    Ok(lines.line_end(at, sink)?.filter(|&end| words::is_ignored(&lines.unread()[at..end])))
}

/// Returns whether there was a known habit at `at`.
fn rewrite_habit(
    lines: &mut Lines,
    at: usize,
    error: &serde_json::Error,
    sink: &mut Sink<'_>,
) -> Result<bool> {
    let (before, rest) = lines.unread().split_at(at);
    let Some(found) = rest.chars().next() else { return Ok(false) };
    let (after, last) = (at + found.len_utf8(), before.trim_end().len().saturating_sub(1));
    let follows = |marks: &[char]| before.trim_end().ends_with(marks);
    let in_word = |it: char| it.is_ascii_alphanumeric() || "+-.".contains(it);
    let word_start = before.trim_end_matches(in_word).len();
    match cause(error) {
        // serde_json stops just before a control character, and just after a bad escape.
        cause if cause.starts_with("control") && rest[after - at..].starts_with('\t') => {
            lines.replace(after..after + 1, " ");
        }
        cause if cause.starts_with("control") => return Ok(false),
        cause if cause.contains("escape") => {
            let Some(backslash) = before.rfind('\\') else { return Ok(false) };
            lines.replace(backslash..backslash + 1, "/");
        }
        _ if matches!(found, ']' | '}') && follows(&[',']) => lines.replace(last..last + 1, " "),
        _ if words::is_quote(found) && found != '"'
            || found == STRAY && follows(&['{', '[', ',', ':']) =>
        {
            lines.note_strays(at..after, sink)?;
            return straighten_quotes(lines, at, found, sink);
        }
        _ if words::is_space(found) && !found.is_ascii_whitespace() => {
            lines.replace(at..after, " ")
        }
        // Python's None, True and False, a date, or the like. No case needs any but the first.
        _ if (word_start < at || in_word(found))
            && before[..word_start].trim_end().ends_with([':', ',', '[']) =>
        {
            let end = lines.find(word_start, |text| text.find(|it| !in_word(it)), sink)?;
            let word = &lines.unread()[word_start..end];
            let json = if word == "None" { "null".to_owned() } else { "1".repeat(word.len()) };
            if json == word || word == "null" {
                return Ok(false);
            }
            lines.replace(word_start..end, &json);
        }
        _ => match comment_end(lines, at, sink)? {
            Some(end) => lines.replace(at..end, ""),
            None => return Ok(false),
        },
    }
    Ok(true)
}

/// Puts the string that `opening` starts at `at` in straight double quotes, if its line closes it.
fn straighten_quotes(
    lines: &mut Lines,
    at: usize,
    opening: char,
    sink: &mut Sink<'_>,
) -> Result<bool> {
    let is_double = |quote| matches!(quote, '"' | '“' | '”' | '„');
    let closes = |it| match opening {
        STRAY => it == STRAY,
        _ => words::is_quote(it) && is_double(it) == is_double(opening),
    };
    let (start, mut from) = (at + opening.len_utf8(), at + opening.len_utf8());
    loop {
        let end = lines.find(from, |text| text.find(|it| closes(it) || it == '\n'), sink)?;
        let Some(closing) = lines.unread()[end..].chars().next().filter(|&it| it != '\n') else {
            // A stray byte with no partner was a space.
            if opening == STRAY {
                lines.replace(at..start, " ");
            }
            return Ok(opening == STRAY);
        };
        from = end + closing.len_utf8();
        let inside = &lines.unread()[start..end];
        if (inside.len() - inside.trim_end_matches('\\').len()).is_multiple_of(2) {
            let straight = format!("\"{}\"", inside.replace('"', "/"));
            lines.replace(at..from, &straight);
            return Ok(true);
        }
    }
}

/// The unread text as a stream, which reads on for as long as the parser asks.
struct Pull<'a, 'b> {
    lines: &'a mut Lines,
    sink: &'a mut Sink<'b>,
    offset: usize,
    result: Result<bool>,
}

impl Read for Pull<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.offset == self.lines.unread().len() && matches!(self.result, Ok(true)) {
            self.result = self.lines.read_more(self.sink);
        }
        let count = (&self.lines.unread().as_bytes()[self.offset..]).read(buffer)?;
        self.offset += count;
        Ok(count)
    }
}
