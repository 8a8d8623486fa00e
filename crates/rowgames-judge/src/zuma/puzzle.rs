//! A board and a hand that can be edited, and the ways to make them smaller.

use std::collections::BTreeSet;

use rowgames::Budget;
use rowgames::zuma::{Board, Color, Hand, Move};

use super::ZumaCase;
use crate::Case;

// The judge's limits.
pub(super) const MAX_BOARD: usize = 16;
pub(super) const MAX_HAND: usize = 5;
pub(super) const COLORS: usize = 5;

/// How many of the smaller cases are tried: of those that can be cleared if the original can, or
/// cannot if it cannot, and of the others. A fault seldom survives that change.
const TRIED: [usize; 2] = [400, 100];
/// Beyond this, a case has too many parts to try them all.
const LONGEST_SHRUNK: usize = 24;

pub(super) fn palette() -> Vec<Color> {
    Color::all().take(COLORS).collect()
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Puzzle {
    pub(super) board: Vec<Color>,
    pub(super) hand: Vec<Color>,
}

impl Puzzle {
    pub(super) fn new(board: &Board, hand: &Hand) -> Self {
        Self { board: board.balls().to_vec(), hand: hand.balls().unwrap_or_default().to_vec() }
    }

    pub(super) fn of(case: &ZumaCase) -> Self {
        Self::new(case.solution().board(), case.solution().hand())
    }

    /// Reads `BOARD HAND` from this crate's own lists.
    pub(super) fn listed(text: &str) -> Self {
        let (board, hand) = text.split_once(' ').expect("a listed case has a board and a hand");
        let colors = |word: &str| word.chars().filter_map(Color::new).collect();
        Self { board: colors(board), hand: colors(hand) }
    }

    pub(super) fn is_within_limits(&self) -> bool {
        let is_allowed = |ball: &Color| Color::all().take(COLORS).any(|color| color == *ball);
        (1..=MAX_BOARD).contains(&self.board.len())
            && (1..=MAX_HAND).contains(&self.hand.len())
            && !self.board.windows(3).any(|three| three[0] == three[1] && three[1] == three[2])
            && self.board.iter().chain(&self.hand).all(is_allowed)
    }

    /// The case, if it is within the judge's limits.
    pub(super) fn solved(self) -> Option<ZumaCase> {
        if !self.is_within_limits() {
            return None;
        }
        let (board, hand) = (Board::new(self.board).ok()?, Hand::new(self.hand).ok()?);
        ZumaCase::new(&board, &hand, &Budget::unlimited()).ok()
    }

    pub(super) fn recolored(&self, new: impl Fn(Color) -> Color) -> Self {
        let recolor = |balls: &[Color]| balls.iter().map(|&ball| new(ball)).collect();
        Self { board: recolor(&self.board), hand: recolor(&self.hand) }
    }

    /// The measure that shrinking lowers.
    fn size(&self) -> [usize; 3] {
        let colors: BTreeSet<&Color> = self.board.iter().chain(&self.hand).collect();
        [self.board.len() + self.hand.len(), self.board.len(), colors.len()]
    }
}

/// See [`Case::smaller`].
pub(super) fn smaller(case: &ZumaCase) -> Vec<ZumaCase> {
    let whole = Puzzle::of(case);
    if case.size().iter().any(|&balls| balls > LONGEST_SHRUNK) {
        return Vec::new();
    }
    let mut boards: BTreeSet<Vec<Color>> = cuts(&whole.board).collect();
    // A group is taken out of a board in two cuts, one on each side of what it holds.
    boards.extend(cuts(&whole.board).flat_map(|board| cuts(&board).collect::<Vec<_>>()));
    let first_moves = whole.hand.iter().flat_map(|&color| {
        (0..=whole.board.len()).map(move |gap| case.solution().board().play(Move::new(color, gap)))
    });
    boards.extend(first_moves.flatten().map(|board| board.balls().to_vec()));

    let hands: BTreeSet<Vec<Color>> = cuts(&whole.hand).collect();
    let pairs = boards.iter().flat_map(|board| hands.iter().map(move |hand| (board, hand)));
    let parts = pairs.map(|(board, hand)| Puzzle { board: board.clone(), hand: hand.clone() });
    let mut puzzles: Vec<Puzzle> = parts.filter(Puzzle::is_within_limits).collect();
    for (from, to) in palette().into_iter().flat_map(|a| palette().into_iter().map(move |b| (a, b)))
    {
        puzzles.push(whole.recolored(|color| if color == from { to } else { color }));
    }
    puzzles.retain(|puzzle| puzzle.size() < whole.size());
    puzzles.sort_by_cached_key(Puzzle::size);

    let mut groups = [Vec::new(), Vec::new()];
    for part in puzzles.into_iter().filter_map(Puzzle::solved) {
        let differs = part.solution().status() != case.solution().status();
        groups[usize::from(differs)].push(part);
    }
    // The smallest are the best finds, and the largest are the likeliest.
    for (group, tried) in groups.iter_mut().zip(TRIED) {
        if group.len() > tried {
            group.drain(tried / 4..group.len() - tried * 3 / 4);
        }
    }
    let mut cases = groups.concat();
    cases.sort_by_cached_key(|case| Puzzle::of(case).size());
    cases
}

/// `balls` itself, and with each stretch cut out.
fn cuts(balls: &[Color]) -> impl Iterator<Item = Vec<Color>> {
    let stretches =
        (0..balls.len()).flat_map(|from| (from + 1..=balls.len()).map(move |to| (from, to)));
    stretches.chain([(0, 0)]).map(|(from, to)| [&balls[..from], &balls[to..]].concat())
}
