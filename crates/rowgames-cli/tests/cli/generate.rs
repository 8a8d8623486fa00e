//! `rowgames zuma generate`.
