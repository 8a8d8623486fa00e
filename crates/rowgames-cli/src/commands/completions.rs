//! `rowgames completions`.

use std::io::Write;

use clap::CommandFactory;

use crate::error::Result;
use crate::process::Exit;
use crate::terminal::output::Output;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(rowgames completions bash)
  rowgames completions fish > ~/.config/fish/completions/rowgames.fish")]
pub struct Args {
    /// The shell that will load the script
    shell: clap_complete::Shell,
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Cli::command(), "rowgames", &mut script);
    out.write_all(&script)?;
    Ok(Exit::Answered)
}
