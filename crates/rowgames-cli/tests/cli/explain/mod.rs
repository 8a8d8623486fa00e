//! The worth of moves, reasons, traces and the steps behind a value.

mod moves;
mod trace;
mod why;

use crate::support::run;

#[test]
fn every_suggested_command_runs() {
    for case in [
        "zuma solve RRWWRRBBRR WB",
        "zuma solve RRRBB --unlimited --rules arcade",
        "zuma solve R \"\"",
        "flip solve --+++++ --width 3 --misere",
        "flip solve -- --",
    ] {
        let text = run(case).exits(0).stdout;
        let suggested: Vec<_> =
            text.lines().filter_map(|line| line.strip_prefix("  rowgames ")).collect();
        assert_eq!(suggested.len(), 3, "{text}");
        for line in suggested {
            run(line.split('#').next().unwrap()).exits(0);
        }
    }
}

#[test]
fn compare_sets_the_methods_side_by_side() {
    for (case, key) in
        [("zuma {} RYRYR YYYR", "balls"), ("flip {} ++++++++++", "first_player_wins")]
    {
        let compared = &run(&(case.replace("{}", "compare") + " --format json")).exits(0).json()[0];
        for (trial, method) in
            compared["methods"].as_array().unwrap().iter().zip(["brute", "memo", "auto"])
        {
            let line =
                format!("{} --method {method} --stats --format json", case.replace("{}", "solve"));
            let alone = &run(&line).json()[0];
            assert_eq!(trial["method"], method);
            for key in [key, "positions", "memo_hits"] {
                assert_eq!(trial[key], alone[key], "{line}");
            }
        }
    }
}

#[test]
fn a_method_that_runs_out_of_time_does_not_fail_the_comparison() {
    let line = format!("flip compare {} --time-limit 0.05", "+".repeat(200));
    run(&line).exits(0).shows("brute stopped early: the time limit");
    run(&format!("{line} --format plain")).shows("brute unknown ").shows("\nauto true 1 0 ");
}
