//! Recognizes a line that names the columns.

use super::case::{Line, Problem};
use super::cells::Cells;
use super::schema::{HAND_NOT_WANTED, Schema};
use super::words;

const MAX_HEADER_BYTES: usize = 1 << 20;

pub(super) const NOT_A_HEADER: &str = "this names a column, but the line is not a whole header";

pub(super) struct Header<'a> {
    schema: Schema,
    line: Line<'a>,
    cells: Cells,
    names: Vec<&'a str>,
}

/// How to read the rows under a header.
pub(super) struct Columns {
    pub cells: Cells,
    /// Where each value stands.
    pub of_values: [Option<usize>; 2],
    pub count: usize,
}

impl<'a> Header<'a> {
    /// The header that `line` is, if a cell of it is the name of a value.
    pub fn parse(line: Line<'a>, schema: Schema) -> Option<Self> {
        let text = line.text;
        // A first column may be called `#`. Any other line that starts so is a comment.
        let is_numbered = ["#,", "#;", "#\t"].iter().any(|start| text.starts_with(start));
        let mut parts = text.split(|it: char| !it.is_ascii_alphabetic() && it != '_');
        if text.len() > MAX_HEADER_BYTES
            || words::is_ignored(text) && !is_numbered
            || !parts.any(|part| schema.index_of(part).is_some())
            || schema.leading_name(text).is_some()
        {
            return None;
        }
        let ways = [Cells::Spaced].into_iter().chain([b'\t', b';', b','].map(Cells::csv));
        let candidates = ways.filter_map(|mut cells| {
            let names = cells.split(text).collect::<Result<_, _>>().ok()?;
            Some(Self { schema, line, cells, names }).filter(Self::is_plausible)
        });
        // Of equals this takes the last, so a real delimiter wins over spaces.
        candidates.max_by_key(|header| header.named().count())
    }

    /// Whether it names every value of a case.
    pub fn is_complete(&self) -> bool {
        (0..self.schema.len()).all(|wanted| self.named().any(|(_, index)| index == wanted))
    }

    /// Whether it is complete, and cannot be a sentence that mentions the names.
    pub fn is_certain(&self) -> bool {
        let is_sentence = self.is_spaced() && self.named().count() < self.names.len();
        self.is_complete() && !is_sentence
    }

    pub fn into_columns(self) -> Result<Columns, Problem> {
        let (line, wanted, mut of_values) = (self.line, self.schema.names(), [None; 2]);
        for (column, index) in self.named() {
            let refuse = |message| Err(line.problem(self.names[column], message));
            let Some(name) = wanted.get(index) else {
                return refuse(format!("there is a hand column, but {HAND_NOT_WANTED}"));
            };
            if of_values[index].replace(column).is_some() {
                return refuse(format!("two columns name the {name}; rename or remove one"));
            }
        }
        if let Some(index) = of_values[..wanted.len()].iter().position(Option::is_none) {
            let advice = ["", "; add one, or use --unlimited for any balls"][index];
            let message = format!("the header has no column named {}{advice}", wanted[index]);
            return Err(line.problem(line.text, message));
        }
        Ok(Columns { cells: self.cells, of_values, count: self.names.len() })
    }

    /// Each column that has a value's name, with the index of that value.
    fn named(&self) -> impl Iterator<Item = (usize, usize)> {
        let names = self.names.iter().enumerate();
        names.filter_map(|(column, name)| Some((column, self.schema.index_of(name)?)))
    }

    fn is_spaced(&self) -> bool {
        matches!(self.cells, Cells::Spaced)
    }

    fn is_plausible(&self) -> bool {
        let Some((first_named, _)) = self.named().next() else { return false };
        let is_row = |name: &&str| self.schema == Schema::Flip && self.schema.could_be_value(name);
        // A name in the middle of a sentence does not make it a header.
        let is_short = self.names.len() <= 2 || first_named <= 1 && self.is_complete();
        let is_sentence = self.is_spaced() && (!is_short || self.names.contains(&"="));
        !is_sentence && !self.names.iter().any(is_row)
    }
}
