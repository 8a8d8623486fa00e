//! LeetCode's test box for Zuma: the board on one line, and the hand on the next.

use super::case::Line;
use super::words::{self, Token};
use super::{Case, Event, Problem, Schema, Sink, Value};
use crate::error::Result;

pub(super) struct TestBox {
    schema: Schema,
    needs_quotes: bool,
    /// A bad value keeps its turn, so that the pairs after it stay in step.
    board: Option<Result<Value<'static>, Problem>>,
}

impl TestBox {
    pub fn new(schema: Schema, needs_quotes: bool) -> Self {
        Self { schema, needs_quotes, board: None }
    }

    /// Reads a line, or returns false if it is a whole case.
    pub fn take(&mut self, line: Line<'_>, sink: &mut Sink<'_>) -> Result<bool> {
        const ONE_VALUE: &str = "LeetCode's test box has one quoted value on each line";
        let mut tokens =
            words::split(line.text).filter(|token| !matches!(token, Token::Separator(_)));
        let value = match (tokens.next(), tokens.next()) {
            (Some(Token::Quoted(text)), None) => Ok(line.value(text)),
            (Some(Token::Bare(text)), None) if !self.needs_quotes => Ok(line.value(text)),
            (Some(Token::BadQuote(at)), _) => Err(line.problem(at, words::BAD_QUOTE)),
            _ if self.schema.is_typical_case(line.text) => {
                return self.finish(sink).map(|()| false);
            }
            (Some(Token::Quoted(text)), _) => Err(line.problem(text, ONE_VALUE)),
            (Some(Token::Bare(text)), None)
                if self.schema.is_typical(text) || text.ends_with(words::is_quote) =>
            {
                Err(line.problem(text, ONE_VALUE))
            }
            // An expected answer or a remark has no turn.
            _ => return sink(Event::Bad(line.problem(line.text, ONE_VALUE))).map(|()| true),
        };
        match (self.board.take(), value) {
            (None, board) => self.board = Some(board.map(Value::into_owned)),
            (Some(Ok(board)), Ok(hand)) => sink(Event::Case(Case([board, hand])))?,
            (Some(Err(problem)), _) | (_, Err(problem)) => sink(Event::Bad(problem))?,
        }
        Ok(true)
    }

    /// Reports a board that is still waiting for its hand.
    pub fn finish(&mut self, sink: &mut Sink<'_>) -> Result<()> {
        let message = "this board has no hand after it; if a line is missing higher up, \
                       the pairs since then are wrong too (for boards alone, use --unlimited)";
        match self.board.take() {
            None => Ok(()),
            Some(Ok(board)) => sink(Event::Bad(Problem::new(board.place, message))),
            Some(Err(problem)) => sink(Event::Bad(problem)),
        }
    }
}
