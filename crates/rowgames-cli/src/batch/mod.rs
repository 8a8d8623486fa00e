//! Answers the cases of `--input`, in their order, as they arrive.

mod block;
mod printer;
mod reply;
mod workers;

use std::path::Path;
use std::time::{Duration, Instant};

pub use reply::Reply;

use crate::error::{Error, Result};
use crate::input::{BadValue, Case, Event, Form, Input, Schema, Sink};
use crate::options::Format;
use crate::process::{Exit, interrupt};
use crate::terminal::output::{self, Output};
use crate::terminal::progress::Bar;
use printer::Printer;

/// Many cases to answer.
pub struct Batch<'a> {
    pub path: &'a Path,
    pub form: Option<Form>,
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
        let input = Input::open(self.path)?;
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
        let mut reply = Reply::new(self.format, out.paint());
        let mut printer = Printer::new(out, self.bar);
        let read = |sink: &mut Sink<'_>| input.read(self.form, self.schema, sink);
        let result = if self.threads > 1 {
            workers::run(self.threads, read, &handle, &reply, &mut printer)
        } else {
            on_this_thread(read, handle, reply.clone(), &mut printer)
        };
        if let Err(Error::GaveUp(cause)) = result {
            reply.unread_case(&cause);
            printer.print(&mut reply)?;
        } else {
            result?;
        }
        if printer.cases() == 0 {
            output::note(format_args!("note: {name} holds no cases"));
        }
        Ok(printer.exit())
    }
}

fn on_this_thread(
    read: impl FnOnce(&mut Sink<'_>) -> Result<()>,
    handle: impl Fn(Event<'_>, &mut Reply),
    mut reply: Reply,
    printer: &mut Printer<'_>,
) -> Result<()> {
    let (mut pace, mut unsent, mut since) = (Pace::new(), 0, Instant::now());
    let result = read(&mut |event| {
        let waiting = matches!(event, Event::Waiting);
        handle(event, &mut reply);
        unsent += 1;
        if waiting || unsent >= pace.cases || reply.is_large() {
            pace.record(unsent, since.elapsed());
            // Reading the clock is cheap beside a write, which is not worth making for a few cases.
            if waiting || reply.is_large() || printer.is_due() {
                printer.print(&mut reply)?;
            }
            (unsent, since) = (0, Instant::now());
        }
        Ok(interrupt::check()?)
    });
    printer.print(&mut reply)?;
    result
}

/// How many cases to answer at a stretch: many when they are quick, so that locks and clocks cost
/// nothing, and one when they are slow, so that answers appear as they are found.
struct Pace {
    cases: usize,
}

impl Pace {
    const STRETCH: Duration = Duration::from_millis(2);
    const MOST_CASES: usize = 512;

    fn new() -> Self {
        Self { cases: 1 }
    }

    fn record(&mut self, cases: usize, time: Duration) {
        if time > Self::STRETCH {
            self.cases = 1;
        } else if cases == self.cases && time < Self::STRETCH / 2 {
            self.cases = Self::MOST_CASES.min(cases * 2);
        }
    }
}
