//! Seeded random inputs.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rowgames_cli::input::Schema;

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
        let whole = events(text.as_bytes(), None, schema, usize::MAX);
        prop_assert_eq!(whole, events(text.as_bytes(), None, schema, step));
    }

    /// An indent keeps a line off the reader's shortcut.
    #[test]
    fn the_shortcut_for_plain_lines_agrees_with_the_full_parser(
        lines in prop::collection::vec("[RYB1+-]{1,70}[ ,;\t][RYB1]{1,70}", 1..4),
    ) {
        let read = |indent: &str| {
            let text: String = lines.iter().map(|line| format!("{indent}{line}\n")).collect();
            events(text.as_bytes(), None, Schema::Zuma, usize::MAX)
        };
        prop_assert_eq!(read("").len(), lines.len());
        prop_assert_eq!(read(""), read(" "));
    }
}
