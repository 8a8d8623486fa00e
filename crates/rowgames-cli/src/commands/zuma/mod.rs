//! `rowgames zuma`.

mod draw;
pub mod explain;
mod generate;
mod replay;
mod solve;

use crate::error::Result;
use crate::process::Exit;
use crate::terminal::output::Output;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rowgames zuma solve RRWWRRBBRR WB
  rowgames zuma replay RRWWRRBBRR W@9 B@8")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
#[command(defer = true)]
enum Command {
    /// Find the fewest balls that clear a board, and a play that uses them
    Solve(solve::Args),
    /// Play the given moves and show each cascade
    Replay(replay::Args),
    /// Make puzzles with a given answer
    Generate(generate::Args),
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit> {
    match args.command {
        Command::Solve(args) => solve::run(args, out),
        Command::Replay(args) => replay::run(args, out),
        Command::Generate(args) => generate::run(args, out),
    }
}
