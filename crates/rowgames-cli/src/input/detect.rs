//! Looks at the first lines for JSON, or for a header and the title above it.
//!
//! Every other line is read by what it holds and by the lines before it. Only a title needs the
//! lines after it, so this is the one place where a pause on a pipe decides anything.

use std::time::Duration;

use super::case::{Event, Line, Sink};
use super::header::Header;
use super::lines::Lines;
use super::options::Form;
use super::schema::Schema;
use super::words;
use crate::error::Result;

/// How many lines are looked at. Empty rows and comments change nothing, so they do not count.
pub(super) const WINDOW_LINES: usize = 20;
/// Text past this has no say, so that a few huge rows are not held at once.
const WINDOW_BYTES: usize = 1 << 20;
/// A pipe that stays silent this long is waiting for an answer, so no header is coming.
const PAUSE: Duration = Duration::from_millis(50);
/// The same when its lines so far could all be a title.
const PAUSE_AFTER_TITLE: Duration = Duration::from_millis(750);

/// The form, or `None` for lines that each show their own. A table is left at its header.
pub(super) fn form(
    lines: &mut Lines,
    named: Option<Form>,
    schema: Schema,
    sink: &mut Sink<'_>,
) -> Result<Option<Form>> {
    let window = look_ahead(lines, named, schema, sink)?;
    let window: Vec<_> =
        window.iter().map(|(number, text)| Line { text, number: *number }).collect();
    refuse_binary(&window).map_err(|cause| lines.unreadable(cause))?;
    let Some(&first) = window.first().filter(|_| matches!(named, None | Some(Form::Csv))) else {
        return Ok(named);
    };
    if named.is_none() && words::starts_json(first.text) {
        return Ok(Some(Form::Json));
    }
    if let Some(index) = find_header(&window, schema) {
        for line in window[..index].iter().filter(|line| schema.may_hold_case(line.text)) {
            let message =
                "this looks like a case, but it is above the header, so it is skipped as a title";
            sink(Event::Note(line.problem(line.text, message)))?;
        }
        while lines.place.line < window[index].number {
            let end = lines.line_end(0, sink)?.unwrap_or(0);
            lines.consume_line(end);
        }
        return Ok(Some(Form::Csv));
    }
    if named.is_some() {
        return Err(lines.refusal(format!(
            "none of the first {WINDOW_LINES} lines is a header that names the columns ({}); \
             without one, use --input-format lines",
            schema.names().join(", ")
        )));
    }
    let is_doubtful = |it: &Line<'_>| schema.is_case(it.text) && could_be_title(it.text, schema);
    if is_doubtful(&first) && window.len() > 1 && !window[1..].iter().any(is_doubtful) {
        let message = "this is read as a case, since only lines above a header are a title";
        sink(Event::Note(first.problem(first.text, message)))?;
    }
    Ok(None)
}

/// Copies of the lines that have a say, with their numbers. They stay unread.
fn look_ahead(
    lines: &mut Lines,
    named: Option<Form>,
    schema: Schema,
    sink: &mut Sink<'_>,
) -> Result<Vec<(u64, String)>> {
    let (mut window, mut start, mut number) = (Vec::new(), 0, 1);
    // With no patience, the wait is for as long as it takes.
    let mut patience = None;
    while window.len() < WINDOW_LINES && start < WINDOW_BYTES {
        let rest = &lines.unread()[start..];
        let is_whole = rest.contains('\n') || lines.has_ended;
        // An array need not end its line, and the start of a huge line is enough to show its form.
        if !is_whole && (rest.len() >= WINDOW_BYTES || start == 0 && words::is_surely_json(rest)) {
            window.push((number, rest.chars().take(4096).collect()));
            break;
        } else if !is_whole {
            if patience.is_some_and(|patience| lines.pauses_for(patience)) {
                break;
            }
            lines.read_more(sink)?;
            continue;
        }
        let Some(end) = lines.line_end(start, sink)? else { break };
        let line = Line { text: &lines.unread()[start..end], number };
        let header = Header::parse(line, schema);
        (start, number) = (lines.unread().len().min(end + 1), number + 1);
        if header.is_some() || !words::is_ignored(line.text) {
            window.push((line.number, line.text.to_owned()));
            let is_json = window.len() == 1 && words::starts_json(line.text);
            if header.as_ref().is_some_and(Header::is_certain) || is_json && named.is_none() {
                break;
            }
            patience = match named {
                Some(Form::Csv) if header.is_none() => patience,
                Some(Form::Csv) => Some(PAUSE),
                Some(_) => break,
                None if header.is_some() || !could_be_title(line.text, schema) => Some(PAUSE),
                None => patience.or(Some(PAUSE_AFTER_TITLE)),
            };
        } else if window.is_empty() {
            // However many comments come first, the form is decided by what follows them.
            lines.consume_line(end);
            start = 0;
        }
    }
    Ok(window)
}

fn could_be_title(line: &str, schema: Schema) -> bool {
    let has_marks = line.contains(|it| words::is_quote(it) || it == '=');
    !(has_marks
        || schema.is_sure_case(line)
        || words::starts_json(line)
        || schema.leading_name(line).is_some())
}

/// The first of the best headers: a title may mention a column's name, too.
fn find_header(window: &[Line<'_>], schema: Schema) -> Option<usize> {
    let (mut best, mut best_rank) = (None, 0);
    for (index, &line) in window.iter().enumerate().filter(|(_, it)| !words::starts_json(it.text)) {
        let after_cases = || window[..index].iter().any(|line| schema.may_hold_case(line.text));
        let rank = match Header::parse(line, schema) {
            Some(header) if header.is_complete() => 2 + u8::from(header.is_certain()),
            Some(_) if !after_cases() => 1,
            _ => continue,
        };
        // Cases under a header are not part of a title.
        if rank > best_rank && !(best_rank == 2 && after_cases()) {
            (best, best_rank) = (Some(index), rank);
        }
    }
    best
}

/// Says why these lines are not text, rather than calling each a bad case.
fn refuse_binary(window: &[Line<'_>]) -> Result<(), &'static str> {
    let start: String = window.iter().flat_map(|line| line.text.chars()).take(1024).collect();
    let (length, zeros) = (start.chars().count(), start.matches('\0').count());
    // A stray control character spoils one case. Random bytes have one in ten.
    let controls =
        start.matches(|it| matches!(it, '\0'..='\x08' | '\x0e'..='\x1a' | '\x1c'..='\x1f'));
    if start.starts_with("PK\x03\x04") || start.starts_with("\u{FFFD}\u{FFFD}\x11") {
        Err("it is a spreadsheet or an archive, not text; save it as CSV")
    } else if start.starts_with("\x1f\u{FFFD}") {
        Err("it is compressed with gzip; unpack it first")
    } else if zeros > 1 && 3 * zeros > length {
        Err("it has zero bytes, like binary data, UTF-32, or UTF-16 with no byte-order mark; \
             give --encoding utf-16le or utf-16be for UTF-16, or save it as UTF-8")
    } else if controls.count() >= 8.max(length / 20) {
        Err("it is binary data, not text")
    } else {
        Ok(())
    }
}
