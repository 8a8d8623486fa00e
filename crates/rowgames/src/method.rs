use std::{fmt, str::FromStr};

/// How to solve a position. Every method gives the same answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Method {
    /// The tuned solver.
    #[default]
    Auto,
    /// Depth-first search with a memo table.
    Memo,
    /// Every move, with no table.
    Brute,
}

/// A name that is not `auto`, `memo` or `brute`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the method must be auto, memo or brute")]
#[non_exhaustive]
pub struct UnknownMethod;

impl FromStr for Method {
    type Err = UnknownMethod;

    fn from_str(name: &str) -> Result<Self, UnknownMethod> {
        match name {
            "auto" => Ok(Self::Auto),
            "memo" => Ok(Self::Memo),
            "brute" => Ok(Self::Brute),
            _ => Err(UnknownMethod),
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Memo => "memo",
            Self::Brute => "brute",
        })
    }
}
