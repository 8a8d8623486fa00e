//! `--input`: reads cases from a file in any of the forms that people keep them in.
//!
//! Bytes become text (`decode`), text becomes `lines`, the first lines are searched for a header
//! (`detect`), and `forms` turns the rest into [`Event`]s, holding one case at a time. Each of
//! those imports only the ones before it. Every line becomes a case, a problem or a note, unless it
//! is blank, a comment or a title.

mod case;
mod cells;
mod decode;
mod detect;
mod forms;
mod header;
mod line;
mod lines;
mod options;
mod schema;
mod words;

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use case::{BadValue, Case, Event, Place, Problem, Value};
pub use options::{Form, InputOptions, Reading};
pub use schema::Schema;
pub use words::bare;

use crate::error::{Error, Result};
use crate::process::interrupt;
use crate::terminal::{echo, output};
use decode::Decoder;
use lines::Lines;

const MAX_CASES_IN_MEMORY: usize = 1_000_000;
const MAX_BYTES_IN_MEMORY: usize = 256 << 20;

/// An open input.
pub struct Input {
    name: String,
    decoder: Decoder,
    form: Option<Form>,
}

impl Input {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path, reading: Reading) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::from_stream("standard input", io::stdin(), None, reading));
        }
        let failed = |cause| Error::reading(path, cause);
        let metadata = path.metadata().map_err(failed)?;
        if metadata.is_dir() {
            return Err(Error::reading(path, "it is a directory, not a file"));
        }
        // Opening a named pipe waits for its writer.
        let file = interrupt::blocking(|| File::open(path)).map_err(failed)?;
        let size = metadata.is_file().then_some(metadata.len());
        Ok(Self::from_stream(&echo::path(path), file, size, reading))
    }

    /// A stream with no `size` is a pipe, whose writer may wait for an answer before it sends more.
    pub fn from_stream(
        name: &str,
        stream: impl Read + Send + 'static,
        size: Option<u64>,
        reading: Reading,
    ) -> Self {
        let decoder = Decoder::new(stream, size, reading.encoding);
        Self { name: name.to_owned(), decoder, form: reading.input_format }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Reads to the end. A bad case is an event; an error means that the rest cannot be read.
    pub fn read(self, schema: Schema, sink: impl FnMut(Event<'_>) -> Result<()>) -> Result<()> {
        let sink = RefCell::new(sink);
        let sink = |event: Event<'_>| sink.borrow_mut()(event);
        let mut lines = Lines::new(&self.name, self.decoder, schema, &sink);
        let form = detect::form(&mut lines, self.form)?;
        forms::read(&mut lines, form)
    }

    /// Reads every case into memory. The first bad one is an error.
    pub fn read_all<T>(
        self,
        schema: Schema,
        mut convert: impl FnMut(&Case<'_>) -> Result<T, BadValue>,
    ) -> Result<Vec<T>> {
        let (name, mut cases, mut bytes) = (self.name().to_owned(), Vec::new(), 0);
        let refuse = |problem: Problem| Error::bad_input(problem.describe(&name));
        self.read(schema, |event| {
            match event {
                Event::Case(case) => {
                    cases.push(convert(&case).map_err(|bad| refuse(case.locate(bad)))?);
                    bytes += case.bytes();
                }
                Event::Bad(problem) => return Err(refuse(problem)),
                Event::Note(note) => output::note(format_args!("note: {}", note.describe(&name))),
                Event::Waiting => {}
            }
            if cases.len() > MAX_CASES_IN_MEMORY || bytes > MAX_BYTES_IN_MEMORY {
                return Err(Error::bad_input(format!(
                    "{name} holds more than the limit of {MAX_CASES_IN_MEMORY} cases or {} MiB",
                    MAX_BYTES_IN_MEMORY >> 20
                )));
            }
            Ok(())
        })?;
        Ok(cases)
    }
}
