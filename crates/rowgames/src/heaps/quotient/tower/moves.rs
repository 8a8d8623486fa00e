//! The moves of one heap, as they act on the monoid of the smaller heaps.

use crate::Limit;
use crate::heaps::quotient::effort::{Effort, bytes_of};
use crate::heaps::quotient::monoid::{Element, Monoid};
use crate::heaps::quotient::sets;

/// The levels of the two heaps that a move leaves. No heap, and a heap with no move, have level 0.
pub(super) type Leftover = [u32; 2];

/// For each element, its *sources*: the elements beside which some move in the heap leads to it.
/// Few elements lose, so going back from them is far less work than trying each move everywhere.
pub(super) struct Moves {
    /// Where each element's sources start, and at the end, where the last one's stop.
    starts: Vec<usize>,
    sources: Vec<Element>,
}

impl Moves {
    /// `heap_elements` has the element of each level's heap.
    pub(super) fn new(
        options: &[Leftover],
        heap_elements: &[Element],
        monoid: &Monoid,
        effort: &mut Effort,
    ) -> Result<Self, Limit> {
        let mut elements = sets::empty(monoid.order(), effort)?;
        for option in options {
            let [one, other] = option.map(|height| heap_elements[height as usize]);
            sets::insert(&mut elements, monoid.product(one, other));
        }
        effort.spend(8 * options.len())?;
        let mut rows = Vec::new();
        effort.reserve(&mut rows, sets::len(&elements).saturating_mul(monoid.order()))?;
        for element in sets::members(&elements) {
            monoid.push_row(element, &mut rows, effort)?;
        }

        // A counting sort, in which each start begins at its list's end and moves down.
        let mut starts = effort.filled(0, monoid.order() + 1)?;
        rows.iter().for_each(|&target| starts[target as usize] += 1);
        (1..starts.len()).for_each(|target| starts[target] += starts[target - 1]);
        let mut sources = effort.filled(0, rows.len())?;
        for row in rows.chunks_exact(monoid.order()) {
            for (source, &target) in (0..).zip(row) {
                starts[target as usize] -= 1;
                sources[starts[target as usize]] = source;
            }
        }
        Ok(Self { starts, sources })
    }

    /// Adds to `set` the sources of each element in `targets`.
    pub(super) fn insert_sources(
        &self,
        set: &mut [u64],
        targets: &[u64],
        effort: &mut Effort,
    ) -> Result<(), Limit> {
        for target in sets::members(targets).map(|target| target as usize) {
            let sources = &self.sources[self.starts[target]..self.starts[target + 1]];
            sources.iter().for_each(|&source| sets::insert(set, source));
            effort.spend(sources.len())?;
        }
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.starts) + bytes_of(&self.sources)
    }
}
