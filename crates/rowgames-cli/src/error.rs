//! How a command ends: its exit code, and the error that explains a failure.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::{echo, output};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The exit codes. Scripts depend on the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Exit {
    /// `-1` and `false` are answers too.
    Answered = 0,
    /// `check` found a wrong answer, a time-out or a crash.
    CheckFailed = 1,
    BadInput = 2,
    /// No answer within the limits.
    Unknown = 3,
    /// A failed write or an internal fault.
    Fault = 4,
    Interrupted = 130,
}

impl Exit {
    /// The code of a run that had both results. Bad input outranks an unknown answer.
    #[must_use]
    pub fn worst(self, other: Self) -> Self {
        let rank = |exit: &Self| match exit {
            Self::Answered => 0,
            Self::Unknown => 1,
            Self::CheckFailed => 2,
            Self::BadInput => 3,
            Self::Fault => 4,
            Self::Interrupted => 5,
        };
        std::cmp::max_by_key(self, other, rank)
    }
}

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
