//! `rowgames flip`.
