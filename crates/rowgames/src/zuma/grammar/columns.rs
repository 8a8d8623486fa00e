//! The symbols of one strip, in the form of rows, so that a sweep takes them all at once.

use super::Word;
use super::strip::{Cost, Row, WIDTH, each_column};
use crate::zuma::Color;

/// What the columns `first..first + WIDTH` hold. Those past the word accept no color.
pub(super) struct Columns<C> {
    pub(super) first: usize,
    /// Each column's place in the word, to compare with.
    places: Row<C>,
    /// The color of each ball, and of the pair around each slot. `NEVER` elsewhere.
    balls: Row<C>,
    slots: Row<C>,
    /// Nothing at a ball that follows its own color, and `NEVER` elsewhere.
    paired: Row<C>,
    /// A bit for each ball that a stretch of three or more can end at.
    deep: u64,
    /// A bit for each symbol of each color, and for each slot.
    of_color: [u64; Color::COUNT],
    of_slots: u64,
}

impl<C: Cost> Columns<C> {
    /// Those of every strip of the word's table.
    pub(super) fn of(word: &Word) -> Vec<Self> {
        (0..=word.len()).step_by(WIDTH).map(|first| Self::new(word, first)).collect()
    }

    fn new(word: &Word, first: usize) -> Self {
        let mut columns = Self {
            first,
            places: Row(std::array::from_fn(|column| C::of_price((first + column) as i32))),
            balls: Row::NEVER,
            slots: Row::NEVER,
            paired: Row::NEVER,
            deep: 0,
            of_color: [0; Color::COUNT],
            of_slots: 0,
        };
        let is_slot = |at: Option<usize>| at.is_some_and(|at| word.symbols[at].is_slot);
        for (column, symbol) in word.symbols[first..].iter().take(WIDTH).enumerate() {
            let (at, color) = (first + column, C::of_price(symbol.color.index() as i32));
            let is_paired = is_slot(at.checked_sub(1));
            let is_deep = word.has_long_stretches() && is_paired && is_slot(at.checked_sub(3));
            columns.balls.0[column] = if symbol.is_slot { C::NEVER } else { color };
            columns.slots.0[column] = if symbol.is_slot { color } else { C::NEVER };
            columns.paired.0[column] = if is_paired { C::ZERO } else { C::NEVER };
            columns.deep |= u64::from(is_deep) << column;
            columns.of_color[symbol.color.index()] |= 1 << column;
            columns.of_slots |= u64::from(symbol.is_slot) << column;
        }
        columns
    }

    /// A bit for each column from position `start` on that accepts the color.
    pub(super) fn accepting(&self, color: Color, start: usize) -> u64 {
        let passed = start.saturating_sub(self.first) as u32;
        (self.of_color[color.index()] ^ self.of_slots) & u64::MAX.unbounded_shl(passed)
    }

    /// What an anchor of the color costs in each column, if a ball from the hand costs `price`.
    #[inline(always)]
    pub(super) fn anchors(&self, color: Color, price: C) -> Row<C> {
        let color = C::of_price(color.index() as i32);
        self.balls.zip(&self.slots, |ball, slot| {
            let separator = if (slot != C::NEVER) & (slot != color) { price } else { C::NEVER };
            if ball == color { C::ZERO } else { separator }
        })
    }

    /// The row that has `cost` at position `at`, if that is in this strip, and `NEVER` elsewhere.
    #[inline(always)]
    pub(super) fn only(&self, at: usize, cost: C) -> Row<C> {
        let at = C::of_price(at as i32);
        self.places.zip(&Row::NEVER, |place, never| if place == at { cost } else { never })
    }

    /// `row` before position `at`, and `NEVER` from there on. Then the other way round.
    #[inline(always)]
    pub(super) fn split(&self, row: &Row<C>, at: usize) -> [Row<C>; 2] {
        let at = C::of_price(at as i32);
        [
            self.places.zip(row, |place, cost| if place < at { cost } else { C::NEVER }),
            self.places.zip(row, |place, cost| if place < at { C::NEVER } else { cost }),
        ]
    }

    /// The cost of each anchor as the end of a stretch, given that of each as a beginning. `carry`
    /// takes a stretch from one strip to the next.
    #[inline(always)]
    pub(super) fn stretched(&self, from: &Row<C>, carry: &mut Stretching<C>) -> Row<C> {
        let mut to = from.shifted(&mut carry.begun).plus(&self.paired);
        if self.deep != 0 {
            for column in each_column(self.deep & carry.own_balls(self)) {
                let earlier =
                    column.checked_sub(2).map_or_else(|| carry.ended[column], |at| to.0[at]);
                to.0[column] = to.0[column].min(earlier);
            }
        }
        carry.ended = [to.0[WIDTH - 2], to.0[WIDTH - 1]];
        to
    }
}

/// What it costs to begin a stretch of one color in the last two columns of a strip, and to end
/// one there.
#[derive(Clone, Copy)]
pub(super) struct Stretching<C> {
    color: Color,
    begun: [C; 2],
    ended: [C; 2],
}

impl<C: Cost> Stretching<C> {
    pub(super) fn new(color: Color) -> Self {
        Self { color, begun: [C::NEVER; 2], ended: [C::NEVER; 2] }
    }

    fn own_balls(&self, columns: &Columns<C>) -> u64 {
        columns.of_color[self.color.index()]
    }
}
