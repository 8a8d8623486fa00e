//! Recognizes a line that names the columns.

use super::case::Line;
use super::cells::{self, Delimiter};
use super::schema::HAND_NOT_WANTED;
use super::table::Table;
use super::{Problem, Schema, words};

const MAX_HEADER_BYTES: usize = 1 << 20;

pub(super) struct Header<'a> {
    schema: Schema,
    delimiter: Delimiter,
    cells: Vec<&'a str>,
}

impl<'a> Header<'a> {
    /// The header that `line` is, if a cell of it is the name of a value.
    pub fn parse(line: &'a str, schema: Schema) -> Option<Self> {
        // A first column may be called `#`. Any other line that starts so is a comment.
        let numbered = ["#,", "#;", "#\t"].iter().any(|start| line.starts_with(start));
        if line.len() > MAX_HEADER_BYTES || words::is_ignored(line) && !numbered {
            return None;
        }
        let delimiters = [b'\t', b';', b','].map(Delimiter::Byte).into_iter();
        let candidates =
            [Delimiter::Spaces].into_iter().chain(delimiters).filter_map(|delimiter| {
                let cells = cells::split(line, delimiter).collect::<Result<_, _>>().ok()?;
                Some(Self { schema, delimiter, cells }).filter(Self::is_plausible)
            });
        // Of equals this takes the last, so a real delimiter wins over spaces.
        candidates.max_by_key(|header| header.named().count())
    }

    /// Whether it names every value of a case.
    pub fn is_complete(&self) -> bool {
        (0..self.schema.len()).all(|wanted| self.named().any(|(_, index)| index == wanted))
    }

    /// Whether it is words with spaces between them, and not all of them are names.
    pub fn may_be_sentence(&self) -> bool {
        self.delimiter == Delimiter::Spaces && self.named().count() < self.cells.len()
    }

    /// The table that starts with this header, which was parsed from `line`.
    pub fn into_table(self, line: Line<'_>) -> Result<Table, Problem> {
        let names = self.schema.names();
        let mut columns = [None; 2];
        for (column, index) in self.named() {
            let refuse = |message| Err(line.problem(self.cells[column], message));
            let Some(name) = names.get(index) else {
                return refuse(format!("there is a hand column, but {HAND_NOT_WANTED}"));
            };
            if columns[index].replace(column).is_some() {
                return refuse(format!("two columns name the {name}; rename or remove one"));
            }
        }
        if let Some(index) = columns[..names.len()].iter().position(Option::is_none) {
            let advice =
                if index == 1 { "; add one, or use --unlimited for any balls" } else { "" };
            let message = format!("the header has no column named {}{advice}", names[index]);
            return Err(line.problem(line.text, message));
        }
        Ok(Table {
            schema: self.schema,
            delimiter: self.delimiter,
            columns,
            width: self.cells.len(),
        })
    }

    /// Each column that has a value's name, with the index of that value.
    fn named(&self) -> impl Iterator<Item = (usize, usize)> {
        let cells = self.cells.iter().enumerate();
        cells.filter_map(|(column, cell)| Some((column, self.schema.index_of(cell)?)))
    }

    fn is_plausible(&self) -> bool {
        let Some((first_named, _)) = self.named().next() else { return false };
        if self.schema == Schema::Flip && self.cells.iter().any(|cell| self.schema.is_typical(cell))
        {
            return false;
        }
        // A name in the middle of a sentence does not make it a header, nor does `board = "G"`.
        self.delimiter != Delimiter::Spaces
            || !self.cells.contains(&"=")
                && (self.cells.len() <= 2 || first_named <= 1 && self.is_complete())
    }
}
