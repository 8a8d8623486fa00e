//! Prints replies and keeps the totals of a batch.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use super::{Pace, Reply};
use crate::process::Exit;
use crate::terminal::output::Output;
use crate::terminal::progress::Bar;

const QUIET_START: Duration = Duration::from_millis(500);

pub(super) struct Printer<'a> {
    out: &'a mut Output,
    bar: &'a Bar,
    /// Answers on a terminal show the progress themselves.
    to_terminal: bool,
    started: Instant,
    printed: Instant,
    cases: u64,
    exit: Exit,
}

impl<'a> Printer<'a> {
    pub fn new(out: &'a mut Output, bar: &'a Bar) -> Self {
        let (now, to_terminal) = (Instant::now(), io::stdout().is_terminal());
        Self { out, bar, to_terminal, started: now, printed: now, cases: 0, exit: Exit::Answered }
    }

    /// Whether answers have been held back for long enough.
    pub fn is_due(&self) -> bool {
        self.to_terminal || self.printed.elapsed() > Pace::STRETCH
    }

    /// Prints `reply` and empties it.
    pub fn print(&mut self, reply: &mut Reply) -> io::Result<()> {
        let (cases, exit) = reply.take_totals();
        (self.cases, self.exit) = (self.cases + cases, self.exit.worst(exit));
        if self.to_terminal || reply.has_notes() {
            self.bar.clear();
        }
        reply.send(self.out)?;
        self.out.flush()?;
        self.printed = Instant::now();
        if !self.to_terminal && self.printed - self.started > QUIET_START {
            self.bar.set("cases", self.cases, None);
        }
        Ok(())
    }

    pub fn cases(&self) -> u64 {
        self.cases
    }

    pub fn exit(&self) -> Exit {
        self.exit
    }
}

impl Drop for Printer<'_> {
    fn drop(&mut self) {
        self.bar.clear();
    }
}
