//! LeetCode's test box for Zuma: the board on one line, and the hand on the next.

use std::mem;

use super::plain;
use crate::error::Result;
use crate::input::case::{Case, Problem, Value};
use crate::input::line::Line;
use crate::input::words::{self, Token};

const ONE_VALUE: &str = "LeetCode's test box has one quoted value on each line";

pub(super) struct TestBox {
    /// Quotes are optional when the user has named the form.
    is_named: bool,
    /// Whether a value has stood alone since the last whole case. Until then, lines are plain.
    has_values: bool,
    /// A board that waits for its hand. A bad one keeps its turn, so that later pairs stay in step.
    board: Option<Result<Value<'static>, ()>>,
}

impl TestBox {
    pub fn new(is_named: bool) -> Self {
        Self { is_named, has_values: is_named, board: None }
    }

    pub fn has_begun(&self) -> bool {
        self.has_values || self.board.is_some()
    }

    pub fn take(&mut self, line: Line<'_>) -> Result<()> {
        let is_spoiled = |text| line.schema.could_be_value(text) || text.ends_with(words::is_quote);
        let value = match line.words().take(2).collect::<Vec<_>>()[..] {
            [(token, text)] if token == Token::Quoted || token == Token::Bare && self.is_named => {
                Ok(line.value(text))
            }
            _ if line.is_case() => return self.finish(line).and(line.send(plain::case(line))),
            [(Token::BadQuote, at)] => Err(line.problem(at, words::BAD_QUOTE)),
            [(Token::Bare, at)] if is_spoiled(at) => Err(line.problem(at, ONE_VALUE)),
            _ if !self.has_values => return line.send(plain::case(line)),
            [(Token::Quoted, at), _] => Err(line.problem(at, ONE_VALUE)),
            // An expected answer or a remark has no turn.
            _ => return line.reject(ONE_VALUE),
        };
        self.has_values |= value.is_ok();
        let board = self.board.take();
        if board.is_none() {
            self.board = Some(value.clone().map(Value::into_owned).map_err(drop));
        }
        match (board, value) {
            _ if !self.has_values => line.send(plain::case(line)),
            (None, Ok(_)) => Ok(()),
            (Some(Err(())), _) => {
                line.note("this is skipped as the hand of the bad board above it")
            }
            (_, Err(problem)) => line.send(Err(problem)),
            (Some(Ok(board)), Ok(hand)) => line.send(Ok(Case([board, hand]))),
        }
    }

    /// Ends the box before `line`, and reports a board that is still waiting for its hand.
    pub fn finish(&mut self, line: Line<'_>) -> Result<()> {
        let Some(Ok(board)) = mem::replace(self, Self::new(self.is_named)).board else {
            return Ok(());
        };
        let message = "this board has no hand after it; if a line is missing higher up, \
                       the pairs since then are wrong too (for boards alone, use --unlimited)";
        line.send(Err(Problem::new(board.place, message)))
    }
}
