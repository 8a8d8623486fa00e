//! One line of the input: what it looks like, and the way to report on it.

use std::fmt::Display;

use super::case::{Case, Event, Place, Problem, Value};
use super::schema::Schema;
use super::words::{self, STRAY, Token};
use crate::error::Result;

/// Takes each event in turn. An error stops the reading.
pub(super) type Sink<'a> = dyn Fn(Event<'_>) -> Result<()> + 'a;

/// A line, or some text that runs over several.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    pub start: Place,
    pub schema: Schema,
    pub sink: &'a Sink<'a>,
}

impl<'a> Line<'a> {
    /// Where `part`, a slice of this text, starts.
    pub fn place(self, part: &str) -> Place {
        self.start.after(&self.text[..part.as_ptr().addr() - self.text.as_ptr().addr()])
    }

    pub fn part(self, text: &'a str) -> Self {
        Self { text, start: self.place(text), ..self }
    }

    pub fn value(self, part: &'a str) -> Value<'a> {
        Value { text: part.into(), place: self.place(part) }
    }

    pub fn problem(self, part: &str, message: impl Display) -> Problem {
        Problem::new(self.place(part), message)
    }

    /// A problem with something that is missing at the end.
    pub fn lack(self, message: impl Display) -> Problem {
        Problem::new(self.start.after(self.text), message)
    }

    pub fn send(self, case: Result<Case<'_>, Problem>) -> Result<()> {
        (self.sink)(case.map_or_else(Event::Bad, Event::Case))
    }

    pub fn reject(self, message: impl Display) -> Result<()> {
        self.send(Err(Problem::new(self.start, message)))
    }

    pub fn note(self, message: impl Display) -> Result<()> {
        (self.sink)(Event::Note(Problem::new(self.start, message)))
    }

    /// The tokens, without the separators.
    pub fn words(self) -> impl Iterator<Item = (Token, &'a str)> + Clone {
        words::split(self.text).filter(|&(token, _)| token != Token::Separator)
    }

    /// Two strays alone may be the quotes of an empty value, and one a Flip row's long dash.
    pub fn is_ignored(self) -> bool {
        let is_value =
            || self.text.matches(STRAY).count() > usize::from(self.schema != Schema::Flip);
        words::is_ignored(self.text) && (words::is_comment(words::trim(self.text)) || !is_value())
    }

    /// The index of the value whose name starts the line, followed by `=` or `:`.
    pub fn leading_name(self) -> Option<usize> {
        let mut tokens = words::split_named(self.text);
        self.schema
            .index_of(tokens.next()?.1)
            .filter(|_| matches!(tokens.next(), Some((Token::Equals, _))))
    }

    /// Whether it holds as many values as a case has, and nothing else.
    pub fn is_case(self) -> bool {
        self.consists_of(Schema::could_be_value)
    }

    pub fn consists_of(self, is_value: fn(Schema, &str) -> bool) -> bool {
        self.words().all(|(_, word)| word.is_empty() || is_value(self.schema, word))
            && self.words().count() == self.schema.len()
    }

    /// Whether it opens JSON. A title may start with a bracket too, but a word follows it.
    pub fn starts_json(self) -> bool {
        let Some(rest) = words::trim(self.text).strip_prefix(['[', '{']) else { return false };
        let is_json = |it| words::is_quote(it) || it == STRAY || "[]{}".contains(it);
        words::is_ignored(rest) || rest.trim_start().starts_with(is_json)
    }

    /// Whether it does so whatever the rest of the line may be: a quote follows its brackets.
    pub fn is_surely_json(self) -> bool {
        let inside = words::trim_start(self.text).trim_start_matches(['[', '{', ' ', '\t']);
        self.starts_json() && inside.starts_with(|it| words::is_quote(it) || it == STRAY)
    }
}
