//! Runs a Rust solution: harness CASES ANSWERS.

use std::io::Write;

mod rowgames_solution;

// A solution from a repository may name its own items, or the judge's, from the crate's root.
pub struct Solution;
use rowgames_solution::*;

mod supplied {
    pub use std::collections::*;

    pub use crate::Solution;
}

fn main() -> std::io::Result<()> {
    let arguments: Vec<_> = std::env::args_os().collect();
    let cases = std::fs::read_to_string(&arguments[1])?;
    let mut answers = std::fs::OpenOptions::new().append(true).open(&arguments[2])?;
    answers.write_all(b"loaded\n")?;
    for line in cases.lines() {
        let values: Vec<&str> = line.split('\t').collect();
        answers.write_all((rowgames_answer(&values) + "\n").as_bytes())?;
    }
    Ok(())
}
