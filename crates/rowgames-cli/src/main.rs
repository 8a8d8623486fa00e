//! The `rowgames` command.

fn main() {}
