//! Flip Game: two players take turns flipping `++` to `--`.
