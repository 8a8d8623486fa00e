//! Makes puzzles with a known answer.
