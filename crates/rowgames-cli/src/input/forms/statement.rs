//! Named values, as in a problem's `Input: board = "G", hand = "GGGGG"` or a report's `Board: G`.

use crate::error::Result;
use crate::input::case::{Case, Event, Line, Place, Problem, Sink, Value};
use crate::input::schema::{HAND_NOT_WANTED, Schema};
use crate::input::words::{self, Token};
use crate::terminal::echo;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Input,
    Output,
    Example,
    /// It starts text that may run over several lines.
    Prose,
}

const LABELS: [(Label, &[&str]); 4] = [
    (Label::Input, &["Input", "输入"]),
    (Label::Output, &["Output", "Expected", "Answer", "Play", "输出"]),
    (Label::Example, &["Example", "示例"]),
    (
        Label::Prose,
        &["Explanation", "Constraints", "Note", "Follow up", "Follow-up", "Move", "解释", "提示"],
    ),
];

/// The label that `line` starts with, perhaps in Markdown's bold, and what follows it.
fn label(line: &str, schema: Schema) -> Option<(Label, &str)> {
    let is_padding = |next: char| words::is_space(next) || matches!(next, '*' | '>' | '`');
    let line = line.trim_start_matches(is_padding);
    let mut spellings =
        LABELS.iter().flat_map(|&(label, all)| all.iter().map(move |&it| (label, it)));
    spellings.find_map(|(label, word)| {
        let (start, rest) = line.split_at_checked(word.len())?;
        let rest = rest.trim_start_matches(|next: char| is_padding(next) || next.is_ascii_digit());
        // With no colon, the word may be a board.
        let stands_alone = rest.is_empty() && (start == word || schema != Schema::ZumaUnlimited);
        let rest = rest.strip_prefix(words::COLONS).or(stands_alone.then_some(rest))?;
        start.eq_ignore_ascii_case(word).then(|| (label, rest.trim_matches(is_padding)))
    })
}

