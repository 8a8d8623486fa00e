//! The exit codes.

/// Scripts depend on the numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Exit {
    /// `-1` and `false` are answers too.
    #[default]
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
