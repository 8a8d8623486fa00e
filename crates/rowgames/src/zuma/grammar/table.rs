//! The cheapest parse of every interval, when each color has a price and none runs out.

use fearless_simd::{Level, dispatch};

use super::fill::Filler;
use super::strip::{Prices, Reach, Row, Strip, Sweep, WIDTH};
use super::word::{Accepting, Word};
use crate::Limit;
use crate::budget::Reservation;
use crate::work::Work;
use crate::zuma::Color;

pub(in crate::zuma) struct Table<'a> {
    pub(super) word: &'a Word,
    pub(super) prices: Prices,
    level: Level,
    accepting: Accepting,
    strips: Vec<Strip>,
    _memory: Reservation,
}

impl<'a> Table<'a> {
    pub(super) fn new(word: &'a Word, prices: Prices, work: &mut Work) -> Result<Self, Limit> {
        Self::at_level(word, prices, Level::new(), work)
    }

    fn at_level(
        word: &'a Word,
        prices: Prices,
        level: Level,
        work: &mut Work,
    ) -> Result<Self, Limit> {
        let accepting = Accepting::new(word);
        let mut memory = work.meter.budget().reservation();
        let heights = (0..=word.len()).step_by(WIDTH).map(|first| first + WIDTH);
        memory.grow(heights.sum::<usize>() * size_of::<Row>())?;
        let strips =
            Filler { word, prices, level, accepting: &accepting, meter: work.meter }.fill()?;
        work.positions += (word.len() * (word.len() + 1) / 2) as u64;
        Ok(Self { word, prices, level, accepting, strips, _memory: memory })
    }

    /// The cheapest parse of the symbols `start..end`.
    pub(super) fn cost(&self, start: usize, end: usize) -> u32 {
        self.strips[end / WIDTH].rows[start].0[end % WIDTH].into()
    }

    /// The groups of `color` that begin at `start`.
    pub(super) fn reaches(&self, start: usize, color: Color) -> Reaches<'_> {
        let sweep = Sweep::new(start, self.prices.of(color), self.accepting.of(color));
        Reaches { table: self, start, sweep, next_strip: start / WIDTH, found: Vec::new() }
    }
}

/// The cheapest ways for a group to reach each later anchor. The table does not store them: few
/// are ever asked for, so they are worked out again, a strip at a time.
pub(super) struct Reaches<'a> {
    table: &'a Table<'a>,
    start: usize,
    sweep: Sweep<'a>,
    next_strip: usize,
    found: Vec<Reach>,
}

impl Reaches<'_> {
    /// The first `count` anchors, if that many come before `end`. What that takes in memory is
    /// added to `bytes`.
    pub(super) fn first(
        &mut self,
        count: usize,
        end: usize,
        bytes: &mut usize,
    ) -> Option<&[Reach]> {
        let Self { table, start, sweep, next_strip, found } = self;
        while found.len() < count && *next_strip * WIDTH < end {
            let strip = &table.strips[*next_strip];
            let (mut whole, known) = (strip.rows[*start], found.len());
            dispatch!(table.level, _ => sweep.cross(table.word, strip, &mut whole, |reach| found.push(reach)));
            *next_strip += 1;
            // An anchor may be a step of the sweep too, and both lists have room to spare.
            *bytes += 1024 + (found.len() - known) * 4 * size_of::<Reach>();
        }
        found
            .get(..count)
            .filter(|first| first.last().is_some_and(|last| usize::from(last.at) < end))
    }
}

#[cfg(test)]
mod tests;
