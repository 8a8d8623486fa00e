use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::Serialize;

use crate::options::Format;
use crate::output::{self, Output};
use crate::paint::Paint;
use crate::stats::{Stats, WithStats};

/// Answers and their messages, held until it is their turn to be printed.
pub struct Reply {
    format: Format,
    paint: Paint,
    results: Vec<u8>,
    notes: Vec<u8>,
}

impl Reply {
    pub fn new(format: Format, paint: Paint) -> Self {
        Self { format, paint, results: Vec::new(), notes: Vec::new() }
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
}

fn line(buffer: &mut Vec<u8>, text: fmt::Arguments<'_>) {
    writeln!(buffer, "{text}").expect("a write to memory cannot fail");
}
