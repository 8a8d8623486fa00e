//! `rowgames check`, on the solutions in tests/solutions and on small ones written here.

#[cfg(unix)]
mod processes;
mod verdicts;

use std::io::Write;

use rowgames_judge::native::Language;
use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Run, command, finish, run_args};

/// Whether a test can use the language of this extension. CI demands all of them.
fn has(extension: &str) -> bool {
    let language = Language::named(extension).unwrap();
    if !language.is_installed() {
        let required = std::env::var_os("ROWGAMES_REQUIRE_LANGUAGES").is_some_and(|v| v == "1");
        assert!(!required, "{language:?} is required, and is not installed");
        // Unlike `eprintln!`, this is shown for a test that passes.
        let note = format!("skipped {language:?}: it is not installed\n");
        std::io::stderr().write_all(note.as_bytes()).unwrap();
    }
    language.is_installed()
}

fn fixture(name: &str) -> Option<String> {
    let path = format!("{}/tests/solutions/{name}", env!("CARGO_MANIFEST_DIR"));
    has(name.rsplit_once('.').unwrap().1).then_some(path)
}

/// A file with this name and content, which lasts as long as the folder.
fn saved(name: &str, content: impl AsRef<[u8]>) -> (TempDir, String) {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join(name);
    std::fs::write(&path, content).unwrap();
    (dir, path.to_str().unwrap().to_owned())
}

/// Checks a file. The tests share two cores, so the default limit is made generous.
fn check(game: &str, file: &str, options: &str) -> Run {
    let limit = if options.contains("--time-limit") { "" } else { "--time-limit 120" };
    let options = options.split_whitespace().chain(limit.split_whitespace());
    run_args(&["check", game, file].into_iter().chain(options).collect::<Vec<_>>())
}

fn verdict(run: Run, code: i32, verdict: &str) -> Value {
    let report = run.exits(code).json().remove(0);
    assert_eq!(report["verdict"], verdict, "{report}");
    report
}

#[test]
fn a_right_solution_passes_in_each_language() {
    let names = ["zuma.py", "zuma.cpp", "ZumaGame.java", "zuma.js", "zuma.rs"];
    for file in names.into_iter().filter_map(fixture) {
        let report = verdict(check("zuma", &file, "--cases 100 --format json"), 0, "passed");
        assert_eq!((&report["cases"], &report["counterexample"]), (&100.into(), &Value::Null));
    }
    if let Some(file) = fixture("flip.py") {
        check("flip", &file, "--cases 300").exits(0).shows("300 cases").shows("several-runs");
    }
}

#[test]
fn each_language_has_its_other_styles_and_its_flip_game() {
    let solutions = [
        ("a.py", "def can_win(s): return 1 if '++' in s else 0"),
        ("a.js", "class Solution { canWin(s) { return s.includes('++'); } }"),
        ("a.mjs", "import fs from 'fs';\nexport default function (s) { return s.includes('++'); }"),
        (
            "a.cc",
            "#include <bits/stdc++.h>\n#define int long long\nstruct Solution { \
             bool canWin(const string& s) { return s.find(\"++\") != s.npos; } };\nsigned main() {}",
        ),
        (
            "b.java",
            "public class Flip { class Solution { boolean canWin(String s) { \
             return s.contains(\"++\"); } } }",
        ),
        (
            "a.rs",
            "#![deny(warnings)]\nstruct Solution;\nimpl Solution { \
             fn can_win(s: String) -> bool { s.contains(\"++\") } }",
        ),
    ];
    for (name, source) in solutions.into_iter().filter(|(n, _)| has(n.split_once('.').unwrap().1)) {
        let (_dir, file) = saved(name, source);
        let found = &verdict(check("flip", &file, "--format json"), 1, "wrong")["counterexample"];
        assert_eq!((&found["expected"], &found["got"]), (&false.into(), &true.into()), "{name}");
        assert_eq!(found["row"].as_str().unwrap().matches('+').count(), 4, "{name}");
    }
}

#[test]
fn a_solution_that_cannot_run_is_bad_input_in_its_tools_own_words() {
    let solutions = [
        ("it's.py", "class Solution:\n  def findMinStep(self", "it's.py\", line 2"),
        ("a.py", "class Solution: pass", "findMinStep"),
        ("a.js", "var findMinStep = (", "SyntaxError"),
        ("a.js", "var other = 1;", "findMinStep"),
        ("a.cpp", "class Solution {};", "findMinStep"),
        ("a.java", "\nclass Solution { int x = \"\"; }", "a.java:2"),
        ("a.java", "class Solution {}", "findMinStep"),
        ("a.rs", "impl Solution {}", "find_min_step"),
    ];
    for (name, source, words) in solutions {
        if has(name.split_once('.').unwrap().1) {
            let (_dir, file) = saved(name, source);
            check("zuma", &file, "").exits(2).prints("").says(words);
        }
    }
}

#[test]
fn a_missing_tool_or_file_is_bad_input() {
    let (dir, file) = saved("a.java", "class Solution {}");
    let mut without_tools = command(&["check", "zuma", &file]);
    without_tools.env("PATH", dir.path());
    finish(without_tools, "").exits(2).says("cannot find javac");
    check("zuma", "missing.py", "").exits(2).says("cannot read missing.py");
    check("zuma", dir.path().to_str().unwrap(), "").exits(2).says("folder");
    check("zuma", &saved("a.txt", "").1, "").exits(2);
    let (_dir, file) = saved("a.py", b"\x7fELF\0\0");
    check("zuma", &file, "").exits(2).says("binary");
    run_args(&["check", "zuma", "--", "no-such-program"]).exits(2).says("no-such-program");
    run_args(&["check", "--help"]).exits(0).shows("your own rights");
}

#[test]
fn an_odd_name_and_a_windows_encoding_change_nothing() {
    let text = "\u{feff}# \u{e9}\r\ndef canWin(s):\r\n    return '++' in s\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16].into_iter().filter(|_| has("py")) {
        let (_dir, file) = saved("-a b;$(c)'.PY", bytes);
        let (_dir, cases) = saved("cases.txt", "++\n-+\n");
        run_args(&["check", "flip", &file, "--input", &cases]).exits(0).shows("your 2 cases");
    }
}
