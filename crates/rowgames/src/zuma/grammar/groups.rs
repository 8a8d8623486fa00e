//! Lists the groups that can begin an interval within a limit on its cost.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::parse::{Group, LARGEST_GROUP};
use super::strip::Reach;
use super::table::{Reaches, Table};
use crate::zuma::Color;
use crate::zuma::rules::RUN;

/// A group, and which of its links are whole pairs. The other links are gaps.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) group: Group,
    pub(super) whole_pair: [bool; LARGEST_GROUP - 1],
}

impl Shape {
    /// Whether the ball on the left of anchor `anchor` is its own pair's.
    pub(super) fn is_paired_left(&self, anchor: usize) -> bool {
        anchor > 0 && self.whole_pair[anchor - 1]
    }

    /// Whether the ball on the right of anchor `anchor` is its own pair's.
    pub(super) fn is_paired_right(&self, anchor: usize) -> bool {
        anchor + 1 < usize::from(self.group.size) && self.whole_pair[anchor]
    }

    /// Whether the group can vanish as it must: three balls, or four that meet in the middle.
    pub(super) fn can_vanish(&self) -> bool {
        let mut balls_before = usize::from(self.group.lent[0]);
        let middle_is_pair = (1..usize::from(self.group.size)).any(|anchor| {
            balls_before += 1 + usize::from(self.group.lent[anchor]);
            balls_before == 2 && self.is_paired_left(anchor)
        });
        self.group.placed() <= RUN || (self.group.placed() == LARGEST_GROUP && !middle_is_pair)
    }
}

/// Finds groups from their last anchor back, so that the table's costs cut every dead end.
pub(super) struct GroupFinder<'a> {
    table: &'a Table<'a>,
    /// By first anchor and color.
    reaches: FxHashMap<(u16, Color), Reaches<'a>>,
    pub(super) bytes: usize,
}

impl<'a> GroupFinder<'a> {
    pub(super) fn new(table: &'a Table) -> Self {
        Self { table, reaches: FxHashMap::default(), bytes: 0 }
    }

    /// Shows `found` each group of `color` that begins some parse of `start..end` with a cost of
    /// at most `limit`.
    pub(super) fn each(
        &mut self,
        (start, end): (usize, usize),
        color: Color,
        limit: u32,
        found: &mut impl FnMut(&Shape) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (table, price) = (self.table, u32::from(self.table.prices.of(color)));
        let shape = |size: usize| Shape {
            group: Group::new(color, [start as u16; LARGEST_GROUP], size),
            whole_pair: [false; LARGEST_GROUP - 1],
        };
        if shape(1).group.hand_balls(table.word) as u32 * price + table.cost(start + 1, end)
            <= limit
        {
            found(&shape(1))?;
        }

        let later = self.reaches.entry((start as u16, color));
        let later = later.or_insert_with(|| table.reaches(start, color));
        // Nearest first, since the first group found is often the only one wanted.
        let mut index = 0;
        while let Some(reaches) = later.first(index + 1, end, &mut self.bytes) {
            let last = reaches[index];
            let rest = table.cost(usize::from(last.at) + 1, end);
            for (size, cost, spares) in
                [(4, last.as_fourth, 0), (3, last.as_third, 0), (2, last.as_second, price)]
            {
                if u32::from(cost) + spares + rest <= limit {
                    let mut walk = Walk { table, reaches, price, shape: shape(size), found };
                    walk.place(size - 1, index, limit - rest - spares)?;
                }
            }
            index += 1;
        }
        ControlFlow::Continue(())
    }
}

struct Walk<'a, F> {
    table: &'a Table<'a>,
    reaches: &'a [Reach],
    price: u32,
    shape: Shape,
    found: &'a mut F,
}

impl<F: FnMut(&Shape) -> ControlFlow<()>> Walk<'_, F> {
    fn slot_cost(&self, at: usize) -> u32 {
        u32::from(self.table.word.symbols[at].is_slot) * self.price
    }

    /// Makes `reaches[index]` anchor number `anchor`, and tries every way there within `limit`.
    fn place(&mut self, anchor: usize, index: usize, limit: u32) -> ControlFlow<()> {
        let at = usize::from(self.reaches[index].at);
        self.shape.group.anchors[anchor] = at as u16;
        let limit = limit - self.slot_cost(at);
        if anchor == 1 {
            let first = self.shape.group.first();
            for (is_pair, cost) in self.links(anchor, first, at) {
                if self.slot_cost(first) + cost <= limit {
                    self.shape.whole_pair[0] = is_pair;
                    (self.found)(&self.shape)?;
                }
            }
            return ControlFlow::Continue(());
        }
        for (earlier, reach) in self.reaches[..index].iter().enumerate().rev() {
            let so_far = if anchor == 2 { reach.as_second } else { reach.as_third_of_four };
            for (is_pair, cost) in self.links(anchor, reach.at.into(), at) {
                if u32::from(so_far) + cost <= limit {
                    self.shape.whole_pair[anchor - 1] = is_pair;
                    self.place(anchor - 1, earlier, limit - cost)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The ways to join two anchors, as a whole pair or across a gap, with their costs.
    fn links(
        &self,
        anchor: usize,
        from: usize,
        to: usize,
    ) -> impl Iterator<Item = (bool, u32)> + use<F> {
        let is_middle = usize::from(self.shape.group.size) == LARGEST_GROUP && anchor == 2;
        let as_pair = (!is_middle && self.table.word.is_pair(from, to)).then_some((true, 0));
        as_pair.into_iter().chain([(false, self.table.cost(from + 1, to))])
    }
}
