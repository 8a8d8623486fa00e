//! The explanations that several commands share: traces, steps, and the comparison of methods.

mod compare;
mod steps;
mod suggest;
mod trace;

pub use compare::{TIME_FOR_EACH, report_comparison};
pub use steps::{Why, WhyOption, write_replies, write_values};
pub use suggest::{as_note, suggest};
pub use trace::{TraceOptions, write_tree};
