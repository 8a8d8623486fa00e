//! The worth of moves, reasons, traces and the steps behind a value.
