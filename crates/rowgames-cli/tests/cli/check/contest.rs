//! Programs that read one case from standard input.

use super::{fixture, has, saved, verdict};
use crate::support::{Run, run_args};

/// Checks a file on `cases`.
fn check_on(game: &str, file: &str, cases: &str, options: &[&str]) -> Run {
    let (_dir, cases) = saved("cases.txt", cases);
    let words = ["check", game, file, "--input", &cases, "--time-limit", "120", "--format", "json"];
    run_args(&[&words, options].concat())
}

#[test]
fn in_each_language_a_right_program_passes_and_a_faulty_one_is_shrunk() {
    for extension in ["py", "c", "cpp", "go", "java", "js", "ts", "rs"] {
        let name = format!("flip.{extension}");
        let Some(file) = fixture(&format!("contest/{name}")) else { continue };
        let cases = "-\n++-++-\n+++++++++++++\n";
        verdict(check_on("flip", &file, cases, &[]).says("contest program"), 0, "passed");

        let faulty = std::fs::read_to_string(file).unwrap().replace("total ^=", "total |=");
        let (_dir, file) = saved(&name, faulty);
        let found = &verdict(check_on("flip", &file, cases, &[]), 1, "wrong")["counterexample"];
        assert_eq!((&found["row"], &found["trap"]), (&"++-++".into(), &"winners-only".into()));
    }
}

const ZUMA_CASES: &str = "RRWWR W\nRW R\n";

#[test]
fn a_board_and_a_hand_are_given_on_one_line_or_on_two() {
    let Some(right) = fixture("zuma.py") else { return };
    let solver = std::fs::read_to_string(right).unwrap().replace("findMinStep", "solve");
    for values in ["*input().split()", "input(), input()"] {
        let (_dir, file) = saved("a.py", format!("{solver}\nprint(Solution().solve({values}))"));
        verdict(check_on("zuma", &file, ZUMA_CASES, &[]), 0, "passed");
    }
}

#[test]
fn a_function_with_the_methods_name_does_not_hide_a_program() {
    if !has("py") {
        return;
    }
    let cases = "++\n+-\n+++\n";
    let (_dir, file) =
        saved("a.py", "def canWin(n): return n > 1\nprint(canWin(input().count('+')))");
    verdict(check_on("flip", &file, cases, &[]).says("contest program"), 0, "passed");

    let source = "def canWin(s): return '++' in s\nif __name__ == '__main__': print(not input())";
    let (_dir, file) = saved("a.py", source);
    verdict(check_on("flip", &file, cases, &[]).says("--one-case"), 0, "passed");
    verdict(check_on("flip", &file, cases, &["--one-case"]), 1, "wrong");
}

#[test]
fn a_crash_after_the_answer_counts() {
    if has("py") {
        let (_dir, file) = saved("a.py", "print('++' in input())\nraise KeyError");
        let found = &verdict(check_on("flip", &file, "-\n", &[]), 1, "crashed")["counterexample"];
        assert!(found["error"].as_str().unwrap().contains("line 2"), "{found}");
    }
}
