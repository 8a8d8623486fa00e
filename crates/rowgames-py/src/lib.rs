//! `rowgames._native`, the compiled part of the Python package.
//!
//! It checks arguments, runs the library and returns tuples or JSON. The modules in `python/rowgames` turn
//! those into the public result classes, and `_native.pyi` there names each tuple's fields.

#![cfg(feature = "python")]

mod arguments;
mod command;
mod errors;
mod explain;
mod flip;
mod heaps;
mod limits;
mod values;
mod zuma;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::command::run_command;
    #[pymodule_export]
    use crate::explain::{
        flip_compare, flip_trace, flip_why, heaps_why, zuma_compare, zuma_moves, zuma_trace,
        zuma_why,
    };
    #[pymodule_export]
    use crate::flip::{
        can_win, flip_moves, flip_solve, flip_solve_many, generate_possible_next_moves,
    };
    #[pymodule_export]
    use crate::heaps::{heaps_expand, heaps_period, heaps_quotients, heaps_solve, heaps_survey};
    #[pymodule_export]
    use crate::values::heaps_values;
    #[pymodule_export]
    use crate::zuma::{ZumaSteps, find_min_step, zuma_generate, zuma_solve, zuma_solve_many};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const DEFAULT_SECONDS: u64 = rowgames::Budget::DEFAULT_TIME_LIMIT.as_secs();
    #[pymodule_export]
    const DEFAULT_MIB: usize = rowgames::Budget::DEFAULT_MEMORY_LIMIT >> 20;
    #[pymodule_export]
    const DEFAULT_NODES: usize = rowgames::trace::Extent::DEFAULT_NODES;
    #[pymodule_export]
    const DEFAULT_LISTED: usize = rowgames::steps::LISTED;
    #[pymodule_export]
    const SECONDS_TO_COMPARE: u64 = rowgames::Comparison::DEFAULT_TIME_LIMIT.as_secs();
}
