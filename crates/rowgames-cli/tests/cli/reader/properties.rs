//! Seeded random inputs.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rowgames_cli::input::{Reading, Schema};

use super::events;

const PIECES: [&str; 30] = [
    "RR",
    "g",
    "++",
    "board",
    "hand",
    "row",
    "Input:",
    "Output:",
    "Explanation:",
    " ",
    "\t",
    ",",
    ";",
    "=",
    ":",
    "\n",
    "\n",
    "\r",
    "\"",
    "\"",
    "'",
    "“",
    "#",
    "{",
    "}",
    "[",
    "]",
    "\\",
    "é",
    "\u{feff}",
];

/// The first three are headers.
const LINES: [&str; 19] = [
    "id,board,hand",
    "Board Hand",
    "row",
    "abba ab",
    "RR R",
    "Zuma cases",
    "#2,abba,ab",
    "1,abba,ab",
    "\"abba\"",
    "abba",
    "++",
    "Input",
    "Input: abba ab",
    "Output: 1",
    "Explanation: so",
    "Board: abba",
    "hand = \"ab\"",
    "sep=;",
    r#"{"board": "abba", "hand": "ab"}"#,
];

proptest! {
    #![proptest_config(Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(488),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn reading_does_not_depend_on_how_bytes_arrive(
        pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..40),
        schema in prop::sample::select(&[Schema::Zuma, Schema::ZumaUnlimited, Schema::Flip][..]),
        step in 1..9usize,
    ) {
        let text = pieces.concat();
        let whole = events(text.as_bytes(), Reading::default(), schema, usize::MAX);
        prop_assert_eq!(whole, events(text.as_bytes(), Reading::default(), schema, step));
    }

    #[test]
    fn letter_case_changes_nothing(
        lines in prop::collection::vec(prop::sample::select(&LINES[..]), 1..7),
        schema in prop::sample::select(&[Schema::Zuma, Schema::Flip][..]),
    ) {
        let read = |text: String| {
            events(text.as_bytes(), Reading::default(), schema, usize::MAX).concat().to_lowercase()
        };
        let text = lines.join("\n");
        prop_assert_eq!(read(text.to_uppercase()), read(text.clone()));
        prop_assert_eq!(read(text.to_lowercase()), read(text));
    }

    /// A pause can only end the search for a header, so without one it must change nothing.
    #[test]
    fn earlier_lines_read_the_same_whatever_follows(
        lines in prop::collection::vec(prop::sample::select(&LINES[3..]), 1..7),
    ) {
        let read = |first: &str| {
            let text = format!("{first}{}\n", lines.join("\n"));
            let events = events(text.as_bytes(), Reading::default(), Schema::Zuma, usize::MAX);
            events.into_iter().filter(|event| event != "W/W").collect::<Vec<_>>()
        };
        // The same lines, inside the window that detection looks at and past it.
        prop_assert_eq!(read(&format!("W W{}", "\n".repeat(30))), read(&"W W\n".repeat(30)));
    }

    /// An indent keeps a line off the reader's shortcut.
    #[test]
    fn the_shortcut_for_plain_lines_agrees_with_the_full_parser(
        lines in prop::collection::vec("[RYB1+-]{1,70}[ ,;\t][RYB1]{1,70}", 1..4),
    ) {
        let read = |indent: &str| {
            let text: String = lines.iter().map(|line| format!("{indent}{line}\n")).collect();
            events(text.as_bytes(), Reading::default(), Schema::Zuma, usize::MAX)
        };
        prop_assert_eq!(read("").len(), lines.len());
        prop_assert_eq!(read(""), read(" "));
    }
}
