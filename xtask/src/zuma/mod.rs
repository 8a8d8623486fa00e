//! Zuma's benchmarks and large checks.

mod accepted;
pub mod bench_hands;
pub mod bench_long;
pub mod bench_small;
mod boards;
pub mod census;
mod clearable;
mod plain_grammar;
pub mod stress;
