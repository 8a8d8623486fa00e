//! Each language, as people write it for LeetCode.

use serde_json::Value;

use super::{check, fixture, has, saved, verdict};
use crate::support::{command, finish};

#[test]
fn a_right_solution_passes_in_each_language() {
    let names = [
        "zuma.py",
        "zuma.cpp",
        "ZumaGame.java",
        "zuma.js",
        "zuma.rs",
        "zuma.c",
        "zuma.go",
        "zuma.ts",
    ];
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
        ("b.py", "def canWin(s): return 7 * s.count('++')"),
        ("a.c", "bool canWin(char *s) { return strstr(s, \"++\"); }"),
        ("a.go", "func canWin(s string) bool { return strings.Contains(s, \"++\") }"),
        ("a.ts", "function canWin(s: string): boolean { return _.includes(s, '++'); }"),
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
    for (name, source) in solutions.into_iter().filter(|(n, _)| has(n)) {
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
        ("a.c", "int other(void) { return 0; }", "findMinStep"),
        ("a.go", "package a\nfunc findMinStep(a, b string) int { return c }", "a.go:2"),
        ("a.ts", "\nfunction findMinStep(a: string {}", "a.ts:2"),
        ("a.py", "def findMinStep(board, hand):\n  print board", "Python 2"),
        ("a.py", "print int(raw_input())", "Python 2"),
        ("a.js", "require('fs').readFileSync(0);\n(;", "a.js:2"),
        ("a.py", "def canWin(s): return True", "choose flip"),
        ("a.py", "print('++' in input())", "choose flip"),
    ];
    for (name, source, words) in solutions {
        if has(name) {
            let (_dir, file) = saved(name, source);
            check("zuma", &file, "").exits(2).prints("").says(words);
        }
    }
}

#[test]
fn a_crash_names_its_cause_and_the_users_line() {
    let solutions = [
        ("a.c", "bool canWin(char *s) {\n return s[strlen(s) + 1]; }", "heap-buffer-overflow"),
        ("a.c", "bool canWin(char *s) {\n return 1 << (strlen(s) + 40); }", "shift exponent"),
        (
            "a.cpp",
            "struct Solution { bool canWin(string s) {\n return s[s.size() + 1]; } };",
            "ssert",
        ),
        ("a.go", "func canWin(s string) bool {\n return s[len(s)] > 0 }", "index out of range"),
        ("a.ts", "function canWin(s: any): boolean {\n return s.x.y; }", "TypeError"),
    ];
    for (name, source, cause) in solutions.into_iter().filter(|(name, ..)| has(name)) {
        let (_dir, file) = saved(name, source);
        let run = check("flip", &file, "--cases 1 --format json");
        if run.stderr.contains("sanitizers do not work") && !super::can_use("the sanitizers", false)
        {
            continue;
        }
        let found = &verdict(run, 1, "crashed")["counterexample"];
        let error = found["error"].as_str().unwrap();
        assert!(error.contains(cause) && error.contains(&format!("{file}:2")), "{error}");
        assert_eq!(found["row"], "-", "{name}");
    }
}

#[test]
fn both_rust_editions_and_both_priority_queues_work() {
    let solutions = [
        ("a.rs", "fn can_win(s: String) -> bool { let gen = s.contains(\"++\"); gen }"),
        (
            "a.rs",
            "fn can_win(s: String) -> bool { \
             if let Some(_) = s.find(\"++\") && !s.is_empty() { true } else { false } }",
        ),
        (
            "a.js",
            "const canWin = (s) => new MinPriorityQueue({ priority: (x) => x.length })\
             .enqueue(s).dequeue().element.includes('++');",
        ),
        ("a.js", "const canWin = (s) => new Deque([s]).popBack().includes('++');"),
    ];
    let (_dir, cases) = saved("cases.txt", "++\n+-\n");
    for (name, source) in solutions {
        if has(if name == "a.js" { "ts" } else { name }) {
            let (_dir, file) = saved(name, source);
            let mut check = command(&["check", "flip", &file, "--input", &cases]);
            check.args(["--time-limit", "120"]);
            finish(check, "").exits(0);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn packages_that_cannot_be_installed_are_named_with_a_way_out() {
    if !has("js") {
        return;
    }
    let (dir, file) = saved("a.ts", "function canWin(s: string) { return true; }");
    let mut offline = command(&["check", "flip", &file]);
    offline.env("XDG_CACHE_HOME", dir.path()).env("npm_config_cache", dir.path().join("npm"));
    offline.env("npm_config_offline", "true").env_remove("NODE_PATH");
    finish(offline, "").exits(2).says("cannot be installed").says("npm install sucrase");
}
