//! Lists every clearable case of a range, by playing backwards from the empty board. It uses
//! nothing of the library, so that it can judge it.

use rustc_hash::FxHashSet;

pub const COLORS: usize = 5;

/// Colors are numbers below [`COLORS`].
#[derive(Clone)]
pub struct Case {
    pub board: Vec<u8>,
    /// How many balls of each color.
    pub hand: [u8; COLORS],
}

/// A case up to mirroring and the names of the colors: the board as digits of three bits, each a
/// color plus one, and the hand as counts of three bits.
pub type Key = (u64, u16);

impl Case {
    pub fn key(&self) -> Key {
        self.key_read_as(self.board.iter()).min(self.key_read_as(self.board.iter().rev()))
    }

    /// Numbers the colors as they appear, and then those only in the hand by their counts.
    fn key_read_as<'a>(&self, balls: impl Iterator<Item = &'a u8>) -> Key {
        let (mut names, mut named) = ([0; COLORS], 0);
        let (mut counts, mut board) = ([0; COLORS], 0);
        for &ball in balls {
            let name = &mut names[usize::from(ball)];
            if *name == 0 {
                counts[named] = self.hand[usize::from(ball)];
                named += 1;
                *name = named as u64;
            }
            board = board << 3 | *name;
        }
        let unnamed = (0..COLORS).filter(|&color| names[color] == 0);
        counts[named..]
            .iter_mut()
            .zip(unnamed)
            .for_each(|(count, color)| *count = self.hand[color]);
        counts[named..].sort_unstable();
        (board, counts.iter().rev().fold(0, |hand, &count| hand << 3 | u16::from(count)))
    }

    pub fn from_key((mut digits, hand): Key) -> Self {
        let mut board = Vec::new();
        while digits != 0 {
            board.push((digits & 7) as u8 - 1);
            digits >>= 3;
        }
        Self { board, hand: std::array::from_fn(|color| (hand >> (3 * color) & 7) as u8) }
    }
}

pub fn has_run(board: &[u8]) -> bool {
    board.windows(3).any(|three| three[0] == three[1] && three[1] == three[2])
}

/// Which plays count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Plays {
    /// All, on boards with no run.
    Judge,
    /// Those that put each ball beside its own color or inside a pair, as the usual solution does.
    Usual,
    /// All, on any board, with runs that stay until they are hit.
    Arcade,
}

/// Whether the balls on the two sides of `gap` are in one run of three or more.
fn is_in_run(board: &[u8], gap: usize) -> bool {
    has_run(&board[gap.saturating_sub(2)..board.len().min(gap + 2)])
}

/// The cases in which a play uses the whole hand, by the size of the hand.
pub struct Clearable {
    pub by_hand_size: Vec<FxHashSet<Key>>,
}

impl Clearable {
    /// Boards of up to `length` balls and hands of up to `balls`. A board on the way may be longer
    /// by a ball for each move made, and those are listed too.
    pub fn list(length: usize, balls: usize, plays: Plays) -> Self {
        let mut by_hand_size = vec![FxHashSet::from_iter([(0, 0)])];
        for size in 1..=balls {
            let mut earlier =
                Earlier { plays, longest: length + balls - size, found: FxHashSet::default() };
            by_hand_size[size - 1].iter().for_each(|&key| earlier.undo_move(&Case::from_key(key)));
            by_hand_size.push(earlier.found);
        }
        Self { by_hand_size }
    }

    /// The fewest balls of the hand that clear the board.
    pub fn answer(&self, case: &Case) -> Option<usize> {
        let mut part = Case { board: case.board.clone(), hand: [0; COLORS] };
        let mut fewest = None;
        // Counts through every part of the hand, like an odometer.
        while let Some(color) = (0..COLORS).find(|&color| part.hand[color] < case.hand[color]) {
            part.hand[..color].fill(0);
            part.hand[color] += 1;
            let size = usize::from(part.hand.iter().sum::<u8>());
            if fewest.is_none_or(|fewest| size < fewest)
                && self.by_hand_size[size].contains(&part.key())
            {
                fewest = Some(size);
            }
        }
        fewest
    }
}

/// Collects the cases that are one move before some others.
struct Earlier {
    plays: Plays,
    longest: usize,
    found: FxHashSet<Key>,
}

impl Earlier {
    fn undo_move(&mut self, case: &Case) {
        // A run that stands was neither hit by the move nor closed by its cascade.
        let board = &case.board;
        for at in (0..board.len()).filter(|&at| !is_in_run(board, at) && !is_in_run(board, at + 1))
        {
            self.take_back(case, at);
        }
        for gap in (0..=board.len()).filter(|&gap| !is_in_run(board, gap)) {
            self.undo_wave(case, gap);
        }
    }

    /// Moves the ball at `at` back to the hand.
    fn take_back(&mut self, case: &Case, at: usize) {
        let mut before = case.clone();
        let color = before.board.remove(at);
        before.hand[usize::from(color)] += 1;
        let beside = &before.board[at.saturating_sub(1)..before.board.len().min(at + 1)];
        let is_usual = beside.contains(&color) || matches!(beside, [left, right] if left == right);
        let counts = match self.plays {
            Plays::Judge => !has_run(&before.board),
            Plays::Usual => !has_run(&before.board) && is_usual,
            Plays::Arcade => true,
        };
        if counts && (1..=self.longest).contains(&before.board.len()) {
            self.found.insert(before.key());
        }
    }

    /// Puts back a run that vanished at `gap`. It was made by the move, or by an earlier wave.
    fn undo_wave(&mut self, case: &Case, gap: usize) {
        let beside = &case.board[gap.saturating_sub(1)..case.board.len().min(gap + 1)];
        for color in (0..COLORS as u8).filter(|color| !beside.contains(color)) {
            // The most balls that can stand together without vanishing.
            let side = if self.plays == Plays::Arcade { self.longest } else { 2 };
            for run in 3..=(2 * side).min((self.longest + 1).saturating_sub(case.board.len())) {
                let mut before = case.clone();
                before.board.splice(gap..gap, vec![color; run]);
                if run - 1 <= side {
                    self.take_back(&before, gap);
                }
                for left in (1..run).filter(|&left| left <= side && run - left <= side) {
                    self.undo_wave(&before, gap + left);
                }
            }
        }
    }
}
