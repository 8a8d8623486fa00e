//! The lines of `flip solve --trace`.

use std::io::{self, Write};

use rowgames::flip::Trace;
use rowgames::trace::Outcome;

use super::draw::{excerpt, window};
use crate::commands::teach;
use crate::terminal::paint::Paint;

pub fn write(out: &mut impl Write, paint: Paint, trace: &Trace) -> io::Result<()> {
    writeln!(out, "The search. Each line says whether the player to move there wins.")?;
    teach::write_tree(out, paint, trace, |out, node| {
        let (row, played) = (node.visit().row(), node.visit().played());
        if let Some(index) = played {
            write!(out, "at {index} -> ")?;
        }
        write!(out, "{}  ", excerpt(row, window(row, played.unwrap_or(0)), &[]))?;
        match node.value() {
            Some(true) => write!(out, "{}", paint.good("wins"))?,
            Some(false) => write!(out, "{}", paint.bad("loses"))?,
            None => write!(out, "{}", paint.warning("unfinished"))?,
        }
        if node.outcome() == Outcome::NoMove { write!(out, ", with no move") } else { Ok(()) }
    })
}
