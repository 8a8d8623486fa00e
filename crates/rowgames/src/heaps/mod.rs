//! Octal games and their relatives: Grundy values, periods and winning moves.
