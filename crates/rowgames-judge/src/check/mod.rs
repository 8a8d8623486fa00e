//! Runs a solution on a suite, and turns its first failure into a report.

mod explain;
mod sweep;

use std::collections::HashSet;
use std::time::Duration;

use self::sweep::{Finding, Sweeper};
use crate::program::Program;
use crate::suite::{Test, count_kinds};
use crate::{Case, Error, Trap};

/// How a solution failed on a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It gave this answer, which is not the right one.
    Wrong(String),
    /// It ended without an answer.
    Crashed {
        /// How it ended, as a clause.
        ending: String,
        /// The end of what it wrote to standard error.
        output: String,
    },
    /// It did not answer within the time limit.
    TimedOut,
}

/// When a failure happens again.
#[derive(Clone, Debug)]
pub enum Repeats<C> {
    /// Alone, in a fresh process.
    Alone,
    /// Only after these cases have run in the same process, so state leaks between cases.
    After(Vec<C>),
    /// Neither way, so the solution's answers vary from run to run.
    Never,
}

/// A case that a solution fails.
#[derive(Clone, Debug)]
pub struct Failure<C> {
    /// The case, made as small as it could be.
    pub case: C,
    /// What the solution did with it.
    pub fault: Fault,
    /// The suite's case that led to it.
    pub found_in: Test<C>,
    /// When it happens again.
    pub repeats: Repeats<C>,
    /// The known mistake that fits, if one does.
    pub trap: Option<Trap>,
}

/// What a check found.
#[derive(Clone, Debug)]
pub struct Report<C> {
    /// How many of the suite's cases ran, by kind.
    pub kinds: Vec<(&'static str, usize)>,
    /// `None` if every case passed.
    pub failure: Option<Failure<C>>,
    /// A case that timed out before a worse failure was found.
    pub also_timed_out: Option<C>,
}

impl<C> Report<C> {
    /// How many of the suite's cases ran.
    pub fn cases(&self) -> usize {
        self.kinds.iter().map(|(_, count)| count).sum()
    }
}

/// Runs `program` on `tests` in order, until one fails. `progress` hears how many have run.
///
/// # Errors
///
/// When the program cannot be started, or is cancelled.
pub fn check<C: Case>(
    program: &dyn Program,
    tests: &[Test<C>],
    time_limit: Option<Duration>,
    progress: &mut dyn FnMut(usize),
) -> Result<Report<C>, Error> {
    let mut run = SuiteRun { sweeper: Sweeper::new(program), tests, ran: HashSet::new(), progress };
    let order: Vec<usize> = (0..tests.len()).collect();
    let mut finding = run.sweep(&order, time_limit)?;
    let mut also_timed_out = None;
    if let (Some(first), Some(limit)) = (&finding, time_limit)
        && first.fault == Fault::TimedOut
        && let Some(worse) = run.look_past_time_outs(first.index, limit)?
    {
        also_timed_out = Some(tests[first.index].case.clone());
        finding = Some(worse);
    }
    let failure = finding
        .map(|found| explain::failure(program, &tests[found.index], found, time_limit))
        .transpose()?;
    let kinds = count_kinds(run.ran.iter().map(|&index| &tests[index]));
    Ok(Report { kinds, failure, also_timed_out })
}

/// After a time-out, cases first get this fraction of the limit, but at least the floor.
const QUICK_FRACTION: u32 = 20;
const QUICK_FLOOR: Duration = Duration::from_millis(50);
/// How many more time-outs are waited for: under the short limit, and then under the full one.
const MORE_TIME_OUTS: [usize; 2] = [30, 2];

struct SuiteRun<'a, C> {
    sweeper: Sweeper<'a>,
    tests: &'a [Test<C>],
    ran: HashSet<usize>,
    progress: &'a mut dyn FnMut(usize),
}

impl<C: Case> SuiteRun<'_, C> {
    /// Runs the tests with these indexes. The finding's index is one of them.
    fn sweep(
        &mut self,
        order: &[usize],
        limit: Option<Duration>,
    ) -> Result<Option<Finding<C>>, Error> {
        let cases: Vec<&C> = order.iter().map(|&index| &self.tests[index].case).collect();
        let mut passed = |place: usize| {
            self.ran.insert(order[place]);
            (self.progress)(self.ran.len());
            true
        };
        let Some(found) = self.sweeper.sweep(&cases, limit, &mut passed)? else { return Ok(None) };
        self.ran.insert(order[found.index]);
        Ok(Some(Finding { index: order[found.index], ..found }))
    }

    /// Looks for a wrong answer or a crash among the cases after `first`, which timed out.
    ///
    /// Thousands of them may time out too. So they run under a short limit first, the rare kinds
    /// lead, and cases shaped like those that timed out wait at the back.
    fn look_past_time_outs(
        &mut self,
        first: usize,
        limit: Duration,
    ) -> Result<Option<Finding<C>>, Error> {
        let tests = self.tests;
        let kinds = count_kinds(tests);
        let mut waiting: Vec<usize> = (first + 1..tests.len()).collect();
        waiting.sort_by_key(|&index| kinds.first().is_some_and(|top| top.0 == tests[index].kind));
        let mut slow_sizes = vec![tests[first].case.size()];
        let quick = (limit / QUICK_FRACTION).max(QUICK_FLOOR).min(limit);

        for (limit, time_outs) in [quick, limit].into_iter().zip(MORE_TIME_OUTS) {
            let mut skipped = Vec::new();
            for _ in 0..time_outs {
                waiting.sort_by_cached_key(|&index| {
                    let size = tests[index].case.size();
                    let measures = slow_sizes.iter().flat_map(|slow| slow.iter().zip(&size));
                    measures.filter(|(slow, own)| slow == own).count()
                });
                let finding = self.sweep(&waiting, Some(limit))?;
                let Some(found) = finding else {
                    waiting.clear();
                    break;
                };
                if found.fault != Fault::TimedOut {
                    return Ok(Some(found));
                }
                waiting.retain(|index| !self.ran.contains(index));
                self.ran.remove(&found.index);
                slow_sizes.push(tests[found.index].case.size());
                skipped.push(found.index);
            }
            waiting.extend(skipped);
        }
        Ok(None)
    }
}
