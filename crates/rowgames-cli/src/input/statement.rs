//! Examples pasted from a problem statement: `Input: board = "G", hand = "GGGGG"`.

use super::case::Line;
use super::schema::HAND_NOT_WANTED;
use super::words::{self, Token};
use super::{Case, Event, Place, Problem, Schema, Sink, Value};
use crate::error::Result;
use crate::terminal::echo;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Input,
    Output,
    Example,
    /// It starts text that may run over several lines.
    Prose,
}

const LABELS: [(&str, Label); 14] = [
    ("Input", Label::Input),
    ("Output", Label::Output),
    ("Expected", Label::Output),
    ("Example", Label::Example),
    ("Explanation", Label::Prose),
    ("Constraints", Label::Prose),
    ("Note", Label::Prose),
    ("Follow up", Label::Prose),
    ("Follow-up", Label::Prose),
    ("输入", Label::Input),
    ("输出", Label::Output),
    ("示例", Label::Example),
    ("解释", Label::Prose),
    ("提示", Label::Prose),
];

/// The label that `line` starts with, perhaps in Markdown's bold, and what follows it.
fn label(line: &str) -> Option<(Label, &str)> {
    let is_padding = |next: char| words::is_space(next) || matches!(next, '*' | '>' | '`');
    let line = line.trim_start_matches(is_padding);
    LABELS.iter().find_map(|&(word, label)| {
        let (start, rest) = line
            .split_at_checked(word.len())
            .filter(|(start, _)| start.eq_ignore_ascii_case(word))?;
        let rest = rest.trim_start_matches(|next: char| is_padding(next) || next.is_ascii_digit());
        // With no colon, a word in capitals is a board.
        let rest =
            rest.strip_prefix([':', '：']).or((rest.is_empty() && start == word).then_some(rest))?;
        Some((label, rest.trim_start_matches(is_padding).trim_end_matches(is_padding)))
    })
}

fn starts_with_name(line: &str, schema: Schema) -> bool {
    let mut tokens = words::split(line);
    tokens.next().and_then(Token::value).is_some_and(|name| schema.index_of(name).is_some())
        && matches!(tokens.next(), Some(Token::Equals(_)))
}

/// Whether `line` can only be part of a statement.
pub(super) fn starts(line: &str, schema: Schema) -> bool {
    label(line).is_some_and(|(label, _)| label != Label::Prose) || starts_with_name(line, schema)
}

/// A case whose values may come over several lines.
#[derive(Default)]
struct Draft<'a> {
    place: Place,
    values: [Option<Value<'a>>; 2],
    /// The value whose name and `=` have been read.
    named: Option<usize>,
}

pub(super) struct Statement {
    schema: Schema,
    begun: bool,
    in_prose: bool,
    /// Once inputs have had labels, `board = ...` inside an explanation is not one.
    labels_inputs: bool,
    draft: Option<Draft<'static>>,
}

impl Statement {
    pub fn new(schema: Schema) -> Self {
        Self { schema, begun: false, in_prose: false, labels_inputs: false, draft: None }
    }

    /// For a whole statement, which has text before its first example.
    pub fn in_prose(schema: Schema) -> Self {
        Self { begun: true, in_prose: true, ..Self::new(schema) }
    }

    pub fn has_begun(&self) -> bool {
        self.begun
    }

    /// Whether `line` is for [`take`](Self::take). Between examples, a plain case is still a case.
    pub fn claims(&self, line: &str) -> bool {
        match self.begun {
            false => starts(line, self.schema),
            true => self.in_prose || self.draft.is_some() || !self.schema.is_typical_case(line),
        }
    }

    pub fn take(&mut self, line: Line<'_>, sink: &mut Sink<'_>) -> Result<()> {
        self.begun = true;
        // Copying from a page may join `Example 1:` and `Input:` on one line.
        let joined = |(first, rest)| {
            label(rest).filter(|_| first == Label::Example).unwrap_or((first, rest))
        };
        if let Some((label, rest)) = label(line.text).map(joined) {
            self.finish(sink)?;
            self.in_prose = label == Label::Prose || label == Label::Output && rest.is_empty();
            if label != Label::Input {
                return self.note_if_input(line, sink);
            }
            self.labels_inputs = true;
            return self.add(
                Draft { place: line.place(line.text), ..Draft::default() },
                line,
                rest,
                sink,
            );
        }
        let names_value = starts_with_name(line.text, self.schema);
        let first_name = words::split(line.text)
            .next()
            .and_then(Token::value)
            .and_then(|name| self.schema.index_of(name));
        if names_value
            && self
                .draft
                .as_ref()
                .zip(first_name)
                .is_some_and(|(draft, index)| draft.values[index].is_some())
        {
            self.finish(sink)?;
        }
        if let Some(draft) = self.draft.take() {
            self.add(draft, line, line.text, sink)
        } else if names_value && !(self.in_prose && self.labels_inputs) {
            self.in_prose = false;
            self.add(
                Draft { place: line.place(line.text), ..Draft::default() },
                line,
                line.text,
                sink,
            )?;
            // A hand that has lost its board must not be joined to the next one.
            if first_name == Some(1) { self.finish(sink) } else { Ok(()) }
        } else if !self.in_prose {
            let message = "this is not an Input:, Output: or Explanation: line";
            sink(Event::Bad(line.problem(line.text, message)))
        } else if self.schema.is_typical_case(line.text) {
            let message = "this looks like a case, but it is skipped as part of the text above it";
            sink(Event::Note(line.problem(line.text, message)))
        } else {
            self.note_if_input(line, sink)
        }
    }

