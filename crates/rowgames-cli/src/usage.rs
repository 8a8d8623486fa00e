//! Prints what clap has to say: help, the version, or a mistake in the arguments.

use clap::error::ContextValue;

use crate::error::Result;
use crate::process::Exit;
use crate::terminal::echo;

pub fn report(mut error: clap::Error) -> Result<Exit> {
    if !error.use_stderr() {
        error.print()?;
        return Ok(Exit::Answered);
    }
    make_echoes_safe(&mut error);
    // There is nowhere to report a failure to write to standard error.
    let _ = error.print();
    Ok(Exit::BadInput)
}

/// Clap repeats a bad argument as it came, however long and whatever is in it.
fn make_echoes_safe(error: &mut clap::Error) {
    let unsafe_echoes: Vec<_> = error
        .context()
        .filter_map(|(kind, value)| match value {
            ContextValue::String(text) => {
                Some((kind, echo::text(text))).filter(|(_, safe)| safe != text)
            }
            _ => None,
        })
        .collect();
    for (kind, safe) in unsafe_echoes {
        error.insert(kind, ContextValue::String(safe));
        // Its tips hold the argument too.
        error.remove(clap::error::ContextKind::Suggested);
    }
}
