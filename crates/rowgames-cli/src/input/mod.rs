//! `--input`: reads cases from a file in any of the forms that people keep them in.
//!
//! Bytes are decoded (`encoding`) into a buffer (`source`). The first lines decide the form
//! (`detect`), and then `json` or `lines` turns the rest into [`Event`]s, holding one case at a
//! time. Every line becomes a case, a problem or a note, unless it is blank, a comment or a title.

mod case;
mod cells;
mod detect;
mod encoding;
mod header;
mod json;
mod json_syntax;
mod lines;
mod schema;
mod source;
mod statement;
mod table;
mod test_box;
mod words;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use case::{BadValue, Case, Event, Place, Problem, Value};
pub use schema::Schema;
pub use words::bare;

use crate::error::{Error, Result};
use crate::process::interrupt;
use crate::terminal::{echo, output};
use source::Source;

#[derive(Clone, Debug, clap::Args)]
pub struct InputOptions {
    /// Read many cases from a file, or from standard input with -
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// The form of the input, where detection would guess wrong
    #[arg(long, value_name = "NAME", requires = "input")]
    pub input_format: Option<Form>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Form {
    /// A case per line, and no header
    Lines,
    /// LeetCode's test box: a value per line
    Leetcode,
    /// The `Input:` lines of a problem statement
    Statement,
    /// CSV or TSV with a header
    #[value(alias = "tsv")]
    Csv,
    /// JSON Lines, or one array of objects
    #[value(alias = "jsonl")]
    Json,
}

/// Takes each event in turn. An error stops the reading.
pub type Sink<'a> = dyn FnMut(Event<'_>) -> Result<()> + 'a;

/// An open input.
pub struct Input {
    name: String,
    stream: Box<dyn Read + Send>,
    /// Whether the writer may be waiting for an answer before it sends more.
    interactive: bool,
    /// The size in bytes, if it is a file.
    size: Option<u64>,
}

impl Input {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            let name = "standard input".to_owned();
            return Ok(Self { name, stream: Box::new(io::stdin()), interactive: true, size: None });
        }
        let failed = |cause| Error::reading(path, cause);
        let metadata = path.metadata().map_err(failed)?;
        if metadata.is_dir() {
            return Err(Error::reading(path, "it is a directory, not a file"));
        }
        // Opening a named pipe waits for its writer.
        let file = interrupt::blocking(|| File::open(path)).map_err(failed)?;
        let size = metadata.is_file().then_some(metadata.len());
        Ok(Self {
            name: echo::path(path),
            stream: Box::new(file),
            interactive: size.is_none(),
            size,
        })
    }

    /// An input that never pauses.
    pub fn from_stream(name: &str, stream: impl Read + Send + 'static) -> Self {
        Self { name: name.to_owned(), stream: Box::new(stream), interactive: false, size: None }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Reads to the end. A bad case is an event; an error means that the rest cannot be read.
    pub fn read(self, form: Option<Form>, schema: Schema, sink: &mut Sink<'_>) -> Result<()> {
        let mut source = Source::open(self)?;
        match detect::layout(&mut source, form, schema, sink)? {
            detect::Layout::Json => json::read(&mut source, schema, sink),
            detect::Layout::Lines(style) => lines::read(&mut source, style, schema, sink),
        }
    }
}

const MAX_CASES_IN_MEMORY: usize = 1_000_000;
const MAX_BYTES_IN_MEMORY: usize = 256 << 20;

/// Reads every case into memory. The first bad one is an error.
pub fn read_all<T>(
    path: &Path,
    form: Option<Form>,
    schema: Schema,
    mut convert: impl FnMut(&Case<'_>) -> Result<T, BadValue>,
) -> Result<Vec<T>> {
    let input = Input::open(path)?;
    let (name, mut cases, mut bytes) = (input.name().to_owned(), Vec::new(), 0);
    let refuse = |problem: Problem| Error::bad_input(problem.describe(&name));
    input.read(form, schema, &mut |event| {
        match event {
            Event::Case(case) => {
                let converted = convert(&case).map_err(|bad| refuse(case.locate(bad)))?;
                bytes += case.value(0).len() + case.value(1).len();
                if cases.len() == MAX_CASES_IN_MEMORY || bytes > MAX_BYTES_IN_MEMORY {
                    return Err(Error::bad_input(format!(
                        "{name} holds more than the limit of {MAX_CASES_IN_MEMORY} cases or {} MiB",
                        MAX_BYTES_IN_MEMORY >> 20
                    )));
                }
                cases.push(converted);
            }
            Event::Bad(problem) => return Err(refuse(problem)),
            Event::Note(note) => output::note(format_args!("note: {}", note.describe(&name))),
            Event::Waiting => {}
        }
        Ok(())
    })?;
    Ok(cases)
}