    /// Reports a case that is still waiting for a value.
    pub fn finish(&mut self, sink: &mut Sink<'_>) -> Result<()> {
        let Some(draft) = self.draft.take() else { return Ok(()) };
        let index = usize::from(draft.values[0].is_some()).min(self.schema.len() - 1);
        let (name, advice) = (self.schema.names()[index], self.schema.advice_for_missing(index));
        sink(Event::Bad(Problem::new(draft.place, format!("this input has no {name}{advice}"))))
    }

    fn note_if_input(&self, line: Line<'_>, sink: &mut Sink<'_>) -> Result<()> {
        let mut before = line.text.match_indices('=').map(|(at, _)| words::trim(&line.text[..at]));
        let ends_with_name = |text: &str| {
            text.rsplit(words::is_space)
                .next()
                .is_some_and(|word| self.schema.index_of(word) == Some(0))
        };
        if before.any(ends_with_name) {
            let message = "this gives a value, but it does not start with Input:, so it is skipped";
            sink(Event::Note(line.problem(line.text, message)))?;
        }
        Ok(())
    }

    /// Adds the values in `text`, a slice of `line`, and sends the case if they complete it.
    fn add<'a>(
        &mut self,
        mut draft: Draft<'a>,
        line: Line<'a>,
        text: &'a str,
        sink: &mut Sink<'_>,
    ) -> Result<()> {
        if let Err(problem) = self.fill(&mut draft, line, text) {
            return sink(Event::Bad(problem));
        }
        if draft.values[..self.schema.len()].iter().all(Option::is_some) && draft.named.is_none() {
            return sink(Event::Case(Case(draft.values.map(Option::unwrap_or_default))));
        }
        let values = draft.values.map(|value| value.map(Value::into_owned));
        self.draft = Some(Draft { values, place: draft.place, named: draft.named });
        Ok(())
    }

    fn fill<'a>(
        &self,
        draft: &mut Draft<'a>,
        line: Line<'a>,
        text: &'a str,
    ) -> Result<(), Problem> {
        let names = self.schema.names();
        let mut tokens = words::split(text).peekable();
        while let Some(token) = tokens.next() {
            let word = match token {
                Token::Separator(_) if draft.named.is_none() => continue,
                Token::Separator(at) | Token::Equals(at) => {
                    return Err(line.problem(at, "a value is missing; write \"\" for an empty one"));
                }
                Token::BadQuote(at) => return Err(line.problem(at, words::BAD_QUOTE)),
                Token::Bare(word) | Token::Quoted(word) => word,
            };
            if matches!(token, Token::Bare(_))
                && draft.named.is_none()
                && label(word).is_some_and(|(label, _)| label == Label::Output)
            {
                // The rest is the answer, unless a second example shares the line.
                let mut rest = text.split_whitespace();
                return match rest
                    .find(|word| label(word).is_some_and(|(label, _)| label == Label::Input))
                {
                    Some(at) => Err(line.problem(at, "each input must start a line of its own")),
                    None => Ok(()),
                };
            }
            let refuse = |message: String| Err(line.problem(word, message));
            let is_name = tokens.next_if(|next| matches!(next, Token::Equals(_))).is_some();
            let index = match (is_name, draft.named.take()) {
                (true, Some(_)) => return refuse("the name before this has no value".to_owned()),
                (true, None) => self.schema.index_of(word),
                (false, Some(index)) => Some(index),
                (false, None)
                    if matches!(token, Token::Quoted(_)) || self.schema.is_typical(word) =>
                {
                    draft.values.iter().position(Option::is_none)
                }
                (false, None) => None,
            };
            match index {
                Some(1) if self.schema == Schema::ZumaUnlimited => {
                    return refuse(HAND_NOT_WANTED.to_owned());
                }
                Some(index) if index < names.len() && draft.values[index].is_none() => {
                    if is_name {
                        draft.named = Some(index);
                    } else {
                        draft.values[index] = Some(line.value(word));
                    }
                }
                _ => {
                    let form: Vec<_> =
                        names.iter().map(|name| format!("{name} = \"...\"")).collect();
                    return refuse(format!(
                        "{} does not belong here; an input is {}",
                        echo::quoted(word),
                        form.join(", ")
                    ));
                }
            }
        }
        Ok(())
    }
}
