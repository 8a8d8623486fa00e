//! Prints answers and keeps the totals of a batch.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use super::reply::{Answers, Totals};
use crate::options::Format;
use crate::terminal::output::Output;
use crate::terminal::paint::Paint;
use crate::terminal::progress::Bar;

/// A batch that is over this soon needs no progress bar.
const QUIET_START: Duration = Duration::from_millis(500);
/// Too short for a reader to notice, and long enough that quick answers share a write.
const LONGEST_HOLD: Duration = Duration::from_millis(2);

pub struct Printer<'a> {
    out: &'a mut Output,
    format: Format,
    bar: &'a Bar,
    unit: &'static str,
    total: Option<u64>,
    to_terminal: bool,
    started: Instant,
    printed: Instant,
    totals: Totals,
}

impl<'a> Printer<'a> {
    /// `bar` will count the answers as `unit`, a plural noun.
    pub fn new(
        out: &'a mut Output,
        format: Format,
        bar: &'a Bar,
        unit: &'static str,
        total: Option<u64>,
    ) -> Self {
        let (started, to_terminal) = (Instant::now(), io::stdout().is_terminal());
        let (printed, totals) = (started, Totals::default());
        Self { out, format, bar, unit, total, to_terminal, started, printed, totals }
    }

    pub(super) fn totals(&self) -> Totals {
        self.totals
    }

    pub(super) fn style(&self) -> (Format, Paint) {
        (self.format, self.out.paint())
    }

    /// Whether answers have been held back for long enough.
    pub(super) fn is_due(&self) -> bool {
        self.to_terminal || self.printed.elapsed() > LONGEST_HOLD
    }

    /// Prints `answers` and empties it.
    pub(super) fn print(&mut self, answers: &mut Answers) -> io::Result<()> {
        self.totals.add(answers.take_totals());
        if self.to_terminal || answers.has_notes() {
            self.bar.clear();
        }
        answers.send(self.out)?;
        self.out.flush()?;
        self.printed = Instant::now();
        // With no end in sight, a bar says no more than the answers on a terminal do.
        let adds_something = self.total.is_some() || !self.to_terminal;
        if adds_something && self.printed - self.started > QUIET_START {
            self.bar.set(self.unit, self.totals.count, self.total);
        }
        Ok(())
    }
}

impl Drop for Printer<'_> {
    fn drop(&mut self) {
        self.bar.clear();
    }
}
