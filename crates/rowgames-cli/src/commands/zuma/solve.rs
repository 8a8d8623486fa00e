//! `rowgames zuma solve`.

use std::io::{self, Write};

use rowgames::zuma::{self, Board, Hand, Solution, Status};
use rowgames::{Budget, Method};

use super::explain;
use crate::batch::{Batch, Reply};
use crate::error::{Error, Result};
use crate::input::{self, BadValue, InputOptions, Schema};
use crate::options::{FormatOption, Limits, MethodOption, StatsOption};
use crate::process::Exit;
use crate::terminal::output::Output;
use crate::terminal::progress::Bar;
use crate::terminal::stats::Stopwatch;

#[derive(clap::Args)]
#[command(
    override_usage = "rowgames zuma solve [OPTIONS] <BOARD> <HAND>
       rowgames zuma solve [OPTIONS] <BOARD> --unlimited
       rowgames zuma solve [OPTIONS] --input <FILE>",
    after_help = "\
Examples:
  rowgames zuma solve RRWWRRBBRR WB
  rowgames zuma solve RYRBR --unlimited
  rowgames zuma solve WWRRBBWW WRBRW --method brute --stats
  rowgames zuma solve --input cases.csv --format plain"
)]
pub struct Args {
    /// The row of balls, a letter from A to Z for each
    #[arg(required_unless_present = "input", conflicts_with = "input")]
    board: Option<String>,
    /// The balls to play, such as RRW or R12W3; "" is the empty hand
    #[arg(required_unless_present_any = ["input", "unlimited"], conflicts_with = "unlimited")]
    hand: Option<String>,
    /// Play with any number of balls of any color
    #[arg(long)]
    unlimited: bool,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    method: MethodOption,
    #[command(flatten)]
    stats: StatsOption,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit> {
    let bar = Bar::on_terminal();
    let solver = Solver {
        unlimited: args.unlimited,
        method: args.method.method,
        stats: args.stats.stats,
        budget: bar.watch(args.limits.budget()?),
    };
    let format = args.format.format;
    if let Some(path) = &args.input.input {
        let schema = if args.unlimited { Schema::ZumaUnlimited } else { Schema::Zuma };
        let (reading, threads) = (args.input.reading, args.limits.threads());
        let batch = Batch { path, reading, schema, format, threads, bar: &bar };
        return batch.run(out, |case, reply| {
            solver.answer([case.value(0), case.value(1)], Some(case.line()), reply)
        });
    }
    let values = [&args.board, &args.hand].map(|text| input::bare(text.as_deref().unwrap_or("")));
    let mut reply = Reply::new(format, out.paint());
    let exit =
        solver.answer(values, None, &mut reply).map_err(|bad| Error::BadInput(bad.message))?;
    bar.clear();
    reply.send(out)?;
    Ok(exit)
}

struct Solver {
    unlimited: bool,
    method: Method,
    stats: bool,
    budget: Budget,
}

impl Solver {
    fn answer(
        &self,
        [board, hand]: [&str; 2],
        line: Option<u64>,
        reply: &mut Reply,
    ) -> Result<Exit, BadValue> {
        let bad =
            |index| move |error: zuma::ParseError| BadValue::new(index, error.column(), error);
        let board: Board = board.parse().map_err(bad(0))?;
        let hand = if self.unlimited { Hand::unlimited() } else { hand.parse().map_err(bad(1))? };
        let watch = Stopwatch::start(self.stats);
        let solution = zuma::solve(&board, &hand, self.method, &self.budget);
        let stats = watch.stop(solution.positions());
        reply.result(
            &solution,
            stats,
            |out| write_plain(out, &solution),
            |out, paint| explain::solution(out, paint, &solution),
        );
        if solution.status() != Status::Unknown {
            return Ok(Exit::Answered);
        }
        let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        reply.note_if_plain(format_args!("{place}{}", explain::Bounds(&solution)));
        Ok(Exit::Unknown)
    }
}

fn write_plain(out: &mut Vec<u8>, solution: &Solution) -> io::Result<()> {
    match (solution.status(), solution.balls()) {
        // Formatting a number takes a tenth of the time of solving a small case.
        (_, Some(digit @ 0..10)) => out.write_all(&[b'0' + digit as u8, b'\n']),
        (_, Some(balls)) => writeln!(out, "{balls}"),
        (Status::Impossible, _) => out.write_all(b"-1\n"),
        _ => out.write_all(b"unknown\n"),
    }
}
