//! How each game's cases are read and shown.

use std::io;

use rowgames::{Budget, Limit, flip, zuma};
use rowgames_judge::flip::FlipCase;
use rowgames_judge::zuma::ZumaCase;

use crate::commands;
use crate::input::{self, BadValue, Schema};
use crate::terminal::paint::Paint;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Game {
    /// LeetCode 488: findMinStep(board, hand)
    Zuma,
    /// LeetCode 294: canWin(currentState)
    Flip,
}

pub trait GameCase: rowgames_judge::Case {
    const SCHEMA: Schema;

    /// A case of the user's, or the limit that kept it from being solved.
    fn read(case: &input::Case<'_>, budget: &Budget) -> Result<Result<Self, Limit>, BadValue>;

    /// Why the right answer is right.
    fn explain(&self, out: &mut Vec<u8>, paint: Paint) -> io::Result<()>;
}

impl GameCase for ZumaCase {
    const SCHEMA: Schema = Schema::Zuma;

    fn read(case: &input::Case<'_>, budget: &Budget) -> Result<Result<Self, Limit>, BadValue> {
        let bad =
            |index| move |error: zuma::ParseError| BadValue::new(index, error.column(), error);
        let (board, hand) = (case.value(0).parse(), case.value(1).parse());
        Ok(Self::new(&board.map_err(bad(0))?, &hand.map_err(bad(1))?, budget))
    }

    fn explain(&self, out: &mut Vec<u8>, paint: Paint) -> io::Result<()> {
        commands::zuma::explain::solution(out, paint, self.solution())
    }
}

impl GameCase for FlipCase {
    const SCHEMA: Schema = Schema::Flip;

    fn read(case: &input::Case<'_>, budget: &Budget) -> Result<Result<Self, Limit>, BadValue> {
        let bad = |error: flip::ParseError| BadValue::new(0, error.column(), error);
        Ok(Self::new(&case.value(0).parse().map_err(bad)?, budget))
    }

    fn explain(&self, out: &mut Vec<u8>, paint: Paint) -> io::Result<()> {
        commands::flip::explain::write(out, self.solution(), paint)
    }
}
