//! `--input`: reads cases from a file in any of the forms that people keep them in.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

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
    Lines,
}

/// The values that make up a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schema {
    /// A board and a hand.
    Zuma,
    /// A board.
    ZumaUnlimited,
    /// A row.
    Flip,
}

pub struct Case<'a> {
    line: u64,
    values: [&'a str; 2],
}

impl<'a> Case<'a> {
    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn value(&self, index: usize) -> &'a str {
        self.values[index]
    }
}

/// A value that the game does not accept.
#[derive(Debug)]
pub struct BadValue {
    pub index: usize,
    pub column: Option<usize>,
    pub message: String,
}

impl BadValue {
    pub fn new(index: usize, column: Option<usize>, message: impl Display) -> Self {
        Self { index, column, message: message.to_string() }
    }
}

pub fn read_all<T>(
    path: &Path,
    _form: Option<Form>,
    schema: Schema,
    mut convert: impl FnMut(&Case<'_>) -> Result<T, BadValue>,
) -> Result<Vec<T>> {
    let text = if path == Path::new("-") {
        std::io::read_to_string(std::io::stdin())
    } else {
        std::fs::read_to_string(path)
    };
    let text = text.map_err(|cause| Error::reading(path, cause))?;
    let cases = text.lines().zip(1..).map(|(text, line)| {
        let pair = text.split_once(' ').filter(|_| schema == Schema::Zuma).unwrap_or((text, ""));
        let case = Case { line, values: [pair.0.trim_matches('"'), pair.1.trim_matches('"')] };
        convert(&case).map_err(|bad| Error::bad_input(format!("line {line}: {}", bad.message)))
    });
    cases.collect()
}
