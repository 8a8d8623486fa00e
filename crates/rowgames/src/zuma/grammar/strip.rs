//! The table's inner loop: one row of one strip of columns.
//!
//! Write `T(a, b)` for the cheapest parse of the symbols `a..b`. Its first group begins at `a`.
//! Once that group has an anchor at `p`, at a cost so far of `x`, the stretch after `p` costs
//! `x + T(p + 1, b)`, for every `b` at once: a number added to a finished row. The stretch is a gap
//! if the group takes another anchor at `b`, and is the rest of the interval if it takes no more.
//!
//! Most anchors need no such step. Parses can be put end to end, so `T(p, q) + T(q, b) >= T(p, b)`,
//! and an anchor that does not lower the column right after itself lowers none.

use super::Word;
use crate::Limit;
use crate::zuma::Color;

/// How many columns a strip has. Three rows of it fit in the registers of AVX2.
pub(super) const WIDTH: usize = 64;

/// A cost that cannot be paid. Sums stop here, so a sum never overstates a cost.
pub(super) const NEVER: u16 = u16::MAX;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [u16; WIDTH]);

impl Row {
    pub(super) const NEVER: Self = Self([NEVER; WIDTH]);

    /// Lowers each entry to `cost` more than the entry of `other`, where that is less.
    #[inline(always)]
    pub(super) fn lower_to(&mut self, cost: u16, other: &Self) {
        for (entry, &other) in self.0.iter_mut().zip(&other.0) {
            *entry = (*entry).min(other.saturating_add(cost));
        }
    }
}

/// The columns `first..first + WIDTH` of every row that reaches them.
pub(super) struct Strip {
    pub(super) first: usize,
    pub(super) rows: Vec<Row>,
}

impl Strip {
    /// Makes the rows, if that is not done yet, with only the empty intervals filled in.
    pub(super) fn allocate(&mut self) -> Result<(), Limit> {
        if self.rows.is_empty() {
            self.rows.try_reserve_exact(self.first + WIDTH).map_err(|_| Limit::Memory)?;
            self.rows.resize(self.first + WIDTH, Row::NEVER);
            for (column, row) in self.rows[self.first..].iter_mut().enumerate() {
                row.0[column] = 0;
            }
        }
        Ok(())
    }
}

/// The cheapest ways for a group to reach an anchor, by how many anchors it then has. Each counts
/// the gaps and the slots so far, and no spares.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub(super) at: u16,
    pub(super) as_second: u16,
    pub(super) as_third: u16,
    /// As the third, with a gap before it, so that a fourth may follow.
    pub(super) as_third_of_four: u16,
    pub(super) as_fourth: u16,
}

/// An anchor that lowered some column, with its cost for each of the three rows of a sweep.
#[derive(Clone, Copy)]
struct Step {
    at: u16,
    costs: [u16; 3],
}

/// The groups of one color that begin at one symbol, carried from strip to strip.
pub(super) struct Sweep<'a> {
    pub(super) start: usize,
    /// What one ball of the color costs.
    price: u16,
    /// The positions after `start` that accept the color, less those that are done with.
    ahead: &'a [u16],
    previous: Reach,
    steps: Vec<Step>,
}

impl<'a> Sweep<'a> {
    /// `accepting` lists all the positions that accept the color.
    pub(super) fn new(start: usize, price: u16, accepting: &'a [u16]) -> Self {
        let ahead = &accepting[accepting.partition_point(|&at| usize::from(at) <= start)..];
        let previous = Reach {
            at: start as u16,
            as_second: NEVER,
            as_third: NEVER,
            as_third_of_four: NEVER,
            as_fourth: NEVER,
        };
        Self { start, price, ahead, previous, steps: Vec::with_capacity(ahead.len().min(WIDTH)) }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.steps.capacity() * size_of::<Step>()
    }

    /// Lowers `whole` to the cheapest parses that begin with one of these groups, and shows each
    /// anchor in the strip to `reached`. The rows below `start` must be finished.
    #[inline(always)]
    pub(super) fn cross(
        &mut self,
        word: &Word,
        strip: &Strip,
        whole: &mut Row,
        mut reached: impl FnMut(Reach),
    ) {
        let Some(after_first) = strip.rows.get(self.start + 1) else { return };
        let slot_cost = |at: usize| if word.symbols[at].is_slot { self.price } else { 0 };
        let first_cost = slot_cost(self.start);

        // The cost up to each column with the group's third anchor due there, with its fourth due
        // there, and with the group complete.
        let mut rows = [Row::NEVER, Row::NEVER, *whole];
        rows[2].lower_to(first_cost.saturating_add(self.price.saturating_mul(2)), after_first);
        for step in &self.steps {
            step.apply(strip, &mut rows);
        }

        while let Some(at) = self.ahead.first().map(|&at| usize::from(at)) {
            // The last anchor of the strip before is reached already, but not yet applied.
            if let Some(column) = at.checked_sub(strip.first) {
                if column >= WIDTH {
                    break;
                }
                let own = slot_cost(at);
                let as_third = rows[0].0[column].saturating_add(own);
                let mut reach = Reach {
                    at: at as u16,
                    as_second: after_first.0[column].saturating_add(first_cost).saturating_add(own),
                    as_third,
                    as_third_of_four: as_third,
                    as_fourth: rows[1].0[column].saturating_add(own),
                };
                if word.is_pair(self.previous.at.into(), at) {
                    reach.take_whole_pair(&self.previous, self.start);
                }
                self.previous = reach;
                reached(reach);
            }
            let column = at + 1 - strip.first;
            if column == WIDTH {
                break;
            }
            let step = Step::new(&self.previous, self.price);
            if (0..3).fold(false, |lowers, row| lowers | (step.costs[row] < rows[row].0[column])) {
                step.apply(strip, &mut rows);
                self.steps.push(step);
            }
            self.ahead = &self.ahead[1..];
        }
        *whole = rows[2];
    }
}

impl Reach {
    /// Allows for coming from the other ball of a pair, for nothing.
    #[inline(always)]
    fn take_whole_pair(&mut self, partner: &Self, start: usize) {
        if usize::from(partner.at) == start {
            self.as_second = 0;
        }
        self.as_third = self.as_third.min(partner.as_second);
        self.as_fourth = self.as_fourth.min(partner.as_third_of_four);
    }
}

impl Step {
    #[inline(always)]
    fn new(reach: &Reach, price: u16) -> Self {
        let complete =
            reach.as_second.saturating_add(price).min(reach.as_third).min(reach.as_fourth);
        Self { at: reach.at, costs: [reach.as_second, reach.as_third_of_four, complete] }
    }

    #[inline(always)]
    fn apply(&self, strip: &Strip, rows: &mut [Row; 3]) {
        let after = &strip.rows[usize::from(self.at) + 1];
        rows[0].lower_to(self.costs[0], after);
        rows[1].lower_to(self.costs[1], after);
        rows[2].lower_to(self.costs[2], after);
    }
}

/// What one ball of each color costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Prices(pub(super) [u16; Color::COUNT]);

impl Prices {
    pub(super) fn of(&self, color: Color) -> u16 {
        self.0[color.index()]
    }
}
