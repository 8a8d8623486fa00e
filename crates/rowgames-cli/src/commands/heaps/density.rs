//! Counts the values of a range of heaps into a grid of fixed size, which is what a plot shows.

use std::ops::{Range, RangeInclusive};

use rowgames::heaps::{MAX_HEAP, MAX_VALUE, Table};

use crate::error::Result;
use crate::process::interrupt;

const MOST_COLUMNS: u64 = 300;
const MOST_ROWS: u64 = 140;
/// Nim has neither a table nor a period to count, but its values are a straight line, so this
/// many heaps from each column reach every cell that all of them would.
const NIM_SAMPLES: u64 = 1024;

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
    /// `table` must reach the end of `heaps`.
    pub fn of(table: &Table, heaps: RangeInclusive<u64>) -> Result<Self> {
        let heaps = Axis::new(heaps, MOST_COLUMNS);
        let cycle = table.period().filter(|period| period.length() <= heaps.step).map(|period| {
            let cycle = period.preperiod()..period.preperiod() + period.length();
            count(table, cycle.clone()).map(|counts| (counts, cycle))
        });
        let cycle = cycle.transpose()?;
        let columns: Vec<Counts> = (0..heaps.cells())
            .map(|column| count_column(table, heaps.numbers_in(column), cycle.as_ref()))
            .collect::<Result<_>>()?;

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
        Ok(Self { heaps, values, shares })
    }
}

/// Heaps that go round the `cycle` at least once are counted from it, however many they are.
fn count_column(
    table: &Table,
    heaps: Range<u64>,
    cycle: Option<&(Counts, Range<u64>)>,
) -> Result<Counts> {
    if table.computed_to() == MAX_HEAP {
        let stride = ((heaps.end - heaps.start) / NIM_SAMPLES).max(1);
        let sampled = (0..).map(|n| heaps.start + n * stride).take_while(|&heap| heap < heaps.end);
        let sampled = sampled.chain([heaps.end - 1]);
        return Ok(sampled.filter_map(|heap| Some((table.value(heap)?, 1.0))).collect());
    }
    if let Some((in_cycle, cycle)) = cycle {
        let start = heaps.start.max(cycle.start);
        let (periodic, length) = (heaps.end.saturating_sub(start), cycle.end - cycle.start);
        if periodic >= length {
            let laps = periodic as f64 / length as f64;
            let mut counts = count(table, heaps.start..start)?;
            counts.extend(in_cycle.iter().map(|&(value, count)| (value, count * laps)));
            return Ok(counts);
        }
    }
    count(table, heaps)
}

fn count(table: &Table, heaps: Range<u64>) -> Result<Counts> {
    interrupt::check()?;
    let mut counts = vec![0u64; MAX_VALUE as usize + 1];
    for value in heaps.filter_map(|heap| table.value(heap)) {
        counts[value as usize] += 1;
    }
    let seen = (0..).zip(counts).filter(|&(_, count)| count > 0);
    Ok(seen.map(|(value, count)| (value, count as f64)).collect())
}

#[cfg(test)]
mod tests {
    use rowgames::Budget;

    use super::*;

    #[test]
    fn a_cell_is_filled_exactly_when_a_heap_falls_in_it() {
        let cases =
            [("0.07", 0..=99), ("0.07", 7..=50_000), ("0.6", 9..=2000), ("nim", 5..=900_000)];
        for (rule, heaps) in cases {
            let mut table = Table::new(rule.parse().unwrap());
            table.extend_to(*heaps.end(), &Budget::default()).unwrap();
            let density = Density::of(&table, heaps.clone()).unwrap();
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
