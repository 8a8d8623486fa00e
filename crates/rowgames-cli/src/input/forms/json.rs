//! JSON Lines and JSON arrays, an object at a time.

use std::fmt;

use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::json_habits;
use crate::error::Result;
use crate::input::case::{Case, Event, Place, Problem, Sink, Value};
use crate::input::lines::Lines;
use crate::input::schema::{HAND_NOT_WANTED, Schema};
use crate::input::words;

pub(super) fn read(lines: &mut Lines, schema: Schema, sink: &mut Sink<'_>) -> Result<()> {
    let mut open_array: Option<Place> = None;
    loop {
        lines.find(0, |text| (!text.is_empty()).then_some(0), sink)?;
        let Some(next) = lines.unread().chars().next() else { break };
        match (next, open_array) {
            ('[', None) => open_array = Some(lines.place),
            (']', Some(_)) => open_array = None,
            _ if next == ',' || words::is_space(next) => {}
            _ => {
                if let Some(end) = json_habits::comment_end(lines, 0, sink)? {
                    lines.consume_line(end);
                } else if !take_value(lines, schema, open_array.is_some(), sink)? {
                    return Ok(());
                }
                continue;
            }
        }
        lines.consume(next.len_utf8());
    }
    let Some(Place { line, .. }) = open_array else { return Ok(()) };
    let advice = "the file may be cut short";
    Err(lines.refusal(format!("the array that starts on line {line} has no ]; {advice}")))
}

/// Consumes one value, good or bad. It returns false if a bad one took all that was left.
pub(super) fn take_value(
    lines: &mut Lines,
    schema: Schema,
    in_array: bool,
    sink: &mut Sink<'_>,
) -> Result<bool> {
    let (place, is_object) = (lines.place, lines.unread().starts_with('{'));
    let length = json_habits::value_length(lines, sink)?;
    let first_line = lines.unread().lines().next().unwrap_or("");
    let is_spread = is_object && words::trim(first_line) == "{";
    let not_a_case =
        || format!("a case in JSON is an object with {}", schema.names().join(" and "));
    match length {
        Ok(length) if is_object => {
            lines.note_strays(0..length, sink)?;
            sink(case(&lines.unread()[..length], place, schema).into())?;
        }
        _ if !is_object => sink(Event::Bad(Problem::new(place, not_a_case())))?,
        Ok(_) => {}
        Err((offset, ref cause)) => {
            // If the line was cut short, the parser has stumbled on the next one.
            let offset = if is_spread { offset } else { offset.min(first_line.len()) };
            let place = place.after(&lines.unread()[..offset]);
            sink(Event::Bad(Problem::new(place, format!("this is not valid JSON: {cause}"))))?;
        }
    }
    match length {
        Ok(length) if is_object || in_array => lines.consume(length),
        _ if in_array || is_spread => return skip_to_next_object(lines, is_object, sink),
        _ => {
            let end = lines.line_end(0, sink)?.unwrap_or(0);
            lines.consume_line(end);
        }
    }
    Ok(true)
}

/// Moves from the start of a broken value to the next `{` that is likely to start a case: one that
/// begins a line and is indented no further, or one that follows `},`. Quotes and brackets cannot
/// be trusted here.
fn skip_to_next_object(lines: &mut Lines, is_object: bool, sink: &mut Sink<'_>) -> Result<bool> {
    let mut at = 0;
    loop {
        at = lines.find(at + usize::from(is_object), |text| text.find('{'), sink)?;
        let before = lines.unread()[..at].trim_end_matches([' ', '\t', ',']);
        let (gap, has_ended) = (&lines.unread()[before.len()..at], at == lines.unread().len());
        let begins_line = before.ends_with('\n') && gap.len() < lines.place.column;
        if has_ended || !is_object || begins_line || before.ends_with('}') && gap.contains(',') {
            lines.consume(at);
            return Ok(!has_ended);
        }
    }
}

/// The case in `object`, which is valid JSON and starts at `start`.
fn case(object: &str, start: Place, schema: Schema) -> Result<Case<'_>, Problem> {
    let members = serde_json::Deserializer::from_str(object).deserialize_map(Members(schema));
    let members = members.map_err(|error| Problem::new(start, json_habits::cause(&error)))?;
    let mut values = <[Value<'_>; 2]>::default();
    for (index, member) in members.into_iter().enumerate() {
        let (name, advice) = (schema.names().get(index), schema.advice_for_missing(index));
        let Some((json, is_repeated)) = member else {
            let Some(name) = name else { continue };
            return Err(Problem::new(start, format!("the object has no {name}{advice}")));
        };
        let place =
            |part: &str| start.after(&object[..part.as_ptr().addr() - object.as_ptr().addr()]);
        let inside = json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let message = match (name, inside) {
            // This is how `--format json` writes the unlimited hand.
            (None, _) if json == "null" && !is_repeated => continue,
            (None, _) => HAND_NOT_WANTED.to_owned(),
            (Some(name), _) if is_repeated => format!("the object gives the {name} twice"),
            (Some(name), _) if json == "null" => format!("the {name} is null{advice}"),
            (Some(name), None) => format!("the {name} must be a string"),
            (Some(_), Some(inside)) => {
                let text = words::trim(inside);
                // One with no escape is not copied. One with a bad escape is for the game to refuse.
                let unescaped =
                    text.contains('\\').then(|| serde_json::from_str::<String>(json).ok());
                let unescaped = unescaped.flatten().map(|text| words::trim(&text).to_owned());
                values[index] =
                    Value { text: unescaped.map_or(text.into(), Into::into), place: place(text) };
                continue;
            }
        };
        return Err(Problem::new(place(inside.unwrap_or(json)), message));
    }
    Ok(Case(values))
}

/// Finds the JSON of each value that the schema names, and whether its key came twice.
struct Members(Schema);

impl<'de> Visitor<'de> for Members {
    type Value = [Option<(&'de str, bool)>; 2];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut members = [None; 2];
        while let Some((key, value)) = object.next_entry::<String, &RawValue>()? {
            if let Some(index) = self.0.index_of(words::trim(&key)) {
                members[index] = Some((value.get(), members[index].is_some()));
            }
        }
        Ok(members)
    }
}
