//! JSON Lines and JSON arrays, an object at a time.

use std::borrow::Cow;

use super::json_syntax::{Failure, Member, Parser, unescape};
use super::schema::HAND_NOT_WANTED;
use super::source::Source;
use super::{Case, Event, Place, Problem, Schema, Sink, Value, words};
use crate::error::Result;

pub(super) fn read(source: &mut Source, schema: Schema, sink: &mut Sink<'_>) -> Result<()> {
    let mut open_array: Option<Place> = None;
    while let Some(next) = source.byte(0, sink)? {
        let place = source.place();
        let mut parser = Parser::new(source, schema, sink);
        let length = match (next, open_array) {
            (b',', _) => 1,
            (b'[', None) => {
                open_array = Some(place);
                1
            }
            (b']', Some(_)) => {
                open_array = None;
                1
            }
            _ => parser.gap()?,
        };
        if length > 0 {
            source.consume(length);
            continue;
        }
        match parser.value(0) {
            Ok(_) if next == b'{' => {
                let (length, members) = (parser.offset, parser.members);
                sink(case(source, &members, schema)?.map_or_else(Event::Bad, Event::Case))?;
                source.consume(length);
            }
            Ok(_) => {
                let length = parser.offset;
                let keys = schema.names().join(" and ");
                sink(Event::Bad(Problem::new(
                    place,
                    format!("a case in JSON is an object with {keys}"),
                )))?;
                match open_array {
                    Some(_) => source.consume(length),
                    None => skip_line(source, sink)?,
                }
            }
            Err(Failure::Fatal(error)) => return Err(error),
            Err(Failure::Syntax(offset, cause)) => {
                let spread = is_spread(source.unread());
                let mut at = place.after(&source.unread()[..offset]);
                if !spread && at.line > place.line {
                    // The line was cut short, and the parser stumbled on the next one.
                    at = place.after(first_line(source.unread()));
                }
                sink(Event::Bad(Problem::new(at, format!("this is not valid JSON: {cause}"))))?;
                if open_array.is_none() && !spread {
                    skip_line(source, sink)?;
                } else if !skip_to_next_object(source, sink)? {
                    return Ok(());
                }
            }
        }
    }
    match open_array {
        Some(place) => {
            let message = format!(
                "the array that starts on line {} has no ]; the file may be cut short",
                place.line
            );
            Err(source.refusal(message))
        }
        None => Ok(()),
    }
}

fn case<'a>(
    source: &'a Source,
    members: &[Option<Member>; 2],
    schema: Schema,
) -> Result<Result<Case<'a>, Problem>> {
    let mut values = <[Value<'_>; 2]>::default();
    for (index, member) in members.iter().enumerate() {
        let name = schema.names().get(index);
        let Some(member) = member else {
            let Some(name) = name else { continue };
            let message = format!("the object has no {name}{}", schema.advice_for_missing(index));
            return Ok(Err(Problem::new(source.place(), message)));
        };
        let place = source.place().after(&source.unread()[..member.range.start]);
        let text = source.text(member.range.clone())?;
        let is_null = !member.is_string && matches!(&*text, "null" | "None");
        let message = match name {
            // This is how `--format json` writes the unlimited hand.
            None if is_null && !member.is_repeated => continue,
            None => HAND_NOT_WANTED.to_owned(),
            Some(name) if member.is_repeated => format!("the object gives the {name} twice"),
            Some(name) if is_null => {
                format!("the {name} is null{}", schema.advice_for_missing(index))
            }
            Some(name) if !member.is_string => format!("the {name} must be a string"),
            Some(_) => {
                values[index] = trimmed(unescape(text), place);
                continue;
            }
        };
        return Ok(Err(Problem::new(place, message)));
    }
    Ok(Ok(Case(values)))
}

fn trimmed(text: Cow<'_, str>, mut place: Place) -> Value<'_> {
    place.column += text.chars().take_while(|&next| words::is_space(next)).count();
    let text = match text {
        Cow::Borrowed(text) => Cow::Borrowed(words::trim(text)),
        Cow::Owned(text) if words::trim(&text).len() == text.len() => Cow::Owned(text),
        Cow::Owned(text) => Cow::Owned(words::trim(&text).to_owned()),
    };
    Value { text, place }
}

fn first_line(bytes: &[u8]) -> &[u8] {
    &bytes[..memchr::memchr(b'\n', bytes).unwrap_or(bytes.len())]
}

/// Whether an object is written with a member on each line.
fn is_spread(object: &[u8]) -> bool {
    object.iter().skip(1).find(|byte| !matches!(byte, b' ' | b'\t')) == Some(&b'\n')
        && object[0] == b'{'
}

fn skip_line(source: &mut Source, sink: &mut Sink<'_>) -> Result<()> {
    let end = source.line_end(0, sink)?.unwrap_or(0);
    source.consume_line(end);
    Ok(())
}

/// Moves from the start of a broken value to the next `{` that is likely to start a case: one that
/// begins a line and is indented no further, or one that follows `},`. Quotes and brackets cannot
/// be trusted here. It returns false at the end of the input.
fn skip_to_next_object(source: &mut Source, sink: &mut Sink<'_>) -> Result<bool> {
    let (indent, is_object) = (source.place().column, source.unread()[0] == b'{');
    let (mut last_two, mut line_start, mut offset) = ([0; 2], None, 1);
    while let Some(byte) = source.byte(offset, sink)? {
        let starts_case = match line_start {
            Some(start) => offset - start < indent,
            None => last_two == *b"},",
        };
        if byte == b'{' && (starts_case || !is_object) {
            source.consume(offset);
            return Ok(true);
        }
        offset += 1;
        match byte {
            b'\n' => {
                source.consume(offset);
                (line_start, offset) = (Some(0), 0);
            }
            b' ' | b'\t' | b',' if line_start.is_some() => {}
            b' ' | b'\t' => {}
            _ => (last_two, line_start) = ([last_two[1], byte], None),
        }
    }
    Ok(false)
}
