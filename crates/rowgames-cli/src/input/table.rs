//! The rows of a CSV or TSV table, under its header.

use super::case::Line;
use super::cells::{self, Delimiter, OpenQuote};
use super::header::Header;
use super::source::Source;
use super::{Case, Event, Problem, Schema, Sink, Value, words};
use crate::error::Result;

/// A quoted cell may hold line breaks. One that is not closed within these bounds is a stray quote,
/// and must not take the rows after it.
const MAX_ROW_LINES: usize = 200;
const MAX_BROKEN_ROW_BYTES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Table {
    pub schema: Schema,
    pub delimiter: Delimiter,
    /// Where each value stands.
    pub columns: [Option<usize>; 2],
    /// How many cells the header has.
    pub width: usize,
}

/// What a row holds.
#[derive(Default)]
struct Row<'a> {
    values: [Option<&'a str>; 2],
    /// The first cell past the header's end that is not empty.
    extra: Option<&'a str>,
    has_name: bool,
    /// Whether a cell that is not a value holds anything.
    has_other: bool,
}

impl Table {
    pub fn read(mut self, source: &mut Source, sink: &mut Sink<'_>) -> Result<()> {
        while let Some(end) = source.line_end(0, sink)? {
            let text = source.text(0..end)?;
            let line = Line { text: &text, number: source.place().line };
            if words::is_ignored(&text) {
                self.note_if_case(line, "it starts with #, so it is skipped as a comment", sink)?;
            } else {
                match self.split(&text) {
                    Ok(row) => self.take(line, &row, source, sink)?,
                    Err(OpenQuote(at)) => {
                        let problem = line.problem(at, "this quote is never closed");
                        if self.take_several_lines(end, source, sink)? {
                            continue;
                        }
                        sink(Event::Bad(problem))?;
                    }
                }
            }
            source.consume_line(end);
        }
        Ok(())
    }

    /// Reads a row with line breaks in a cell, if the lines that follow complete one.
    fn take_several_lines(
        &mut self,
        mut end: usize,
        source: &mut Source,
        sink: &mut Sink<'_>,
    ) -> Result<bool> {
        for _ in 1..MAX_ROW_LINES {
            let start = end + 1;
            match source.line_end(start, sink)? {
                Some(next) if next <= MAX_BROKEN_ROW_BYTES => end = next,
                _ => break,
            }
            if !source.unread()[start..end].contains(&b'"') {
                continue;
            }
            let text = source.text(0..end)?;
            let first = source.place().line;
            let Ok(row) = self.split(&text) else { continue };
            self.take(Line { text: &text, number: first }, &row, source, sink)?;
            // The line with the row's own values is not a second case.
            let whole = Line { text: &text, number: first };
            let own = row.values[0].map(|value| whole.place(value).line);
            for (text, number) in text.split('\n').zip(first..).filter(|line| Some(line.1) != own) {
                self.note_if_case(
                    Line { text, number },
                    "it is inside a quoted cell of another row",
                    sink,
                )?;
            }
            source.consume(end);
            source.consume_line(0);
            return Ok(true);
        }
        Ok(false)
    }

    fn split<'a>(&self, text: &'a str) -> Result<Row<'a>, OpenQuote<'a>> {
        let mut row = Row::default();
        for (column, cell) in cells::split(text, self.delimiter).enumerate() {
            let cell = cell?;
            row.has_name |= self.schema.index_of(cell).is_some();
            if let Some(index) = self.columns.iter().position(|&at| at == Some(column)) {
                let before_comment = words::before_comment(cell);
                row.values[index] = Some(before_comment.map_or(cell, words::bare));
                if before_comment.is_some() {
                    break;
                }
            } else if !cell.is_empty() {
                row.has_other = true;
                row.extra = row.extra.or((column >= self.width).then_some(cell));
            }
        }
        Ok(row)
    }

    fn take(
        &mut self,
        line: Line<'_>,
        row: &Row<'_>,
        source: &Source,
        sink: &mut Sink<'_>,
    ) -> Result<()> {
        let case = self.case(line, row);
        // Files that were joined repeat the header, and may order the columns differently.
        let is_note_with_name = self.schema.len() == 1 && self.is_typical(row);
        if (row.has_name || case.is_err())
            && !is_note_with_name
            && let Some(header) = Header::parse(line.text, self.schema)
            && header.is_complete()
            && !header.may_be_sentence()
        {
            *self = header.into_table(line).map_err(|problem| source.refuse(&problem))?;
            return Ok(());
        }
        if let Ok(case) = &case
            && (case.value(0).eq_ignore_ascii_case("total")
                || row.has_other && case.value(0).is_empty() && case.value(1).is_empty())
        {
            let message = "this row is read as a case, though it may hold totals or units";
            sink(Event::Note(line.problem(line.text, message)))?;
        }
        sink(case.map_or_else(Event::Bad, Event::Case))
    }

    fn case<'a>(&self, line: Line<'a>, row: &Row<'a>) -> Result<Case<'a>, Problem> {
        // A delimiter in a note shifts the cells after it, which is harmless if the values are first.
        let count = self.schema.len();
        let values_first =
            self.width > count && self.columns.iter().flatten().all(|&at| at < count);
        if let Some(extra) = row.extra.filter(|_| !values_first) {
            let message = format!("the row has more cells than the header's {}", self.width);
            return Err(line.problem(extra, message));
        }
        let mut values = <[Value<'_>; 2]>::default();
        for (index, name) in self.schema.names().iter().enumerate() {
            let Some(cell) = row.values[index] else {
                let message = format!(
                    "the row ends before its {name} cell; separate the cells as the header does"
                );
                return Err(line.problem(line.end(), message));
            };
            if self.schema.index_of(cell) == Some(index) {
                return Err(
                    line.problem(cell, "this names a column, but the line is not a whole header")
                );
            }
            values[index] = line.value(cell);
        }
        Ok(Case(values))
    }

    fn is_typical(&self, row: &Row<'_>) -> bool {
        let typical =
            |cell: &str| self.schema.is_typical(cell) && self.schema.index_of(cell).is_none();
        row.values[..self.schema.len()].iter().all(|cell| cell.is_some_and(typical))
    }

    fn note_if_case(&self, line: Line<'_>, reason: &str, sink: &mut Sink<'_>) -> Result<()> {
        let unquoted = line.text.trim_matches('"');
        if self.split(unquoted).is_ok_and(|row| self.is_typical(&row)) {
            sink(Event::Note(
                line.problem(line.text, format!("this looks like a case, but {reason}")),
            ))?;
        }
        Ok(())
    }
}
