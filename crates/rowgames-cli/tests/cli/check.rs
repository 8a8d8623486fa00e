//! `rowgames check`.
