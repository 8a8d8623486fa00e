//! A file for each form, and the loop that gives each line to the form that it belongs to.

mod contest;
mod json;
mod json_habits;
mod plain;
mod statement;
mod table;
mod test_box;

use super::header::{Header, NOT_A_HEADER};
use super::lines::Lines;
use super::options::Form;
use super::words;
use crate::error::Result;
use statement::Statement;
use test_box::TestBox;

pub(super) fn read(lines: &mut Lines<'_>, form: Option<Form>) -> Result<()> {
    match form {
        Some(Form::Json) => return json::read(lines),
        Some(Form::Csv) => return table::read(lines),
        Some(Form::Contest) => return contest::read_numbers(lines),
        Some(Form::ContestBinary) => return contest::read_binary(lines),
        Some(Form::Lines | Form::Leetcode | Form::Statement) | None => {}
    }
    let allows = |wanted: Form| form.is_none_or(|form| form == wanted);
    let mut statement = Statement::new(form == Some(Form::Statement));
    let mut test_box = TestBox::new(form == Some(Form::Leetcode));
    while let Some(end) = lines.line_end(0)? {
        if !statement.has_begun && !test_box.has_begun() && plain::take_usual_cases(lines)? {
            continue;
        }
        let line = lines.up_to(end);
        if line.is_ignored() {
        } else if form.is_none() && line.is_surely_json() && !statement.in_prose {
            test_box.finish(line).and(statement.finish(line))?;
            if words::trim_start(line.text).starts_with('[') {
                return json::read(lines);
            }
            json::take_value(lines, false)?;
            continue;
        } else if allows(Form::Statement) && statement.claims(line) {
            test_box.finish(line).and(statement.take(line))?;
        } else if let Some(header) = form.is_none().then(|| Header::parse(line)).flatten() {
            if header.is_complete {
                test_box.finish(line)?;
                line.note("this header came late, so the lines above it were read as cases")?;
                return table::read(lines);
            }
            line.reject(NOT_A_HEADER)?;
        } else if allows(Form::Leetcode) && line.schema.len() == 2 {
            test_box.take(line)?;
        } else {
            line.send(plain::case(line))?;
        }
        lines.consume_line(end);
    }
    test_box.finish(lines.here).and(statement.finish(lines.here))
}
