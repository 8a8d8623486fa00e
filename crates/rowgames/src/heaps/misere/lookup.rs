//! Judges the moves in one sum by a quotient that reaches all its heaps.

use std::collections::BTreeMap;

use super::Counts;
use crate::Limit;
use crate::heaps::Leaves;
use crate::heaps::quotient::{Element, ONE, Quotient, pair};
use crate::work::Work;

/// About how many nanoseconds it takes to judge a move.
pub(crate) const MOVE_EFFORT: usize = 16;
const REACHED: &str = "the quotient reaches the largest heap, and a move leaves smaller ones";

/// A sum of heaps, as elements of a quotient.
pub(crate) struct Lookup<'a> {
    quotient: &'a Quotient,
    sum: Element,
    /// For each size of heap in the sum, the element of all the heaps but one of that size.
    rests: BTreeMap<u64, Element>,
}

impl<'a> Lookup<'a> {
    pub(super) fn new(quotient: &'a Quotient, counts: &Counts) -> Self {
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
        Self { quotient, sum, rests }
    }

    pub(crate) fn is_lost(&self) -> bool {
        self.quotient.loses(self.sum)
    }

    /// The first winning move in `heap`, one of the sum's.
    pub(super) fn first_winning_move(
        &self,
        heap: u64,
        work: &mut Work,
    ) -> Result<Option<Leaves>, Limit> {
        // Splits repeat once their smaller heap has been round the cycle.
        let period = self.quotient.period();
        let distinct = period.map_or(heap, |period| period.preperiod() + period.length());
        let wins = self.judge(heap);
        for leaves in self.quotient.rule().moves_with_smaller_part(heap, distinct) {
            work.visit(MOVE_EFFORT)?;
            if wins(pair(leaves)) {
                return Ok(Some(leaves));
            }
        }
        Ok(None)
    }

    /// Says whether it wins to turn `heap`, one of the sum's, into two heaps (0 is no heap).
    pub(crate) fn judge(&self, heap: u64) -> impl Fn([u64; 2]) -> bool {
        let (quotient, rest) = (self.quotient, self.rests[&heap]);
        let times = |sum, leaf| quotient.product(sum, quotient.element(leaf).expect(REACHED));
        move |[one, other]| quotient.loses(times(times(rest, one), other))
    }
}
