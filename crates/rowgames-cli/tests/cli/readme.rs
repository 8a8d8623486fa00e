//! The commands that the README shows.
