//! What the reader finds, and where.

use std::borrow::Cow;
use std::fmt::Display;

pub enum Event<'a> {
    Case(Case<'a>),
    /// Something that stands in the place of a case and is not one.
    Bad(Problem),
    /// A line was skipped that the user may have meant as a case, or the reverse.
    Note(Problem),
    /// The reader is about to wait for more input, so answers should go out now.
    Waiting,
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
        if text.bytes().fold(true, |is_simple, byte| is_simple & byte.is_ascii() & (byte != b'\n'))
        {
            return Self { column: self.column + text.len(), ..self };
        }
        let last = text.rsplit('\n').next().unwrap_or(text);
        let column = if last.len() == text.len() { self.column } else { 1 } + last.chars().count();
        Self { line: self.line + text.matches('\n').count() as u64, column }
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
/// schema does not have is empty, except in the contests' forms.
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
