//! Runs the commands that the README and the manual show, and compares what they print.

use std::fs;
use std::path::Path;

use crate::support::run;

/// Each `$ rowgames` line of the page's console blocks, with the output under it.
fn transcripts(page: &str) -> Vec<(String, String)> {
    let text =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(page)).unwrap();
    let blocks = text.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
    let commands = blocks.flat_map(|block| block.split("\n$ rowgames ").skip(1));
    let transcript = |shown: &str| {
        let (command, output) = shown.split_once('\n').unwrap_or((shown, ""));
        (command.trim().to_owned(), output.lines().map(|line| format!("{line}\n")).collect())
    };
    commands.map(transcript).collect()
}

#[test]
fn the_pages_show_what_the_commands_print() {
    for page in
        ["README.md", "docs/zuma.md", "docs/flip.md", "docs/heap-commands.md", "docs/setter.md"]
    {
        let transcripts = transcripts(page);
        assert!(!transcripts.is_empty(), "{page} shows no command");
        for (command, output) in transcripts {
            run(&command).exits(0).prints(&output);
        }
    }
}
