//! A case on each line: `RRWWRRBBRR WB`.

use crate::error::Result;
use crate::input::case::{Case, Event, Place, Problem, Value};
use crate::input::line::Line;
use crate::input::lines::Lines;
use crate::input::schema::{HAND_NOT_WANTED, Schema};
use crate::input::words::{self, Token};
use crate::terminal::echo;

const MISSING: [&str; 2] = [
    "write \"\" for an empty one",
    "write BOARD HAND, with \"\" for an empty hand, or use --unlimited, \
     or --input-format leetcode for a value per line",
];

/// A shortcut for lines of bare values in capitals, which is what large files hold. It consumes those
/// that come next and have arrived, and says whether there were any.
pub(super) fn take_usual_cases(lines: &mut Lines<'_>) -> Result<bool> {
    let first = lines.here.start.line;
    while let Some((case, end)) = usual_case(lines.up_to(lines.unread().len()), lines.has_ended) {
        (lines.here.sink)(Event::Case(case))?;
        lines.consume_line(end);
    }
    Ok(lines.here.start.line > first)
}

/// The case on the first line of `rest`, and where that line ends.
#[inline]
fn usual_case(rest: Line<'_>, is_all: bool) -> Option<(Case<'_>, usize)> {
    let (bytes, schema) = (rest.text.as_bytes(), rest.schema);
    let value = |start: usize| {
        let text = &rest.text[start..start + words::plain_length(&bytes[start..])];
        let is_value = match text.bytes().next()? {
            first if schema == Schema::Flip => (first == b'+') | (first == b'-'),
            _ => schema.index_of(text).is_none(),
        };
        let place = Place { column: rest.start.column + start, ..rest.start };
        is_value.then(|| (Value { text: text.into(), place }, start + text.len()))
    };
    let (first, end) = value(0)?;
    let (second, end) = match bytes.get(end) {
        _ if schema.len() == 1 => (Value::default(), end),
        Some(b' ' | b'\t' | b',' | b';') => value(end + 1)?,
        _ => return None,
    };
    bytes.get(end).map_or(is_all, |&next| next == b'\n').then_some((Case([first, second]), end))
}

pub(super) fn case(line: Line<'_>) -> Result<Case<'_>, Problem> {
    let (names, mut values) = (line.schema.names(), <[Value<'_>; 2]>::default());
    let missing = |index: usize| format!("the {} is missing; {}", names[index], MISSING[index]);
    let (mut count, mut previous) = (0, Token::Separator);
    for (token, text) in words::split(line.text) {
        let refuse = |message: &str| Err(line.problem(text, message));
        match token {
            Token::Separator if previous == token && count < names.len() => {
                return refuse(&missing(count));
            }
            Token::Separator => {}
            Token::BadQuote => return refuse(words::BAD_QUOTE),
            Token::Equals => return refuse("= belongs after a value's name, and nowhere else"),
            _ if count == names.len() => return refuse(&surplus(text, line.schema)),
            Token::Bare | Token::Quoted => (values[count], count) = (line.value(text), count + 1),
        }
        previous = token;
    }
    if count < names.len() { Err(line.lack(missing(count))) } else { Ok(Case(values)) }
}

fn surplus(extra: &str, schema: Schema) -> String {
    let (extra, names) = (echo::quoted(extra), schema.names().join(" and a "));
    if schema == Schema::ZumaUnlimited {
        return format!("{extra} follows the board, but {HAND_NOT_WANTED}");
    }
    format!("{extra} is one value too many: a case is a {names}; other columns need a header")
}
