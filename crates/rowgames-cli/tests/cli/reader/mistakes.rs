//! A mistake is reported in its place, and the cases around it are read.

use rowgames_cli::input::{Form, Schema};

use super::{flip, reads_as, unlimited, zuma};

#[test]
fn a_line_needs_exactly_its_values() {
    zuma(
        "RR R\nRR\nRR,\n,R\nRR,,R\nRR R 1\né \"R\nRR = R\nGG G\nW W\n",
        &[
            "RR/R",
            "bad 2:3*hand is missing",
            "bad 3:4*hand is missing",
            "bad 4:1*board is missing",
            "bad 5:4*hand is missing",
            "bad 6:6*too many",
            "bad 7:3*quote",
            "bad 8:4*=",
            "GG/G",
            "W/W",
        ],
    );
    zuma("RR R\n\"G\"\nGG G\n\"W\"\n", &["RR/R", "bad 2:2*no hand", "GG/G", "bad 4:2*no hand"]);
    zuma("RR R\nboard answer\nGG G\n", &["RR/R", "bad 2:1*names a column", "GG/G"]);
}

#[test]
fn the_test_box_stays_in_step() {
    zuma(
        "\"RR\n\"R\"\n\"G\"\nGG\n\"W\"\n\"WW\"\n",
        &["bad 1:1*quote", "note 2*skipped", "bad 4:1*quoted", "W/WW"],
    );
    zuma(
        "\"RR\"\n\"R\"\n1\n\"G\"\n\"GG\"\n\"W\"\n",
        &["RR/R", "bad 3:1*", "G/GG", "bad 6:2*no hand"],
    );
}

#[test]
fn a_statement_never_joins_two_examples() {
    zuma("Input: board = \"RR\"\nInput: hand = \"R\"\n", &["bad 1:1*no hand", "bad 2:1*no board"]);
    zuma(
        "board = \"RR\nhand = \"R\"\nboard = \"G\"\nhand = \"GG\"\n",
        &["bad 1:9*quote", "bad 2:1*no board", "G/GG"],
    );
    zuma(
        "Input: board = , hand = \"R\"\nOutput: 1\nRR R\nand so on\n",
        &["bad 1:16*missing", "RR/R", "bad 4:1*"],
    );
    zuma(
        "Input: \"G\", \"GG\"\nExplanation: x\nRR R\nInptu: board = \"R\", hand = \"R\"\n",
        &["G/GG", "note 3*skipped", "note 4*skipped"],
    );
}

#[test]
fn a_header_must_name_each_column_once() {
    zuma("board,answer\nRR,R\n", &["fatal*no column named hand"]);
    zuma("board,hand,Board\nRR,R,G\n", &["fatal*two columns"]);
    unlimited("board,hand\nRR,R\n", &["fatal*hand column, but with --unlimited"]);
}

#[test]
fn a_hand_is_refused_with_unlimited() {
    for text in
        ["RR R\n", "Input: board = \"RR\", hand = \"R\"\n", "{\"board\":\"RR\",\"hand\":\"R\"}"]
    {
        unlimited(text, &["bad 1*--unlimited"]);
    }
}

#[test]
fn shifted_cells_are_not_taken_for_values() {
    zuma(
        "note,board,hand\nred,green,RR,R\nx,RR\nx,G,GG,,\n",
        &["bad 2:14*more cells", "bad 3:5*hand", "G/GG"],
    );
    zuma("board,hand\nRR,R,W\n", &["bad 2:6*more cells"]);
    zuma("board,hand,note\nRR,R,a, b\n", &["RR/R"]);
}

#[test]
fn a_stray_quote_takes_no_other_row() {
    zuma(
        "board,hand,note\nRR,R,\"open\nG,GG,\nW,WW,\"shut\"\n",
        &["bad 2:6*never closed", "G/GG", "W/WW"],
    );
    zuma("board,hand,note\nRR,R,\"\nG,GG,\"\n", &["RR/R", "note 3*inside a quoted cell"]);
    zuma("note,board,hand\n\",RR,R\n\",G,GG\n", &["G/GG", "note 2*inside a quoted cell"]);
    zuma("id,board,hand\n#1,abba,ab\n2,G,GG\n", &["note 2*comment", "G/GG"]);
}

#[test]
fn a_spreadsheet_error_is_not_a_comment() {
    flip("#NAME?\n# name?\n#ERROR!\n", &["#NAME?", "#ERROR!"]);
    flip("row,id\n#NAME?,1\n", &["#NAME?"]);
}

#[test]
fn json_goes_on_after_a_bad_object() {
    let good = r#"{"board":"G","hand":"GG"}"#;
    for (bad, expected) in [
        (r#"{"board":"RR""#, "bad 2*not valid JSON"),
        (r#"{"board":"RR","#, "bad 2*not valid JSON"),
        (r#"{"board":"#, "bad 2*not valid JSON"),
        (r#"{"board":"RR"#, "bad 2*not valid JSON"),
        (r#"{"board":"RR"}"#, "bad 2:1*no hand"),
        (r#"{"board":7,"hand":""}"#, "bad 2:10*string"),
        (r#"{"board":"R","hand":null}"#, "bad 2:21*--unlimited"),
        (r#"{"board":"R","board":"G","hand":""}"#, "bad 2*twice"),
        ("oops", "bad 2:1*object"),
    ] {
        zuma(format!("{good}\n{bad}\n{good}\n"), &["G/GG", expected, "G/GG"]);
        zuma(format!("[{good},\n{bad},\n{good}]\n"), &["G/GG", "bad 2*", "G/GG"]);
    }
    zuma(format!("[{good},{{\"board\" \"R\"}},{good}]"), &["G/GG", "bad 1:37*`:`", "G/GG"]);
    zuma(format!("[{good},"), &["G/GG", "fatal*cut short"]);
    zuma(format!("oops!\n{good}\n"), &["bad 1*", "G/GG"]);
}

#[test]
fn deep_json_needs_no_stack() {
    flip(
        &format!("{{\"row\":\"++\",\"x\":{}{}}}", "[".repeat(200_000), "]".repeat(200_000)),
        &["++"],
    );
}

#[test]
fn the_word_for_an_unlimited_hand_is_not_taken_for_balls() {
    zuma("Board:  RR\nHand:   unlimited\n", &["bad 2:9*--unlimited"]);
}

#[test]
fn files_that_are_not_text_are_named() {
    zuma(b"PK\x03\x04rest", &["fatal*save it as CSV"]);
    zuma(b"\xff\xfe\0\0R\0\0\0", &["fatal*UTF-32"]);
    zuma(b"board,hand,note\nRR,R,caf\xe9\0\n", &["note 2*UTF-8", "RR/R"]);
}

#[test]
fn text_is_told_from_binary_data_by_the_same_lines_whatever_the_form() {
    let refused = ["fatal*zero bytes"];
    let zeros = "\0".repeat(100);
    zuma(format!("board,hand\n{zeros}\n"), &refused);
    zuma(format!("{{\"board\": \"G\", \"hand\": \"G\"}}\n{zeros}\n"), &refused);
    reads_as(format!("RR R\n{zeros}\n"), Some(Form::Lines), Schema::Zuma, &refused);
    reads_as("\0\0\0\nRRWW RW\n", Some(Form::Lines), Schema::Zuma, &["bad 1*hand", "RRWW/RW"]);
}