/// A case whose values may come over several lines.
#[derive(Default)]
struct Draft<'a> {
    place: Place,
    values: [Option<Value<'a>>; 2],
    /// The value whose name has been read.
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
    /// A whole statement has text before its first example.
    pub fn new(schema: Schema, is_whole: bool) -> Self {
        Self { schema, begun: is_whole, in_prose: is_whole, labels_inputs: false, draft: None }
    }

    pub fn has_begun(&self) -> bool {
        self.begun
    }

    pub fn is_in_prose(&self) -> bool {
        self.in_prose
    }

    /// Whether `line` is for [`take`](Self::take). Between examples, a plain case is still a case.
    pub fn claims(&self, line: &str) -> bool {
        let label = label(line, self.schema).map(|(label, _)| label);
        match self.begun {
            false => {
                label.is_some_and(|it| it != Label::Prose)
                    || self.schema.leading_name(line).is_some()
            }
            true => {
                self.in_prose
                    || self.draft.is_some()
                    || label.is_some()
                    || !self.schema.is_case(line)
            }
        }
    }

    pub fn take(&mut self, line: Line<'_>, sink: &mut Sink<'_>) -> Result<()> {
        self.begun = true;
        let fresh = Draft { place: line.place(line.text), ..Draft::default() };
        if let Some((first, rest)) = label(line.text, self.schema) {
            // Copying from a page may join `Example 1:` and `Input:` on one line.
            let second = label(rest, self.schema).filter(|_| first == Label::Example);
            let (label, rest) = second.unwrap_or((first, rest));
            self.finish(sink)?;
            self.in_prose = label == Label::Prose || label == Label::Output && rest.is_empty();
            self.labels_inputs |= label == Label::Input;
            return match label {
                Label::Input => self.add(fresh, line, rest, sink),
                _ => self.note_if_input(line, sink),
            };
        }
        let name = self.schema.leading_name(line.text);
        if self.draft.as_ref().zip(name).is_some_and(|(it, index)| it.values[index].is_some()) {
            self.finish(sink)?;
        }
        if let Some(draft) = self.draft.take() {
            self.add(draft, line, line.text, sink)
        } else if name.is_some() && !(self.in_prose && self.labels_inputs) {
            self.in_prose = false;
            self.add(fresh, line, line.text, sink)?;
            // A hand that has lost its board must not be joined to the next one.
            if name == Some(1) { self.finish(sink) } else { Ok(()) }
        } else if !self.in_prose {
            let message = "this is not an Input:, Output: or Explanation: line";
            sink(Event::Bad(line.problem(line.text, message)))
        } else if self.schema.is_case(line.text) {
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
        let word_starts = line.text.match_indices(words::is_space).map(|(at, _)| at);
        if [0]
            .into_iter()
            .chain(word_starts)
            .any(|at| self.schema.leading_name(&line.text[at..]) == Some(0))
        {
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
        if let Err((at, message)) = self.fill(&mut draft, line, text) {
            return sink(Event::Bad(line.problem(at, message)));
        }
        if draft.values[..self.schema.len()].iter().all(Option::is_some) && draft.named.is_none() {
            return sink(Event::Case(Case(draft.values.map(Option::unwrap_or_default))));
        }
        let values = draft.values.map(|value| value.map(Value::into_owned));
        self.draft = Some(Draft { values, place: draft.place, named: draft.named });
        Ok(())
    }

    /// An error is a part of `text`, and what is wrong with it.
    fn fill<'a>(
        &self,
        draft: &mut Draft<'a>,
        line: Line<'a>,
        text: &'a str,
    ) -> Result<(), (&'a str, String)> {
        let (schema, mut tokens) = (self.schema, words::split_named(text).peekable());
        let is_label = |word: &str, wanted| label(word, schema).is_some_and(|it| it.0 == wanted);
        while let Some(token) = tokens.next() {
            let word = token.text();
            let refuse = |message: &str| Err((word, message.to_owned()));
            let is_name = token.value().is_some()
                && tokens.next_if(|it| matches!(it, Token::Equals(_))).is_some();
            let index = match (token, draft.named) {
                (Token::Separator(_), None) => continue,
                (Token::Separator(_) | Token::Equals(_), _) => {
                    return refuse("a value is missing; write \"\" for an empty one");
                }
                (Token::BadQuote(_), _) => return refuse(words::BAD_QUOTE),
                // The rest is the answer, unless a second example shares the line.
                (Token::Bare(_), None)
                    if is_label(
                        &format!("{word}{}", if is_name { ":" } else { "" }),
                        Label::Output,
                    ) =>
                {
                    let second = text.split_whitespace().find(|word| is_label(word, Label::Input));
                    let message = "each input must start a line of its own".to_owned();
                    return second.map_or(Ok(()), |at| Err((at, message)));
                }
                (_, Some(_)) if is_name => return refuse("the name before this has no value"),
                (_, None) if is_name => schema.index_of(word),
                (Token::Bare(_), Some(1)) if word.eq_ignore_ascii_case("unlimited") => {
                    return refuse("for an unlimited hand, use --unlimited and give only boards");
                }
                (_, Some(_)) => draft.named.take(),
                (Token::Bare(_), None) if !schema.could_be_value(word) => None,
                (_, None) => draft.values.iter().position(Option::is_none),
            };
            match index.filter(|&index| draft.values[index].is_none()) {
                Some(1) if schema == Schema::ZumaUnlimited => return refuse(HAND_NOT_WANTED),
                Some(index) if index < schema.len() && is_name => draft.named = Some(index),
                Some(index) if index < schema.len() => {
                    // This is how our own text output writes an empty value.
                    let is_empty = word.eq_ignore_ascii_case("(empty)");
                    draft.values[index] =
                        Some(line.value(if is_empty { &word[..0] } else { word }));
                }
                _ => {
                    let (word, form) = (echo::quoted(word), schema.names().join(" = \"...\", "));
                    return refuse(&format!(
                        "{word} does not belong here; an input is {form} = \"...\""
                    ));
                }
            }
        }
        Ok(())
    }
}
