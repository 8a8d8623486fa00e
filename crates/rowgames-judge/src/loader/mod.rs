//! The scripts that load a solution as LeetCode does. They use no file and no process, so the
//! command's harnesses and the playground's workers share them.

/// A Python module with `load(source, methods)` and `describe(error)`.
pub const PYTHON: &str = include_str!("loader.py");

/// A CommonJS module with `load(source, method, host)`.
pub const JAVASCRIPT: &str = include_str!("loader.cjs");
