//! `rowgames zuma replay`.

use std::io::Write;

use rowgames::zuma::{self, Board, Hand, Move, Replay};

use super::draw;
use crate::error::{Error, Result};
use crate::input;
use crate::options::{Format, FormatOption};
use crate::process::{Exit, interrupt};
use crate::terminal::echo;
use crate::terminal::output::{self, Output};

/// Enough for any shortest play: two balls for each on the longest board.
const MAX_MOVES: usize = 2 * Board::MAX_BALLS;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  rowgames zuma replay RRWWRRBBRR W@9 B@8
  rowgames zuma replay WWRRBBWW R@2 B@2 --hand WRBRW --format plain")]
pub struct Args {
    /// The row of balls, a letter from A to Z for each
    board: String,
    /// A color, @ and the number of balls to its left at that move, as in W@9
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    /// Allow only these balls; without it, any may be played
    #[arg(long)]
    hand: Option<String>,
    #[command(flatten)]
    format: FormatOption,
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit> {
    let board: Board = input::bare(&args.board).parse().map_err(Error::bad_input)?;
    let hand = args.hand.as_deref().map(|hand| input::bare(hand).parse::<Hand>());
    let hand = hand.transpose().map_err(Error::bad_input)?;
    let moves = parse_moves(&args.moves)?;
    let replay = zuma::replay(&board, hand.as_ref().unwrap_or(&Hand::unlimited()), &moves)
        .map_err(Error::bad_input)?;
    match args.format.format {
        Format::Json => output::json_line(out, &replay)?,
        Format::Plain => {
            for step in replay.steps() {
                interrupt::check()?;
                match step.after() {
                    board if board.is_empty() => writeln!(out, "\"\"")?,
                    board => writeln!(out, "{board}")?,
                }
            }
        }
        Format::Text => write_text(out, &board, hand.as_ref(), &replay)?,
    }
    Ok(Exit::Answered)
}

/// A play may come as one argument, with spaces or commas between its moves.
fn parse_moves(arguments: &[String]) -> Result<Vec<Move>> {
    let words = arguments
        .iter()
        .flat_map(|text| text.split(|next: char| next.is_whitespace() || next == ','));
    let moves = words.filter(|word| !word.is_empty()).zip(1..).map(|(word, number)| {
        if number > MAX_MOVES {
            return Err(Error::bad_input(format!(
                "the play is longer than the limit of {MAX_MOVES} moves"
            )));
        }
        word.parse().map_err(|cause| {
            Error::bad_input(format!("move {number} is {}, but {cause}", echo::quoted(word)))
        })
    });
    moves.collect()
}

fn write_text(out: &mut Output, board: &Board, hand: Option<&Hand>, replay: &Replay) -> Result<()> {
    let paint = out.paint();
    draw::position(out, paint, board, hand)?;
    writeln!(out)?;
    for (step, number) in replay.steps().zip(1..) {
        interrupt::check()?;
        draw::step(out, paint, number, &step)?;
    }
    match replay.end().len() {
        0 => writeln!(out, "\nThe board is {}.", paint.good("cleared"))?,
        left => writeln!(
            out,
            "\nThe board is {}, with {} left.",
            paint.bad("not cleared"),
            draw::count(left)
        )?,
    }
    Ok(())
}
