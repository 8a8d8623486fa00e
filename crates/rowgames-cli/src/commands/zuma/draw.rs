//! Draws boards, moves and cascades. Brackets carry the meaning, and color only helps.

use std::io::{self, Write};
use std::ops::Range;

use anstyle::{Ansi256Color, AnsiColor, Style};
use rowgames::zuma::{Board, Color, Hand, Rules, Step};

use crate::terminal::paint::{Paint, Painted};

/// A longer board is drawn in part.
const WHOLE_BOARD: usize = 64;
/// How many balls of a long board are drawn on each side of a change.
const CONTEXT: usize = 20;
/// How many runs of one wave are drawn on a long board. Only a starting board has more than one.
const MOST_RUNS: usize = 4;
/// A larger hand is written with counts.
const WHOLE_HAND: usize = 20;

/// "1 ball" or "7 balls".
pub fn count(balls: usize) -> String {
    format!("{balls} ball{}", if balls == 1 { "" } else { "s" })
}

/// The starting board and hand, and what the rules do with a run in it.
pub fn position(
    out: &mut impl Write,
    paint: Paint,
    board: &Board,
    hand: Option<&Hand>,
    rules: Rules,
) -> io::Result<()> {
    write!(out, "Board:  ")?;
    ends(out, paint, board)?;
    if board.len() > WHOLE_BOARD {
        write!(out, "  ({})", count(board.len()))?;
    }
    if let Some(hand) = hand {
        write!(out, "\nHand:   ")?;
        write_hand(out, paint, hand)?;
    }
    writeln!(out)?;
    if board.has_run() {
        let fate = match rules {
            Rules::Arcade => {
                "Under arcade rules it stays\n        until a ball of its color hits it"
            }
            _ => {
                "It stays until the first move,\n        and then vanishes wherever that move is made"
            }
        };
        writeln!(out, "Note:   The board starts with a run of three or more. {fate}.")?;
    }
    Ok(())
}

/// A short board, or the two ends of a long one.
pub fn ends(out: &mut impl Write, paint: Paint, board: &Board) -> io::Result<()> {
    row(out, paint, board, &[], &[0, board.len()], BRACKETS_NONE)
}

/// A short board, or the part of a long one that is near `index`.
pub fn near(out: &mut impl Write, paint: Paint, board: &Board, index: usize) -> io::Result<()> {
    row(out, paint, board, &[], &[index.min(board.len())], BRACKETS_NONE)
}

pub fn ball(paint: Paint, color: Color) -> Painted<Color> {
    paint.with(style(color), color)
}

pub fn write_hand(out: &mut impl Write, paint: Paint, hand: &Hand) -> io::Result<()> {
    match hand.balls() {
        None => write!(out, "unlimited"),
        Some([]) => write!(out, "(empty)"),
        Some(balls) if balls.len() <= WHOLE_HAND => {
            balls.iter().try_for_each(|&color| write!(out, "{}", ball(paint, color)))
        }
        Some(balls) => {
            for color in Color::all() {
                if let Some(held @ 1..) = hand.count(color) {
                    write!(out, "{}{held}", ball(paint, color))?;
                }
            }
            write!(out, "  ({})", count(balls.len()))
        }
    }
}

/// One move: the new ball in parentheses, each run that vanishes in brackets, and what is left.
pub fn step(out: &mut impl Write, paint: Paint, number: usize, step: &Step) -> io::Result<()> {
    let index = step.played().index();
    writeln!(out, "{}", paint.bold(format_args!("Move {number}: {}", step.played())))?;
    write!(out, "  insert  ")?;
    let new_ball = index..index + 1;
    row(out, paint, step.placed(), std::slice::from_ref(&new_ball), &[index], ["(", ")"])?;
    let mut seam = None;
    for wave in step.waves() {
        let runs = wave.runs();
        let ends: Vec<usize> =
            runs.iter().take(MOST_RUNS).flat_map(|run| [run.start, run.end]).collect();
        write!(out, "\n  remove  ")?;
        row(out, paint, wave.board(), runs, &ends, ["[", "]"])?;
        if runs.len() > MOST_RUNS && wave.board().len() > WHOLE_BOARD {
            write!(out, "  ({} runs in all)", runs.len())?;
        }
        seam = Some(ends[0]);
    }
    if let Some(seam) = seam {
        write!(out, "\n  leaves  ")?;
        near(out, paint, step.after(), seam)?;
    }
    writeln!(out)
}

const BRACKETS_NONE: [&str; 2] = ["", ""];

/// Draws `board` with `marked` in `brackets`. Of a long board it draws the balls near each index of
/// `focus`, which is sorted, and says how many it leaves out, as in `..120..`.
fn row(
    out: &mut impl Write,
    paint: Paint,
    board: &Board,
    marked: &[Range<usize>],
    focus: &[usize],
    brackets: [&str; 2],
) -> io::Result<()> {
    let balls = board.balls();
    if balls.is_empty() {
        return write!(out, "(empty)");
    }
    let reach = if balls.len() <= WHOLE_BOARD { WHOLE_BOARD } else { CONTEXT };
    let near = focus.iter().map(|&at| at.saturating_sub(reach)..balls.len().min(at + reach));
    let mut drawn = 0;
    for part in near.chain(std::iter::once(balls.len()..balls.len())) {
        // A gap of a few balls is shorter drawn than counted.
        if part.start > drawn + 6 {
            write!(out, "{}", paint.dim(format_args!("..{}..", part.start - drawn)))?;
            drawn = part.start;
        }
        for (index, &ball) in balls.iter().enumerate().take(part.end).skip(drawn) {
            let mark = marked.get(marked.partition_point(|mark| mark.end <= index));
            let Some(mark) = mark.filter(|mark| mark.contains(&index)) else {
                write!(out, "{}", paint.with(style(ball), ball))?;
                continue;
            };
            let opening = if index == mark.start { brackets[0] } else { "" };
            let closing = if index + 1 == mark.end { brackets[1] } else { "" };
            write!(out, "{opening}{}{closing}", paint.with(style(ball).invert(), ball))?;
        }
        drawn = drawn.max(part.end);
    }
    Ok(())
}

fn style(color: Color) -> Style {
    /// Mid tones that show on light and dark backgrounds, for the letters with no color of their own.
    const OTHERS: [u8; 26] = [
        173, 0, 37, 137, 65, 167, 0, 139, 61, 72, 244, 106, 163, 67, 208, 135, 30, 0, 108, 31, 99,
        128, 0, 131, 0, 142,
    ];
    match color.letter() {
        'R' => AnsiColor::Red.on_default(),
        'Y' => AnsiColor::Yellow.on_default(),
        'B' => AnsiColor::BrightBlue.on_default(),
        'G' => AnsiColor::Green.on_default(),
        // White would not show on a light terminal, so it takes the color of the text.
        'W' => Style::new(),
        letter => Ansi256Color(OTHERS[letter as usize - 'A' as usize]).on_default(),
    }
    .bold()
}
