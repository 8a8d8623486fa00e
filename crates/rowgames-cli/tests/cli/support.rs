//! Starts the binary and looks at what it did.

use std::process::{Command, Output};
use std::time::Duration;

use serde_json::Value;

/// The binary, for a test that needs its own pipes, folder or environment.
pub fn command(args: &[&str]) -> Command {
    undo_ignored_signals();
    let mut command = Command::new(env!("CARGO_BIN_EXE_rowgames"));
    command.args(args).env_remove("CLICOLOR_FORCE");
    command
}

/// The tests may have been started with signals ignored, as under `nohup`, which the binary would
/// respect. A signal that is caught here has its usual meaning in a child.
pub fn undo_ignored_signals() {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        static ONCE: std::sync::Once = std::sync::Once::new();
        ONCE.call_once(|| {
            for signal in [SIGINT, SIGTERM, SIGHUP] {
                let always = std::sync::Arc::new(true.into());
                signal_hook::flag::register_conditional_default(signal, always).unwrap();
            }
        });
    }
}

/// Runs a command line after the shell commands in `setup`, such as `ulimit`.
#[cfg(unix)]
pub fn command_after(setup: &str, line: &str) -> Command {
    undo_ignored_signals();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_rowgames")]);
    shell.args(line.split_whitespace());
    shell
}

/// Runs a command line whose arguments hold no spaces.
pub fn run(line: &str) -> Run {
    run_with_input(line, "")
}

/// [`run`], with this on standard input.
pub fn run_with_input(line: &str, input: impl AsRef<[u8]>) -> Run {
    finish(command(&line.split_whitespace().collect::<Vec<_>>()), input)
}

/// Runs with arguments that may be empty or hold spaces, such as paths.
pub fn run_args(args: &[&str]) -> Run {
    finish(command(args), "")
}

/// Runs `command` to its end. One that hangs is killed, and has no exit code.
pub fn finish(command: Command, input: impl AsRef<[u8]>) -> Run {
    let mut command = assert_cmd::Command::from_std(command);
    command.write_stdin(input.as_ref()).timeout(Duration::from_secs(300)).output().unwrap().into()
}

/// Sends Ctrl-C's signal.
#[cfg(unix)]
pub fn interrupt(child: &std::process::Child) {
    signal(child, "INT");
}

/// Sends the signal of this name.
#[cfg(unix)]
pub fn signal(child: &std::process::Child, name: &str) {
    let script = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

/// A finished run.
#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    /// Standard output.
    pub stdout: String,
    /// Standard error.
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    /// Asserts the whole of standard output.
    #[track_caller]
    pub fn prints(self, expected: &str) -> Self {
        assert_eq!(self.stdout, expected, "{self:#?}");
        self
    }

    /// Asserts that standard output holds `part`.
    #[track_caller]
    pub fn shows(self, part: &str) -> Self {
        assert!(self.stdout.contains(part), "no {part:?} in {self:#?}");
        self
    }

    /// Asserts that standard error holds `part`.
    #[track_caller]
    pub fn says(self, part: &str) -> Self {
        assert!(self.stderr.contains(part), "no {part:?} in {self:#?}");
        self
    }

    /// Each line of standard output, as JSON.
    #[track_caller]
    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
