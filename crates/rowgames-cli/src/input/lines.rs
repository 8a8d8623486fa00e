//! Reads the forms that go line by line. A case per line is here; the others have their own files.

use super::case::Line;
use super::detect::WINDOW_LINES;
use super::header::Header;
use super::schema::HAND_NOT_WANTED;
use super::source::Source;
use super::statement::Statement;
use super::table::Table;
use super::test_box::TestBox;
use super::words::{self, Token};
use super::{Case, Event, Place, Problem, Schema, Sink, Value};
use crate::error::Result;
use crate::terminal::echo;

#[derive(Clone, Copy)]
pub(super) enum Style {
    /// A case or a quoted value per line. `Input:` lines and a late header are understood too.
    Detected {
        test_box: bool,
    },
    Table(Table),
    Statement,
    OnlyLines,
    OnlyTestBox,
}

pub(super) fn read(
    source: &mut Source,
    style: Style,
    schema: Schema,
    sink: &mut Sink<'_>,
) -> Result<()> {
    let mut reader = Reader { schema, statement: None, test_box: None, finds_headers: false };
    match style {
        Style::Table(table) => return table.read(source, sink),
        Style::Detected { test_box } => {
            reader.statement = Some(Statement::new(schema));
            reader.test_box = test_box.then(|| TestBox::new(schema, true));
            reader.finds_headers = true;
        }
        Style::Statement => reader.statement = Some(Statement::in_prose(schema)),
        Style::OnlyTestBox if schema.len() == 2 => {
            reader.test_box = Some(TestBox::new(schema, false))
        }
        Style::OnlyTestBox | Style::OnlyLines => {}
    }
    let mut plain = reader.takes_plain_lines();
    while let Some(first_end) = source.line_end(0, sink)? {
        let (lines, last_end) = source.whole_lines(first_end)?;
        let (mut start, mut number) = (0, source.place().line);
        while let Some(rest) = lines.get(start..) {
            if plain && let Some((case, length)) = plain_case(rest, number, schema) {
                sink(Event::Case(case))?;
                (start, number) = (start + length + 1, number + 1);
                continue;
            }
            let length = memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
            let line = Line { text: &rest[..length], number };
            if let Some(header) = reader.take(line, sink)? {
                let table = header.into_table(line).map_err(|problem| source.refuse(&problem))?;
                // Decoding a line that is not UTF-8 changes its length, and such a line comes alone.
                let end = if length == rest.len() { last_end } else { start + length };
                source.consume_lines(end, number + 1);
                return table.read(source, sink);
            }
            plain = reader.takes_plain_lines();
            (start, number) = (start + length + 1, number + 1);
        }
        source.consume_lines(last_end, number);
    }
    reader.finish(sink)
}

/// The first line of `text` and its length, if it is of the usual kind: `RRWW WB` or `++--`.
#[inline]
fn plain_case(text: &str, line: u64, schema: Schema) -> Option<(Case<'_>, usize)> {
    let bytes = text.as_bytes();
    let value = |start: usize| {
        let end = start + words::plain_length(&bytes[start..]);
        let (text, place) = (&text[start..end], Place { line, column: start + 1 });
        (start < end && schema.index_of(text).is_none())
            .then(|| (Value { text: text.into(), place }, end))
    };
    let (first, end) = value(0)?;
    let (second, end) = match bytes.get(end) {
        _ if schema.len() == 1 => (Value::default(), end),
        Some(b' ' | b'\t' | b',' | b';') => value(end + 1)?,
        _ => return None,
    };
    matches!(bytes.get(end), None | Some(b'\n')).then_some((Case([first, second]), end))
}

struct Reader {
    schema: Schema,
    statement: Option<Statement>,
    test_box: Option<TestBox>,
    finds_headers: bool,
}

impl Reader {
    fn takes_plain_lines(&self) -> bool {
        self.test_box.is_none() && !self.in_statement()
    }

    fn in_statement(&self) -> bool {
        self.statement.as_ref().is_some_and(Statement::has_begun)
    }

    /// Reads a line, unless it is a header.
    fn take<'a>(&mut self, line: Line<'a>, sink: &mut Sink<'_>) -> Result<Option<Header<'a>>> {
        if words::is_ignored(line.text) {
            return Ok(None);
        }
        if let Some(statement) = &mut self.statement
            && statement.claims(line.text)
        {
            self.test_box.as_mut().map_or(Ok(()), |test_box| test_box.finish(sink))?;
            return statement.take(line, sink).map(|()| None);
        }
        let mentions_name = || {
            words::split(line.text)
                .filter_map(Token::value)
                .any(|word| self.schema.index_of(word).is_some())
        };
        let header = (self.finds_headers && mentions_name())
            .then(|| Header::parse(line.text, self.schema))
            .flatten();
        match header {
            Some(header) if header.is_complete() => {
                self.finish(sink)?;
                let message = format!(
                    "this header came after a pause or after line {WINDOW_LINES}, \
                     so the lines above it were read as cases"
                );
                sink(Event::Note(line.problem(line.text, message)))?;
                return Ok(Some(header));
            }
            Some(_) => sink(Event::Bad(
                line.problem(line.text, "this names a column, but the line is not a whole header"),
            ))?,
            None => {
                if let Some(test_box) = &mut self.test_box
                    && test_box.take(line, sink)?
                {
                    return Ok(None);
                }
                sink(case(line, self.schema).map_or_else(Event::Bad, Event::Case))?;
            }
        }
        Ok(None)
    }

    fn finish(&mut self, sink: &mut Sink<'_>) -> Result<()> {
        self.test_box.as_mut().map_or(Ok(()), |test_box| test_box.finish(sink))?;
        self.statement.as_mut().map_or(Ok(()), |statement| statement.finish(sink))
    }
}

/// The case on one line.
fn case(line: Line<'_>, schema: Schema) -> Result<Case<'_>, Problem> {
    let mut values = <[Value<'_>; 2]>::default();
    let (mut count, mut separated) = (0, true);
    let missing = |at: &str, index: usize| {
        let advice = match index {
            0 => "; write \"\" for an empty one",
            _ => {
                "; write BOARD HAND, with \"\" for an empty hand, or use --unlimited, \
                  or --input-format leetcode for a value per line"
            }
        };
        line.problem(at, format!("the {} is missing{advice}", schema.names()[index]))
    };
    for token in words::split(line.text) {
        match token {
            Token::Separator(at) if separated && count < schema.len() => {
                return Err(missing(at, count));
            }
            Token::Separator(_) => separated = true,
            Token::BadQuote(at) => return Err(line.problem(at, words::BAD_QUOTE)),
            Token::Equals(at) => {
                return Err(line.problem(at, "= belongs after a value's name, and nowhere else"));
            }
            Token::Bare(text) | Token::Quoted(text) if count == schema.len() => {
                return Err(line.problem(text, too_many_values(text, schema)));
            }
            Token::Bare(text) | Token::Quoted(text) => {
                values[count] = line.value(text);
                (count, separated) = (count + 1, false);
            }
        }
    }
    if count < schema.len() { Err(missing(line.end(), count)) } else { Ok(Case(values)) }
}

fn too_many_values(extra: &str, schema: Schema) -> String {
    let (extra, names) = (echo::quoted(extra), schema.names().join(" and a "));
    match schema {
        Schema::ZumaUnlimited => format!("{extra} follows the board, but {HAND_NOT_WANTED}"),
        _ => format!(
            "{extra} is one value too many: a case is a {names}; other columns need a header"
        ),
    }
}
