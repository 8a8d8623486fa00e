//! The `rowgames` command, for the script that pip installs.

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `rowgames` command, which takes over the process's signals and threads.
#[pyfunction]
pub fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| rowgames_cli::main(arguments))
}
