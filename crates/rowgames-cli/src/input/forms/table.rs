//! The rows of a CSV or TSV table, under its header.

use crate::error::Result;
use crate::input::case::{Case, Event, Line, Problem, Sink, Value};
use crate::input::cells::OpenQuote;
use crate::input::header::{Columns, Header, NOT_A_HEADER};
use crate::input::lines::Lines;
use crate::input::schema::Schema;
use crate::input::words;

/// A quoted cell may hold line breaks. One that is not closed within these bounds is a stray quote,
/// and must not take the rows after it.
const MAX_ROW_LINES: usize = 200;
const MAX_BROKEN_ROW_BYTES: usize = 1 << 20;

/// Reads a header and all that follows it.
pub(super) fn read(lines: &mut Lines, schema: Schema, sink: &mut Sink<'_>) -> Result<()> {
    let Some(end) = lines.line_end(0, sink)? else { return Ok(()) };
    let header = Header::parse(lines.line(end), schema);
    let header = header.ok_or_else(|| lines.refusal("the header is too long"))?;
    let columns = header.into_columns().map_err(|problem| lines.refuse(&problem))?;
    let mut table = Table { schema, columns };
    lines.consume_line(end);
    while let Some(end) = lines.line_end(0, sink)? {
        let line = lines.line(end);
        if schema.ignores(line.text) {
            table.note_if_case(line, "it starts with #, so it is skipped as a comment", sink)?;
        } else if let Err(problem) = table.take(line, lines, sink)?
            && table.take_several_lines(end, problem, lines, sink)?
        {
            continue;
        }
        lines.consume_line(end);
    }
    Ok(())
}

struct Table {
    schema: Schema,
    columns: Columns,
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
    /// Reads a row and gives the line of its first value, unless it leaves a quote open.
    fn take(
        &mut self,
        line: Line<'_>,
        lines: &Lines,
        sink: &mut Sink<'_>,
    ) -> Result<Result<u64, Problem>> {
        let row = match self.split(line.text) {
            Ok(row) => row,
            Err(OpenQuote(at)) => return Ok(Err(line.problem(at, "this quote is never closed"))),
        };
        let case = self.case(line, &row);
        let number = case.as_ref().map_or(line.number, Case::line);
        // Files that were joined repeat the header, and may order the columns differently.
        if (row.has_name || case.is_err())
            && !(self.schema.len() == 1 && self.holds_case(&row))
            && let Some(header) = Header::parse(line, self.schema).filter(Header::is_certain)
        {
            self.columns = header.into_columns().map_err(|problem| lines.refuse(&problem))?;
            return Ok(Ok(number));
        }
        if let Ok(case) = &case
            && (case.value(0).eq_ignore_ascii_case("total") || row.has_other && case.bytes() == 0)
        {
            let message = "this row is read as a case, though it may hold totals or units";
            sink(Event::Note(line.problem(line.text, message)))?;
        }
        sink(case.into()).map(|()| Ok(number))
    }

    /// Consumes a row with line breaks in a cell, or else reports the `open_quote` of its first line.
    fn take_several_lines(
        &mut self,
        mut end: usize,
        open_quote: Problem,
        lines: &mut Lines,
        sink: &mut Sink<'_>,
    ) -> Result<bool> {
        for _ in 1..MAX_ROW_LINES {
            let start = end + 1;
            match lines.line_end(start, sink)? {
                Some(next) if next <= MAX_BROKEN_ROW_BYTES => end = next,
                _ => break,
            }
            let row = lines.line(end);
            if row.text[start..].contains('"')
                && let Ok(own) = self.take(row, lines, sink)?
            {
                for (text, number) in
                    row.text.split('\n').zip(row.number..).filter(|it| it.1 != own)
                {
                    let reason = "it is inside a quoted cell of another row";
                    self.note_if_case(Line { text, number }, reason, sink)?;
                }
                lines.consume(end);
                lines.consume_line(0);
                return Ok(true);
            }
        }
        sink(Event::Bad(open_quote)).map(|()| false)
    }

    fn split<'a>(&mut self, text: &'a str) -> Result<Row<'a>, OpenQuote<'a>> {
        let (mut row, Columns { cells, of_values, count }) = (Row::default(), &mut self.columns);
        for (column, cell) in cells.split(text).enumerate() {
            let cell = cell?;
            row.has_name |= self.schema.index_of(cell).is_some();
            if let Some(index) = of_values.iter().position(|&at| at == Some(column)) {
                let before_comment = words::before_comment(cell);
                row.values[index] = Some(before_comment.map_or(cell, words::bare));
                if before_comment.is_some() {
                    break;
                }
            } else if !cell.is_empty() {
                row.has_other = true;
                row.extra = row.extra.or((column >= *count).then_some(cell));
            }
        }
        Ok(row)
    }

    fn case<'a>(&self, line: Line<'a>, row: &Row<'a>) -> Result<Case<'a>, Problem> {
        // A delimiter in a note shifts the cells after it, which is harmless if the values are first.
        let (Columns { of_values, count, .. }, wanted) = (&self.columns, self.schema.len());
        let values_first = *count > wanted && of_values.iter().flatten().all(|&at| at < wanted);
        if let Some(extra) = row.extra.filter(|_| !values_first) {
            let message = format!("the row has more cells than the header's {count}");
            return Err(line.problem(extra, message));
        }
        let mut values = <[Value<'_>; 2]>::default();
        for (index, name) in self.schema.names().iter().enumerate() {
            let Some(cell) = row.values[index] else {
                let advice = "separate the cells as the header does";
                let message = format!("the row ends before its {name} cell; {advice}");
                return Err(line.problem(line.end(), message));
            };
            if self.schema.index_of(cell) == Some(index) {
                return Err(line.problem(cell, NOT_A_HEADER));
            }
            values[index] = line.value(cell);
        }
        Ok(Case(values))
    }

    fn holds_case(&self, row: &Row<'_>) -> bool {
        let is_value = |cell: &Option<&str>| cell.is_some_and(|it| self.schema.could_be_value(it));
        row.values[..self.schema.len()].iter().all(is_value)
    }

    fn note_if_case(&mut self, line: Line<'_>, reason: &str, sink: &mut Sink<'_>) -> Result<()> {
        if self.split(line.text.trim_matches('"')).is_ok_and(|row| self.holds_case(&row)) {
            let message = format!("this looks like a case, but {reason}");
            sink(Event::Note(line.problem(line.text, message)))?;
        }
        Ok(())
    }
}
