//! Where an explanation is offered, and where it goes when the output is for a program.

use std::io::{self, Write};

use crate::batch::Reply;
use crate::terminal::paint::Paint;

/// Lists the commands that tell more about an answer, each with what it shows.
pub fn suggest(out: &mut impl Write, paint: Paint, commands: &[(String, &str)]) -> io::Result<()> {
    let width = commands.iter().map(|(command, _)| command.len()).max().unwrap_or(0);
    writeln!(out, "\nTo see more:")?;
    for (command, shows) in commands {
        writeln!(out, "  rowgames {command:width$}  {}", paint.dim(format_args!("# {shows}")))?;
    }
    Ok(())
}

/// Sends a drawing to standard error, since plain output has one line for each case.
pub fn as_note(reply: &mut Reply, draw: impl FnOnce(&mut Vec<u8>, Paint) -> io::Result<()>) {
    let mut text = Vec::new();
    draw(&mut text, Paint::default()).expect("a write to memory cannot fail");
    if !text.is_empty() {
        reply.note(String::from_utf8_lossy(&text).trim_matches('\n'));
    }
}
