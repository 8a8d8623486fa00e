//! Plays given moves and records every step, for showing to people.

use std::ops::Range;
use std::sync::OnceLock;

use super::stock::Stock;
use super::{Board, Hand, IllegalMove, Move, Rules};
#[cfg(feature = "serde")]
use crate::streamed::Streamed;

/// One step of a cascade: a board, and the runs that vanish from it together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Wave {
    board: Board,
    runs: Vec<Range<usize>>,
}

impl Wave {
    /// The board with the runs still on it.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Where the runs stand on [`board`](Self::board), left to right.
    pub fn runs(&self) -> &[Range<usize>] {
        &self.runs
    }
}

/// One move and all that follows from it.
#[derive(Clone, Debug)]
pub struct Step {
    played: Move,
    rules: Rules,
    placed: Board,
    /// Made only when it is asked for, since it can grow as the square of the board.
    cascade: OnceLock<Vec<Wave>>,
    after: Board,
}

impl Step {
    pub(super) fn new(before: &Board, played: Move, rules: Rules) -> Self {
        let mut placed = before.clone();
        placed.0.insert(played.index, played.color);
        let after = Board(rules.after(before.balls(), played));
        Self { played, rules, placed, cascade: OnceLock::new(), after }
    }

    /// The move.
    pub fn played(&self) -> Move {
        self.played
    }

    /// The board with the new ball in it, before anything vanishes.
    pub fn placed(&self) -> &Board {
        &self.placed
    }

    /// The steps of the cascade, in order. There are none if the move removed nothing.
    pub fn cascade(&self) -> &[Wave] {
        self.cascade.get_or_init(|| self.waves().collect())
    }

    /// As [`cascade`](Self::cascade), one step at a time, which suits a long board.
    pub fn waves(&self) -> impl Iterator<Item = Wave> {
        let (mut balls, mut hit) = (self.placed.0.clone(), Some(self.played.index));
        std::iter::from_fn(move || {
            let mut wave = Wave { board: Board(balls.clone()), runs: Vec::new() };
            self.rules.remove_wave(&mut balls, &mut hit, |run| wave.runs.push(run)).then_some(wave)
        })
    }

    /// The board when the cascade has ended.
    pub fn after(&self) -> &Board {
        &self.after
    }
}

impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        (self.played, &self.placed) == (other.played, &other.placed)
            && self.waves().eq(other.waves())
    }
}

impl Eq for Step {}

#[cfg(feature = "serde")]
impl serde::Serialize for Step {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        let mut object = serializer.serialize_struct("Step", 4)?;
        object.serialize_field("move", &self.played)?;
        object.serialize_field("placed", &self.placed)?;
        object.serialize_field("cascade", &Streamed(|| self.waves()))?;
        object.serialize_field("after", &self.after)?;
        object.end()
    }
}

/// A legal sequence of moves on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    start: Board,
    rules: Rules,
    moves: Vec<Move>,
    end: Board,
}

impl Replay {
    /// Each move with its cascade. Steps are worked out one at a time, since a long play holds
    /// thousands of long boards.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.moves.iter().scan(self.start.clone(), |board, &played| {
            let step = Step::new(board, played, self.rules);
            board.clone_from(&step.after);
            Some(step)
        })
    }

    /// The rules that the moves were played under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The board after the last move.
    pub fn end(&self) -> &Board {
        &self.end
    }

    /// Whether the board ends empty.
    pub fn is_cleared(&self) -> bool {
        self.end.is_empty()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Replay {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        let names_rules = self.rules != Rules::Judge;
        let mut object = serializer.serialize_struct("Replay", 4 + usize::from(names_rules))?;
        object.serialize_field("board", &self.start)?;
        if names_rules {
            object.serialize_field("rules", &self.rules)?;
        }
        object.serialize_field("moves", &self.moves)?;
        object.serialize_field("boards", &Streamed(|| self.steps().map(|step| step.after)))?;
        object.serialize_field("cleared", &self.is_cleared())?;
        object.end()
    }
}

/// Plays `moves` on `board`, with balls from `hand`, under the judge's rules.
///
/// ```
/// use rowgames::zuma::{self, Hand};
///
/// let moves = ["W@9".parse()?, "B@8".parse()?];
/// let replay = zuma::replay(&"RRWWRRBBRR".parse()?, &Hand::unlimited(), &moves)?;
/// let boards: Vec<String> = replay.steps().map(|step| step.after().to_string()).collect();
/// assert_eq!(boards, ["RRWWRRBBRWR", ""]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// At the first move that the rules do not allow.
pub fn replay(board: &Board, hand: &Hand, moves: &[Move]) -> Result<Replay, IllegalMove> {
    replay_under(board, hand, Rules::Judge, moves)
}

/// As [`replay`], under the given rules.
///
/// # Errors
///
/// At the first move that the rules do not allow.
pub fn replay_under(
    board: &Board,
    hand: &Hand,
    rules: Rules,
    moves: &[Move],
) -> Result<Replay, IllegalMove> {
    let (mut end, mut stock) = (board.clone(), Stock::of(hand));
    for (&played, number) in moves.iter().zip(1..) {
        IllegalMove::check_gap(number, played, end.len())?;
        stock = stock.without(played.color).ok_or(IllegalMove::NotInHand { number, played })?;
        rules.play(&mut end.0, played);
    }
    Ok(Replay { start: board.clone(), rules, moves: moves.to_vec(), end })
}
