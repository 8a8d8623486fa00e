//! The inside of the `rowgames` command: arguments, reading input and drawing output.
//!
//! This library is internal and may change in any release. Programs should use the `rowgames`
//! crate.

#![doc(hidden)]
#![allow(missing_docs, reason = "nothing here is published")]

pub mod batch;
pub mod commands;
pub mod error;
pub mod input;
pub mod options;
pub mod process;
pub mod terminal;
mod usage;

use std::io::Write;
use std::process::ExitCode;

use error::{Error, Result};
use process::{Exit, interrupt};
use terminal::output::Output;

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    // The panic has been printed already. What is left is to give it the documented code.
    let exit = match std::panic::catch_unwind(run) {
        Ok(Ok(exit)) => exit,
        Ok(Err(error)) => error.report(),
        Err(_) => Exit::Fault,
    };
    ExitCode::from(if interrupt::requested() { Exit::Interrupted } else { exit } as u8)
}

fn run() -> Result<Exit> {
    let command = match <commands::Cli as clap::Parser>::try_parse() {
        Ok(cli) => cli.command,
        Err(error) => return usage::report(error),
    };
    interrupt::install();
    let mut out = Output::stdout();
    let result = command.run(&mut out);
    match (result, out.flush().map_err(Error::from)) {
        // A verdict stands even if nobody stayed to read it.
        (result, Ok(()) | Err(Error::ClosedPipe)) => result,
        (_, Err(error)) => Err(error),
    }
}
