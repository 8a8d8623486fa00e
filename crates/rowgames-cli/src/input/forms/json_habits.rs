//! Finds where a JSON value ends, in spite of what people and Python write in JSON's place.
//!
//! serde_json does the parsing. Where it stops at a known habit, such as a single quote, a comment
//! or a last comma, that is rewritten in the same columns, and the value is parsed again.

use serde::de::IgnoredAny;

use crate::error::Result;
use crate::input::detect::PAUSE;
use crate::input::lines::Lines;
use crate::input::words::{self, STRAY};

/// How much of one value may be parsed again for its habits, in all: about a second's worth.
const MAX_BYTES_PARSED_AGAIN: usize = 1 << 30;

/// The end of the value that comes next, or else the offset of its fault, with the cause.
pub(super) fn parse_value(lines: &mut Lines<'_>) -> Result<(usize, Option<String>)> {
    // After this, a number is whole and a long row has arrived.
    lines.find(0, |text| memchr::memchr3(b',', b'}', b'\n', text.as_bytes()))?;
    let mut parsed = 0;
    loop {
        let text = lines.unread();
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
        let Some(Err(error)) = values.next() else { return Ok((values.byte_offset(), None)) };
        if error.is_eof() && !lines.has_ended {
            // To parse a large value again for each piece would take quadratic time.
            let enough = text.len() + text.len() / 8;
            while lines.read_more()?
                && lines.unread().len() < enough
                && !lines.decoder.pauses_for(PAUSE)
            {}
            continue;
        }
        let above: usize = text.split_inclusive('\n').take(error.line() - 1).map(str::len).sum();
        // The parser has taken the character that it stops at, unless that is a control character.
        let is_taken = !error.is_eof() && !cause(&error).starts_with("control");
        let last = above + error.column() - usize::from(is_taken);
        let at = (0..=last).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        parsed += at;
        if parsed > MAX_BYTES_PARSED_AGAIN || !rewrite_habit(lines, at, &cause(&error))? {
            return Ok((at, Some(cause(&error))));
        }
    }
}

/// serde_json's message, without the place, which it counts from the start of the value.
pub(super) fn cause(error: &serde_json::Error) -> String {
    error.to_string().split(" at line ").take(1).collect()
}

/// Where the comment or code fence that starts at `at` ends, if one does.
pub(super) fn comment_end(lines: &mut Lines<'_>, at: usize) -> Result<Option<usize>> {
    let end =
        if lines.unread()[at..].starts_with(['#', '/', '`']) { lines.line_end(at)? } else { None };
    Ok(end.filter(|&end| words::is_ignored(&lines.unread()[at..end])))
}

/// Returns whether there was a known habit at `at`.
fn rewrite_habit(lines: &mut Lines<'_>, at: usize, cause: &str) -> Result<bool> {
    let Some(found) = lines.unread()[at..].chars().next().filter(|&it| it != '\n') else {
        return Ok(false);
    };
    let after = at + found.len_utf8();
    lines.note_strays(after)?;
    let in_word = |it: char| it.is_ascii_alphanumeric() || "+-.".contains(it);
    let before = &lines.unread()[..at];
    let (word_start, last) = (before.trim_end_matches(in_word).len(), before.trim_end().len());
    let opens_value = before[..word_start].trim_end().ends_with(['{', '[', ',', ':']);
    if let Some(backslash) = before.rfind('\\').filter(|_| cause.contains("escape")) {
        lines.replace(backslash..backslash + 1, "/");
    } else if matches!(found, ']' | '}') && before[..last].ends_with(',') {
        lines.replace(last - 1..last, " ");
    } else if opens_value && (word_start < at || in_word(found)) {
        // Python's None, True and False, a date, or the like. No case needs any but the first.
        let end = lines.find(word_start, |text| text.find(|it| !in_word(it)))?;
        let word = &lines.unread()[word_start..end];
        let json =
            if matches!(word, "None" | "null") { "null".into() } else { "1".repeat(word.len()) };
        if json != word {
            lines.replace(word_start..end, &json);
            return Ok(true);
        }
        return rewrite_mark(lines, at, found, false);
    } else {
        return rewrite_mark(lines, at, found, opens_value);
    }
    Ok(true)
}

/// The habits that one character starts: other quotes, other spaces, and comments.
fn rewrite_mark(lines: &mut Lines<'_>, at: usize, mark: char, opens_value: bool) -> Result<bool> {
    let after = at + mark.len_utf8();
    let is_quote = opens_value && (words::is_quote(mark) && mark != '"' || mark == STRAY);
    if is_quote && let Some((end, closing)) = closing_quote(lines, after, mark)? {
        let straight = format!("\"{}\"", lines.unread()[after..end].replace('"', "/"));
        lines.replace(at..end + closing.len_utf8(), &straight);
    } else if words::is_space(mark) && mark != ' ' {
        lines.replace(at..after, " ");
    } else if let Some(end) = comment_end(lines, at)? {
        lines.replace(at..end, "");
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// An apostrophe does not close a string in double quotes, of any shape.
fn closing_quote(
    lines: &mut Lines<'_>,
    mut from: usize,
    opening: char,
) -> Result<Option<(usize, char)>> {
    let shape = |it: char| (it == STRAY, words::is_quote(it), matches!(it, '"' | '“' | '”' | '„'));
    loop {
        let ends = |it| shape(it) == shape(opening) || it == '\n' || it == '\\';
        let end = lines.find(from, |text| text.find(ends))?;
        from = match lines.unread()[end..].chars().next() {
            None | Some('\n') => return Ok(None),
            Some('\\') => lines.find(end + 1, |text| text.chars().next().map(char::len_utf8))?,
            Some(closing) => return Ok(Some((end, closing))),
        };
    }
}
