//! The table's inner loop: the groups of one color that begin at one symbol, across one strip.
//!
//! Once such a group has an anchor at `p`, at a cost so far of `x`, the symbols after `p` cost
//! `x + T(p + 1, b)`, for every `b` at once: a number added to a finished row. That is a *step*.
//! The symbols are a gap if the group takes another anchor at `b`, and the rest of the interval if
//! it takes no more. A *lane* gathers the steps of the groups that may go on in the same ways.
//!
//! Most anchors need no step. Parses can be put end to end, so `T(p, q) + T(q, b) >= T(p, b)` at
//! any prices, and an anchor that does not lower the column right after itself lowers none.

use fearless_simd::Simd;

use super::columns::Columns;
use super::strip::{Cost, Row, WIDTH, each_column};
use crate::Limit;

/// The most lanes that any [`Links`] use.
const MOST_LANES: usize = 6;

/// The ways in which a group may link its anchors.
pub(super) trait Links<C> {
    /// What it knows of each anchor in a strip.
    type Costs;

    /// Works out the strip's anchors and runs its lanes, and lowers `whole` to the cheapest parses
    /// that begin with a complete group. `gaps` has the cost from the first anchor up to each column.
    fn cross(
        &mut self,
        columns: &Columns<C>,
        gaps: &Row<C>,
        lanes: &mut impl Lanes<C>,
        whole: &mut Row<C>,
    ) -> Result<Self::Costs, Limit>;
}

pub(super) trait Lanes<C> {
    /// Gives lane `number` the costs of the strip's anchors. Returns `lowest`, lowered to the cost
    /// of each of the lane's anchors with all that lies between it and each column.
    fn run(&mut self, number: usize, anchors: &Row<C>, lowest: &Row<C>) -> Result<Row<C>, Limit>;
}

/// A step: the row after an anchor, and the cost to add to it.
#[derive(Clone, Copy)]
pub(super) struct Step<C> {
    row: u16,
    cost: C,
}

/// Each lane's steps that lowered it, with rising rows.
pub(super) type Steps<C> = [Vec<Step<C>>; MOST_LANES];

/// The groups of one color that begin at one symbol. It must cross the strips in order.
///
/// A row has no entry for its empty interval. So a step leaves the column right after its anchor
/// as the earlier steps made it, and all of a strip's steps can be taken before any is judged.
pub(super) struct Sweep<C, L> {
    pub(super) start: usize,
    links: L,
    /// Each lane's cost in the last column of a strip, whose step is in the next strip.
    waiting: [[C; 1]; MOST_LANES],
    pub(super) steps: Steps<C>,
}

impl<C: Cost, L: Links<C>> Sweep<C, L> {
    /// `steps` is room to use again.
    pub(super) fn new(start: usize, links: L, steps: Option<Steps<C>>) -> Self {
        let mut steps = steps.unwrap_or_default();
        steps.iter_mut().for_each(Vec::clear);
        Self { start, links, waiting: [[C::NEVER]; MOST_LANES], steps }
    }

    pub(super) fn bytes(&self) -> usize {
        let steps: usize = self.steps.iter().map(Vec::capacity).sum();
        size_of::<Self>() + steps * size_of::<Step<C>>()
    }

    /// Lowers `whole` to the cheapest parses that begin with one of these groups, in one strip.
    /// `row` gives that strip's rows below `start`, which must be finished.
    #[inline(always)]
    pub(super) fn cross<'r, S: Simd>(
        &mut self,
        simd: S,
        columns: &Columns<C>,
        row: impl Fn(usize) -> &'r Row<C>,
        whole: &mut Row<C>,
    ) -> Result<L::Costs, Limit> {
        let Self { start, links, waiting, steps } = self;
        let (after, first) = (*start + 1, columns.first);
        let gaps = if after < first + WIDTH { *row(after) } else { Row::NEVER };
        // Only the two ends of a ring can link with nothing between them.
        let gaps = gaps.min(&columns.only(after, C::ZERO));
        links.cross(columns, &gaps, &mut Crossing { simd, first, row, waiting, steps }, whole)
    }
}

struct Crossing<'a, S, C, R> {
    simd: S,
    first: usize,
    row: R,
    waiting: &'a mut [[C; 1]; MOST_LANES],
    steps: &'a mut Steps<C>,
}

impl<'r, S: Simd, C: Cost, R: Fn(usize) -> &'r Row<C>> Lanes<C> for Crossing<'_, S, C, R> {
    #[inline(always)]
    fn run(&mut self, number: usize, anchors: &Row<C>, lowest: &Row<C>) -> Result<Row<C>, Limit> {
        let (steps, mut lowest) = (&mut self.steps[number], *lowest);
        for step in steps.iter() {
            lowest.lower_to(step.cost, (self.row)(step.row.into()));
        }
        // Each anchor's cost, in the column right after it.
        let costs = anchors.shifted(&mut self.waiting[number]);
        let lowering = C::less(self.simd, &costs, &lowest);
        if lowering != 0 {
            for column in each_column(lowering) {
                lowest.lower_to(costs.0[column], (self.row)(self.first + column));
            }
            steps.try_reserve(WIDTH).map_err(|_| Limit::Memory)?;
            for column in each_column(C::less(self.simd, &costs, &lowest)) {
                steps.push(Step { row: (self.first + column) as u16, cost: costs.0[column] });
            }
        }
        Ok(lowest.min(&costs))
    }
}
