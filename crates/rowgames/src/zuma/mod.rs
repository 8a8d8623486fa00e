//! Zuma: clear a row of colored balls with the fewest insertions.
//!
//! A move puts a ball from the hand into any gap. Then all runs of three or more equal balls
//! vanish at once and the row closes up, again and again until no such run is left.
//!
//! ```
//! use rowgames::zuma::{self, Board, Hand};
//! use rowgames::{Budget, Method};
//!
//! let (board, hand): (Board, Hand) = ("RRWWRRBBRR".parse()?, "WB".parse()?);
//! let solution = zuma::solve(&board, &hand, Method::Auto, &Budget::default());
//! assert_eq!(solution.balls(), Some(2));
//! assert!(zuma::replay(&board, &hand, solution.moves())?.is_cleared());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod auto;
mod board;
mod bounds;
mod brute;
mod color;
mod counting;
mod generate;
mod grammar;
mod hand;
mod memo;
mod moves;
mod parse_error;
mod replay;
mod rules;
mod solution;
mod solve;
mod stock;

pub use board::Board;
pub use color::Color;
pub use generate::{GenerateError, Puzzles, Recipe, clearable, generate};
pub use hand::Hand;
pub use moves::Move;
pub use parse_error::ParseError;
pub use replay::{IllegalMove, Replay, Step, Wave, replay};
pub use solution::{Reason, Solution, Status};
pub use solve::solve;
