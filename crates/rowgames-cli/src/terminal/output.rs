//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};
use serde::Serialize;

use crate::process::interrupt;
use crate::terminal::paint::Paint;

/// Buffered standard output. It is flushed when the command returns, so a command flushes only
/// before it waits.
pub struct Output {
    writer: BufWriter<Stdout>,
    paint: Paint,
}

impl Output {
    pub(crate) fn stdout() -> Self {
        let colored = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let stream: Box<dyn Write + Send> =
            if colored { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
        Self {
            writer: BufWriter::with_capacity(64 << 10, Stdout(stream)),
            paint: Paint::new(colored),
        }
    }

    /// Colors text if this is a terminal and `NO_COLOR` is not set.
    pub fn paint(&self) -> Paint {
        self.paint
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// A stream that Ctrl-C can get out of when its reader has stalled.
struct Stdout(Box<dyn Write + Send>);

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        interrupt::blocking(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        interrupt::blocking(|| self.0.flush())
    }
}

/// Writes `value` as one line of JSON.
pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(message: impl Display) {
    write_notes(format!("{message}\n").as_bytes());
}

pub(crate) fn write_notes(lines: &[u8]) {
    let _ = interrupt::blocking(|| io::stderr().write_all(lines));
}
