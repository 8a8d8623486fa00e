//! Builds a source file in a temporary folder. Each language has a module here, and its harness in
//! `harness/`. A copy keeps every line where it was, so that messages name the user's lines.

mod c;
mod go;
mod java;
mod javascript;
mod node_packages;
mod python;
mod rust;
mod tokens;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use super::launch::{Launch, STEM, Workshop};
use super::process::{Keep, Process};
use super::{Language, Setup, block_on};
use crate::{Error, Game};

const TOOL_LIMIT: Duration = Duration::from_secs(120);
const DOES_NOT_COMPILE: &str = "the solution does not compile";

/// What a source file holds.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// A method of this game, for a harness to call.
    Method(Game),
    /// A whole program.
    Program,
}

pub(super) fn build(
    path: &Path,
    source: &str,
    language: Language,
    shape: Shape,
    setup: Setup,
) -> Result<Launch, Error> {
    let workshop = Workshop {
        folder: tempfile::Builder::new().prefix("rowgames-").tempdir()?,
        copy: format!("{STEM}.{}", language.extension()),
        original: path.display().to_string(),
    };
    let build = Build {
        folder: workshop.folder.path(),
        copy: &workshop.copy,
        original: std::path::absolute(path)?,
        tool: language.tool().find()?,
        source,
        shape,
        setup,
    };
    let built = match language {
        Language::Python => build.python(),
        Language::C => build.c(),
        Language::Cpp => build.cpp(),
        Language::Go => build.go(),
        Language::Java => build.java(),
        Language::JavaScript | Language::TypeScript => build.javascript(language),
        Language::Rust => build.rust(),
    };
    match built {
        Ok(mut launch) => {
            launch.workshop = Some(workshop);
            Ok(launch)
        }
        Err(Error::Setup { problem, output }) => {
            Err(Error::Setup { problem, output: workshop.in_owners_words(&output) })
        }
        Err(other) => Err(other),
    }
}

struct Build<'a> {
    folder: &'a Path,
    /// The name for the source's copy.
    copy: &'a str,
    /// The user's file, beside which its own modules and headers are looked for.
    original: PathBuf,
    /// The language's compiler or interpreter.
    tool: PathBuf,
    source: &'a str,
    shape: Shape,
    setup: Setup<'a>,
}

impl Build<'_> {
    fn write(&self, name: &str, text: &str) -> Result<(), Error> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.folder))?;
        Ok(fs::write(path, text)?)
    }

    /// Where a compiler is to put the program.
    fn executable(&self) -> PathBuf {
        self.folder.join("solution").with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// For a program that is told its memory limit.
    fn launch(&self, program: impl Into<OsString>) -> Launch {
        Launch::new(program, self.setup.cancel)
    }

    /// For a program whose memory the system limits.
    fn limited_launch(&self, program: impl Into<OsString>) -> Launch {
        let mut launch = self.launch(program);
        launch.memory = self.setup.memory;
        launch
    }

    fn mebibytes(&self) -> Option<usize> {
        self.setup.memory.map(|bytes| bytes >> 20)
    }

    fn compile(&self, command: &mut Command) -> Result<(), Error> {
        // A compiler that is stopped half-way leaves its own temporary files behind.
        command.current_dir(self.folder).env("TMPDIR", self.folder).stdout(Stdio::null());
        self.run_tool(command, DOES_NOT_COMPILE)
    }

    fn run_tool(&self, command: &mut Command, problem: &str) -> Result<(), Error> {
        let command = command.stdin(Stdio::null());
        let mut process = Process::start(command, Keep::Start, self.setup.cancel)?;
        let problem = match block_on(process.wait(TOOL_LIMIT))? {
            Some(status) if status.success() => return Ok(()),
            Some(_) => problem.to_owned(),
            None => format!("{problem} (it was stopped after {} s)", TOOL_LIMIT.as_secs()),
        };
        Err(Error::Setup { problem, output: process.stop() })
    }
}

/// Whether a step that is allowed to fail went well.
fn went_well(step: Result<(), Error>) -> Result<bool, Error> {
    match step {
        Err(Error::Setup { .. }) => Ok(false),
        other => other.map(|()| true),
    }
}

/// A call of `method` with `values[0]` and so on, each followed by `conversion`.
fn call(method: &str, game: Game, conversion: &str) -> String {
    let values = (0..game.arguments.len()).map(|index| format!("values[{index}]{conversion}"));
    format!("{method}({})", values.collect::<Vec<_>>().join(", "))
}
