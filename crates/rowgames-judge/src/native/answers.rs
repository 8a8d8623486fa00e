//! Waits for a running program's answers.

use std::time::{Duration, Instant};

use super::polling::tick;
use super::process::Process;
use crate::Error;
use crate::program::{Ending, Listener, Run};

/// What a look for a program's next line gave.
pub(super) enum Next {
    Line(String),
    NotYet,
    Never,
}

/// Where a running program's answers come from.
pub(super) trait Lines {
    /// Does not wait.
    fn next(&mut self, process: &mut Process) -> Result<Next, Error>;
}

/// Gathers up to `count` answers. The first may take `start_up` longer than `limit`.
pub(super) async fn gather(
    process: &mut Process,
    lines: &mut impl Lines,
    count: usize,
    (limit, start_up): (Option<Duration>, Duration),
    listener: Listener<'_>,
) -> Result<Run, Error> {
    let mut answers = Vec::new();
    let mut since = Instant::now() + start_up;
    let ending = loop {
        process.check_cancel()?;
        if answers.len() == count {
            break Ending::Answered;
        }
        // Read before the look, so that a pause of this process is not charged to the program.
        let waited = since.elapsed();
        match lines.next(process)? {
            Next::Line(answer) => {
                let wanted = listener(answers.len(), &answer);
                answers.push(answer);
                since = Instant::now();
                if !wanted {
                    break Ending::Answered;
                }
            }
            Next::NotYet if limit.is_some_and(|limit| waited >= limit) => break Ending::Stalled,
            Next::NotYet => tick().await,
            Next::Never => {
                break Ending::Crashed { ending: process.ending().await?, output: process.stop() };
            }
        }
    };
    Ok(Run { answers, ending })
}
