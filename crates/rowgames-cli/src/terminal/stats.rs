//! `--stats`: what an answer cost.

use std::fmt;
use std::time::{Duration, Instant};

use indicatif::HumanCount;
use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stats {
    positions: u64,
    /// Only for the commands that have `--method`.
    #[serde(skip_serializing_if = "Option::is_none")]
    memo_hits: Option<u64>,
    #[serde(rename = "seconds", serialize_with = "as_seconds")]
    time: Duration,
}

impl Stats {
    #[inline]
    pub fn with_memo_hits(self, hits: u64) -> Self {
        Self { memo_hits: Some(hits), ..self }
    }
}

fn as_seconds<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.as_secs_f64())
}

impl fmt::Display for Stats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = if self.positions == 1 { "position" } else { "positions" };
        write!(f, "{} {noun} examined in {:.1?}", HumanCount(self.positions), self.time)?;
        match self.memo_hits {
            Some(hits @ 1..) => write!(f, ", {} answered by the memo table", HumanCount(hits)),
            _ => Ok(()),
        }
    }
}

/// A clock that is read only if statistics were asked for.
pub struct Stopwatch(Option<Instant>);

impl Stopwatch {
    #[inline]
    pub fn start(wanted: bool) -> Self {
        Self(wanted.then(Instant::now))
    }

    #[inline]
    pub fn stop(self, positions: u64) -> Option<Stats> {
        self.0.map(|started| Stats { positions, memo_hits: None, time: started.elapsed() })
    }
}

/// A result's JSON object, with the keys of the statistics added if there are any.
#[derive(Serialize)]
pub struct WithStats<'a, T> {
    #[serde(flatten)]
    pub result: &'a T,
    #[serde(flatten)]
    pub stats: Option<Stats>,
}
