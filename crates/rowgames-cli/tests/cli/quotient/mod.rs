//! `heaps quotient`, and misère play by quotients.

use serde_json::json;

use crate::support::{run, run_with_input};

#[test]
fn plain_is_the_order_and_the_losing_elements() {
    run("heaps quotient kayles --format plain").exits(0).prints("40 9\n");
    run("heaps quotient 0.07 --to 24 --format plain --stats").prints("24 5\n").says("examined");
    run("heaps quotient grundy --to 28 --format plain").exits(0).prints("48 7\n");
}

#[test]
fn json_has_the_presentation_and_the_pretending_function() {
    let expected = json!({
        "rule": "0.33", "status": "solved", "last": 9, "order": 6, "losing": 2,
        "preperiod": 0, "period": 3,
        "generators": ["a", "b"], "relations": [["a^2", "1"], ["b^3", "b"]],
        "losing_elements": ["a", "b^2"],
        "pretending": ["1", "a", "b", "1", "a", "b", "1", "a", "b", "1"],
    });
    assert_eq!(run("heaps quotient 0.33 --format json").exits(0).json(), [expected]);
}

#[test]
fn text_reads_like_a_paper() {
    run("heaps quotient 0.33")
        .exits(0)
        .shows("has order 6, with 2 losing elements")
        .shows("Q = < a, b | a^2 = 1, b^3 = b >\nP = { a, b^2 }\n")
        .shows("period 3 from heap 0")
        .shows("0+  1  a  b  1  a  b");
    run("heaps quotient 0.0").exits(0).shows("has order 1, with 0 losing elements");
    let long = run("heaps quotient 0.07 --to 33").exits(0).shows("up to heap 33 has order 638");
    assert!(long.stdout.lines().all(|line| line.chars().count() <= 100), "{}", long.stdout);
}

#[test]
fn a_limit_gives_the_partial_quotient() {
    let line = "heaps quotient 0.07 --memory-limit 1";
    run(&format!("{line} --format plain")).exits(3).prints("unknown\n").says("--memory-limit");
    run(line).exits(3).shows("Unknown").says("verified up to heap");
    let partial = &run(&format!("{line} --format json")).exits(3).json()[0];
    assert_eq!((&partial["status"], &partial["limit"]), (&json!("unknown"), &json!("memory")));
    let whole =
        &run(&format!("heaps quotient 0.07 --to {} --format json", partial["last"])).json()[0];
    for key in ["order", "losing", "period", "relations", "pretending"] {
        assert_eq!(partial[key], whole[key], "{key}");
    }
    run("heaps quotient nim --time-limit 0.05").exits(3).says("--time-limit");
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_gives_the_partial_quotient() {
    use std::process::Stdio;

    use crate::support::{Run, command, interrupt};

    let mut command = command(&["heaps", "quotient", "0.07", "--time-limit=0", "--format=json"]);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // Once it has used ten ticks of the processor, it is well into the work.
    let stat = || std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
    while stat().split(' ').nth(13).unwrap().parse::<u64>().unwrap() < 10 {
        assert!(!stat().contains(") Z "), "it ended by itself");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    interrupt(&child);
    let partial = &Run::from(child.wait_with_output().unwrap()).exits(130).json()[0];
    assert_eq!((&partial["status"], &partial["limit"]), (&json!("unknown"), &json!("cancelled")));
    assert!(partial["last"].as_u64() > Some(0));
}

#[test]
fn bad_arguments_are_refused() {
    run("heaps quotient 0.8").exits(2).says("is not a rule");
    run("heaps quotient kayles --to -1").exits(2).says("whole number");
}

#[test]
fn solve_explains_by_the_quotient() {
    run("heaps solve 0.33 1000000000000000000 5 --misere")
        .exits(0)
        .shows("Product: ab, which wins in the quotient, of order 6")
        .shows("take 2 from the heap of 1000000000000000000")
        .shows("It makes the product b^2, which loses.");
    run("heaps solve kayles 243 219 --misere --format plain").exits(0).prints("false\n");
}

#[test]
fn a_batch_of_long_runs_is_solved() {
    let row = |runs: &[usize]| runs.iter().map(|&len| "+".repeat(len) + "-").collect::<String>();
    let rows = [row(&[32, 32, 27, 31, 19, 28, 19, 29, 23]), row(&[30, 31, 19, 16, 30, 22, 17])];
    let input = (rows.join("\n") + "\n").repeat(200);
    run_with_input("flip solve --misere --input - --format plain --threads 2", input)
        .exits(0)
        .prints(&"true\nfalse\n".repeat(200));
}

#[test]
fn why_gives_the_steps_in_both_kinds_of_play() {
    run("heaps solve kayles 7 2").exits(0).shows("Add --why");
    run("heaps solve kayles 7 2 --why")
        .shows("The value of a heap of 7:")
        .shows("Every move has a winning reply:");
    run("heaps solve kayles 7 2 --why --format plain").prints("false\n").says("winning reply");
    let answer = &run("heaps solve kayles 7 2 --why --format json").exits(0).json()[0];
    assert_eq!(answer["why"]["replies"][0]["move"]["from"], 7);
    run("heaps solve kayles 243 219 --misere --why").exits(0).shows("Every move has a winning");
}

#[test]
fn a_survey_gives_each_rule_its_own_limit() {
    // With no --time-limit, the infinite quotient must end all the same.
    run("heaps survey 0.3122 0.33 --misere --format plain --threads 1")
        .exits(3)
        .prints("0.3122 unknown\n0.33 6 2\n")
        .says("0.3122: verified up to heap");
    let expected = json!({
        "rule": "0.07", "status": "solved", "last": 24, "order": 24, "losing": 5,
        "preperiod": null, "period": null,
    });
    let rows = run("heaps survey 0.05 0.07 --quotient --to 24 --time-limit 0 --format json").json();
    assert_eq!((rows.len(), &rows[1]), (2, &expected));
    run("heaps survey kayles").exits(2).says("--to");
}
