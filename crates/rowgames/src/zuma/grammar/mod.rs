//! The group grammar: the shape that every play has, found in polynomial time.
//!
//! `docs/zuma-grammar.md` defines the terms and proves the bounds. In short, a *parse* divides the
//! board's balls, and the hand balls that split its pairs, into groups that nest like brackets.
//! Every play has a parse that uses no more balls, and nearly every parse can be played.
//!
//! | Module | Job |
//! |---|---|
//! | `word` | The board, with a slot inside each pair. |
//! | `small` | The cheapest parse of a short board, by direct search. |
//! | `table`, `fill`, `strip` | The cheapest parse of every interval, at given prices for the colors. |
//! | `prices` | Prices that make the table respect a limited hand as far as it can. |
//! | `forest`, `descent`, `groups`, `face`, `usage` | Parses that fit a hand and a level of rules. |
//! | `parse`, `play` | A parse, and the moves that carry it out. |

mod descent;
mod face;
mod fill;
mod forest;
mod groups;
mod parse;
mod play;
mod prices;
mod small;
mod strip;
mod table;
#[cfg(test)]
mod tests;
mod usage;
mod word;

pub(super) use face::Rules;
pub(super) use forest::Forest;
pub(super) use parse::Parse;
pub(super) use prices::{best_table, bound_with_any_of};
pub(super) use small::{TooHard, cheapest_small_parse};
pub(super) use table::Table;
pub(super) use word::Word;
