//! Confirms a failure in a fresh process, shrinks it, and names its cause.

use std::collections::HashSet;
use std::mem::discriminant;
use std::time::{Duration, Instant};

use super::sweep::{Finding, Sweeper, last_fault};
use super::{Failure, Fault, Repeats};
use crate::program::Program;
use crate::suite::Test;
use crate::{Case, Error};

/// Shrinking is a courtesy, so it stops after this long, and waits little for any one case.
const SHRINK_TIME: Duration = Duration::from_secs(10);
const SHRINK_CASE_TIME: Duration = Duration::from_secs(2);
/// A solution whose answers vary may pass alone by luck, and must not be taken to leak state.
const TRIES_ALONE: usize = 3;

pub(super) fn failure<C: Case>(
    program: &dyn Program,
    test: &Test<C>,
    found: Finding<C>,
    limit: Option<Duration>,
) -> Result<Failure<C>, Error> {
    let trial = Trial { program, limit };
    let (case, found_in) = (test.case.clone(), test.clone());
    let mut failure =
        Failure { case, fault: found.fault, found_in, repeats: Repeats::Alone, trap: None };
    // A time-out with no history was seen alone, and is slow to see again.
    if failure.fault != Fault::TimedOut || !found.history.is_empty() {
        trial.confirm(&mut failure, found.history)?;
    }
    if matches!(failure.repeats, Repeats::Alone) && failure.fault != Fault::TimedOut {
        trial.shrink(&mut failure)?;
        trial.name_trap(&mut failure)?;
    }
    Ok(failure)
}

struct Trial<'a> {
    program: &'a dyn Program,
    limit: Option<Duration>,
}

impl Trial<'_> {
    /// The fault on `case` after `history` in a fresh process, if it is of the same sort as `like`.
    fn repeat<C: Case>(
        &self,
        history: &[C],
        case: &C,
        like: &Fault,
    ) -> Result<Option<Fault>, Error> {
        let cases: Vec<&C> = history.iter().chain([case]).collect();
        let fault = last_fault(self.program, &cases, self.limit)?;
        Ok(fault.filter(|fault| discriminant(fault) == discriminant(like)))
    }

    fn confirm<C: Case>(&self, failure: &mut Failure<C>, mut history: Vec<C>) -> Result<(), Error> {
        for _ in 0..TRIES_ALONE {
            if let Some(fault) = last_fault(self.program, &[&failure.case], self.limit)? {
                failure.fault = fault;
                return Ok(());
            }
        }
        if history.is_empty() || self.repeat(&history, &failure.case, &failure.fault)?.is_none() {
            failure.repeats = Repeats::Never;
            return Ok(());
        }
        // Drop ever smaller blocks of the history, for as long as the failure stays.
        let (deadline, mut block) = (Instant::now() + SHRINK_TIME, history.len());
        while block > 1 {
            block = block.div_ceil(2);
            let mut start = 0;
            while start < history.len() && history.len() > block && Instant::now() < deadline {
                let end = history.len().min(start + block);
                let rest = [&history[..start], &history[end..]].concat();
                match self.repeat(&rest, &failure.case, &failure.fault)? {
                    Some(fault) => (history, failure.fault) = (rest, fault),
                    None => start = end,
                }
            }
        }
        failure.repeats = Repeats::After(history);
        Ok(())
    }

    fn shrink<C: Case>(&self, failure: &mut Failure<C>) -> Result<(), Error> {
        let deadline = Instant::now() + SHRINK_TIME;
        let limit = Some(self.limit.map_or(SHRINK_CASE_TIME, |all| all.min(SHRINK_CASE_TIME)));
        let (mut sweeper, mut tried) = (Sweeper::new(self.program), HashSet::new());
        let mut candidates = failure.case.smaller();
        while Instant::now() < deadline {
            candidates.retain(|case| !tried.contains(&case.line()));
            let cases: Vec<&C> = candidates.iter().collect();
            let in_time = &mut |_| Instant::now() < deadline;
            let Some(found) = sweeper.sweep(&cases, limit, in_time)? else { break };
            tried.extend(cases[..=found.index].iter().map(|case| case.line()));
            let case = cases[found.index].clone();
            if discriminant(&found.fault) == discriminant(&failure.fault)
                && let Some(fault) = self.repeat(&[], &case, &failure.fault)?
            {
                candidates = case.smaller();
                (failure.case, failure.fault) = (case, fault);
            }
        }
        Ok(())
    }

    fn name_trap<C: Case>(&self, failure: &mut Failure<C>) -> Result<(), Error> {
        let Fault::Wrong(got) = &failure.fault else { return Ok(()) };
        let Some(got) = failure.case.expected().read_like(got) else { return Ok(()) };
        let mut error = None;
        failure.trap = failure.case.trap(got, &mut |case| {
            let limit = Some(self.limit.unwrap_or(SHRINK_TIME));
            let run = self.program.run(&[case.values()], limit, &mut |_, _| true);
            let run = run.map_err(|cause| error = Some(cause)).ok()?;
            case.expected().read_like(run.answers.first()?)
        });
        error.map_or(Ok(()), Err)
    }
}
