//! Looks at the first lines for JSON, or for a header and the title above it.
//!
//! Every other line is read by what it holds and by the lines before it. Only a title needs the
//! lines after it, so this is the one place where a pause on a pipe changes what a line means.

use std::time::Duration;

use super::case::Place;
use super::header::Header;
use super::line::Line;
use super::lines::Lines;
use super::options::Form;
use super::schema::Schema;
use super::words;
use crate::error::Result;

/// How many lines are looked at. Empty rows and comments change nothing, so they do not count.
const WINDOW_LINES: usize = 20;
/// Text past this has no say, so that a few huge rows are not held at once.
const WINDOW_BYTES: usize = 1 << 20;
/// This much of the window tells text from binary data.
const SAMPLE_BYTES: usize = 1024;
/// A pipe that stays silent this long is waiting for an answer, so no header is coming.
pub(super) const PAUSE: Duration = Duration::from_millis(50);
/// The same when its lines so far could all be a title.
const PAUSE_AFTER_TITLE: Duration = Duration::from_millis(750);

/// The form, or `None` for lines that each show their own. A table is left at its header.
pub(super) fn form(lines: &mut Lines<'_>, named: Option<Form>) -> Result<Option<Form>> {
    look_ahead(lines, named)?;
    // Comments at the start are dropped alike, whether or not they arrived with a later line.
    lines.consume(window(lines).first().map_or(0, |&first| offset(lines, first)));
    let window = window(lines);
    refuse_binary(&window).map_err(|cause| lines.unreadable(cause))?;
    let ([first, rest @ ..], None | Some(Form::Csv)) = (&window[..], named) else {
        return Ok(named);
    };
    if named.is_none() && first.starts_json() {
        return Ok(Some(Form::Json));
    }
    if let Some(index) = find_header(&window) {
        for line in window[..index].iter().filter(|line| may_hold_case(line)) {
            line.note("this looks like a case, but it is above the header, so it is skipped")?;
        }
        lines.consume(offset(lines, window[index]));
        return Ok(Some(Form::Csv));
    }
    let is_doubtful = |line: &Line<'_>| line.is_case() && could_be_title(line);
    if named.is_some() {
        return Err(lines.refusal(format!(
            "none of the first {WINDOW_LINES} lines is a header that names the columns ({}); \
             without one, use --input-format lines",
            first.schema.names().join(", ")
        )));
    } else if is_doubtful(first) && !rest.is_empty() && !rest.iter().any(is_doubtful) {
        first.note("this is read as a case, since only lines above a header are a title")?;
    }
    Ok(None)
}

/// Reads until more lines could change nothing, or until a pause says that none are coming.
fn look_ahead(lines: &mut Lines<'_>, named: Option<Form>) -> Result<()> {
    while lines.read_more()? {
        let window = window(lines);
        let Some(first) = window.first() else {
            // However many comments come first, the form is decided by what follows them.
            let last_end = memchr::memrchr(b'\n', lines.unread().as_bytes());
            lines.consume(last_end.map_or(0, |end| end + 1));
            continue;
        };
        let header = find_header(&window).and_then(|index| Header::parse(window[index]));
        let is_title = header.is_none() && window.iter().all(could_be_title);
        let pause = || lines.decoder.pauses_for(if is_title { PAUSE_AFTER_TITLE } else { PAUSE });
        let is_full = window.len() == WINDOW_LINES || lines.unread().len() >= WINDOW_BYTES;
        // Once the form is known, only the sample is wanted, and a pipe is not waited for.
        let has_sample = || {
            is_full
                || sample(&window).len() == SAMPLE_BYTES
                || lines.decoder.pauses_for(Duration::ZERO)
        };
        let is_settled = match (named, &header) {
            (_, Some(header)) if header.is_certain() => has_sample(),
            (Some(Form::Csv), None) => is_full,
            (Some(Form::Csv) | None, _) if !first.starts_json() => is_full || pause(),
            _ => has_sample(),
        };
        if is_settled {
            break;
        }
    }
    Ok(())
}

