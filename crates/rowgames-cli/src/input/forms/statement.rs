//! Named values, as in a problem's `Input: board = "G", hand = "GGGGG"` or a report's `Board: G`.

use crate::error::Result;
use crate::input::case::{Case, Place, Problem, Value};
use crate::input::line::Line;
use crate::input::schema::{HAND_NOT_WANTED, Schema};
use crate::input::words::{self, STRAY, Token};
use crate::terminal::echo;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Input,
    Output,
    Example,
    /// It starts text that may run over several lines.
    Prose,
}

const LABELS: [(Label, &str); 4] = [
    (Label::Input, "Input|输入"),
    (Label::Output, "Output|Expected|Answer|Play|输出"),
    (Label::Example, "Example|示例"),
    (Label::Prose, "Explanation|Constraints|Note|Follow up|Follow-up|Move|解释|提示"),
];

/// The label that `text` starts with, perhaps in Markdown's bold, and what follows it.
fn label(text: &str, schema: Schema) -> Option<(Label, &str)> {
    let is_padding = |next: char| words::is_space(next) || matches!(next, '*' | '>' | '`');
    let text = text.trim_start_matches(is_padding);
    let mut all = LABELS.iter().flat_map(|(label, all)| all.split('|').map(|word| (*label, word)));
    all.find_map(|(label, word)| {
        let rest = words::after(word, text)?
            .trim_start_matches(|it| is_padding(it) || it.is_ascii_digit());
        // With no colon, the word may be a board.
        let is_alone =
            rest.is_empty() && (text.starts_with(word) || schema != Schema::ZumaUnlimited);
        let rest = rest.strip_prefix(words::COLONS).or(is_alone.then_some(rest))?;
        Some((label, rest.trim_matches(|it| is_padding(it) && it != STRAY)))
    })
}

pub(super) struct Statement {
    pub has_begun: bool,
    pub in_prose: bool,
    /// Once inputs have had labels, `board = ...` inside an explanation is not one.
    labels_inputs: bool,
    draft: Option<Draft<'static>>,
}

impl Statement {
    /// A whole statement has text before its first example.
    pub fn new(is_whole: bool) -> Self {
        Self { has_begun: is_whole, in_prose: is_whole, labels_inputs: false, draft: None }
    }

    /// Whether `line` is for [`take`](Self::take). Between examples, a plain case is still a case.
    pub fn claims(&self, line: Line<'_>) -> bool {
        match label(line.text, line.schema) {
            Some((label, _)) => self.has_begun || label != Label::Prose,
            None if self.has_begun => self.in_prose || self.draft.is_some() || !line.is_case(),
            None => line.leading_name().is_some(),
        }
    }

    pub fn take(&mut self, line: Line<'_>) -> Result<()> {
        self.has_begun = true;
        let (name, fresh) = (line.leading_name(), Draft { place: line.start, ..Draft::default() });
        if let Some((first, rest)) = label(line.text, line.schema) {
            // Copying from a page may join `Example 1:` and `Input:` on one line.
            let second = label(rest, line.schema).filter(|_| first == Label::Example);
            let (label, rest) = second.unwrap_or((first, rest));
            self.finish(line)?;
            self.in_prose = label == Label::Prose || label == Label::Output && rest.is_empty();
            self.labels_inputs |= label == Label::Input;
            return if label == Label::Input {
                self.add(fresh, line.part(rest))
            } else {
                skip(line)
            };
        }
        if self.draft.as_ref().zip(name).is_some_and(|(it, index)| it.values[index].is_some()) {
            self.finish(line)?;
        }
        if let Some(draft) = self.draft.take() {
            self.add(draft, line)
        } else if name.is_some() && !(self.in_prose && self.labels_inputs) {
            self.in_prose = false;
            self.add(fresh, line)?;
            // A hand that has lost its board must not be joined to the next one.
            if name == Some(1) { self.finish(line) } else { Ok(()) }
        } else if self.in_prose {
            skip(line)
        } else {
            line.reject("this is not an Input:, Output: or Explanation: line")
        }
    }

