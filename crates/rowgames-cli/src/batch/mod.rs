//! Many answers, found on all cores and printed in order.
//!
//! [`ordered`] is the scheduler. [`Batch`] feeds it the cases of `--input`, and a survey its rules.

mod cases;
pub mod ordered;
mod printer;
mod queue;
mod reply;

pub use cases::Batch;
pub use printer::Printer;
pub use reply::Reply;
