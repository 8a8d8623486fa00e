//! A case on each line: `RRWWRRBBRR WB`.

use crate::input::case::{Case, Line, Place, Problem, Value};
use crate::input::schema::{HAND_NOT_WANTED, Schema};
use crate::input::words::{self, Token};
use crate::terminal::echo;

/// A shortcut for a line of bare values in capitals, which is what large files hold.
#[inline]
pub(super) fn usual_case(line: Line<'_>, schema: Schema) -> Option<Case<'_>> {
    let bytes = line.text.as_bytes();
    let value = |start: usize| {
        let end = start + words::plain_length(&bytes[start..]);
        let (text, place) =
            (&line.text[start..end], Place { line: line.number, column: start + 1 });
        let is_word = schema == Schema::Flip && !text.starts_with(['+', '-']);
        let is_value = start < end && !is_word && schema.index_of(text).is_none();
        is_value.then(|| (Value { text: text.into(), place }, end))
    };
    let (first, end) = value(0)?;
    let (second, end) = match bytes.get(end) {
        _ if schema.len() == 1 => (Value::default(), end),
        Some(b' ' | b'\t' | b',' | b';') => value(end + 1)?,
        _ => return None,
    };
    (end == bytes.len()).then_some(Case([first, second]))
}

pub(super) fn case(line: Line<'_>, schema: Schema) -> Result<Case<'_>, Problem> {
    let mut values = <[Value<'_>; 2]>::default();
    let (mut count, mut separated) = (0, true);
    for token in words::split(line.text) {
        let message = match token {
            Token::Separator(_) if separated && count < schema.len() => missing(count, schema),
            Token::BadQuote(_) => words::BAD_QUOTE.to_owned(),
            Token::Equals(_) => "= belongs after a value's name, and nowhere else".to_owned(),
            Token::Bare(text) | Token::Quoted(text) if count == schema.len() => {
                surplus(text, schema)
            }
            Token::Separator(_) => {
                separated = true;
                continue;
            }
            Token::Bare(text) | Token::Quoted(text) => {
                (values[count], count, separated) = (line.value(text), count + 1, false);
                continue;
            }
        };
        return Err(line.problem(token.text(), message));
    }
    if count < schema.len() {
        return Err(line.problem(line.end(), missing(count, schema)));
    }
    Ok(Case(values))
}

fn missing(index: usize, schema: Schema) -> String {
    let advice = match index {
        0 => "write \"\" for an empty one",
        _ => {
            "write BOARD HAND, with \"\" for an empty hand, or use --unlimited, \
              or --input-format leetcode for a value per line"
        }
    };
    format!("the {} is missing; {advice}", schema.names()[index])
}

fn surplus(extra: &str, schema: Schema) -> String {
    let (extra, names) = (echo::quoted(extra), schema.names().join(" and a "));
    if schema == Schema::ZumaUnlimited {
        return format!("{extra} follows the board, but {HAND_NOT_WANTED}");
    }
    format!("{extra} is one value too many: a case is a {names}; other columns need a header")
}
