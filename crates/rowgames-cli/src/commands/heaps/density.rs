//! Counts the values of a range of heaps into a grid of fixed size, which is what a plot shows.

use std::ops::{Range, RangeInclusive};

use rowgames::Limit;

use super::job::{Job, Limited, MOST_AHEAD};
use crate::error::{Error, Result};

const MOST_COLUMNS: u64 = 300;
const MOST_ROWS: u64 = 140;
/// Nim has neither a table nor a period to count, but its values are a straight line, so this
/// many heaps from each column reach every cell that all of them would.
const NIM_SAMPLES: u64 = 1024;
/// How many values are read at once: they stay in the first cache until they are counted.
const BATCH: usize = 2048;

/// A range of whole numbers, cut into cells of equal size.
#[derive(Clone, Copy)]
pub struct Axis {
    pub first: u64,
    pub last: u64,
    /// How many numbers share a cell.
    pub step: u64,
}

impl Axis {
    fn new(range: RangeInclusive<u64>, most_cells: u64) -> Self {
        let (first, last) = range.into_inner();
        Self { first, last, step: (last - first + 1).div_ceil(most_cells) }
    }

    pub fn cells(self) -> usize {
        self.cell_of(self.last) + 1
    }

    fn cell_of(self, number: u64) -> usize {
        ((number - self.first) / self.step) as usize
    }

    fn numbers_in(self, cell: usize) -> Range<u64> {
        let start = self.first + cell as u64 * self.step;
        start..(start + self.step).min(self.last + 1)
    }
}

pub struct Density {
    pub heaps: Axis,
    pub values: Axis,
    /// By row and then by column: the share of the column's heaps whose value is in the row.
    pub shares: Vec<Vec<f64>>,
}

/// How many heaps have each value that occurs.
type Counts = Vec<(u64, f64)>;

impl Density {
    /// Counts the values as `job` computes them, so that none is computed twice.
    pub fn of(job: &mut Job, heaps: RangeInclusive<u64>) -> Result<Limited<Self>> {
        let heaps = Axis::new(heaps, MOST_COLUMNS);
        let mut counter = Counter { job, last: heaps.last, in_cycle: None };
        let columns = (0..heaps.cells()).map(|column| counter.column(heaps.numbers_in(column)));
        match columns.collect::<Result<Vec<_>, _>>() {
            Ok(columns) => Ok(Ok(Self::of_columns(heaps, &columns))),
            Err(Stop::Limit(limit)) => Ok(Err(limit)),
            Err(Stop::Error(error)) => Err(error),
        }
    }

    fn of_columns(heaps: Axis, columns: &[Counts]) -> Self {
        let seen = || columns.iter().flatten().map(|&(value, _)| value);
        let (least, most) = (seen().min().unwrap_or(0), seen().max().unwrap_or(0));
        let values = Axis::new(if least > most / 2 { least..=most } else { 0..=most }, MOST_ROWS);
        let mut shares = vec![vec![0.0; heaps.cells()]; values.cells()];
        for (column, counts) in columns.iter().enumerate() {
            let total: f64 = counts.iter().map(|(_, count)| count).sum();
            for &(value, count) in counts {
                shares[values.cell_of(value)][column] += count / total;
            }
        }
        Self { heaps, values, shares }
    }
}

enum Stop {
    Limit(Limit),
    Error(Error),
}

struct Counter<'a> {
    job: &'a mut Job,
    /// The last heap of the plot.
    last: u64,
    /// The counts of one period, once a column has needed them.
    in_cycle: Option<Counts>,
}

