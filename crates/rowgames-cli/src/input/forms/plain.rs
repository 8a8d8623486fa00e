//! A case on each line: `RRWWRRBBRR WB`.

use crate::input::case::{Case, Place, Problem, Value};
use crate::input::line::Line;
use crate::input::schema::{HAND_NOT_WANTED, Schema};
use crate::input::words::{self, Token};
use crate::terminal::echo;

const MISSING: [&str; 2] = [
    "write \"\" for an empty one",
    "write BOARD HAND, with \"\" for an empty hand, or use --unlimited, \
     or --input-format leetcode for a value per line",
];

/// A shortcut for a line of bare values in capitals, which is what large files hold.
#[inline]
pub(super) fn usual_case(line: Line<'_>) -> Option<Case<'_>> {
    let (bytes, schema) = (line.text.as_bytes(), line.schema);
    let value = |start: usize| {
        let text = &line.text[start..start + words::plain_length(&bytes[start..])];
        let is_word = schema == Schema::Flip && !text.starts_with(['+', '-']);
        let place = Place { column: line.start.column + start, ..line.start };
        let is_value = !text.is_empty() && !is_word && schema.index_of(text).is_none();
        is_value.then(|| (Value { text: text.into(), place }, start + text.len()))
    };
    let (first, end) = value(0)?;
    let (second, end) = match bytes.get(end) {
        _ if schema.len() == 1 => (Value::default(), end),
        Some(b' ' | b'\t' | b',' | b';') => value(end + 1)?,
        _ => return None,
    };
    (end == bytes.len()).then_some(Case([first, second]))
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
