//! Decides the form from the first lines, and skips a title.

use std::borrow::Cow;
use std::time::Duration;

use super::case::Line;
use super::header::Header;
use super::lines::Style;
use super::source::Source;
use super::words::{self, Token};
use super::{Event, Form, Problem, Schema, Sink, encoding, statement};
use crate::error::Result;

/// How many lines decide the form. Empty rows and comments change nothing, so they do not count.
pub(super) const WINDOW_LINES: usize = 20;
const WINDOW_LINES_WITH_COMMENTS: usize = 1000;
/// Lines past this many bytes have no say, so that a few huge rows are not held at once.
const WINDOW_BYTES: usize = 1 << 20;
/// A pipe that stays silent this long is waiting for an answer, and its lines so far decide.
const PAUSE: Duration = Duration::from_millis(50);
/// The same when those lines may be a title, whose header is still to come.
const PAUSE_AFTER_TITLE: Duration = Duration::from_millis(750);

pub(super) enum Layout {
    Json,
    Lines(Style),
}

/// Leaves `source` at the first line that may be a case.
pub(super) fn layout(
    source: &mut Source,
    form: Option<Form>,
    schema: Schema,
    sink: &mut Sink<'_>,
) -> Result<Layout> {
    match form {
        Some(Form::Json) => return Ok(Layout::Json),
        Some(Form::Lines) => return Ok(Layout::Lines(Style::OnlyLines)),
        Some(Form::Leetcode) => return Ok(Layout::Lines(Style::OnlyTestBox)),
        Some(Form::Statement) => return Ok(Layout::Lines(Style::Statement)),
        Some(Form::Csv) | None => {}
    }
    skip_ignored_lines(source, schema, sink)?;
    let lines = fill_window(source, form, schema, sink)?;
    if form.is_none() && lines.first().is_some_and(|first| starts_json(first)) {
        return Ok(Layout::Json);
    }
    if let Some(index) = find_header(&lines, schema) {
        return read_header(source, index, schema, sink);
    }
    if form.is_some() && !lines.is_empty() {
        return Err(source.refusal(format!(
            "none of the first {WINDOW_LINES} lines is a header that names the columns ({}); \
             without one, use --input-format lines",
            schema.names().join(", ")
        )));
    }
    let count = |test: &dyn Fn(&str) -> bool| lines.iter().filter(|line| test(line)).count();
    let cases = count(&|line| schema.is_typical_case(line));
    if cases > 0 && lines.first().is_some_and(|first| reads_like_title(first, schema)) {
        let message = "this is read as a case, since only lines above a header are a title";
        sink(Event::Note(Problem::new(source.place(), message)))?;
    }
    Ok(if count(&starts_json) > cases {
        Layout::Json
    } else {
        let test_box = schema.len() == 2 && count(&is_one_quoted_value) > cases;
        Layout::Lines(Style::Detected { test_box })
    })
}

/// However many comments come first, the form is decided by what follows them.
fn skip_ignored_lines(source: &mut Source, schema: Schema, sink: &mut Sink<'_>) -> Result<()> {
    loop {
        let start = &source.unread()[..source.unread().len().min(WINDOW_BYTES)];
        let Some(end) = memchr::memchr(b'\n', start) else {
            if start.len() < WINDOW_BYTES
                && unfinished_json(start).is_none()
                && source.fill(sink)?
            {
                continue;
            }
            return Ok(());
        };
        let text = encoding::decode(&start[..end]);
        if !words::is_ignored(&text) || Header::parse(&text, schema).is_some() {
            return Ok(());
        }
        source.consume_line(end);
    }
}

