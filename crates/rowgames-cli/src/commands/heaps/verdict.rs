//! The words for who wins and why, which `flip solve` and `heaps solve` share.

use std::fmt::Display;

use crate::terminal::paint::Paint;

pub fn plain(first_player_wins: Option<bool>) -> &'static [u8] {
    match first_player_wins {
        Some(true) => b"true\n",
        Some(false) => b"false\n",
        None => b"unknown\n",
    }
}

pub fn headline(wins: bool, paint: Paint) -> impl Display {
    if wins { paint.good("The first player wins") } else { paint.bad("The first player loses") }
}

/// Why a position that has a move is won or lost.
pub fn reason(wins: bool, by_grundy_values: bool) -> &'static str {
    match (wins, by_grundy_values) {
        (true, true) => "the XOR is not 0, so some move makes it 0",
        (false, true) => "the XOR is 0, and every move changes that",
        (true, false) => "there is a move after which every reply loses",
        (false, false) => "there is a winning reply to every move",
    }
}

/// As in "XOR: 2 ^ 1 = 3".
pub fn xor<T: Display>(values: &[T], sum: T) -> String {
    if values.len() < 2 {
        return format!("XOR: {sum}");
    }
    let terms: Vec<_> = values.iter().map(T::to_string).collect();
    format!("XOR: {} = {sum}", terms.join(" ^ "))
}
