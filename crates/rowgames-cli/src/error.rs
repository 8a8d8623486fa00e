//! The error that explains why a command stopped.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::process::Exit;
use crate::process::interrupt::Interrupted;
use crate::terminal::{echo, output};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a command stopped. User text in a message must have been through [`echo`].
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    BadInput(String),
    /// No answer within the limits, and nothing to print in its place.
    #[error("{0}")]
    GaveUp(String),
    #[error("{0}")]
    Fault(String),
    #[error("interrupted")]
    Interrupted,
    #[error("standard output was closed")]
    ClosedPipe,
}

impl Error {
    pub fn bad_input(message: impl Display) -> Self {
        Self::BadInput(message.to_string())
    }

    pub fn gave_up(message: impl Display) -> Self {
        Self::GaveUp(message.to_string())
    }

    pub fn fault(message: impl Display) -> Self {
        Self::Fault(message.to_string())
    }

    pub fn reading(path: &Path, cause: impl Display) -> Self {
        Self::BadInput(format!("cannot read {}: {cause}", echo::path(path)))
    }

    pub fn writing(path: &Path, cause: impl Display) -> Self {
        Self::Fault(format!("cannot write {}: {cause}", echo::path(path)))
    }

    /// Tells the user, unless they caused it and know, and gives the exit code.
    pub fn report(&self) -> Exit {
        let exit = match self {
            Self::BadInput(_) => Exit::BadInput,
            Self::GaveUp(_) => Exit::Unknown,
            Self::Fault(_) => Exit::Fault,
            Self::Interrupted => return Exit::Interrupted,
            Self::ClosedPipe => return Exit::Answered,
        };
        output::note(format_args!("error: {self}"));
        exit
    }
}

/// A bare `?` on an I/O error is for writes to standard output. Files go through
/// [`Error::reading`] and [`Error::writing`], which name them.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Fault(format!("cannot write to standard output: {error}")),
        }
    }
}

impl From<Interrupted> for Error {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
    }
}
