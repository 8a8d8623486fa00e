//! The answers to some cases, on their way to being printed.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::Serialize;

use crate::input::Problem;
use crate::options::Format;
use crate::process::Exit;
use crate::terminal::output::{self, Output};
use crate::terminal::paint::Paint;
use crate::terminal::stats::{Stats, WithStats};

/// Answers and their messages, held until it is their turn to be printed.
#[derive(Clone)]
pub struct Reply {
    format: Format,
    paint: Paint,
    results: Vec<u8>,
    notes: Vec<u8>,
    cases: u64,
    exit: Exit,
}

impl Reply {
    pub fn new(format: Format, paint: Paint) -> Self {
        Self {
            format,
            paint,
            results: Vec::new(),
            notes: Vec::new(),
            cases: 0,
            exit: Exit::Answered,
        }
    }

    /// Adds a result in the chosen format, with its statistics if there are any. `plain` and
    /// `text` write whole lines.
    #[inline]
    pub fn result<T: Serialize>(
        &mut self,
        result: &T,
        stats: Option<Stats>,
        plain: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
        text: impl FnOnce(&mut Vec<u8>, Paint) -> io::Result<()>,
    ) {
        let written = match self.format {
            Format::Plain => plain(&mut self.results),
            Format::Text => text(&mut self.results, self.paint),
            Format::Json => output::json_line(&mut self.results, &WithStats { result, stats }),
        };
        written.expect("results are written to memory");
        match (stats, self.format) {
            (Some(stats), Format::Plain) => self.note(stats),
            (Some(stats), Format::Text) => line(&mut self.results, format_args!("{stats}")),
            _ => {}
        }
    }

    /// Adds a line for standard error.
    pub fn note(&mut self, message: impl Display) {
        line(&mut self.notes, format_args!("{message}"));
    }

    /// Adds a line for standard error that the other formats have in their results.
    pub fn note_if_plain(&mut self, message: impl Display) {
        if self.format == Format::Plain {
            self.note(message);
        }
    }

    /// Prints what has been added, and forgets it.
    pub fn send(&mut self, out: &mut Output) -> io::Result<()> {
        out.write_all(&self.results)?;
        self.results.clear();
        if !self.notes.is_empty() {
            // On a terminal, a message follows the result that it is about.
            out.flush()?;
            output::write_notes(&self.notes);
            self.notes.clear();
        }
        Ok(())
    }

    #[inline]
    pub(super) fn end_case(&mut self, exit: Exit) {
        self.cases += 1;
        if exit != Exit::Answered {
            self.exit = self.exit.worst(exit);
        }
        if self.format == Format::Text {
            self.results.push(b'\n');
        }
    }

    #[cold]
    pub(super) fn bad_case(&mut self, problem: &Problem, input_name: &str) {
        #[derive(Serialize)]
        struct BadCase<'a> {
            error: &'a str,
            line: u64,
            column: usize,
        }
        let (line, column) = (problem.place.line, problem.place.column);
        let word = |out: &mut Vec<u8>| out.write_all(b"error\n");
        self.result(&BadCase { error: &problem.message, line, column }, None, word, |out, _| {
            word(out)
        });
        self.note(format_args!("error: {}", problem.describe(input_name)));
        self.end_case(Exit::BadInput);
    }

    /// A case that was too large to read.
    pub(super) fn unread_case(&mut self, cause: &str) {
        let result = serde_json::json!({"status": "unknown", "limit": rowgames::Limit::Memory});
        let word = |out: &mut Vec<u8>| out.write_all(b"unknown\n");
        self.result(&result, None, word, |out, _| word(out));
        self.note(format_args!("error: {cause}"));
        self.end_case(Exit::Unknown);
    }

    /// How many cases have ended since the last call, and the worst of their codes.
    pub(super) fn take_totals(&mut self) -> (u64, Exit) {
        (std::mem::take(&mut self.cases), std::mem::replace(&mut self.exit, Exit::Answered))
    }

    pub(super) fn has_notes(&self) -> bool {
        !self.notes.is_empty()
    }

    /// The bytes that it takes.
    pub(super) fn size(&self) -> usize {
        size_of::<Self>() + self.results.len() + self.notes.len()
    }

    #[inline]
    pub(super) fn is_large(&self) -> bool {
        self.size() > 32 << 10
    }
}

fn line(buffer: &mut Vec<u8>, text: fmt::Arguments<'_>) {
    writeln!(buffer, "{text}").expect("a write to memory cannot fail");
}
