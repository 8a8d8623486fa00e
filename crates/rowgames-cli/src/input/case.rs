//! What the reader finds, and where.

use std::borrow::Cow;
use std::fmt::Display;

use crate::error::Result;

/// Takes each event in turn. An error stops the reading.
pub type Sink<'a> = dyn FnMut(Event<'_>) -> Result<()> + 'a;

pub enum Event<'a> {
    Case(Case<'a>),
    /// Something that stands in the place of a case and is not one.
    Bad(Problem),
    /// A line was skipped that the user may have meant as a case, or the reverse.
    Note(Problem),
    /// The reader is about to wait for more input, so answers should go out now.
    Waiting,
}

impl<'a> From<Result<Case<'a>, Problem>> for Event<'a> {
    fn from(result: Result<Case<'a>, Problem>) -> Self {
        result.map_or_else(Self::Bad, Self::Case)
    }
}

/// A line and a character in it, both counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub line: u64,
    pub column: usize,
}

impl Place {
    pub(super) fn start_of(line: u64) -> Self {
        Self { line, column: 1 }
    }

    /// Where one stands after reading `text` from here.
    pub(super) fn after(self, text: &str) -> Self {
        let Some((above, last)) = text.rsplit_once('\n') else {
            return Self { column: self.column + text.chars().count(), ..self };
        };
        Self::start_of(self.line + above.split('\n').count() as u64).after(last)
    }
}

/// Decoded text of the input: a line, or a table's row that runs over several.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    pub number: u64,
}

impl<'a> Line<'a> {
    /// Where `part`, a slice of this text, starts.
    pub fn place(self, part: &str) -> Place {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        Place::start_of(self.number).after(&self.text[..offset])
    }

    pub fn value(self, part: &'a str) -> Value<'a> {
        Value { text: Cow::Borrowed(part), place: self.place(part) }
    }

    pub fn problem(self, part: &str, message: impl Display) -> Problem {
        Problem::new(self.place(part), message)
    }

    /// The empty slice at the end, for a problem with something that is missing.
    pub fn end(self) -> &'a str {
        &self.text[self.text.len()..]
    }
}

/// A board, hand or row, without its quotes and spaces. Nothing has checked its characters.
#[derive(Clone, Debug, Default)]
pub struct Value<'a> {
    pub text: Cow<'a, str>,
    pub place: Place,
}

impl Value<'_> {
    pub(super) fn into_owned(self) -> Value<'static> {
        Value { text: Cow::Owned(self.text.into_owned()), place: self.place }
    }
}

/// The values of one case, in the order of its [`Schema`](super::Schema). A second value that the
/// schema does not have is empty.
#[derive(Debug)]
pub struct Case<'a>(pub [Value<'a>; 2]);

impl Case<'_> {
    pub fn line(&self) -> u64 {
        self.0[0].place.line
    }

    #[inline]
    pub fn value(&self, index: usize) -> &str {
        &self.0[index].text
    }

    /// The length of its values together.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.value(0).len() + self.value(1).len()
    }

    /// Turns a position in a value into a position in the file.
    pub fn locate(&self, bad: BadValue) -> Problem {
        let mut place = self.0[bad.index].place;
        place.column += bad.column.map_or(0, |column| column.saturating_sub(1));
        Problem { place, message: bad.message }
    }
}

/// A value that the game does not accept.
#[derive(Debug)]
pub struct BadValue {
    index: usize,
    column: Option<usize>,
    pub message: String,
}

impl BadValue {
    /// `index` says which value it is, and `column` which of its characters, counted from 1.
    #[cold]
    pub fn new(index: usize, column: Option<usize>, message: impl Display) -> Self {
        Self { index, column, message: message.to_string() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub place: Place,
    pub message: String,
}

impl Problem {
    pub(super) fn new(place: Place, message: impl Display) -> Self {
        Self { place, message: message.to_string() }
    }

    /// The message, after the input's name and the place.
    pub fn describe(&self, name: &str) -> String {
        format!("{name}, line {}, column {}: {}", self.place.line, self.place.column, self.message)
    }
}
