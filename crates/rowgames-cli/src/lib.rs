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

use std::ffi::OsString;
use std::io::Write;

use error::{Error, Result};
use process::{Exit, interrupt, signals};
use terminal::output::Output;

/// Runs a command line, whose first word is the program's name, and gives the exit code.
///
/// It takes over the process's signals and thread pool, so call it once.
pub fn main(arguments: Vec<OsString>) -> u8 {
    // The panic has been printed already. What is left is to give it the documented code.
    let exit = match std::panic::catch_unwind(|| run(arguments)) {
        Ok(Ok(exit)) => exit,
        Ok(Err(error)) => error.report(),
        Err(_) => Exit::Fault,
    };
    signals::pass_on();
    (if interrupt::requested() { Exit::Interrupted } else { exit }) as u8
}

fn run(arguments: Vec<OsString>) -> Result<Exit> {
    let command = match <commands::Cli as clap::Parser>::try_parse_from(arguments) {
        Ok(cli) => cli.command,
        Err(error) => return usage::report(error),
    };
    signals::catch();
    let mut out = Output::stdout();
    let result = command.run(&mut out);
    match (result, out.flush().map_err(Error::from)) {
        // A verdict stands even if nobody stayed to read it.
        (result, Ok(()) | Err(Error::ClosedPipe)) => result,
        (_, Err(error)) => Err(error),
    }
}
