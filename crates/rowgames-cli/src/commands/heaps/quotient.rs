//! `rowgames heaps quotient`.

use crate::error::{Error, Result};
use crate::process::Exit;
use crate::terminal::output::Output;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args, _: &mut Output) -> Result<Exit> {
    Err(Error::fault("not written yet"))
}
