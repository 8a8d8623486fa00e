//! `rowgames._native`, the compiled part of the Python package.
//!
//! It checks arguments, runs the library and returns tuples. The modules in `python/rowgames` turn
//! those into the public result classes, and `_native.pyi` there names each tuple's fields.

#![cfg(feature = "python")]

mod arguments;
mod errors;
mod flip;
mod heaps;
mod limits;
mod zuma;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::flip::{
        can_win, flip_moves, flip_solve, flip_solve_many, generate_possible_next_moves,
    };
    #[pymodule_export]
    use crate::heaps::{heaps_expand, heaps_period, heaps_solve, heaps_survey, heaps_values};
    #[pymodule_export]
    use crate::zuma::{ZumaSteps, find_min_step, zuma_generate, zuma_solve, zuma_solve_many};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const DEFAULT_SECONDS: u64 = rowgames::Budget::DEFAULT_TIME_LIMIT.as_secs();
    #[pymodule_export]
    const DEFAULT_MIB: usize = rowgames::Budget::DEFAULT_MEMORY_LIMIT >> 20;
}
