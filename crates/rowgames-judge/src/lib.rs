//! Finds inputs that a Zuma or Flip Game solution gets wrong.
//!
//! This crate is internal to the `rowgames` command, and any version may change its API.
//!
//! A [`suite`] makes cases by kind from a seed. A [`program`] runs someone's solution on some of
//! them in a fresh process. [`check()`] feeds the one to the other, and confirms, shrinks and
//! explains the first failure. All that is particular to a game is behind [`Case`].

mod case;
mod check;
mod error;
pub mod flip;
pub mod program;
pub mod suite;
pub mod zuma;

pub use case::{Answer, Case, Game, Trap};
pub use check::{Failure, Fault, Repeats, Report, check};
pub use error::Error;
