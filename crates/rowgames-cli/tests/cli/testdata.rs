//! `rowgames testdata`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::check::{can_use, has};
use crate::support::{Run, run_args};

fn testdata(game: &str, dir: &Path, options: &[&str]) -> Run {
    run_args(&[&["testdata", game, dir.to_str().unwrap()], options].concat())
}

fn names(dir: &Path) -> Vec<String> {
    let entries = fs::read_dir(dir).unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn each_case_has_the_answer_that_plain_search_gives() {
    for game in ["zuma", "flip"] {
        let dir = tempfile::tempdir().unwrap();
        testdata(game, dir.path(), &["--cases", "20"]).exits(0).shows("Wrote 20 cases");
        assert_eq!(names(dir.path()), ["sample", "secret"]);
        let (mut inputs, mut answers) = (String::new(), String::new());
        for folder in ["sample", "secret"].map(|name| dir.path().join(name)) {
            for name in names(&folder) {
                let text = fs::read_to_string(folder.join(&name)).unwrap();
                if name.ends_with(".in") { &mut inputs } else { &mut answers }.push_str(&text);
            }
        }
        assert_eq!(answers.lines().count(), 20);
        let solve = format!("{game} solve --input - --method memo --format plain");
        crate::support::run_with_input(&solve, inputs).exits(0).prints(&answers);
    }
}

#[test]
fn the_leetcode_layout_is_one_file_that_the_solver_reads() {
    let dir = tempfile::tempdir().unwrap();
    testdata("zuma", dir.path(), &["--layout", "leetcode"]).exits(0);
    assert_eq!(names(dir.path()), ["testcases.txt"]);
    let file = dir.path().join("testcases.txt");
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.starts_with("\"G\"\n\"GGGGG\"\n"), "{text}");
    let answers =
        run_args(&["zuma", "solve", "--format", "plain", "--input", file.to_str().unwrap()]);
    assert_eq!(answers.exits(0).stdout.lines().count() * 2, text.lines().count());
    testdata("zuma", dir.path(), &["--layout", "leetcode"]).exits(2).says("--force");
}

#[test]
fn only_force_replaces_a_set_and_other_files_stay() {
    let dir = tempfile::tempdir().unwrap();
    let secret = dir.path().join("secret");
    testdata("zuma", dir.path(), &[]).exits(0);
    fs::write(secret.join("001-mine.in"), "RR R\n").unwrap();
    let before = names(&secret);
    testdata("flip", dir.path(), &[]).exits(2).says("--force");
    assert_eq!(names(&secret), before);

    testdata("flip", dir.path(), &["--force", "--cases", "2"]).exits(0);
    assert_eq!(names(&secret), ["001-mine.in", "001-one-run.ans", "001-one-run.in"]);
    testdata("flip", &secret.join("001-mine.in"), &[]).exits(2).says("not a folder");
    testdata("flip", dir.path(), &["--cases", "101"]).exits(2).says("from 1 to 100");
}

#[test]
#[ignore = "it compiles every submission and typesets the statements; .ci/run runs it"]
fn verifyproblem_accepts_each_package_with_all_its_submissions() {
    let is_installed = Command::new("verifyproblem").arg("--help").output().is_ok();
    if !(can_use("verifyproblem", is_installed) && has("cpp")) {
        return;
    }
    for (game, wrong_submissions) in [("zuma", 9), ("flip", 4)] {
        let dir = tempfile::tempdir().unwrap();
        let package = dir.path().join(game);
        testdata(game, &package, &["--layout", "package"]).exits(0);
        assert_eq!(names(&package.join("submissions/wrong_answer")).len(), wrong_submissions);
        assert_eq!(names(&package.join("submissions/time_limit_exceeded")).len(), 1);
        let verified = Run::from(Command::new("verifyproblem").arg(package).output().unwrap());
        let verified = verified.exits(0).shows(" 0 errors");
        assert!(!verified.stdout.contains("No validator rejects"), "{verified:#?}");
    }
}

#[test]
fn a_small_package_keeps_only_the_submissions_that_it_rejects() {
    let dir = tempfile::tempdir().unwrap();
    let wrong = dir.path().join("submissions/wrong_answer");
    testdata("zuma", dir.path(), &["--layout", "package"]).exits(0);
    fs::write(wrong.join("mine.cpp"), "").unwrap();
    testdata("flip", dir.path(), &["--layout", "package"]).exits(2).says("--force");
    testdata("zuma", dir.path(), &["--layout", "package", "--force", "--cases", "1"]).exits(2);

    testdata("zuma", dir.path(), &["--layout", "package", "--force", "--cases", "3"]).exits(0);
    let has = |name: &str| wrong.join(name).exists();
    assert!(
        has("mine.cpp") && has("same_color.cpp") && !has("late_split.cpp"),
        "{:?}",
        names(&wrong)
    );
    assert_eq!(names(&dir.path().join("data/secret")).len(), 4);
}
