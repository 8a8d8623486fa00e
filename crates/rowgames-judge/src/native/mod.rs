//! Runs someone's solution: a source file in a harness, or any command.

mod command;
mod java;
mod language;
mod orphans;
mod polling;
mod process;
mod source_file;

use std::time::{Duration, Instant};

pub use command::Command;
pub use language::Language;
pub use orphans::Orphans;
pub use polling::block_on;
use rowgames::CancelToken;
pub use source_file::SourceFile;

use self::polling::tick;
use self::process::Process;
use crate::Error;
use crate::program::{Delivery, Ending, Listener, Program, Run};

/// How long a program may take to start and do nothing.
const START_UP_LIMIT: Duration = Duration::from_secs(20);

/// What bounds a solution's processes, apart from time.
#[derive(Clone, Debug, Default)]
pub struct Bounds {
    /// Stops them.
    pub cancel: CancelToken,
    /// The bytes that a source file's process may take, where that can be enforced.
    pub memory: Option<usize>,
}

/// A solution that runs in processes.
#[derive(Debug)]
pub enum Solution {
    /// A method that a harness calls.
    Harnessed(SourceFile),
    /// A program that reads standard input.
    Command(Command),
}

impl Program for Solution {
    async fn run(
        &self,
        cases: &[Vec<String>],
        limit: Option<Duration>,
        listener: Listener<'_>,
    ) -> Result<Run, Error> {
        match self {
            Self::Harnessed(file) => file.run(cases, limit, listener).await,
            Self::Command(command) => command.run(cases, limit, listener).await,
        }
    }

    fn start_up(&self) -> Duration {
        match self {
            Self::Harnessed(file) => file.start_up(),
            Self::Command(command) => command.start_up(),
        }
    }

    fn delivery(&self) -> Delivery {
        match self {
            Self::Harnessed(file) => file.delivery(),
            Self::Command(command) => command.delivery(),
        }
    }
}

/// What a look for a program's next line gave.
enum Next {
    Line(String),
    NotYet,
    Never,
}

/// Where a running program's answers come from.
trait Lines {
    /// Does not wait.
    fn next(&mut self, process: &mut Process) -> Result<Next, Error>;
}

/// Gathers up to `count` answers. The first may take `start_up` longer than `limit`.
async fn gather(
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