impl Counter<'_> {
    fn column(&mut self, heaps: Range<u64>) -> Result<Counts, Stop> {
        if self.job.scan.rule().is_nim() {
            let stride = ((heaps.end - heaps.start) / NIM_SAMPLES).max(1);
            let sampled = (0..).map(|n| heaps.start + n * stride);
            let sampled = sampled.take_while(|&heap| heap < heaps.end).chain([heaps.end - 1]);
            return Ok(sampled.map(|heap| (heap, 1.0)).collect());
        }
        let (mut counts, mut heap) = (Vec::new(), heaps.start);
        while heap < heaps.end {
            self.reach(heap)?;
            // Heaps that go round the cycle at least once are counted from it, however many.
            let period = self.job.scan.period();
            if let Some(period) = period.filter(|period| {
                heaps.end.saturating_sub(heap.max(period.preperiod())) >= period.length()
            }) {
                let start = heap.max(period.preperiod());
                self.count(heap..start, &mut counts)?;
                let laps = (heaps.end - start) as f64 / period.length() as f64;
                let in_cycle = self.in_cycle(start..start + period.length())?.iter();
                return Ok(seen(&counts)
                    .chain(in_cycle.map(|&(value, count)| (value, count * laps)))
                    .collect());
            }
            let known = if period.is_some() { heaps.end } else { self.job.heaps_computed() };
            self.count(heap..known.min(heaps.end), &mut counts)?;
            heap = known;
        }
        Ok(seen(&counts).collect())
    }

    fn reach(&mut self, heap: u64) -> Result<(), Stop> {
        if self.job.scan.reaches(heap) {
            return Ok(());
        }
        let limit = self.job.advance_to(self.last.min(heap + MOST_AHEAD)).map_err(Stop::Error)?;
        limit.map_or(Ok(()), |limit| Err(Stop::Limit(limit)))
    }

    fn in_cycle(&mut self, lap: Range<u64>) -> Result<&Counts, Stop> {
        let mut counts = Vec::new();
        if self.in_cycle.is_none() {
            self.count(lap, &mut counts)?;
        }
        Ok(self.in_cycle.get_or_insert_with(|| seen(&counts).collect()))
    }

    /// Adds `heaps`, which the scan must reach, to `counts`, which has an entry for each value.
    fn count(&mut self, heaps: Range<u64>, counts: &mut Vec<u64>) -> Result<(), Stop> {
        let mut values = [0; BATCH];
        for first in heaps.clone().step_by(BATCH) {
            let values = &mut values[..(heaps.end - first).min(BATCH as u64) as usize];
            let read = self.job.call(|scan, budget| scan.read(first, values, budget));
            read.map_err(Stop::Error)?.map_err(Stop::Limit)?;
            for &value in &*values {
                if value as usize >= counts.len() {
                    counts.resize(value as usize + 1, 0);
                }
                counts[value as usize] += 1;
            }
        }
        Ok(())
    }
}

fn seen(counts: &[u64]) -> impl Iterator<Item = (u64, f64)> {
    (0..).zip(counts).filter(|&(_, &count)| count > 0).map(|(value, &count)| (value, count as f64))
}

#[cfg(test)]
mod tests {
    use rowgames::Budget;
    use rowgames::heaps::Table;

    use super::*;
    use crate::commands::heaps::job::CheckpointOptions;

    #[test]
    fn a_cell_is_filled_exactly_when_a_heap_falls_in_it() {
        let cases = [
            ("0.07", 0..=99),
            ("0.07", 7..=50_000),
            ("0.6", 9..=2000),
            ("0.106", 3..=700_000),
            ("nim", 5..=900_000),
        ];
        for (rule, heaps) in cases {
            let mut table = Table::new(rule.parse().unwrap());
            table.extend_to(*heaps.end(), &Budget::default()).unwrap();
            let (rule, options) = (table.rule(), CheckpointOptions::default());
            let mut job = Job::start_deep(rule.clone(), 0, &options, Budget::default()).unwrap();
            job.scan = job.scan.with_window(1000);
            let density = Density::of(&mut job, heaps.clone()).unwrap().unwrap();
            let mut expected = vec![vec![false; density.heaps.cells()]; density.values.cells()];
            for heap in heaps {
                let row = density.values.cell_of(table.value(heap).unwrap());
                expected[row][density.heaps.cell_of(heap)] = true;
            }
            let filled = |row: &Vec<f64>| row.iter().map(|&share| share > 0.0).collect::<Vec<_>>();
            assert!(density.shares.iter().map(filled).eq(expected), "{rule}");
        }
    }
}
