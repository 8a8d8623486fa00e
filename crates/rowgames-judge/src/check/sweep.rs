//! Finds the first case of a list that fails, on several lanes.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::Fault;
use super::lanes::{Cases, Finding, Lanes, Outcome};
use super::scout::Scout;
use crate::program::Program;
use crate::{Case, Error};

/// A case that times out in a batch and passes alone is put down to a busy machine this often.
const HICCUPS: usize = 2;

/// The earliest failures seen. If there are both, the time-out is the earlier.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) timed_out: Option<Finding>,
    /// A wrong answer or a crash.
    pub(super) worse: Option<Finding>,
}

impl Findings {
    pub(super) fn first(&self) -> Option<&Finding> {
        self.timed_out.as_ref().or(self.worse.as_ref())
    }

    fn add(&mut self, found: Finding) {
        let is_slow = found.fault == Fault::TimedOut;
        let slot = if is_slow { &mut self.timed_out } else { &mut self.worse };
        if slot.as_ref().is_none_or(|known| found.index < known.index) {
            *slot = Some(found);
        }
        if let Some(worse) = &self.worse {
            self.timed_out.take_if(|slow| slow.index > worse.index);
        }
    }
}

/// Runs until every case before a wrong answer or a crash has passed, or until a time-out.
/// `findings` holds what was found even if this ends in an error.
pub(super) async fn sweep<P: Program, C: Case>(
    cases: Cases<'_, P, C>,
    scout: Option<Scout>,
    findings: &mut Findings,
) -> Result<(), Error> {
    let mut sweep = Sweep {
        lanes: Lanes::new(cases),
        scout,
        findings,
        waiting: (0..cases.list.len()).collect(),
        running: BTreeSet::new(),
        doubts: Vec::new(),
        hiccups: 0,
    };
    loop {
        while sweep.lanes.has_room() && sweep.start_next() {}
        if sweep.is_decided() {
            return Ok(());
        }
        let Some(outcome) = sweep.lanes.next().await? else { return Ok(()) };
        if sweep.settle(outcome).is_break() {
            return Ok(());
        }
    }
}

struct Sweep<'a, 'f, P, C> {
    lanes: Lanes<'a, P, C>,
    scout: Option<Scout>,
    findings: &'f mut Findings,
    waiting: BTreeSet<usize>,
    /// The first case of each batch in flight.
    running: BTreeSet<usize>,
    /// Time-outs within a batch, whose cases are being run again alone.
    doubts: Vec<Finding>,
    hiccups: usize,
}

impl<P: Program, C: Case> Sweep<'_, '_, P, C> {
    /// Cases from here on cannot change the result.
    fn end(&self) -> usize {
        self.findings.first().map_or(usize::MAX, |found| found.index)
    }

    /// A time-out waits only for the earlier batches that are in flight.
    fn is_decided(&self) -> bool {
        let has_none_wanted = |cases: &BTreeSet<usize>| cases.range(..self.end()).next().is_none();
        has_none_wanted(&self.running)
            && (self.findings.timed_out.is_some() || has_none_wanted(&self.waiting))
    }

    /// Starts a batch, if any case is still worth running.
    fn start_next(&mut self) -> bool {
        if self.findings.timed_out.is_some() {
            return false;
        }
        let scout = self.scout.as_mut().filter(|_| self.findings.worse.is_none());
        if let Some(index) = scout.and_then(|scout| scout.next(|i| self.waiting.contains(&i))) {
            self.start_alone(index);
            return true;
        }
        let wanted = self.waiting.range(..self.end());
        let size = self.lanes.batch_size(wanted.clone().count());
        let batch: Vec<usize> = wanted.take(size).copied().collect();
        let Some(&first) = batch.first() else { return false };
        for index in &batch {
            self.waiting.remove(index);
        }
        self.running.insert(first);
        self.lanes.start(batch);
        true
    }

    fn start_alone(&mut self, index: usize) {
        self.waiting.remove(&index);
        self.running.insert(index);
        self.lanes.start_alone(index);
    }

    /// Breaks when the scout has timed out, since the cases before its one would take too long.
    fn settle(&mut self, outcome: Outcome) -> ControlFlow<()> {
        let Outcome { first, finding, unanswered, took, .. } = outcome;
        self.running.remove(&first);
        self.waiting.extend(unanswered);
        let scouted = self.scout.as_mut().is_some_and(|scout| scout.returned(first, took));
        let doubt = self.doubts.extract_if(.., |doubt| doubt.index == first).next();
        match (finding, doubt) {
            (Some(found), _) if found.fault == Fault::TimedOut && !found.history.is_empty() => {
                self.start_alone(found.index);
                self.doubts.push(found);
            }
            (Some(found), _) => {
                self.findings.add(found);
                if scouted && self.findings.timed_out.is_some() {
                    return ControlFlow::Break(());
                }
            }
            (None, Some(doubt)) => {
                self.hiccups += 1;
                if self.hiccups > HICCUPS {
                    self.findings.add(doubt);
                }
            }
            (None, None) => {}
        }
        ControlFlow::Continue(())
    }
}
