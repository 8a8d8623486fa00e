//! Confirms a failure in a fresh process, shrinks it, and names its cause.

use std::collections::{HashMap, HashSet};
use std::mem::discriminant;
use std::time::Duration;

use web_time::Instant;

use super::lanes::{Cases, last_fault};
use super::sweep::{Findings, sweep};
use super::{Failure, Fault, Repeats, Settings};
use crate::program::{Delivery, Program};
use crate::{Case, Error};

/// Shrinking is a courtesy, so it stops after this long, and waits little for any one case.
const SHRINK_TIME: Duration = Duration::from_secs(10);
const SHRINK_CASE_TIME: Duration = Duration::from_secs(2);
/// A program that starts afresh for each of some hundred smaller cases needs longer.
const ONE_CASE_SHRINK_TIME: Duration = Duration::from_secs(30);
/// A solution whose answers vary may pass alone by luck, and must not be taken to leak state.
const TRIES_ALONE: usize = 3;

/// Improves `failure`, which came after `history` in its process. It stays a true failure at every
/// step, so it can be shown if this is cancelled.
pub(super) async fn explain<C: Case>(
    program: &impl Program,
    settings: Settings,
    failure: &mut Failure<C>,
    history: Vec<C>,
) -> Result<(), Error> {
    let trial = Trial { program, settings };
    // A time-out with no history was seen alone, and is slow to see again.
    if failure.fault != Fault::TimedOut || !history.is_empty() {
        trial.confirm(failure, history).await?;
    }
    if matches!(failure.repeats, Repeats::Alone) && failure.fault != Fault::TimedOut {
        trial.shrink(failure).await?;
        trial.name_trap(failure).await?;
    }
    Ok(())
}

struct Trial<'a, P> {
    program: &'a P,
    settings: Settings,
}

impl<P: Program> Trial<'_, P> {
    /// The fault on `case` after `history` in a fresh process, if it is of the same sort as `like`.
    async fn repeat<C: Case>(
        &self,
        history: &[C],
        case: &C,
        like: &Fault,
    ) -> Result<Option<Fault>, Error> {
        let cases: Vec<&C> = history.iter().chain([case]).collect();
        let fault = last_fault(self.program, &cases, self.settings.time_limit).await?;
        Ok(fault.filter(|fault| discriminant(fault) == discriminant(like)))
    }

    async fn confirm<C: Case>(
        &self,
        failure: &mut Failure<C>,
        mut history: Vec<C>,
    ) -> Result<(), Error> {
        for _ in 0..TRIES_ALONE {
            let limit = self.settings.time_limit;
            if let Some(fault) = last_fault(self.program, &[&failure.case], limit).await? {
                failure.fault = fault;
                return Ok(());
            }
        }
        if history.is_empty()
            || self.repeat(&history, &failure.case, &failure.fault).await?.is_none()
        {
            failure.repeats = Repeats::Never;
            return Ok(());
        }
        failure.repeats = Repeats::After(history.clone());
        // Drop ever smaller blocks of the history, for as long as the failure stays.
        let (deadline, mut block) = (Instant::now() + SHRINK_TIME, history.len());
        while block > 1 {
            block = block.div_ceil(2);
            let mut start = 0;
            while start < history.len() && history.len() > block && Instant::now() < deadline {
                let end = history.len().min(start + block);
                let rest = [&history[..start], &history[end..]].concat();
                match self.repeat(&rest, &failure.case, &failure.fault).await? {
                    Some(fault) => {
                        (failure.repeats, failure.fault) = (Repeats::After(rest.clone()), fault);
                        history = rest;
                    }
                    None => start = end,
                }
            }
        }
        Ok(())
    }

    async fn shrink<C: Case>(&self, failure: &mut Failure<C>) -> Result<(), Error> {
        let is_one_case = self.program.delivery() == Delivery::OneCase;
        let deadline =
            Instant::now() + if is_one_case { ONE_CASE_SHRINK_TIME } else { SHRINK_TIME };
        let limit =
            self.settings.time_limit.map_or(SHRINK_CASE_TIME, |all| all.min(SHRINK_CASE_TIME));
        let settings = Settings { time_limit: Some(limit), ..self.settings };
        let (mut candidates, mut tried) = (failure.case.smaller(), HashSet::new());
        while Instant::now() < deadline {
            candidates.retain(|case| !tried.contains(&case.line()));
            let list: &[&C] = &candidates.iter().collect::<Vec<_>>();
            let (program, deadline) = (self.program, Some(deadline));
            let mut findings = Findings::default();
            let cases = Cases { program, list, settings, deadline, watcher: None };
            sweep(cases, None, &mut findings).await?;
            let Some(found) = findings.first() else { break };
            tried.extend(list[..=found.index].iter().map(|case| case.line()));
            let case = list[found.index].clone();
            if discriminant(&found.fault) == discriminant(&failure.fault)
                && let Some(fault) = self.repeat(&[], &case, &failure.fault).await?
            {
                candidates = case.smaller();
                (failure.case, failure.fault) = (case, fault);
            }
        }
        Ok(())
    }

    /// [`Case::trap`] cannot wait for an answer, so it is called again after each new question.
    async fn name_trap<C: Case>(&self, failure: &mut Failure<C>) -> Result<(), Error> {
        let Fault::Wrong(got) = &failure.fault else { return Ok(()) };
        let Some(got) = failure.case.expected().read_like(got) else { return Ok(()) };
        let limit = Some(self.settings.time_limit.unwrap_or(SHRINK_TIME));
        let mut answers = HashMap::new();
        loop {
            let mut question = None;
            let trap = failure.case.trap(got, &mut |case| {
                answers.get(&case.line()).copied().unwrap_or_else(|| {
                    question.get_or_insert_with(|| case.clone());
                    None
                })
            });
            let Some(case) = question else {
                failure.trap = trap;
                return Ok(());
            };
            let run = self.program.run(&[case.values()], limit, &mut |_, _| true).await?;
            let answer = run.answers.first().and_then(|text| case.expected().read_like(text));
            answers.insert(case.line(), answer);
        }
    }
}
