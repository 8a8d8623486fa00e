//! Grows a verified quotient heap by heap, in steps that can be spread over time.

use super::Quotient;
use super::effort::Effort;
use super::monoid::Element;
use super::tower::Tower;
use super::verify::Verifier;
use crate::heaps::{Period, Rule};
use crate::{Budget, Limit};

/// A period is looked for each time the heaps have grown by this part, so that the looks cost
/// little, and few heaps are computed in vain.
const PERIOD_GAP_DIVISOR: usize = 32;
/// About what the verifier spends on each pair of elements.
const EFFORT_PER_PAIR: u64 = 8;

/// What the next step does for the next heap.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TryKnownElements,
    RaiseTower,
    Verify,
}

/// After a limit, a builder still has its quotient, but must take no more steps.
pub(super) struct Builder {
    rule: Rule,
    verifier: Verifier,
    /// It lags behind, and catches up only when a heap needs a larger monoid.
    tower: Tower,
    stage: Stage,
    period: Option<Period>,
    /// How many heaps there were at the last look for a period.
    searched: usize,
    stall: u64,
}

impl Builder {
    /// Starts with heap 0, which takes so little that no budget is asked.
    pub(super) fn new(rule: Rule) -> Self {
        let start = |effort: &mut Effort| {
            let tower = Tower::new(effort)?;
            Ok::<_, Limit>((Self::verify(&rule, &tower, effort)?, tower))
        };
        let (verifier, tower) =
            start(&mut Effort::new(&Budget::unlimited().start())).expect("there is no limit");
        let stage = Stage::TryKnownElements;
        Self { rule, verifier, tower, stage, period: None, searched: 0, stall: 0 }
    }

    /// The last heap that is verified.
    pub(super) fn last(&self) -> u64 {
        self.heaps() as u64 - 1
    }

    fn heaps(&self) -> usize {
        self.verifier.claim().pretending.len()
    }

    pub(super) fn covers(&self, heap: u64) -> bool {
        self.period.is_some() || heap <= self.last()
    }

    /// The order that the quotient of one more heap has at least.
    pub(super) fn order_so_far(&self) -> u64 {
        self.tower.largest_order() as u64
    }

    /// The effort that the next heap has taken so far.
    pub(super) fn stall(&self) -> u64 {
        self.stall
    }

    /// The effort of the next step, if that is the only long one: verifying a new monoid.
    pub(super) fn price(&self) -> u64 {
        let pairs = self.order_so_far().saturating_pow(2);
        if self.stage == Stage::Verify { pairs.saturating_mul(EFFORT_PER_PAIR) } else { 0 }
    }

    /// Does a little of the work on the next heap. `effort` must be settled to at least `bytes`.
    pub(super) fn step(&mut self, effort: &mut Effort) -> Result<(), Limit> {
        let (heaps, spent) = (self.heaps(), effort.spent());
        let stage = self.stage;
        self.stage = match stage {
            Stage::TryKnownElements if self.try_known_elements(effort)? => Stage::TryKnownElements,
            Stage::TryKnownElements | Stage::RaiseTower => {
                self.tower.step(&self.rule, effort)?;
                if self.tower.has_finished(heaps) { Stage::Verify } else { Stage::RaiseTower }
            }
            Stage::Verify => {
                self.verifier = Self::verify(&self.rule, &self.tower, effort)?;
                Stage::TryKnownElements
            }
        };
        self.stall = if self.heaps() > heaps { 0 } else { self.stall + effort.spent() - spent };
        if self.heaps() > self.searched + self.searched / PERIOD_GAP_DIVISOR {
            self.look_for_period(effort)?;
        }
        Ok(())
    }

    /// Most heaps behave as some sum of smaller ones does. At most one element can fit.
    fn try_known_elements(&mut self, effort: &mut Effort) -> Result<bool, Limit> {
        let heap = self.verifier.next_heap(&self.rule, effort)?;
        let mut elements = self.verifier.claim().monoid.elements();
        match elements.find(|&element| self.verifier.fits(&heap, element)) {
            Some(element) => self.verifier.admit(&heap, element, effort),
            None => Ok(false),
        }
    }

    fn verify(rule: &Rule, tower: &Tower, effort: &mut Effort) -> Result<Verifier, Limit> {
        let verifier = Verifier::check(rule, tower.claim(effort)?, effort)?;
        Ok(verifier.expect("the tower makes no guesses, so only a fault can be refused"))
    }

    pub(super) fn look_for_period(&mut self, effort: &mut Effort) -> Result<(), Limit> {
        self.searched = self.heaps();
        let pretending = &self.verifier.claim().pretending;
        let period = longest_periodic_end(pretending, self.rule.most_taken(), effort)?;
        self.period = period.filter(|&period| self.verifier.proves(&self.rule, period));
        Ok(())
    }

    /// A copy of what is verified so far.
    pub(super) fn quotient(&self, effort: &mut Effort) -> Result<Quotient, Limit> {
        Ok(Quotient::new(self.rule.clone(), self.verifier.claim().try_clone(effort)?, self.period))
    }

    pub(super) fn into_quotient(self) -> Quotient {
        Quotient::new(self.rule, self.verifier.into_claim(), self.period)
    }

    pub(super) fn bytes(&self) -> usize {
        self.verifier.bytes() + self.tower.bytes()
    }
}

/// The period that starts earliest, of those that `elements` repeat for long enough to prove.
///
/// This is the failure function of Knuth, Morris and Pratt, run from the end: `borders[n]` is the
/// length of the longest proper part that both starts and ends the last n + 1 elements.
pub(super) fn longest_periodic_end(
    elements: &[Element],
    most_taken: usize,
    effort: &mut Effort,
) -> Result<Option<Period>, Limit> {
    let from_end = |index: usize| elements[elements.len() - 1 - index];
    let (mut borders, mut best) = (effort.filled(0, elements.len())?, None);
    for index in 1..elements.len() {
        let mut border = borders[index - 1];
        while border > 0 && from_end(index) != from_end(border) {
            border = borders[border - 1];
        }
        borders[index] = border + usize::from(from_end(index) == from_end(border));
        let period = Period {
            preperiod: (elements.len() - 1 - index) as u64,
            length: (index + 1 - borders[index]) as u64,
        };
        if period.proof_len(most_taken) <= elements.len() {
            best = Some(period);
        }
        effort.spend(4)?;
    }
    Ok(best)
}
