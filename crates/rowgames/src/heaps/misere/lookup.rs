//! Judges the moves in one sum by a quotient that reaches all its heaps.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Counts;
use crate::Limit;
use crate::heaps::Leaves;
use crate::heaps::quotient::{Element, ONE, Quotient, pair};
use crate::work::Work;

/// About how many nanoseconds it takes to judge a move.
const MOVE_EFFORT: usize = 16;
const REACHED: &str = "the quotient reaches the largest heap, and a move leaves smaller ones";

/// A sum of heaps, as elements of a quotient.
#[derive(Clone, Debug)]
pub(crate) struct Lookup {
    quotient: Arc<Quotient>,
    is_lost: bool,
    /// For each size of heap in the sum, the element of all the heaps but one of that size.
    rests: BTreeMap<u64, Element>,
}

impl Lookup {
    pub(super) fn new(quotient: Arc<Quotient>, counts: &Counts) -> Self {
        let times = |sum, heap, count| quotient.with_heaps(sum, heap, count).expect(REACHED);
        // A monoid cannot divide, so a rest is the smaller heaps times the larger ones.
        let (mut rests, mut sum, mut larger) = (BTreeMap::new(), ONE, ONE);
        for (&heap, &count) in counts {
            let rest = times(sum, heap, count - 1);
            rests.insert(heap, rest);
            sum = times(rest, heap, 1);
        }
        for (rest, (&heap, &count)) in rests.values_mut().zip(counts).rev() {
            *rest = quotient.product(*rest, larger);
            larger = times(larger, heap, count);
        }
        Self { is_lost: quotient.loses(sum), quotient, rests }
    }

    pub(super) fn into_quotient(self) -> Arc<Quotient> {
        self.quotient
    }

    /// The first winning move in `heap`, one of the sum's.
    pub(super) fn first_winning_move(
        &self,
        heap: u64,
        work: &mut Work,
    ) -> Result<Option<Leaves>, Limit> {
        if self.is_lost {
            return Ok(None);
        }
        // Splits repeat once their smaller heap has been round the cycle.
        let period = self.quotient.period();
        let distinct = period.map_or(heap, |period| period.preperiod() + period.length());
        for leaves in self.quotient.rule().moves_with_smaller_part(heap, distinct) {
            work.visit(MOVE_EFFORT)?;
            if self.is_winning_move(heap, pair(leaves)) {
                return Ok(Some(leaves));
            }
        }
        Ok(None)
    }

    /// Whether it wins to turn `heap`, one of the sum's, into `leaves` (0 is no heap).
    #[inline]
    pub(crate) fn is_winning_move(&self, heap: u64, leaves: [u64; 2]) -> bool {
        let quotient = &*self.quotient;
        let times = |sum, leaf| quotient.product(sum, quotient.element(leaf).expect(REACHED));
        !self.is_lost && quotient.loses(leaves.into_iter().fold(self.rests[&heap], times))
    }
}
