//! Recognizes a line that names the columns.

use super::case::{Place, Problem};
use super::cells::Cells;
use super::line::Line;
use super::schema::{HAND_NOT_WANTED, Schema};

const MAX_HEADER_BYTES: usize = 1 << 20;

pub(super) const NOT_A_HEADER: &str = "this names a column, but the line is not a whole header";

pub(super) struct Header {
    pub cells: Cells,
    pub width: usize,
    /// Each column that has a value's name: its number, that value's index, and its place.
    pub named: Vec<(usize, usize, Place)>,
    /// Whether it names every value of a case.
    pub is_complete: bool,
}

impl Header {
    /// The header that `line` is, if a cell of it is the name of a value.
    pub fn parse(line: Line<'_>) -> Option<Self> {
        // A first column may be called `#`. Any other line that starts so is a comment.
        let is_numbered = ["#,", "#;", "#\t"].iter().any(|start| line.text.starts_with(start));
        let mut parts = line.text.split(|it: char| !it.is_ascii_alphabetic() && it != '_');
        if line.text.len() > MAX_HEADER_BYTES
            || line.is_ignored() && !is_numbered
            || !parts.any(|part| line.schema.index_of(part).is_some())
            || line.leading_name().is_some()
            || line.starts_json()
        {
            return None;
        }
        let ways = [Cells::Spaced].into_iter().chain([b'\t', b';', b','].map(Cells::csv));
        // Of equals this takes the last, so a real delimiter wins over spaces.
        ways.filter_map(|cells| Self::split(line, cells)).max_by_key(|header| header.named.len())
    }

    fn split(line: Line<'_>, mut cells: Cells) -> Option<Self> {
        let (schema, is_spaced) = (line.schema, matches!(cells, Cells::Spaced));
        let names: Vec<_> = cells.split(line.text).collect::<Result<_, _>>().ok()?;
        let column = |(at, name): (_, &&str)| Some((at, schema.index_of(name)?, line.place(name)));
        // Three are enough to show that a name is repeated.
        let named: Vec<_> = names.iter().enumerate().filter_map(column).take(3).collect();
        let is_complete = (0..schema.len()).all(|index| named.iter().any(|it| it.1 == index));
        // A name in the middle of a sentence does not make it a header, nor does one beside a row.
        let is_short = named.first()?.0 <= 1 && is_complete || names.len() <= 2;
        let has_row = schema == Schema::Flip && names.iter().any(|it| schema.could_be_value(it));
        let is_sentence = is_spaced && (!is_short || names.contains(&"="));
        (!is_sentence && !has_row).then_some(Self { cells, width: names.len(), named, is_complete })
    }

    /// Whether it is complete, and cannot be a sentence that mentions the names.
    pub fn is_certain(&self) -> bool {
        self.is_complete && (matches!(self.cells, Cells::Csv(..)) || self.named.len() == self.width)
    }

    /// The header, if it names each value once. It was parsed from `line`.
    pub fn checked(self, line: Line<'_>) -> Result<Self, Problem> {
        let mut is_named = [false; 2];
        for &(_, index, place) in &self.named {
            let message = match line.schema.names().get(index) {
                None => format!("there is a hand column, but {HAND_NOT_WANTED}"),
                Some(_) if !std::mem::replace(&mut is_named[index], true) => continue,
                Some(name) => format!("two columns name the {name}; rename or remove one"),
            };
            return Err(Problem::new(place, message));
        }
        let lacking = match is_named {
            _ if self.is_complete => return Ok(self),
            [true, _] => "hand; add one, or use --unlimited for any balls",
            [false, _] => "board",
        };
        Err(line.problem(line.text, format!("the header has no column named {lacking}")))
    }
}