    /// Reports a case that is still waiting for a value when `line` comes.
    pub fn finish(&mut self, line: Line<'_>) -> Result<()> {
        let (Some(draft), schema) = (self.draft.take(), line.schema) else { return Ok(()) };
        let index = usize::from(draft.values[0].is_some()).min(schema.len() - 1);
        let (name, advice) = (schema.names()[index], schema.advice_for_missing(index));
        line.send(Err(Problem::new(draft.place, format!("this input has no {name}{advice}"))))
    }

    /// Adds the values in `line`, and sends the case if they complete it.
    fn add<'a>(&mut self, mut draft: Draft<'a>, line: Line<'a>) -> Result<()> {
        let filled = draft.fill(line);
        let is_whole = draft.values.iter().flatten().count() == line.schema.len();
        if filled.is_err() || is_whole && draft.named.is_none() {
            return line.send(filled.map(|()| Case(draft.values.map(Option::unwrap_or_default))));
        }
        let values = draft.values.map(|value| value.map(Value::into_owned));
        self.draft = Some(Draft { values, place: draft.place, named: draft.named });
        Ok(())
    }
}

/// Passes over a line of text, with a note if it may have been meant as a case.
fn skip(line: Line<'_>) -> Result<()> {
    let word_starts =
        [0].into_iter().chain(line.text.match_indices(words::is_space).map(|it| it.0));
    let mut names = word_starts.map(|at| Line { text: &line.text[at..], ..line }.leading_name());
    let is_case = line.is_case() && label(line.text, line.schema).is_none();
    if is_case || line.is_surely_json() || names.any(|it| it == Some(0)) {
        line.note("this looks like a case, but it is skipped as text, with no Input: before it")?;
    }
    Ok(())
}

/// A case whose values may come over several lines.
#[derive(Default)]
struct Draft<'a> {
    place: Place,
    values: [Option<Value<'a>>; 2],
    /// The value whose name has been read.
    named: Option<usize>,
}

impl<'a> Draft<'a> {
    fn fill(&mut self, line: Line<'a>) -> Result<(), Problem> {
        let (schema, mut tokens) = (line.schema, words::split_named(line.text).peekable());
        let is_label = |word: &str, wanted| label(word, schema).is_some_and(|it| it.0 == wanted);
        while let Some((token, word)) = tokens.next() {
            let refuse = |message: &str| Err(line.problem(word, message));
            let is_word = matches!(token, Token::Bare | Token::Quoted);
            let is_name = is_word && tokens.next_if(|it| it.0 == Token::Equals).is_some();
            let index = match (token, self.named) {
                (Token::Separator, None) => continue,
                (Token::BadQuote, _) => return refuse(words::BAD_QUOTE),
                _ if !is_word => return refuse("a value is missing; write \"\" for an empty one"),
                // The rest is the answer, unless a second example shares the line.
                (Token::Bare, None) if is_label(word, Label::Output) => {
                    let second = line.text.split_whitespace().find(|it| is_label(it, Label::Input));
                    let shared = |at| line.problem(at, "each input must start a line of its own");
                    return second.map(shared).map_or(Ok(()), Err);
                }
                (_, Some(_)) if is_name => return refuse("the name before this has no value"),
                (_, None) if is_name => schema.index_of(word),
                (Token::Bare, Some(1)) if word.eq_ignore_ascii_case("unlimited") => {
                    return refuse("for an unlimited hand, use --unlimited and give only boards");
                }
                (_, Some(_)) => self.named.take(),
                (Token::Bare, None) if !schema.could_be_value(word) => None,
                (_, None) => self.values.iter().position(Option::is_none),
            };
            // This is how our own text output writes an empty value.
            let value = if word.eq_ignore_ascii_case("(empty)") { &word[..0] } else { word };
            match index.filter(|&index| self.values[index].is_none()) {
                Some(1) if schema == Schema::ZumaUnlimited => return refuse(HAND_NOT_WANTED),
                Some(index) if index < schema.len() && is_name => self.named = Some(index),
                Some(index) if index < schema.len() => self.values[index] = Some(line.value(value)),
                _ => {
                    let (word, form) = (echo::quoted(word), schema.names().join(" = ..., "));
                    return refuse(&format!("{word} does not belong; an input is {form} = ..."));
                }
            }
        }
        Ok(())
    }
}
