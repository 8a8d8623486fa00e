//! Checks other people's solutions. Internal to the `rowgames` command: no stability is promised.
