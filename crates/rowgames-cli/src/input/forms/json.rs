//! JSON Lines and JSON arrays, an object at a time.

use std::fmt;

use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::json_habits;
use crate::error::Result;
use crate::input::case::{Case, Problem, Value};
use crate::input::line::Line;
use crate::input::lines::Lines;
use crate::input::schema::{HAND_NOT_WANTED, Schema};
use crate::input::words;

pub(super) fn read(lines: &mut Lines<'_>) -> Result<()> {
    let mut array_line = None;
    while !lines.unread().is_empty() || lines.read_more()? {
        let Some(next) = lines.unread().chars().next() else { continue };
        if next == if array_line.is_none() { '[' } else { ']' } {
            array_line = array_line.xor(Some(lines.here.start.line));
            lines.consume(1);
        } else if next == ',' || words::is_space(next) {
            lines.consume(next.len_utf8());
        } else if let Some(end) = json_habits::comment_end(lines, 0)? {
            lines.consume_line(end);
        } else if !take_value(lines, array_line.is_some())? {
            return Ok(());
        }
    }
    let Some(line) = array_line else { return Ok(()) };
    Err(lines.refusal(format!("the array from line {line} has no ]; the file may be cut short")))
}

/// Consumes one value, good or bad. It returns false if a bad one took all that was left.
pub(super) fn take_value(lines: &mut Lines<'_>, in_array: bool) -> Result<bool> {
    lines.consume(lines.unread().len() - words::trim_start(lines.unread()).len());
    let is_object = lines.unread().starts_with('{');
    let (end, fault) = json_habits::parse_value(lines)?;
    lines.note_strays(end)?;
    let (value, names) = (lines.up_to(end), lines.here.schema.names());
    let first_line = lines.up_to(value.text.find('\n').unwrap_or(end));
    let is_spread = words::trim(first_line.text) == "{" && first_line.text.len() < end;
    // If a line was cut short, the parser has stumbled on the next one.
    let faulty = if is_spread { value } else { first_line };
    match &fault {
        _ if !is_object => {
            value.reject(format!("a case in JSON is an object with {}", names.join(" and ")))?
        }
        Some(cause) => value.send(Err(faulty.lack(format!("this is not valid JSON: {cause}"))))?,
        None => value.send(case(value))?,
    }
    if fault.is_none() && (is_object || in_array) {
        lines.consume(end);
    } else if in_array || is_spread {
        return skip_to_next_object(lines, is_object);
    } else if let Some(end) = lines.line_end(0)? {
        lines.consume_line(end);
    }
    Ok(true)
}

/// Moves from the start of a broken value to the next `{` that is likely to start a case: one that
/// begins a line and is indented no further, or one that follows `},`. Quotes and brackets cannot
/// be trusted here.
fn skip_to_next_object(lines: &mut Lines<'_>, is_object: bool) -> Result<bool> {
    let mut at = 0;
    loop {
        at = lines.find(at + usize::from(is_object), |text| text.find('{'))?;
        let before = lines.unread()[..at].trim_end_matches([' ', '\t', ',']);
        let (gap, has_ended) = (&lines.unread()[before.len()..at], at == lines.unread().len());
        let begins_line = before.ends_with('\n') && gap.len() < lines.here.start.column;
        if has_ended || !is_object || begins_line || before.ends_with('}') && gap.contains(',') {
            lines.consume(at);
            return Ok(!has_ended);
        }
    }
}

fn case(object: Line<'_>) -> Result<Case<'_>, Problem> {
    let (schema, mut values) = (object.schema, <[Value<'_>; 2]>::default());
    let members = serde_json::Deserializer::from_str(object.text).deserialize_map(Members(schema));
    let members =
        members.map_err(|error| object.problem(object.text, json_habits::cause(&error)))?;
    for (index, member) in members.into_iter().enumerate() {
        let (json, count) = member.unwrap_or((object.text, 0));
        let inside = json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let advice = schema.advice_for_missing(index);
        let message = match (schema.names().get(index), inside) {
            // A null is how `--format json` writes the unlimited hand.
            (None, _) if count == 0 || count == 1 && json == "null" => continue,
            (None, _) => HAND_NOT_WANTED.to_owned(),
            (Some(name), _) if count == 0 => format!("the object has no {name}{advice}"),
            (Some(name), _) if count > 1 => format!("the object gives the {name} twice"),
            (Some(name), _) if json == "null" => format!("the {name} is null{advice}"),
            (Some(name), None) => format!("the {name} must be a string"),
            (Some(_), Some(inside)) => {
                values[index] = object.value(words::trim(inside));
                // One with no escape is not copied. One with a bad escape is for the game to refuse.
                if inside.contains('\\')
                    && let Ok(text) = serde_json::from_str::<String>(json)
                {
                    values[index].text = words::trim(&text).to_owned().into();
                }
                continue;
            }
        };
        return Err(object.problem(inside.unwrap_or(json), message));
    }
    Ok(Case(values))
}

/// Finds the JSON of each value that the schema names, and how many times its key came.
struct Members(Schema);

impl<'de> Visitor<'de> for Members {
    type Value = [Option<(&'de str, usize)>; 2];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut members: Self::Value = [None; 2];
        while let Some((key, value)) = object.next_entry::<String, &RawValue>()? {
            if let Some(index) = self.0.index_of(words::trim(&key)) {
                members[index] = Some((value.get(), members[index].map_or(1, |it| it.1 + 1)));
            }
        }
        Ok(members)
    }
}
