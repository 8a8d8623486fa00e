//! Help, completions and mistakes in the arguments.

use crate::support::{run, run_args};

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        run(&format!("completions {shell}")).exits(0).shows("replay");
    }
}

#[test]
fn a_bad_argument_is_escaped_and_cut() {
    let bad = format!("--\x07{}", "x".repeat(5000));
    let run = run_args(&["completions", &bad]).exits(2).says(r"--\u{7}xxx");
    assert!(run.stderr.len() < 500, "{run:?}");
}
