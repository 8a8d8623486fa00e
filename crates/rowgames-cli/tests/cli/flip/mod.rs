use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::support::{command, run, run_args, run_with_input};

#[test]
fn plain_is_the_bare_answer() {
    run("flip solve ++++ --format plain").exits(0).prints("true\n");
    run("flip solve +++++ --format plain").exits(0).prints("false\n");
    run("flip solve ++ --misere --format plain").exits(0).prints("false\n");
    run("flip solve +++++ --width 3 --format plain").exits(0).prints("true\n");
    run_args(&["flip", "solve", "", "--format", "plain"]).exits(0).prints("false\n");
}

#[test]
fn json_has_a_grundy_value_only_where_one_was_computed() {
    for (method, grundy) in [("auto", json!(3)), ("memo", json!(null)), ("brute", json!(null))] {
        let objects = run(&format!("flip solve ++++-++ --format json --method {method}")).json();
        let expected = json!({
            "row": "++++-++", "width": 2, "misere": false, "status": "solved",
            "first_player_wins": true, "grundy": grundy, "winning_moves": [0, 2],
        });
        assert_eq!(objects, [expected]);
    }
    let misere = &run("flip solve ++++ --misere --format json").json()[0];
    assert_eq!((&misere["grundy"], &misere["winning_moves"]), (&json!(null), &json!([0, 2])));
}

#[test]
fn text_shows_the_values_their_xor_and_a_move() {
    run("flip solve ++++-++")
        .exits(0)
        .shows("XOR: 2 ^ 1 = 3")
        .shows("The first player wins")
        .shows("moves are at 0, 2.")
        .shows("after   --++-++");
    run("flip solve ++-+++").shows("XOR: 1 ^ 1 = 0").shows("The first player loses");
    run("flip solve +-+ --misere").shows("The first player wins").shows("there is no move");
}

#[test]
fn text_stays_short_for_a_long_row() {
    let runs: Vec<_> = (1..=1500).map(|len| "+".repeat(len)).collect();
    let row = "-".repeat(5000) + &runs.join("-");
    let grundy = &run_with_input("flip solve --input - --format json", &row).json()[0]["grundy"];
    assert_ne!(grundy, 0);
    let text = run_with_input("flip solve --input -", &row).shows(&format!(" = {grundy}\n")).stdout;
    assert!(text.len() < 2000, "{text}");

    let drawn: Vec<_> = text.trim_end().lines().rev().take(3).collect();
    let at = drawn[1].find("^^").unwrap();
    assert_eq!((&drawn[2][at..at + 2], &drawn[0][at..at + 2]), ("++", "--"));
}

#[test]
fn a_row_may_start_with_a_minus() {
    let rows = [("--++", "--++"), ("-", "-"), ("-- --", "--"), ("---", "---"), ("-+", "-+")];
    for (typed, row) in rows.into_iter().chain([("\u{2212}++", "-++")]) {
        for verb in ["solve", "moves"] {
            let objects = run(&format!("flip {verb} --format json {typed}")).exits(0).json();
            assert_eq!(objects[0]["row"], row);
        }
    }
    run("flip solve --++ --format plain").exits(0).prints("true\n");
}

#[test]
fn a_bad_argument_is_explained() {
    run("flip solve ++x").exits(2).prints("").says("'x' at position 3");
    run("flip solve \u{2014}++").exits(2).says("long dash");
    run("flip moves #NAME?").exits(2).says("spreadsheet");
    run("flip solve --").exits(2).says("-- --");
    run("flip solve --formt plain ++").exits(2).says("--formt is neither an option nor a row");
    run("flip solve ++ ++").exits(2).says("follows the row");
    run("flip solve ++ --input -").exits(2).says("cannot be used with");
    for width in ["0", "-1", "1001"] {
        run(&format!("flip solve ++ --width {width}")).exits(2).says("from 1 to 1000");
    }
}

#[test]
fn a_limit_gives_unknown() {
    let line = format!("flip solve {} --method memo", "+".repeat(200));
    run(&format!("{line} --time-limit 0.05 --format plain")).exits(3).prints("unknown\n");
    let run =
        run(&format!("{line} --memory-limit 1 --format json")).exits(3).says("--memory-limit");
    let object = &run.json()[0];
    assert_eq!(object["status"], "unknown");
    assert!(object["first_player_wins"].is_null() && object["winning_moves"].is_null());
}

#[test]
fn stats_compare_the_methods() {
    let positions = |method: &str| {
        let line = format!("flip solve ++++++++++++++ --stats --format json --method {method}");
        run(&line).json()[0]["positions"].as_u64().unwrap()
    };
    assert!(positions("auto") < positions("memo") && positions("memo") < positions("brute"));
}

#[test]
fn a_batch_keeps_its_order() {
    let rows: String = (0..20_000).map(|n| format!("-{}\n", "+".repeat(n % 7))).collect();
    let answers: String =
        (0..20_000).map(|n| format!("{}\n", ![0, 1, 5].contains(&(n % 7)))).collect();
    run_with_input("flip solve --input - --format plain", rows).exits(0).prints(&answers);
}

#[test]
fn a_bad_row_in_a_batch_stops_no_other() {
    let rows = format!("++\n#NAME?\n+\u{2014}\n{}\n+\n", "+".repeat(500));
    let line = "flip solve --input - --format plain --method brute --time-limit 0.05";
    run_with_input(line, rows)
        .exits(2)
        .prints("true\nerror\nerror\nunknown\nfalse\n")
        .says("spreadsheet")
        .says("long dash")
        .says("line 4: the time limit");
}

#[test]
fn moves_go_from_left_to_right() {
    run("flip moves ++++ --format plain").exits(0).prints("--++\n+--+\n++--\n");
    run("flip moves ++++ --width 3 --format plain").prints("---+\n+---\n");
    run("flip moves +-+ --format plain").exits(0).prints("");
    assert_eq!(run("flip moves +++ --format json").json()[0]["rows"], json!(["--+", "+--"]));
    assert_eq!(run("flip moves + --format json").json()[0]["rows"], json!([]));
    run("flip moves -+++").shows("2 moves").shows("2  -+--");
}

#[test]
fn moves_stream_and_end_quietly_at_a_closed_pipe() {
    let row = "+".repeat(30_000);
    let mut moves = command(&["flip", "moves", &row, "--format", "plain"]);
    let mut child = moves.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(first, row.replacen("++", "--", 1));
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
