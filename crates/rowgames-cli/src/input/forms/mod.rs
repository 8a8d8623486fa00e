//! A file for each form, and the loop that gives each line to the form that it belongs to.

mod contest;
mod json;
mod json_habits;
mod plain;
mod statement;
mod table;
mod test_box;

use super::case::{Event, Sink};
use super::detect::WINDOW_LINES;
use super::header::{Header, NOT_A_HEADER};
use super::lines::Lines;
use super::options::Form;
use super::schema::Schema;
use super::words;
use crate::error::Result;
use statement::Statement;
use test_box::TestBox;

pub(super) fn read(
    lines: &mut Lines,
    form: Option<Form>,
    schema: Schema,
    sink: &mut Sink<'_>,
) -> Result<()> {
    match form {
        Some(Form::Json) => return json::read(lines, schema, sink),
        Some(Form::Csv) => return table::read(lines, schema, sink),
        Some(Form::Contest) => return contest::read_numbers(lines, schema, sink),
        Some(Form::ContestBinary) => return contest::read_binary(lines, schema, sink),
        Some(Form::Lines | Form::Leetcode | Form::Statement) | None => {}
    }
    let allows = |wanted: Form| form.is_none_or(|form| form == wanted);
    let mut statement = Statement::new(schema, form == Some(Form::Statement));
    let mut test_box = TestBox::new(schema, form == Some(Form::Leetcode));
    while let Some(end) = lines.line_end(0, sink)? {
        let line = lines.line(end);
        if !statement.has_begun()
            && !test_box.has_begun()
            && let Some(case) = plain::usual_case(line, schema)
        {
            sink(Event::Case(case))?;
        } else if schema.ignores(line.text) {
        } else if form.is_none() && words::is_surely_json(line.text) && !statement.is_in_prose() {
            let is_array = words::trim(line.text).starts_with('[');
            test_box.finish(sink)?;
            statement.finish(sink)?;
            if is_array {
                return json::read(lines, schema, sink);
            }
            json::take_value(lines, schema, false, sink)?;
            continue;
        } else if allows(Form::Statement) && statement.claims(line.text) {
            test_box.finish(sink)?;
            statement.take(line, sink)?;
        } else if let Some(header) = form.is_none().then(|| Header::parse(line, schema)).flatten() {
            if header.is_complete() {
                test_box.finish(sink)?;
                let message = format!(
                    "this header came after a pause or after line {WINDOW_LINES}, \
                     so the lines above it were read as cases"
                );
                sink(Event::Note(line.problem(line.text, message)))?;
                return table::read(lines, schema, sink);
            }
            sink(Event::Bad(line.problem(line.text, NOT_A_HEADER)))?;
        } else if !(allows(Form::Leetcode) && schema.len() == 2 && test_box.take(line, sink)?) {
            sink(plain::case(line, schema).into())?;
        }
        lines.consume_line(end);
    }
    test_box.finish(sink)?;
    statement.finish(sink)
}
