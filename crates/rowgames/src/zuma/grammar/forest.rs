//! Finds a parse that keeps to a level of [`Rules`] and fits the hand.
//!
//! The first [`descent`](super::descent) takes any cheapest parse. If that overdraws some colors,
//! they become *scarce* and the descent runs again, now keeping for each interval the mixes of
//! scarce colors that no other mix beats. There can be very many, so it keeps only the most even
//! few at first. That often finds a parse, but only keeping all can show that there is none.

use super::descent::{Descent, Found, Goal};
use super::groups::GroupFinder;
use super::usage::FIRST_COLOR;
use super::{Parse, Rules, Table};
use crate::Limit;
use crate::work::Work;
use crate::zuma::color::ColorSet;
use crate::zuma::stock::Stock;

/// How many mixes an interval keeps at first, and how much that grows each time it is too few.
const FIRST_WIDTH: usize = 4;
const WIDENING: usize = 6;

/// The parses of one word from one hand.
pub(in crate::zuma) struct Forest<'a> {
    table: &'a Table<'a>,
    stock: &'a Stock,
    finder: GroupFinder<'a>,
    scarce: ColorSet,
}

impl<'a> Forest<'a> {
    pub(in crate::zuma) fn new(table: &'a Table, stock: &'a Stock) -> Self {
        Self { table, stock, finder: GroupFinder::new(table), scarce: ColorSet::default() }
    }

    /// A parse that fits the hand and has at most `balls` balls, if there is one.
    /// [`Table::can_judge`] must hold for that many.
    pub(in crate::zuma) fn find(
        &mut self,
        rules: Rules,
        balls: usize,
        work: &mut Work,
    ) -> Result<Option<Parse>, Limit> {
        let (stock, cost) = (self.stock, self.table.most_cost(self.stock, balls));
        let mut width = FIRST_WIDTH;
        loop {
            match self.descend(
                Goal { rules, cost, balls: Some(balls), scarce: self.scarce, width },
                work,
            )? {
                Found::Parse(parse) => {
                    let used = parse.usage(self.table.word);
                    let mut overdrawn = stock
                        .colors()
                        .filter(|&color| used[color.index()] > stock.count(color))
                        .peekable();
                    if overdrawn.peek().is_none() {
                        return Ok(Some(parse));
                    }
                    self.scarce = overdrawn.fold(self.scarce, ColorSet::with);
                }
                Found::NoneAmongThoseKept => width = width.saturating_mul(WIDENING),
                Found::None => return Ok(None),
            }
        }
    }

    /// A loose parse that is cheapest at the table's prices, however many balls it takes.
    pub(super) fn cheapest(mut self, work: &mut Work) -> Result<Option<Parse>, Limit> {
        let cost = self.table.cost(0, self.table.word.len());
        let goal = Goal { rules: Rules::Loose, cost, balls: None, scarce: self.scarce, width: 1 };
        Ok(match self.descend(goal, work)? {
            Found::Parse(parse) => Some(parse),
            Found::NoneAmongThoseKept | Found::None => None,
        })
    }

    fn descend(&mut self, goal: Goal, work: &mut Work) -> Result<Found, Limit> {
        let Self { table, stock, finder, .. } = self;
        // One register holds the lanes for the usual five or six colors.
        match goal.scarce.count() + FIRST_COLOR {
            ..=8 => Descent::<8>::new(table, stock, finder, goal, work).run(work),
            _ => Descent::<32>::new(table, stock, finder, goal, work).run(work),
        }
    }
}
