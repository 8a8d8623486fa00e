//! `rowgames heaps`.
