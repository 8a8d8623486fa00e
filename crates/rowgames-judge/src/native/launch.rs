//! How a solution's process is started.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use rowgames::CancelToken;
use tempfile::TempDir;

use super::crash;
use super::process::{Keep, Process};
use crate::Error;
use crate::program::{Ending, Run};

/// The name of a source file's copy. The user's own name for it is put in no source code.
pub(super) const STEM: &str = "rowgames_solution";

#[derive(Debug)]
pub(super) struct Launch {
    program: OsString,
    arguments: Vec<OsString>,
    environment: Vec<(&'static str, String)>,
    /// The bytes that the system should let it allocate. A virtual machine or a sanitizer reserves
    /// far more than it uses, so it is told its limit instead.
    pub(super) memory: Option<usize>,
    /// See [`Program::slowdown`](crate::program::Program::slowdown).
    pub(super) slowdown: u32,
    pub(super) cancel: CancelToken,
    /// `None` for a command of the user's.
    pub(super) workshop: Option<Workshop>,
}

/// The temporary folder in which a source file is built and run.
#[derive(Debug)]
pub(super) struct Workshop {
    pub(super) folder: TempDir,
    /// The name of the copy.
    pub(super) copy: String,
    /// What its owner calls it.
    pub(super) original: String,
}

impl Workshop {
    pub(super) fn in_owners_words(&self, output: &str) -> String {
        output.replace(&format!("./{}", self.copy), &self.copy).replace(&self.copy, &self.original)
    }
}

impl Launch {
    pub(super) fn new(program: impl Into<OsString>, cancel: &CancelToken) -> Self {
        Self {
            program: program.into(),
            arguments: Vec::new(),
            environment: Vec::new(),
            memory: None,
            slowdown: 1,
            cancel: cancel.clone(),
            workshop: None,
        }
    }

    pub(super) fn arguments(mut self, more: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.arguments.extend(more.into_iter().map(Into::into));
        self
    }

    pub(super) fn variable(mut self, name: &'static str, value: impl Into<String>) -> Self {
        self.environment.push((name, value.into()));
        self
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.workshop.as_ref().map(|workshop| workshop.folder.path())
    }

    /// `finish` adds the last arguments, and says where input and output go.
    pub(super) fn start(
        &self,
        finish: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Result<Process, Error> {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).envs(self.environment.iter().cloned());
        if let Some(folder) = self.folder() {
            command.current_dir(folder);
        }
        let process = Process::start(finish(&mut command), Keep::End, &self.cancel)?;
        process.limit_memory(self.memory);
        Ok(process)
    }

    /// Cuts a crash's messages down to what is about the user's file.
    pub(super) fn tidy(&self, mut run: Run) -> Run {
        if let (Some(workshop), Ending::Crashed { output, .. }) = (&self.workshop, &mut run.ending)
        {
            *output = workshop.in_owners_words(&crash::distil(output));
        }
        run
    }
}
