//! The grammar of one group, in the form that a [`Sweep`](super::sweep::Sweep) runs.
//!
//! ```text
//! group(c) = c (link c){0..3}      link = stretch | gap
//! ```
//!
//! A stretch never follows a stretch, and the middle link of three is a gap.

use super::Word;
use super::columns::{Columns, Stretching};
use super::prices::Prices;
use super::strip::{Cost, Row};
use super::sweep::{Lanes, Links};
use crate::Limit;
use crate::zuma::Color;

/// The lanes: a third anchor is due, a fourth is due, and the group is complete.
const THIRD_DUE: usize = 0;
const FOURTH_DUE: usize = 1;
const COMPLETE: usize = 2;

/// How a group begins, and what it pays.
#[derive(Clone, Copy)]
pub(super) struct Beginning<C> {
    pub(super) start: usize,
    pub(super) color: Color,
    /// What one ball of the color costs.
    pub(super) ball: C,
    /// What the group costs with its first anchor.
    pub(super) first: C,
}

impl<C: Cost> Beginning<C> {
    #[inline(always)]
    pub(super) fn new(word: &Word, prices: &Prices, start: usize, color: Color) -> Self {
        let (ball, group) = (C::of_price(prices.ball(color)), prices.group(start, color));
        let separator = if word.symbols[start].is_slot { ball } else { C::ZERO };
        Self { start, color, ball, first: C::of_price(group).plus(separator) }
    }

    /// The cost of the group as it ends at each anchor, spares included, given that of each as
    /// the first, the second, and a later one.
    #[inline(always)]
    pub(super) fn complete(&self, first: Row<C>, second: &Row<C>, later: &Row<C>) -> Row<C> {
        first.plus_each(self.ball).min(second).plus_each(self.ball).min(later)
    }
}

/// The cheapest ways for a group to reach an anchor, by how many anchors it then has. Each counts
/// the gaps and the slots so far, and no spares. `T` is a cost, or a row of them.
#[derive(Clone, Copy)]
pub(super) struct Ways<T> {
    pub(super) as_second: T,
    pub(super) as_third: T,
    /// As the third, with a gap before it, so that a fourth may follow.
    pub(super) as_third_of_four: T,
    pub(super) as_fourth: T,
}

/// An anchor, and the ways to it.
pub(super) type Reach<C> = (u16, Ways<C>);

impl<C: Cost> Ways<Row<C>> {
    pub(super) fn reach(&self, first: usize, column: usize) -> Reach<C> {
        let [as_second, as_third, as_third_of_four, as_fourth] =
            [&self.as_second, &self.as_third, &self.as_third_of_four, &self.as_fourth]
                .map(|row| row.0[column]);
        ((first + column) as u16, Ways { as_second, as_third, as_third_of_four, as_fourth })
    }
}

/// The links of a group on a board as it is read, from left to right.
pub(super) struct Line<C> {
    beginning: Beginning<C>,
    /// From the first anchor, the second and the third.
    stretching: [Stretching<C>; 3],
}

impl<C: Cost> Line<C> {
    #[inline(always)]
    pub(super) fn new(word: &Word, prices: &Prices, start: usize, color: Color) -> Self {
        Self {
            beginning: Beginning::new(word, prices, start, color),
            stretching: [Stretching::new(color); 3],
        }
    }
}

impl<C: Cost> Links<C> for Line<C> {
    type Costs = Ways<Row<C>>;

    #[inline(always)]
    fn cross(
        &mut self,
        columns: &Columns<C>,
        gaps: &Row<C>,
        lanes: &mut impl Lanes<C>,
        whole: &mut Row<C>,
    ) -> Result<Self::Costs, Limit> {
        let Self { beginning, stretching: [from_first, from_second, from_third] } = self;
        let own = columns.anchors(beginning.color, beginning.ball);
        let first = columns.only(beginning.start, beginning.first);
        let second = gaps.plus_each(beginning.first).plus(&own);
        let as_second = columns.stretched(&first, from_first).min(&second);
        let stretched_third = columns.stretched(&second, from_second);
        let third = lanes.run(THIRD_DUE, &as_second, &Row::NEVER)?.plus(&own);
        let stretched_fourth = columns.stretched(&third, from_third);
        let fourth = lanes.run(FOURTH_DUE, &third, &Row::NEVER)?.plus(&own);

        let (as_third, as_fourth) = (stretched_third.min(&third), stretched_fourth.min(&fourth));
        let complete = beginning.complete(first, &as_second, &as_third.min(&as_fourth));
        *whole = lanes.run(COMPLETE, &complete, whole)?;
        Ok(Ways { as_second, as_third, as_third_of_four: third, as_fourth })
    }
}
