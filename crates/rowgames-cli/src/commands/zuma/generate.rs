//! `rowgames zuma generate`.

use std::io::{self, Write};

use rowgames::Limit;
use rowgames::zuma::{self, Board, Color, GenerateError, Hand, Recipe, Solution};

use super::RulesOption;
use crate::batch::Reply;
use crate::error::{Error, Result};
use crate::options::{FormatOption, Limits, limit_advice, whole_number};
use crate::process::{Exit, interrupt};
use crate::terminal::output::Output;
use crate::terminal::paint::Paint;
use crate::terminal::progress::Bar;

/// Every puzzle is remembered, so that none comes twice.
const MAX_COUNT: usize = 1_000_000;

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "\
Examples:
  rowgames zuma generate --count 5 --seed 1 --length 12 --colors 3 --balls 3
  rowgames zuma generate --length 16 --colors 4 --balls 4 --needs split --format plain
  rowgames zuma generate --length 200 --colors 5 --balls 40 --impossible
  rowgames zuma generate --length 20 --colors 3 --balls 4 --rules arcade"
)]
pub struct Args {
    /// How many puzzles to make, all different
    #[arg(long, value_name = "N", default_value = "1", value_parser = whole_number(1..=MAX_COUNT))]
    count: usize,
    /// A seed gives the same puzzles on every platform
    #[arg(long, value_name = "S", default_value = "0", value_parser = whole_number(0..=u64::MAX))]
    seed: u64,
    /// How many balls are on the board
    #[arg(long, value_name = "L", default_value = "16")]
    #[arg(value_parser = whole_number(1..=Board::MAX_BALLS))]
    length: usize,
    /// How many colors are on the board
    #[arg(long, value_name = "C", default_value = "3")]
    #[arg(value_parser = whole_number(1..=Color::COUNT))]
    colors: usize,
    /// The answer: the fewest balls that clear the board
    #[arg(long, value_name = "B", default_value = "3")]
    #[arg(value_parser = whole_number(1..=Hand::MAX_BALLS))]
    balls: usize,
    /// Extra balls in the hand, which do not change the answer
    #[arg(long, value_name = "N", default_value = "0")]
    #[arg(value_parser = whole_number(0..=Hand::MAX_BALLS))]
    spare: usize,
    /// What every shortest play must do
    #[arg(long, value_enum, value_name = "WHAT")]
    needs: Option<Need>,
    /// Only one first move leads to a shortest play
    #[arg(long)]
    unique: bool,
    /// Near misses: the hand cannot clear the board, but one more ball would
    #[arg(long, conflicts_with_all = ["needs", "unique"])]
    impossible: bool,

    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Need {
    /// Insert a ball that is not beside its own color
    Split,
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit> {
    let recipe = Recipe::new(args.length, args.colors, args.balls)
        .with_spare(args.spare)
        .with_split(args.needs == Some(Need::Split))
        .with_unique(args.unique)
        .with_impossible(args.impossible)
        .with_rules(args.rules.rules);
    let bar = Bar::on_terminal();
    let budget = bar.watch(args.limits.budget()?);
    let puzzles = zuma::generate(&recipe, args.seed, &budget).map_err(|e| refusal(&e, ""))?;
    let mut reply = Reply::new(args.format.format, out.paint());
    for (made, puzzle) in puzzles.take(args.count).enumerate() {
        interrupt::check()?;
        bar.clear();
        let progress = || format!("made {made} of {} puzzles: ", args.count);
        let puzzle = puzzle.map_err(|error| refusal(&error, &progress()))?;
        reply.result(
            &puzzle,
            None,
            |out| writeln!(out, "{} {}", puzzle.board(), puzzle.hand()),
            |out, paint| describe(out, paint, &puzzle),
        );
        reply.send(out)?;
        // The next puzzle may take a while.
        out.flush()?;
    }
    Ok(Exit::Answered)
}

fn refusal(error: &GenerateError, progress: &str) -> Error {
    let cause = match error {
        GenerateError::Invalid(_) => return Error::bad_input(error),
        GenerateError::Limit(Limit::Cancelled) => return Error::Interrupted,
        GenerateError::Limit(limit) => limit_advice(*limit),
        _ => format!("{error}; try another --length, --colors or --balls"),
    };
    Error::gave_up(format!("{progress}{cause}"))
}

/// The rest of the line is a comment, so this form too can be given to `--input`.
fn describe(out: &mut impl Write, paint: Paint, puzzle: &Solution) -> io::Result<()> {
    let play: Vec<String> = puzzle.moves().iter().map(ToString::to_string).collect();
    let remark = match puzzle.balls() {
        Some(balls) => format!("# answer {balls}: {}", play.join(" ")),
        None => "# answer -1: one ball short".to_owned(),
    };
    writeln!(out, "{} {}  {}", puzzle.board(), puzzle.hand(), paint.dim(remark))
}
