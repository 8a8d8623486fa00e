//! `rowgames testdata`.

use crate::error::{Error, Exit, Result};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _out: &mut Output) -> Result<Exit> {
    Err(Error::fault("`testdata` is not built yet"))
}