/// The lines that have a say.
fn window<'a>(lines: &'a Lines<'_>) -> Vec<Line<'a>> {
    let (unread, mut start) = (lines.unread(), 0);
    let has_say = |(end, number): (usize, u64)| {
        let text = &unread[start..end];
        let line = Line { text, start: Place::start_of(number), ..lines.here };
        start = end + 1;
        if start <= unread.len().min(WINDOW_BYTES) {
            return Some(line);
        }
        // An array need not end its line, and the start of a huge line is enough to show its form.
        let is_known = lines.has_ended
            || unread.len() >= WINDOW_BYTES
            || text.len() == unread.len() && line.is_surely_json();
        let seen = text.char_indices().nth(4096).map_or(text, |(end, _)| &text[..end]);
        (is_known && start - text.len() <= WINDOW_BYTES).then_some(Line { text: seen, ..line })
    };
    let ends = memchr::memchr_iter(b'\n', unread.as_bytes()).chain([unread.len()]);
    let known = ends.zip(lines.here.start.line..).map_while(has_say);
    known
        .filter(|&line| !line.is_ignored() || Header::parse(line).is_some())
        .take(WINDOW_LINES)
        .collect()
}

fn offset(lines: &Lines<'_>, line: Line<'_>) -> usize {
    line.text.as_ptr().addr() - lines.unread().as_ptr().addr()
}

/// The first of the best headers: a title may mention a column's name, too.
fn find_header(window: &[Line<'_>]) -> Option<usize> {
    let (mut best, mut best_rank) = (None, 0);
    for (index, &line) in window.iter().enumerate() {
        let after_cases = || window[..index].iter().any(may_hold_case);
        let rank = match Header::parse(line) {
            Some(header) if header.is_complete => 2 + u8::from(header.is_certain()),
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

fn could_be_title(line: &Line<'_>) -> bool {
    let has_marks = line.text.contains(|it| words::is_quote(it) || it == '=');
    !has_marks && !line.consists_of(Schema::is_sure_value) && line.leading_name().is_none()
}

/// Whether the line has the values of a case among whatever else, and is not just a sentence.
fn may_hold_case(line: &Line<'_>) -> bool {
    let count = |test: &dyn Fn(&str) -> bool| line.words().filter(|(_, word)| test(word)).count();
    let (schema, names) = (line.schema, count(&|it| line.schema.index_of(it).is_some()));
    count(&|it| schema.is_sure_value(it)) >= schema.len()
        || count(&|it| schema.could_be_value(it)) == schema.len() && names == 0
}

fn sample(window: &[Line<'_>]) -> Vec<u8> {
    window.iter().flat_map(|line| line.text.bytes()).take(SAMPLE_BYTES).collect()
}

/// Says why these lines are not text, rather than calling each a bad case.
fn refuse_binary(window: &[Line<'_>]) -> Result<(), &'static str> {
    let start = sample(window);
    let zeros = start.iter().filter(|&&byte| byte == 0).count();
    // A stray control character spoils one case. Random bytes have one in ten, before decoding.
    let controls = start.iter().filter(|byte| matches!(byte, 0..=8 | 14..=26 | 28..=31)).count();
    Err(
        if start.starts_with(b"PK\x03\x04") || start.starts_with("\u{FFFD}\u{FFFD}\x11".as_bytes())
        {
            "it is a spreadsheet or an archive, not text; save it as CSV"
        } else if start.starts_with("\x1f\u{FFFD}".as_bytes()) {
            "it is compressed with gzip; unpack it first"
        } else if zeros > 1 && 3 * zeros > start.len() {
            "it has zero bytes, like binary data, UTF-32, or UTF-16 with no byte-order mark; \
         give --encoding utf-16le or utf-16be for UTF-16, or save it as UTF-8"
        } else if controls >= 8.max(start.len() / 40) {
            "it is binary data, not text"
        } else {
            return Ok(());
        },
    )
}
