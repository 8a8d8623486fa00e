//! What the user sees: the two streams, colors, quoted input, progress and statistics.

pub mod echo;
pub mod output;
pub mod paint;
pub mod progress;
pub mod stats;
