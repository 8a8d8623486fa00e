//! LeetCode's test box for Zuma: the board on one line, and the hand on the next.

use super::plain;
use crate::error::Result;
use crate::input::case::{Case, Event, Line, Problem, Sink, Value};
use crate::input::schema::Schema;
use crate::input::words::{self, Token};

const ONE_VALUE: &str = "LeetCode's test box has one quoted value on each line";

pub(super) struct TestBox {
    schema: Schema,
    /// Quotes are optional when the user has named the form.
    is_named: bool,
    /// Whether a quoted value has stood alone since the last whole case.
    has_values: bool,
    turn: Turn,
}

enum Turn {
    Board,
    Hand(Value<'static>),
    /// A bad board keeps its turn, so that the pairs after it stay in step.
    HandOfBadBoard,
}

impl TestBox {
    pub fn new(schema: Schema, is_named: bool) -> Self {
        Self { schema, is_named, has_values: false, turn: Turn::Board }
    }

    pub fn has_begun(&self) -> bool {
        self.has_values || !matches!(self.turn, Turn::Board)
    }

    /// Reads a line, or returns false if it is for the plain form.
    pub fn take(&mut self, line: Line<'_>, sink: &mut Sink<'_>) -> Result<bool> {
        let mut tokens = words::split(line.text).filter(|it| !matches!(it, Token::Separator(_)));
        let is_spoiled = |text| self.schema.could_be_value(text) || text.ends_with(words::is_quote);
        let in_box = self.has_values || self.is_named;
        let value = match (tokens.next(), tokens.next()) {
            (Some(Token::Quoted(text)), None) => Ok(line.value(text)),
            (Some(Token::Bare(text)), None) if self.is_named => Ok(line.value(text)),
            (Some(Token::BadQuote(at)), _) => Err(line.problem(at, words::BAD_QUOTE)),
            _ if self.schema.is_case(line.text) => return self.finish(sink).map(|()| false),
            (Some(Token::Bare(at)), None) if is_spoiled(at) => Err(line.problem(at, ONE_VALUE)),
            _ if !in_box => return Ok(false),
            (Some(Token::Quoted(at)), _) => Err(line.problem(at, ONE_VALUE)),
            // An expected answer or a remark has no turn.
            _ => return sink(Event::Bad(line.problem(line.text, ONE_VALUE))).map(|()| true),
        };
        self.has_values |= value.is_ok();
        let turn = std::mem::replace(&mut self.turn, Turn::Board);
        match (turn, value) {
            (Turn::Board, Ok(board)) => self.turn = Turn::Hand(board.into_owned()),
            (Turn::Hand(board), hand) => sink(hand.map(|hand| Case([board, hand])).into())?,
            // Until there is a box, this is a plain line too, and is told what that lacks.
            (turn, Err(_)) if !in_box => {
                if matches!(turn, Turn::Board) {
                    self.turn = Turn::HandOfBadBoard;
                }
                sink(plain::case(line, self.schema).into())?;
            }
            (Turn::Board, Err(problem)) => {
                self.turn = Turn::HandOfBadBoard;
                sink(Event::Bad(problem))?;
            }
            (Turn::HandOfBadBoard, _) => {
                let message = "this is skipped as the hand of the bad board above it";
                sink(Event::Note(line.problem(line.text, message)))?;
            }
        }
        Ok(true)
    }

    /// Ends the box, and reports a board that is still waiting for its hand.
    pub fn finish(&mut self, sink: &mut Sink<'_>) -> Result<()> {
        let message = "this board has no hand after it; if a line is missing higher up, \
                       the pairs since then are wrong too (for boards alone, use --unlimited)";
        match std::mem::replace(self, Self::new(self.schema, self.is_named)).turn {
            Turn::Hand(board) => sink(Event::Bad(Problem::new(board.place, message))),
            _ => Ok(()),
        }
    }
}
