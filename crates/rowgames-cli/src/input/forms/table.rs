//! The rows of a CSV or TSV table, under its header.

use memchr::memchr;

use crate::error::Result;
use crate::input::case::{Case, Problem, Value};
use crate::input::header::{Header, NOT_A_HEADER};
use crate::input::line::Line;
use crate::input::lines::Lines;
use crate::input::words;

/// A quoted cell may hold line breaks. One that is not closed within these bounds is a stray quote,
/// and must not take the rows after it.
const MAX_ROW_LINES: usize = 200;
const MAX_BROKEN_ROW_BYTES: usize = 1 << 20;

/// Reads a header and all that follows it.
pub(super) fn read(lines: &mut Lines<'_>) -> Result<()> {
    let Some(end) = lines.line_end(0)? else { return Ok(()) };
    let header =
        Header::parse(lines.up_to(end)).ok_or_else(|| lines.refusal("the header is too long"))?;
    let mut header = header.checked(lines.up_to(end)).map_err(|problem| lines.refuse(problem))?;
    lines.consume_line(end);
    while let Some(mut end) = lines.line_end(0)? {
        let line = lines.up_to(end);
        if line.is_ignored() {
            note_if_case(line, &mut header, "it starts with #, so it is skipped as a comment")?;
        } else {
            match Row::split(line, &mut header) {
                Ok(row) => row.send(&mut header, lines)?,
                Err(open_quote) => end = take_several_lines(lines, end, open_quote, &mut header)?,
            }
        }
        lines.consume_line(end);
    }
    Ok(())
}

/// Reads a row with line breaks in a cell, or else reports the `open_quote` of its first line, which
/// ends at `first_end`. It returns the end of the last line read, and leaves that line unread.
fn take_several_lines(
    lines: &mut Lines<'_>,
    first_end: usize,
    open_quote: Problem,
    header: &mut Header,
) -> Result<usize> {
    let mut start = first_end + 1;
    for _ in 1..MAX_ROW_LINES {
        let Some(end) = lines.line_end(start)?.filter(|&end| end <= MAX_BROKEN_ROW_BYTES) else {
            break;
        };
        let whole = lines.up_to(end);
        if whole.text[start..].contains('"')
            && let Ok(row) = Row::split(whole, header)
        {
            let own = row.values[0].map(|value| whole.place(value).line);
            row.send(header, lines)?;
            for line in whole
                .text
                .split('\n')
                .map(|text| whole.part(text))
                .filter(|it| Some(it.start.line) != own)
            {
                note_if_case(line, header, "it is inside a quoted cell of another row")?;
            }
            lines.consume(start);
            return Ok(end - start);
        }
        start = end + 1;
    }
    lines.here.send(Err(open_quote)).map(|()| first_end)
}

fn note_if_case(line: Line<'_>, header: &mut Header, reason: &str) -> Result<()> {
    match Row::split(line.part(line.text.trim_matches('"')), header) {
        Ok(row) if row.holds_case() => line.note(format!("this looks like a case, but {reason}")),
        _ => Ok(()),
    }
}

struct Row<'a> {
    line: Line<'a>,
    values: [Option<&'a str>; 2],
    /// The first cell past the header's end that is not empty.
    extra: Option<&'a str>,
    /// Whether a cell that is not a value holds anything.
    has_other: bool,
    has_name: bool,
}

// Inlined, a row is not copied from step to step. That shows on files of short cases.
impl<'a> Row<'a> {
    #[inline(always)]
    fn split(line: Line<'a>, header: &mut Header) -> Result<Self, Problem> {
        let mut row =
            Self { line, values: [None; 2], extra: None, has_other: false, has_name: false };
        for (column, cell) in header.cells.split(line.text).enumerate() {
            let cell = cell.map_err(|at| line.problem(at, "this quote is never closed"))?;
            row.has_name |= line.schema.index_of(cell).is_some();
            if let Some(&(_, index, _)) = header.named.iter().find(|it| it.0 == column) {
                let (value, comment) = cell.split_at(memchr(b'#', cell.as_bytes()).unwrap_or(0));
                let ends_row = value.ends_with(words::is_space) && words::is_comment(comment);
                row.values[index] = Some(if ends_row { words::bare(value) } else { cell });
                if ends_row {
                    break;
                }
            } else if !cell.is_empty() {
                row.has_other = true;
                row.extra = row.extra.or((column >= header.width).then_some(cell));
            }
        }
        Ok(row)
    }

    fn holds_case(&self) -> bool {
        let is_value = |cell: &&&str| self.line.schema.could_be_value(cell);
        self.values.iter().flatten().filter(is_value).count() == self.line.schema.len()
    }

    #[inline(always)]
    fn send(&self, header: &mut Header, lines: &Lines<'_>) -> Result<()> {
        let (line, case) = (self.line, self.case(header));
        // Files that were joined repeat the header, and may order the columns differently.
        if (case.is_err() || self.has_name && !(line.schema.len() == 1 && self.holds_case()))
            && let Some(next) = Header::parse(line).filter(Header::is_certain)
        {
            return next.checked(line).map(|next| *header = next).map_err(|it| lines.refuse(it));
        }
        let is_total = |case: &Case<'_>| case.value(0).eq_ignore_ascii_case("total");
        if case.as_ref().is_ok_and(|case| is_total(case) || self.has_other && case.bytes() == 0) {
            line.note("this row is read as a case, though it may hold totals or units")?;
        }
        line.send(case)
    }

    #[inline(always)]
    fn case(&self, header: &Header) -> Result<Case<'a>, Problem> {
        let (line, width, names) = (self.line, header.width, self.line.schema.names());
        // A delimiter in a note shifts the cells after it, which is harmless if the values are first.
        let values_first = width > names.len() && header.named.iter().all(|it| it.0 < names.len());
        if let Some(extra) = self.extra.filter(|_| !values_first) {
            return Err(
                line.problem(extra, format!("the row has more cells than the header's {width}"))
            );
        }
        let mut values = <[Value<'_>; 2]>::default();
        for (index, name) in names.iter().enumerate() {
            let advice = "separate the cells as the header does";
            let ended = || line.lack(format!("the row ends before its {name} cell; {advice}"));
            let cell = self.values[index].ok_or_else(ended)?;
            if line.schema.index_of(cell) == Some(index) {
                return Err(line.problem(cell, NOT_A_HEADER));
            }
            values[index] = line.value(cell);
        }
        Ok(Case(values))
    }
}
