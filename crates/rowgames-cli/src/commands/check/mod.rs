//! `rowgames check`.

mod games;
mod own_cases;
mod report;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rowgames_judge::arcade::ArcadeCase;
use rowgames_judge::flip::FlipCase;
use rowgames_judge::native::{Language, Orphans, Setup, Solution, block_on};
use rowgames_judge::suite::{Plan, Purpose};
use rowgames_judge::zuma::ZumaCase;
use rowgames_judge::{Event, Settings, Verdict};

use self::games::GameCase;
pub use self::games::{Problem, ProblemOptions};
pub use self::own_cases::TEST_BOX_FILE;
use crate::error::{Error, Result};
use crate::input::Reading;
use crate::options::{FormatOption, Limits, whole_number};
use crate::process::{Exit, interrupt};
use crate::terminal::echo;
use crate::terminal::output::{self, Output};
use crate::terminal::progress::Bar;

const MAX_CASES: usize = 100_000;
/// How much of another program's words are repeated.
const OUTPUT_WIDTH: usize = 8_000;
/// How much of a message that may hold a path.
const MESSAGE_WIDTH: usize = 600;

#[derive(clap::Args)]
#[command(after_help = "\
The solution runs with your own rights, in no sandbox. Check only code that you trust.

Examples:
  rowgames check zuma solution.py
  rowgames check flip Solution.java --stress
  rowgames check zuma --rules arcade contest.cpp
  rowgames check zuma --input tests -- ./my-solver")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemOptions,
    /// A LeetCode solution or a contest program, in Python, C, C++, Go, Java, JavaScript,
    /// TypeScript or Rust
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,
    /// Or any program that reads BOARD HAND (or ROW) lines and prints an answer a line
    #[arg(last = true)]
    command: Vec<OsString>,

    /// The file's language, where its extension does not say
    #[arg(long, value_name = "NAME", conflicts_with = "command", value_parser = language())]
    language: Option<Language>,
    /// It is a program that reads one case from standard input, so start it for each
    #[arg(long)]
    one_case: bool,
    #[command(flatten)]
    suite: SuiteOptions,
    /// How many cases to run [default: a few thousand; several hundred under arcade rules]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = whole_number(1..=MAX_CASES))]
    cases: Option<usize>,
    /// Run your own cases instead: a file, - for standard input, or a folder made by testdata
    #[arg(long, value_name = "FILE|DIR", conflicts_with_all = ["seed", "cases", "stress"])]
    input: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    limits: Limits<5>,
}

// The options that `check` and `testdata` share.
#[derive(clap::Args)]
pub struct SuiteOptions {
    /// A seed gives the same cases on every platform
    #[arg(long, value_name = "S", default_value = "0", allow_negative_numbers = true)]
    #[arg(value_parser = whole_number(0..=u64::MAX))]
    seed: u64,
    /// Add Flip Game rows that backtracking cannot finish, or more of the slow Zuma boards
    #[arg(long)]
    stress: bool,
}

impl SuiteOptions {
    pub fn plan(&self, purpose: Purpose, cases: Option<usize>) -> Plan {
        Plan { purpose, seed: self.seed, cases, stress: self.stress }
    }
}

fn language() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::ALL.map(Language::name))
        .try_map(|name| Language::named(&name).ok_or("there is no such language"))
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit> {
    match args.problem.problem()? {
        Problem::Zuma => check::<ZumaCase>(&args, out),
        Problem::Arcade => check::<ArcadeCase>(&args, out),
        Problem::Flip => check::<FlipCase>(&args, out),
    }
}

fn check<C: GameCase>(args: &Args, out: &mut Output) -> Result<Exit> {
    let budget = args.limits.budget()?;
    let tests = match &args.input {
        Some(path) => own_cases::read::<C>(path, args.reading, budget)?,
        None => args.suite.plan(Purpose::Check, args.cases).draw(&interrupt::token())?,
    };
    let settings = Settings { time_limit: args.limits.time_limit(), lanes: args.limits.threads() };
    // No result is printed until the solution's processes and files are gone, since a blocked write
    // can end this process without tidying up.
    let report = {
        let _orphans = Orphans::adopt();
        let bar = Bar::on_terminal();
        let tell = |event| match event {
            Event::Progress(done) => bar.set("cases", done as u64, Some(tests.len() as u64)),
            Event::TimedOut(news) => {
                bar.clear();
                output::note(format_args!("note: {news}"));
            }
        };
        let solution = solution::<C>(args)?;
        tell(Event::Progress(0));
        block_on(rowgames_judge::check(&solution, &tests, settings, &tell))?
    };
    let seed = args.input.is_none().then_some(args.suite.seed);
    let verdict = Verdict::new(&report, seed, settings.time_limit);
    report::print(&report, &verdict, args.format.format, out)?;
    Ok(match report.failure {
        _ if report.interrupted => Exit::Interrupted,
        Some(_) => Exit::CheckFailed,
        None => Exit::Answered,
    })
}

fn solution<C: GameCase>(args: &Args) -> Result<Solution> {
    let setup = Setup {
        cancel: &interrupt::token(),
        memory: args.limits.memory_limit(),
        one_case: args.one_case,
        note: &|note| output::note(format_args!("note: {}", echo::cut(note, MESSAGE_WIDTH))),
    };
    if let [program, arguments @ ..] = &args.command[..] {
        return Ok(Solution::from_command::<C>(program, arguments, setup)?);
    }
    let path = args.file.as_deref().ok_or_else(|| Error::bad_input("a FILE is required"))?;
    if path.metadata().map_err(|cause| Error::reading(path, cause))?.is_dir() {
        return Err(Error::reading(path, "it is a folder"));
    }
    let language = args.language.map_or_else(|| Language::of_file(path), Ok)?;
    Ok(Solution::from_file::<C>(path, language, setup)?)
}

impl From<rowgames_judge::Error> for Error {
    fn from(error: rowgames_judge::Error) -> Self {
        match error {
            rowgames_judge::Error::Setup { problem, output } => {
                let (problem, output) =
                    (echo::cut(&problem, MESSAGE_WIDTH), echo::lines(&output, OUTPUT_WIDTH));
                Self::bad_input(format!("{problem}\n{}", output.trim_matches('\n')).trim_end())
            }
            rowgames_judge::Error::Io(_) => Self::fault(error),
            rowgames_judge::Error::Cancelled => Self::Interrupted,
        }
    }
}
