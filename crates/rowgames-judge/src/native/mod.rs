//! Runs someone's solution in processes: a source file, or any command.

mod answers;
mod build;
mod command;
mod crash;
mod harnessed;
mod language;
mod launch;
mod orphans;
mod polling;
mod process;
mod source_file;

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

pub use language::Language;
pub use orphans::Orphans;
pub use polling::block_on;
use rowgames::CancelToken;

use self::command::Command;
use self::harnessed::Harnessed;
use self::launch::Launch;
use crate::program::{Delivery, Listener, Program, Run};
use crate::{Case, Error};

/// How long a program may take to start and do nothing.
const START_UP_LIMIT: Duration = Duration::from_secs(20);
/// The wait for a trivial case. A program that needs longer is taken as it stands.
const EXAMPLE_LIMIT: Duration = Duration::from_secs(3);

/// How a solution is made ready to run.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    /// Stops its processes.
    pub cancel: &'a CancelToken,
    /// The bytes that each process of a source file may take, where that can be enforced.
    pub memory: Option<usize>,
    /// It is known to be a program that answers one case from standard input.
    pub one_case: bool,
    /// Hears what the user should know of how it is run.
    pub note: &'a dyn Fn(&str),
}

/// A solution that is ready to run.
#[derive(Debug)]
pub struct Solution(Runner);

#[derive(Debug)]
enum Runner {
    Harnessed(Harnessed),
    Command(Command),
}

impl Solution {
    /// Copies a source file to a temporary folder, compiles it, and sees that it loads.
    ///
    /// # Errors
    ///
    /// When the file cannot be read, its language is not installed, it does not compile or load,
    /// or it is no solution for the game of `C`.
    pub fn from_file<C: Case>(
        path: &Path,
        language: Language,
        setup: Setup,
    ) -> Result<Self, Error> {
        source_file::open::<C>(path, language, setup).map(Self)
    }

    /// Tries out a command, to learn how it takes its cases.
    ///
    /// # Errors
    ///
    /// When it cannot be started, or is cancelled.
    pub fn from_command<C: Case>(
        program: &OsString,
        arguments: &[OsString],
        setup: Setup,
    ) -> Result<Self, Error> {
        let launch = Launch::new(program, setup.cancel).arguments(arguments);
        let open = if setup.one_case { Command::one_case::<C> } else { Command::new::<C> };
        let command = open(launch)?;
        if command.delivery() == Delivery::OneCase && !setup.one_case {
            (setup.note)(
                "the command answers one case for each run, so it is started for each; --one-case \
                 says so",
            );
        }
        Ok(Self(Runner::Command(command)))
    }
}

impl Program for Solution {
    async fn run(
        &self,
        cases: &[Vec<String>],
        limit: Option<Duration>,
        listener: Listener<'_>,
    ) -> Result<Run, Error> {
        match &self.0 {
            Runner::Harnessed(method) => method.run(cases, limit, listener).await,
            Runner::Command(command) => command.run(cases, limit, listener).await,
        }
    }

    fn start_up(&self) -> Duration {
        match &self.0 {
            Runner::Harnessed(method) => method.start_up(),
            Runner::Command(command) => command.start_up(),
        }
    }

    fn delivery(&self) -> Delivery {
        match &self.0 {
            Runner::Harnessed(method) => method.delivery(),
            Runner::Command(command) => command.delivery(),
        }
    }

    fn slowdown(&self) -> u32 {
        match &self.0 {
            Runner::Harnessed(method) => method.slowdown(),
            Runner::Command(command) => command.slowdown(),
        }
    }
}

/// Whether `program` is right on the trivial cases of `C`, which shows that it understands them.
fn answers_examples<C: Case>(program: &impl Program) -> Result<bool, Error> {
    for example in C::examples() {
        let run =
            block_on(program.run(&[example.values()], Some(EXAMPLE_LIMIT), &mut |_, _| true))?;
        if !run.answers.first().is_some_and(|answer| example.expected().is(answer)) {
            return Ok(false);
        }
    }
    Ok(true)
}
