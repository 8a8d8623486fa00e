//! Zuma: the positions of a game, their answers, and new puzzles.

use std::ops::Range;

use rowgames::zuma::{self, Board, Color, Hand, Move, ParseError, Recipe, Step};
use rowgames::{Budget, Method};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::Reply;
use crate::input::{bare, number, within};

const MAX_BALLS: usize = 1000;
/// Enough for any best play, which spends at most two balls on each ball of the board.
const MAX_MOVES: usize = 2 * MAX_BALLS;

#[derive(Deserialize)]
pub struct Puzzle {
    board: String,
    /// `None` is the unlimited hand.
    hand: Option<String>,
}

impl Puzzle {
    fn parse(&self) -> Result<(Board, Hand), ParseError> {
        let board = bare(&self.board).parse()?;
        let hand = self.hand.as_deref().map_or(Ok(Hand::unlimited()), |hand| bare(hand).parse())?;
        Ok((board, hand))
    }

    pub fn solve(&self, budget: &Budget) -> Reply {
        let (board, hand) = self.parse()?;
        Ok(json!(zuma::solve(&board, &hand, Method::Auto, budget)))
    }
}

#[derive(Deserialize)]
pub struct Game {
    #[serde(flatten)]
    puzzle: Puzzle,
    moves: Vec<String>,
}

/// The balls of one color in the hand.
#[derive(Clone, Serialize)]
struct Pile {
    color: Color,
    /// `None` when there is no end to them.
    count: Option<usize>,
}

#[derive(Serialize)]
struct Position {
    /// The move that led here, and the runs that vanished in each wave after it.
    #[serde(rename = "move")]
    played: Option<Move>,
    cascade: Vec<Vec<Range<usize>>>,
    board: Board,
    piles: Vec<Pile>,
}

impl Game {
    /// The starting position, and the position after each move.
    pub fn replay(&self) -> Reply {
        within("the board", bare(&self.puzzle.board).chars().count(), MAX_BALLS, "balls")?;
        within("the play", self.moves.len(), MAX_MOVES, "moves")?;
        let (board, hand) = self.puzzle.parse()?;
        let moves: Vec<Move> =
            self.moves.iter().map(|text| text.parse()).collect::<Result<_, _>>()?;
        let replay = zuma::replay(&board, &hand, &moves)?;

        let (piles, has_run) = (piles(&board, &hand), board.has_run());
        let mut positions = vec![Position { played: None, cascade: Vec::new(), board, piles }];
        for step in replay.steps() {
            positions.push(positions[positions.len() - 1].after(&step));
        }
        let hand = self.puzzle.hand.as_deref().map(|hand| bare(hand).to_ascii_uppercase());
        Ok(json!({ "hand": hand, "has_run": has_run, "positions": positions }))
    }
}

impl Position {
    fn after(&self, step: &Step) -> Self {
        let mut piles = self.piles.clone();
        if let Some(pile) = piles.iter_mut().find(|pile| pile.color == step.played().color()) {
            pile.count = pile.count.map(|count| count - 1);
        }
        let cascade = step.cascade().iter().map(|wave| wave.runs().to_vec()).collect();
        Self { played: Some(step.played()), cascade, board: step.after().clone(), piles }
    }
}

/// The colors to offer. Those that are not on the board all play alike, so an unlimited hand
/// shows one of them.
fn piles(board: &Board, hand: &Hand) -> Vec<Pile> {
    let stranger = Color::all().find(|color| !board.balls().contains(color));
    let is_offered = |pile: &Pile| match pile.count {
        Some(count) => count > 0,
        None => board.balls().contains(&pile.color) || Some(pile.color) == stranger,
    };
    Color::all().map(|color| Pile { color, count: hand.count(color) }).filter(is_offered).collect()
}

/// The generator's form, as typed.
#[derive(Deserialize)]
pub struct Order {
    length: String,
    colors: String,
    balls: String,
    spare: String,
    split: bool,
    seed: u64,
}

impl Order {
    pub fn generate(&self, budget: &Budget) -> Reply {
        let recipe = Recipe::new(
            number("the length", &self.length, 1..=MAX_BALLS)?,
            number("the number of colors", &self.colors, 1..=Color::COUNT)?,
            number("the number of balls needed", &self.balls, 1..=MAX_MOVES)?,
        )
        .with_spare(number("the number of spare balls", &self.spare, 0..=MAX_MOVES)?)
        .with_split(self.split);
        let puzzle = zuma::generate(&recipe, self.seed, budget)?.next();
        Ok(json!(puzzle.unwrap_or(Err(zuma::GenerateError::GaveUp))?))
    }
}