/// Reads the lines that have a say, and leaves them unread.
fn fill_window(
    source: &mut Source,
    form: Option<Form>,
    schema: Schema,
    sink: &mut Sink<'_>,
) -> Result<Vec<String>> {
    let (mut lines, mut offset, mut counted) = (Vec::<String>::new(), 0, 0);
    while counted < WINDOW_LINES && lines.len() < WINDOW_LINES_WITH_COMMENTS {
        let rest = &source.unread()[offset..source.unread().len().min(WINDOW_BYTES)];
        if let Some(end) = memchr::memchr(b'\n', rest) {
            let line = encoding::decode(&rest[..end]).into_owned();
            counted += usize::from(!words::is_ignored(&line));
            lines.push(line);
            offset += end + 1;
        } else if source.has_ended() || source.unread().len() >= WINDOW_BYTES {
            // The start of a huge line is enough to show its form.
            let seen = if source.has_ended() { rest.len() } else { rest.len().min(4096) };
            lines.extend((seen > 0).then(|| encoding::decode(&rest[..seen]).into_owned()));
            break;
        } else {
            if let Some(json) = unfinished_json(rest).filter(|_| lines.is_empty() && form.is_none())
            {
                return Ok(vec![json.to_owned()]);
            }
            let has_header = find_header(&lines, schema).is_some();
            let must_wait = lines.is_empty() || form == Some(Form::Csv) && !has_header;
            let settled = has_header || lines.iter().any(|line| is_no_title(line, schema));
            if !must_wait
                && !source.continues_within(if settled { PAUSE } else { PAUSE_AFTER_TITLE })
            {
                break;
            }
            source.fill(sink)?;
        }
    }
    Ok(lines)
}

/// The start of a line that is plainly JSON. An array need not end its line, so none is waited for.
/// It must be ASCII, since the rest of the line could change how other bytes are decoded.
fn unfinished_json(line: &[u8]) -> Option<&str> {
    let quote = line.iter().take(64).position(|byte| !b"[{ \t".contains(byte))?;
    str::from_utf8(&line[..=quote]).ok().filter(|start| start.ends_with('"') && starts_json(start))
}

/// Words such as `Zuma cases` make a valid case too.
fn reads_like_title(line: &str, schema: Schema) -> bool {
    let values = || words::split(line).filter_map(Token::value);
    let is_word = |word: &str| word.bytes().all(|letter| letter.is_ascii_alphabetic());
    schema != Schema::Flip
        && values().count() == schema.len()
        && values().all(is_word)
        && line.starts_with(|first: char| first.is_ascii_uppercase())
        && !is_no_title(line, schema)
}

fn is_no_title(line: &str, schema: Schema) -> bool {
    schema.is_typical_case(line)
        || is_one_quoted_value(line)
        || starts_json(line)
        || statement::starts(line, schema)
}

fn is_one_quoted_value(line: &str) -> bool {
    let mut tokens = words::split(line).filter(|token| !matches!(token, Token::Separator(_)));
    matches!((tokens.next(), tokens.next()), (Some(Token::Quoted(_)), None))
}

/// A title may start with a bracket too, but a word follows it.
fn starts_json(line: &str) -> bool {
    let Some(rest) = words::trim_start(line).strip_prefix(['[', '{']) else { return false };
    words::is_ignored(rest)
        || words::trim_start(rest)
            .starts_with(|next| words::is_quote(next) || "[]{}".contains(next))
}

/// The first of the best headers: a title may mention a column's name, too.
fn find_header(lines: &[String], schema: Schema) -> Option<usize> {
    let (mut best, mut best_rank) = (None, 0);
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !starts_json(line)) {
        let after_cases = || lines[..index].iter().any(|line| schema.may_hold_case(line));
        let rank = match Header::parse(line, schema) {
            None => continue,
            Some(header) if header.is_complete() => 2 + u8::from(!header.may_be_sentence()),
            Some(_) if after_cases() => continue,
            Some(_) => 1,
        };
        // Cases under a header are not part of a title.
        if rank > best_rank && !(best_rank == 2 && after_cases()) {
            (best, best_rank) = (Some(index), rank);
        }
    }
    best
}

fn read_header(
    source: &mut Source,
    title_lines: usize,
    schema: Schema,
    sink: &mut Sink<'_>,
) -> Result<Layout> {
    for _ in 0..title_lines {
        let end = source.line_end(0, sink)?.unwrap_or(0);
        let text = source.text(0..end)?;
        if schema.may_hold_case(&text) {
            let message =
                "this looks like a case, but it is above the header, so it is skipped as a title";
            sink(Event::Note(Problem::new(source.place(), message)))?;
        }
        source.consume_line(end);
    }
    let end = source.line_end(0, sink)?.unwrap_or(0);
    let text: Cow<'_, str> = source.text(0..end)?;
    let header =
        Header::parse(&text, schema).ok_or_else(|| source.refusal("the header is too long"))?;
    let line = Line { text: &text, number: source.place().line };
    let table = header.into_table(line).map_err(|problem| source.refuse(&problem))?;
    source.consume_line(end);
    Ok(Layout::Lines(Style::Table(table)))
}
