//! `rowgames flip solve`.

use std::io::Write;

use rowgames::Limit;
use rowgames::flip::{self, ParseError, Row};

use super::{Game, explain};
use crate::batch::{Batch, Reply};
use crate::commands::heaps::verdict;
use crate::error::Result;
use crate::input::{BadValue, InputOptions, Schema};
use crate::options::{FormatOption, Limits, MethodOption, StatsOption, limit_advice};
use crate::process::Exit;
use crate::terminal::output::Output;
use crate::terminal::progress::Bar;
use crate::terminal::stats::Stopwatch;

const EXAMPLES: &str = "\
Examples:
  rowgames flip solve ++++-++
  rowgames flip solve --+++++++ --width 3 --misere
  rowgames flip solve ++++++++++++++++ --method memo --stats
  rowgames flip solve --input rows.txt --format plain";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("row", |row| row.conflicts_with("input")))]
pub struct Args {
    #[command(flatten)]
    game: Game,
    /// The player who moves last loses
    #[arg(long)]
    misere: bool,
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

pub fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let (rules, format) = (args.game.rules()?.with_misere(args.misere), args.format.format);
    let bar = Bar::on_terminal();
    let budget = bar.watch(args.limits.budget()?);
    let answer = |row: &Row, line: Option<u64>, reply: &mut Reply| {
        let watch = Stopwatch::start(args.stats.stats);
        let solution = flip::solve(row, rules, args.method.method, &budget);
        let stats = watch.stop(solution.positions());
        if solution.limit() == Some(Limit::Cancelled) {
            return Exit::Interrupted;
        }
        reply.result(
            &solution,
            stats,
            |out| out.write_all(verdict::plain(solution.first_player_wins())),
            |out, paint| explain::write(out, &solution, paint),
        );
        let Some(limit) = solution.limit() else { return Exit::Answered };
        let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        reply.note(format_args!("{place}{}", limit_advice(limit)));
        Exit::Unknown
    };

    if let Some(path) = &args.input.input {
        let (reading, threads) = (args.input.reading, args.limits.threads());
        let batch = Batch { path, reading, schema: Schema::Flip, format, threads, bar: &bar };
        return batch.run(out, |case, reply| {
            let bad_value = |error: ParseError| BadValue::new(0, error.column(), error);
            Ok(answer(&case.value(0).parse().map_err(bad_value)?, Some(case.line()), reply))
        });
    }
    let mut reply = Reply::new(format, out.paint());
    let exit = answer(&args.game.row()?, None, &mut reply);
    bar.clear();
    reply.send(out)?;
    Ok(exit)
}
