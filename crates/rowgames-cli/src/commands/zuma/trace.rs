//! The lines of `zuma solve --trace`.

use std::io::{self, Write};

use rowgames::trace::{Node, Outcome};
use rowgames::zuma::{Trace, Visit};

use super::draw;
use crate::commands::teach;
use crate::terminal::paint::Paint;

/// The most runs of one cascade that are drawn.
const MOST_RUNS: usize = 8;

pub fn write(out: &mut impl Write, paint: Paint, trace: &Trace) -> io::Result<()> {
    writeln!(
        out,
        "The search. It allows one more ball in each round, so the first play is the shortest."
    )?;
    teach::write_tree(out, paint, trace, |out, node| {
        write_position(out, paint, node.visit())?;
        write_value(out, paint, node)
    })
}

/// As in `B@2 [BBB][WWW] -> BBWW, hand B`.
fn write_position(out: &mut impl Write, paint: Paint, visit: &Visit) -> io::Result<()> {
    match visit.played() {
        None => write!(out, "With up to {}: ", draw::count(visit.allowed()))?,
        Some(played) => {
            write!(out, "{played} ")?;
            for run in visit.removed().iter().take(MOST_RUNS) {
                write!(out, "[")?;
                draw::ends(out, paint, run)?;
                write!(out, "] ")?;
            }
            write!(out, "{}-> ", if visit.removed().len() > MOST_RUNS { "... " } else { "" })?;
        }
    }
    draw::near(out, paint, visit.board(), visit.played().map_or(0, |played| played.index()))?;
    if visit.hand().balls().is_some() {
        write!(out, ", hand ")?;
        draw::write_hand(out, paint, visit.hand())?;
    }
    write!(out, "  ")
}

fn write_value(out: &mut impl Write, paint: Paint, node: &Node<Visit, usize>) -> io::Result<()> {
    match (node.value(), node.outcome()) {
        (Some(0), _) => write!(out, "{}", paint.good("cleared")),
        (Some(balls), _) => write!(out, "{}", paint.good(format_args!("clears in {balls}"))),
        (None, Outcome::Unfinished) => write!(out, "{}", paint.warning("unfinished")),
        (None, Outcome::Counted) => write!(out, "{}, by counting", paint.bad("dead end")),
        (None, Outcome::OutOfMoves) => write!(out, "{}, out of moves", paint.bad("dead end")),
        (None, _) => write!(out, "{}", paint.bad("fails")),
    }
}
