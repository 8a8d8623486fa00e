//! A solution as it is written for LeetCode, in a harness for its language.
//!
//! A harness takes the names of two files. It reads a case a line from the first, with tabs between
//! the values. To the second it writes one line when the solution has loaded and then an answer a
//! line, so nothing that the solution prints can be taken for an answer.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::language::{Build, Launch, STEM};
use super::process::{Keep, Process};
use super::{Bounds, Language, Lines, Next, START_UP_LIMIT, block_on, gather};
use crate::program::{Ending, Listener, Program, Run};
use crate::{Error, Game};

/// A solution in a source file, compiled if its language needs that.
#[derive(Debug)]
pub struct SourceFile {
    folder: TempDir,
    launch: Launch,
    bounds: Bounds,
    /// What the copy is called, and what its owner calls it.
    names: [String; 2],
    start_up: Duration,
}

impl SourceFile {
    /// The size of the largest file that is read.
    pub const MAX_BYTES: u64 = 4 << 20;

    /// Copies the file to a temporary folder, compiles it, and sees that it loads.
    ///
    /// # Errors
    ///
    /// When the file cannot be read, its language is not installed, it does not compile or load,
    /// or it lacks the game's method.
    pub fn new(path: &Path, language: Language, game: Game, bounds: Bounds) -> Result<Self, Error> {
        let source = read_source(path)?;
        crate::source::check_game(&source, game)?;
        let folder = tempfile::Builder::new().prefix("rowgames-").tempdir()?;
        let shown = path.display().to_string();
        let names = [format!("{STEM}.{}", language.extension()), shown];
        let original = std::path::absolute(path)?;
        let build = Build { folder: folder.path(), original: &original, game, bounds: &bounds };
        let launch = build.prepare(language, &source).map_err(|error| match error {
            Error::Setup { problem, output } => {
                Error::Setup { problem, output: in_owners_words(&output, &names) }
            }
            other => other,
        })?;
        let mut file = Self { folder, launch, bounds, names, start_up: Duration::ZERO };
        let began = Instant::now();
        let (problem, output) = match block_on(file.run(&[], None, &mut |_, _| true))?.ending {
            Ending::Answered => {
                file.start_up = began.elapsed();
                return Ok(file);
            }
            Ending::Crashed { ending, output } if output.is_empty() => (ending, output),
            Ending::Crashed { output, .. } => ("it stopped with an error".to_owned(), output),
            Ending::Stalled => {
                let seconds = START_UP_LIMIT.as_secs();
                (
                    format!("code outside the method was still running after {seconds} s"),
                    String::new(),
                )
            }
        };
        Err(Error::Setup { problem: format!("the solution does not load: {problem}"), output })
    }
}

impl Program for SourceFile {
    async fn run(
        &self,
        cases: &[Vec<String>],
        limit: Option<Duration>,
        listener: Listener<'_>,
    ) -> Result<Run, Error> {
        let folder = self.folder.path();
        let input: String = cases.iter().map(|values| values.join("\t") + "\n").collect();
        // Each run has its own files, since others are in flight.
        let cases_file = tempfile::NamedTempFile::new_in(folder)?;
        fs::write(&cases_file, input)?;
        let answers = tempfile::NamedTempFile::new_in(folder)?;
        let mut lines = AnswerFile { reader: BufReader::new(answers.reopen()?), line: Vec::new() };

        let mut command = Command::new(&self.launch.program);
        command.args(&self.launch.arguments).arg(cases_file.path()).arg(answers.path());
        command.current_dir(folder).env("RUST_BACKTRACE", "0");
        command.stdin(Stdio::null()).stdout(Stdio::null());
        let mut process = Process::start(&mut command, Keep::End, &self.bounds.cancel)?;
        process.limit_memory(self.bounds.memory.filter(|_| !self.launch.limits_own_memory));

        let loading = (Some(START_UP_LIMIT), Duration::ZERO);
        let mut run = gather(&mut process, &mut lines, 1, loading, &mut |_, _| true).await?;
        if run.ending == Ending::Answered {
            run = gather(&mut process, &mut lines, cases.len(), (limit, Duration::ZERO), listener)
                .await?;
        }
        if let Ending::Crashed { output, .. } = &mut run.ending {
            *output = in_owners_words(output, &self.names);
        }
        Ok(run)
    }

    fn start_up(&self) -> Duration {
        self.start_up
    }
}

fn in_owners_words(output: &str, [copy, original]: &[String; 2]) -> String {
    output.replace(copy, original)
}

/// The text of a file as editors save it: UTF-8, or UTF-16 with its mark. Bytes of any other
/// encoding stand in comments, where losing them does no harm.
fn read_source(path: &Path) -> Result<String, Error> {
    let refuse = |cause: &dyn std::fmt::Display| {
        Error::setup(format!("cannot read {}: {cause}", path.display()))
    };
    // Opening a pipe or a terminal could wait for good.
    if !fs::metadata(path).map_err(|cause| refuse(&cause))?.is_file() {
        return Err(refuse(&"it is not a regular file"));
    }
    let mut bytes = Vec::new();
    let read = File::open(path)
        .and_then(|file| file.take(SourceFile::MAX_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| refuse(&cause))? as u64 > SourceFile::MAX_BYTES {
        return Err(refuse(&format!(
            "a solution may be at most {} MiB",
            SourceFile::MAX_BYTES >> 20
        )));
    }
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    if text.contains('\0') {
        return Err(refuse(&"it holds binary data, not source code"));
    }
    Ok(text.into_owned())
}

struct AnswerFile {
    reader: BufReader<File>,
    /// A line whose end has not been written yet.
    line: Vec<u8>,
}

impl Lines for AnswerFile {
    fn next(&mut self, process: &mut Process) -> Result<Next, Error> {
        // Asked first, since the process may write its last answer and end in between.
        let ended = self.reader.buffer().is_empty() && process.has_ended()?;
        self.reader.read_until(b'\n', &mut self.line)?;
        if self.line.ends_with(b"\n") {
            let line = std::mem::take(&mut self.line);
            return Ok(Next::Line(String::from_utf8_lossy(&line).trim().to_owned()));
        }
        if ended {
            return Ok(Next::Never);
        }
        Ok(Next::NotYet)
    }
}
