//! `rowgames testdata`.
