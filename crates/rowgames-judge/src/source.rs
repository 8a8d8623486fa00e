//! What can be told from a solution's text without running it.

use crate::flip::FlipCase;
use crate::zuma::ZumaCase;
use crate::{Case, Error, Form, Game};

/// Refuses a solution that names the method of another game, and not that of `game`.
///
/// # Errors
///
/// With a message that names the other game.
pub fn check_game(source: &str, game: Game) -> Result<(), Error> {
    let mut games = [ZumaCase::GAME, FlipCase::GAME].into_iter();
    let Some(other) = games.find(|&other| names_method(source, other)) else { return Ok(()) };
    let (has, lacks) = (other.method, game.method);
    match game.form {
        Form::Contest => Err(Error::setup(format!(
            "this has LeetCode's method {has}, and these rules take a contest program, which reads \
             a count and then the colors from standard input"
        ))),
        Form::LeetCode if names_method(source, game) => Ok(()),
        Form::LeetCode => Err(other_game(other, &format!("it has {has} and no {lacks}"))),
    }
}

pub(crate) fn other_game(Game { name, .. }: Game, sign: &str) -> Error {
    Error::setup(format!(
        "this is a solution for the other game, since {sign}; choose {name}, as in `rowgames check \
         {name}`"
    ))
}

/// Whether the game's method is named anywhere, in a comment too.
pub(crate) fn names_method(source: &str, game: Game) -> bool {
    has_word(source, game.method) || has_word(source, game.snake_case_method)
}

pub(crate) fn has_word(source: &str, word: &str) -> bool {
    source.split(|c: char| !c.is_alphanumeric() && c != '_').any(|own| own == word)
}
