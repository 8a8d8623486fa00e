//! What can be told from a solution's text without running it.

use crate::flip::FlipCase;
use crate::zuma::ZumaCase;
use crate::{Case, Error, Game};

/// Refuses a solution that names the other game's method, and not that of `game`.
///
/// # Errors
///
/// With a message that names the other game.
pub fn check_game(source: &str, game: Game) -> Result<(), Error> {
    match [ZumaCase::GAME, FlipCase::GAME].into_iter().find(|&other| names_method(source, other)) {
        Some(other) if !names_method(source, game) => Err(Error::setup(format!(
            "this is a solution for the game {}, since it has {} and no {}; check it as {0}",
            other.name, other.method, game.method
        ))),
        _ => Ok(()),
    }
}

/// Whether the game's method is named anywhere, in a comment too.
pub(crate) fn names_method(source: &str, game: Game) -> bool {
    let mut words = source.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.any(|word| word == game.method || word == game.snake_case_method)
}
