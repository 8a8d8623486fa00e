//! Answers the cases of `--input`, as they arrive.

use std::mem;
use std::ops::Range;
use std::path::Path;

use super::ordered::{self, Feed};
use super::printer::Printer;
use super::reply::Reply;
use crate::error::{Error, Result};
use crate::input::{BadValue, Case, Event, Input, Place, Problem, Reading, Schema, Value};
use crate::options::Format;
use crate::process::Exit;
use crate::terminal::output::{self, Output};
use crate::terminal::progress::Bar;

/// A case this large is answered where it lies, since a copy would double its memory.
const HUGE_CASE_BYTES: usize = 1 << 20;

/// Many cases to answer.
pub struct Batch<'a> {
    pub path: &'a Path,
    pub reading: Reading,
    pub schema: Schema,
    pub format: Format,
    pub threads: usize,
    /// It is wiped before anything is printed.
    pub bar: &'a Bar,
}

impl Batch<'_> {
    /// Calls `answer` for each case, on any thread, and prints what it adds to the reply. It
    /// returns the worst of the exit codes.
    pub fn run(
        &self,
        out: &mut Output,
        answer: impl Fn(&Case<'_>, &mut Reply) -> Result<Exit, BadValue> + Sync,
    ) -> Result<Exit> {
        let input = Input::open(self.path, self.reading)?;
        let name = input.name().to_owned();
        let handle = |event: Event<'_>, reply: &mut Reply| match event {
            Event::Case(case) => match answer(&case, reply) {
                Ok(exit) => reply.end_case(exit),
                Err(bad) => reply.bad_case(&case.locate(bad), &name),
            },
            Event::Bad(problem) => reply.bad_case(&problem, &name),
            Event::Note(note) => reply.note(format_args!("note: {}", note.describe(&name))),
            Event::Waiting => {}
        };
        let printer = Printer::new(out, self.format, self.bar, "cases", None);
        let totals = ordered::run(self.threads, printer, |feed| {
            let mut block = Block::default();
            let result = input.read(self.schema, |event| match event {
                Event::Waiting => block.share(feed, &handle),
                _ if self.threads == 1 => feed.answer_here(|reply| handle(event, reply)),
                Event::Case(ref case) if case.bytes() > HUGE_CASE_BYTES => {
                    block.share(feed, &handle)?;
                    feed.answer_here(|reply| handle(event, reply))
                }
                _ => {
                    block.push(event);
                    if block.is_full() { block.share(feed, &handle) } else { Ok(()) }
                }
            });
            // What was read before an error is still answered.
            let shared = block.share(feed, &handle);
            match result.and(shared) {
                Err(Error::GaveUp(cause)) => feed.answer_here(|reply| reply.unread_case(&cause)),
                result => result,
            }
        })?;
        if totals.count == 0 {
            output::note(format_args!("note: {name} holds no cases"));
        }
        Ok(totals.exit)
    }
}

/// Events copied out of the reader's buffer, for other threads to answer.
#[derive(Default)]
struct Block {
    text: String,
    items: Vec<Item>,
}

enum Item {
    Case([(Range<usize>, Place); 2]),
    Bad(Problem),
    Note(Problem),
}

impl Block {
    // Here and in `get`, an array's `map` is not inlined, and took a fifth of a batch of short rows.
    fn push(&mut self, event: Event<'_>) {
        let mut copy = |value: &Value<'_>| {
            let start = self.text.len();
            self.text.push_str(&value.text);
            (start..self.text.len(), value.place)
        };
        self.items.push(match event {
            Event::Case(Case([ref first, ref second])) => Item::Case([copy(first), copy(second)]),
            Event::Bad(problem) => Item::Bad(problem),
            Event::Note(note) => Item::Note(note),
            Event::Waiting => return,
        });
    }

    fn get(&self, index: usize) -> Event<'_> {
        let value =
            |(range, place): (Range<usize>, Place)| Value { text: self.text[range].into(), place };
        match &self.items[index] {
            Item::Case([first, second]) => {
                Event::Case(Case([value(first.clone()), value(second.clone())]))
            }
            Item::Bad(problem) => Event::Bad(problem.clone()),
            Item::Note(note) => Event::Note(note.clone()),
        }
    }

    /// Enough that handing it over costs nothing beside its cases, and little enough to stay in cache.
    fn is_full(&self) -> bool {
        self.items.len() >= 1024 || self.text.len() >= 64 << 10
    }

    /// Hands the events over, and starts afresh.
    fn share<'job>(
        &mut self,
        feed: &mut Feed<'_, 'job>,
        handle: &'job (impl Fn(Event<'_>, &mut Reply) + Sync),
    ) -> Result<()> {
        let block = mem::take(self);
        feed.share(block.items.len(), move |index, reply| handle(block.get(index), reply))
    }
}
