//! The cheapest parse of every interval, when each color has a price and none runs out.
//!
//! The table is cut into strips of columns. A strip is filled from its bottom row up, and needs
//! from the strips on its left only each row's [`Sweep`]s. So threads take a strip each, and hand
//! bands of rows on to one another as in a pipeline.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

use fearless_simd::{Level, dispatch};

use super::strip::{NEVER, Prices, Reach, Row, Strip, Sweep, WIDTH};
use super::word::{Accepting, Word};
use crate::Limit;
use crate::budget::{Meter, Reservation};
use crate::zuma::Color;
use crate::zuma::color::ColorSet;
use crate::zuma::work::Work;

/// How many rows are handed on at a time.
const BAND: usize = 16;

/// With fewer strips, waking another thread takes longer than the work that it would do.
const FEWEST_STRIPS_TO_SHARE: usize = 5;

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
        let firsts = (0..=word.len()).step_by(WIDTH);
        let mut strips: Vec<Strip> =
            firsts.map(|first| Strip { first, rows: Vec::new() }).collect();
        let mut memory = work.meter.budget().reservation();
        memory.grow(strips.iter().map(|strip| (strip.first + WIDTH) * size_of::<Row>()).sum())?;

        Filler::new(word, prices, level, &accepting, &work.meter).fill(&mut strips)?;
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

/// The sweeps of [`BAND`] rows, on their way through the strips.
struct Band<'a> {
    /// How many strips have been passed.
    next_strip: AtomicUsize,
    sweeps: Mutex<Vec<Vec<Sweep<'a>>>>,
}

/// What the threads share while they fill a table.
struct Filler<'a> {
    word: &'a Word,
    prices: Prices,
    level: Level,
    accepting: &'a Accepting,
    /// The colors worth putting in a slot.
    separators: ColorSet,
    bands: Vec<Band<'a>>,
    meter: &'a Meter<'a>,
    stopped: OnceLock<Limit>,
}

impl<'a> Filler<'a> {
    fn new(
        word: &'a Word,
        prices: Prices,
        level: Level,
        accepting: &'a Accepting,
        meter: &'a Meter,
    ) -> Self {
        // Colors that are not on the board differ only in price.
        let strangers = ColorSet::ALL.filter(|&color| !word.colors().contains(color));
        let colors = word.colors().chain(strangers.min_by_key(|&color| prices.of(color)));
        let separators = colors.filter(|&color| prices.of(color) != NEVER).collect();
        let band = |top: usize| Band {
            next_strip: AtomicUsize::new(top / WIDTH),
            sweeps: Mutex::default(),
        };
        let bands = (0..word.len()).step_by(BAND).map(band).collect();
        Self { word, prices, level, accepting, separators, bands, meter, stopped: OnceLock::new() }
    }

    fn fill(self, strips: &mut [Strip]) -> Result<(), Limit> {
        let shared = strips.len() >= FEWEST_STRIPS_TO_SHARE;
        let threads = if shared { self.meter.budget().threads().min(strips.len()) } else { 1 };
        // Strips are taken in order, so a thread waits only for one that is already at work.
        let queue = Mutex::new(strips.iter_mut());
        let take = || queue.lock().expect("no thread panics while it takes a strip").next();
        on_threads(threads, || {
            let mut memory = self.meter.budget().reservation();
            while let Some(strip) = take() {
                if let Err(limit) = self.fill_strip(strip, &mut memory) {
                    self.stopped.get_or_init(|| limit);
                    return;
                }
            }
        });
        self.stopped.into_inner().map_or(Ok(()), Err)
    }

    fn fill_strip(&self, strip: &mut Strip, memory: &mut Reservation) -> Result<(), Limit> {
        let (number, height) = (strip.first / WIDTH, strip.first + WIDTH);
        strip.rows.try_reserve_exact(height).map_err(|_| Limit::Memory)?;
        strip.rows.resize(height, Row::NEVER);
        for column in 0..WIDTH {
            strip.rows[strip.first + column].0[column] = 0;
        }
        let entries = |columns: usize| (columns * columns / 2) as u64;
        for (index, band) in self.bands.iter().enumerate().take(height / BAND).rev() {
            self.meter.check(
                "table entries",
                entries(strip.first),
                Some(entries(self.word.len())),
            )?;
            while band.next_strip.load(Ordering::Acquire) != number {
                if let Some(&limit) = self.stopped.get() {
                    return Err(limit);
                }
                std::thread::yield_now();
            }
            let mut sweeps = band.sweeps.lock().expect("no thread panics while it holds a band");
            let bytes =
                |sweeps: &[Vec<Sweep>]| sweeps.iter().flatten().map(Sweep::bytes).sum::<usize>();
            let (top, bytes_before) = (index * BAND, bytes(&sweeps));
            if sweeps.is_empty() {
                sweeps
                    .extend((top..self.word.len()).take(BAND).map(|start| self.sweeps_from(start)));
            }
            dispatch!(self.level, _ => fill_band(self.word, strip, top, &mut sweeps));
            memory.grow(bytes(&sweeps) - bytes_before)?;
            if height > self.word.len() {
                sweeps.clear();
            }
            drop(sweeps);
            band.next_strip.store(number + 1, Ordering::Release);
        }
        Ok(())
    }

    fn sweeps_from(&self, start: usize) -> Vec<Sweep<'a>> {
        let symbol = self.word.symbols[start];
        let own = ColorSet::default().with(symbol.color);
        let colors = if symbol.is_slot { self.separators.without(symbol.color) } else { own };
        colors
            .map(|color| Sweep::new(start, self.prices.of(color), self.accepting.of(color)))
            .collect()
    }
}

#[inline(always)]
fn fill_band(word: &Word, strip: &mut Strip, top: usize, sweeps: &mut [Vec<Sweep>]) {
    for (offset, sweeps) in sweeps.iter_mut().enumerate().rev() {
        let mut whole = strip.rows[top + offset];
        for sweep in sweeps {
            sweep.cross(word, strip, &mut whole, |_| ());
        }
        strip.rows[top + offset] = whole;
    }
}

/// Runs `job` on this thread, and on others as they become free, `threads` times in all.
fn on_threads(threads: usize, job: impl Fn() + Sync) {
    #[cfg(feature = "parallel")]
    if threads > 1 {
        return rayon::in_place_scope(|scope| {
            (1..threads).for_each(|_| scope.spawn(|_| job()));
            job();
        });
    }
    (0..threads).for_each(|_| job());
}

#[cfg(test)]
mod tests;
