//! Fills the table, on several threads.
//!
//! A band of rows crosses the strips from left to right, and can enter a strip once the band below
//! has left it. So threads take a band each, from the bottom up, and follow one another as in a
//! pipeline. A band's [`Sweep`]s stay in one thread's cache, and are dropped at the last strip.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock};

use fearless_simd::{Level, dispatch};

use super::strip::{NEVER, Prices, Row, Strip, Sweep, WIDTH};
use super::word::{Accepting, Word};
use crate::Limit;
use crate::budget::Meter;
use crate::zuma::color::ColorSet;

/// How many rows a band has. It divides [`WIDTH`].
const BAND: usize = 32;

/// With fewer strips, waking another thread takes longer than the work that it would do.
const FEWEST_STRIPS_TO_SHARE: usize = 5;

/// A wait is usually some microseconds. A longer one means that the other thread needs this core.
const SPINS_BEFORE_YIELDING: u32 = 2_000;

/// What the table is made from.
pub(super) struct Filler<'a> {
    pub(super) word: &'a Word,
    pub(super) prices: Prices,
    pub(super) level: Level,
    pub(super) accepting: &'a Accepting,
    pub(super) meter: &'a Meter<'a>,
}

/// A strip, which one band at a time works on.
struct Stage {
    strip: Mutex<Strip>,
    /// The rows from this one down are finished.
    finished_from: AtomicUsize,
}

impl Filler<'_> {
    pub(super) fn fill(&self) -> Result<Vec<Strip>, Limit> {
        let length = self.word.len();
        let stage = |first: usize| Stage {
            strip: Mutex::new(Strip { first, rows: Vec::new() }),
            finished_from: AtomicUsize::new(length.min(first + WIDTH)),
        };
        let stages: Vec<Stage> = (0..=length).step_by(WIDTH).map(stage).collect();
        let shared = stages.len() >= FEWEST_STRIPS_TO_SHARE;
        let threads = if shared { self.meter.budget().threads().min(stages.len()) } else { 1 };

        // Bands are taken in order, so a thread waits only for one that is already at work.
        let (bands, taken, stopped) = (length.div_ceil(BAND), AtomicUsize::new(0), OnceLock::new());
        on_threads(threads, || {
            while let Some(band) = bands.checked_sub(taken.fetch_add(1, Ordering::Relaxed) + 1) {
                let rows = band * BAND..length.min((band + 1) * BAND);
                if let Err(limit) = self.fill_band(rows, &stages, &stopped) {
                    stopped.get_or_init(|| limit);
                    return;
                }
            }
        });
        if let Some(limit) = stopped.into_inner() {
            return Err(limit);
        }
        let finish = |stage: Stage| {
            let mut strip = stage.strip.into_inner().expect("no thread has panicked");
            strip.allocate().map(|()| strip)
        };
        stages.into_iter().map(finish).collect()
    }

    fn fill_band(
        &self,
        rows: Range<usize>,
        stages: &[Stage],
        stopped: &OnceLock<Limit>,
    ) -> Result<(), Limit> {
        let entries = |from_row: usize| ((self.word.len() - from_row).pow(2) / 2) as u64;
        let (mut sweeps, mut memory) =
            (self.sweeps(rows.clone()), self.meter.budget().reservation());
        for stage in &stages[rows.start / WIDTH..] {
            self.meter.check("table entries", entries(rows.end), Some(entries(0)))?;
            let mut spins = 0..SPINS_BEFORE_YIELDING;
            while stage.finished_from.load(Ordering::Acquire) != rows.end {
                if let Some(&limit) = stopped.get() {
                    return Err(limit);
                }
                match spins.next() {
                    Some(_) => std::hint::spin_loop(),
                    None => std::thread::yield_now(),
                }
            }
            let mut strip = stage.strip.lock().expect("no thread panics while it holds a strip");
            strip.allocate()?;
            dispatch!(self.level, _ => cross_strip(self.word, &mut strip, &mut sweeps));
            drop(strip);
            stage.finished_from.store(rows.start, Ordering::Release);
            memory.grow_to(sweeps.iter().map(Sweep::bytes).sum())?;
        }
        Ok(())
    }

    /// A sweep for each color that each row's first symbol can have, the bottom row first.
    fn sweeps(&self, rows: Range<usize>) -> Vec<Sweep<'_>> {
        let Self { word, prices, accepting, .. } = *self;
        // Colors that are not on the board differ only in price.
        let strangers = ColorSet::ALL.filter(|&color| !word.colors().contains(color));
        let colors = word.colors().chain(strangers.min_by_key(|&color| prices.of(color)));
        let separators: ColorSet = colors.filter(|&color| prices.of(color) != NEVER).collect();
        let of_row = |start: usize| {
            let symbol = word.symbols[start];
            let own = ColorSet::default().with(symbol.color);
            let colors = if symbol.is_slot { separators.without(symbol.color) } else { own };
            colors.map(move |color| Sweep::new(start, prices.of(color), accepting.of(color)))
        };
        rows.rev().flat_map(of_row).collect()
    }
}

#[inline(always)]
fn cross_strip(word: &Word, strip: &mut Strip, sweeps: &mut [Sweep]) {
    for sweep in sweeps {
        let mut whole: Row = strip.rows[sweep.start];
        sweep.cross(word, strip, &mut whole, |_| ());
        strip.rows[sweep.start] = whole;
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
