//! Runs someone's solution: a source file in a harness, or any command.

mod command;
mod java;
mod language;
mod orphans;
mod process;
mod source_file;

use std::time::{Duration, Instant};

pub use command::Command;
pub use language::Language;
pub use orphans::Orphans;
use rowgames::CancelToken;
pub use source_file::SourceFile;

use self::process::Process;
use crate::Error;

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

/// Why a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every case was answered, or no more answers were wanted.
    Answered,
    /// The next answer did not come in time.
    Stalled,
    /// The program ended early.
    Crashed {
        /// How it ended, as a clause.
        ending: String,
        /// The end of what it wrote to standard error.
        output: String,
    },
}

/// What one process did.
#[derive(Clone, Debug)]
pub struct Run {
    /// The answers that it gave, in order.
    pub answers: Vec<String>,
    /// Why there are no more.
    pub ending: Ending,
}

/// Hears each answer with its case's index, and says whether more are wanted.
pub type Listener<'a> = &'a mut dyn FnMut(usize, &str) -> bool;

/// A solution that is ready to run.
pub trait Program {
    /// Runs it in a fresh process on `cases`, each the values of the arguments. It may take
    /// `limit` from one answer to the next, start-up aside.
    ///
    /// # Errors
    ///
    /// When it cannot be started, or is cancelled.
    fn run(
        &self,
        cases: &[Vec<String>],
        limit: Option<Duration>,
        listener: Listener<'_>,
    ) -> Result<Run, Error>;

    /// Whether each answer is sure to be seen before the next case begins.
    fn is_prompt(&self) -> bool;

    /// About how long it takes to start.
    fn start_up(&self) -> Duration;
}

/// What a short wait for a program's next line gave.
enum Next {
    Line(String),
    NotYet,
    Never,
}

/// Where a running program's answers come from.
trait Lines {
    /// Waits a few milliseconds at most.
    fn next(&mut self, process: &mut Process) -> Result<Next, Error>;
}

/// Gathers up to `count` answers. The first may take `start_up` longer than `limit`.
fn gather(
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
        // Read before the wait, so that a pause of this process is not charged to the program.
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
            Next::NotYet => {}
            Next::Never => {
                break Ending::Crashed { ending: process.ending()?, output: process.stop() };
            }
        }
    };
    Ok(Run { answers, ending })
}
