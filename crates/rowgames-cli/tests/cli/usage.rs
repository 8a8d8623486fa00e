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

/// The paths of a command and of all those under it, each with its help.
fn helps(path: &str) -> Vec<(String, String)> {
    let help = run(&format!("{path} --help")).exits(0).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let listed = listed.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    let below: Vec<_> = names.flat_map(|name| helps(&format!("{path} {name}"))).collect();
    [vec![(path.to_owned(), help)], below].concat()
}

#[test]
fn every_help_has_an_example_of_its_own_command() {
    let helps = helps("");
    assert!(helps.len() >= 16, "{helps:?}");
    for (path, help) in helps {
        let examples = help.split_once("Examples:").or(help.split_once("Example:"));
        assert!(
            examples.is_some_and(|(_, text)| text.contains(&format!("rowgames{path} "))),
            "{help}"
        );
    }
}

#[test]
fn every_help_starts_with_the_summary_that_its_parent_lists() {
    let helps = helps("");
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for (path, help) in &helps[1..] {
        let (parent, name) = path.rsplit_once(' ').unwrap();
        let list = &helps.iter().find(|(path, _)| path == parent).unwrap().1;
        let summary = words(help.split("\n\n").next().unwrap());
        assert!(
            words(list).contains(&format!("{name} {}", summary.trim_end_matches('.'))),
            "{help}"
        );
    }
}

#[test]
fn every_number_is_checked_against_a_range() {
    let mut tried = 0;
    for (path, help) in helps("") {
        let options =
            help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split_once(" <"));
        let is_number = |value: &str| {
            value.find('>') == Some(1)
                || ["SECONDS>", "MIB>"].iter().any(|it| value.starts_with(it))
        };
        for (flag, _) in options.filter(|(_, value)| is_number(value)) {
            for bad in ["-1", "99999999999999999999999", "nan"] {
                run(&format!("{path} --{flag} {bad}"))
                    .exits(2)
                    .says(&format!("--{flag}"))
                    .says("it must be");
            }
            tried += 1;
        }
    }
    assert!(tried >= 30, "only {tried} options were found");
}
