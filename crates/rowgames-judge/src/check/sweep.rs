//! Runs many cases in few processes, and pins a failure on one case.
//!
//! A program that does not flush shows nothing until it ends, so its batches are kept short, and
//! one that stalls or crashes is bisected.

use std::time::{Duration, Instant};

use super::Fault;
use crate::program::{Ending, Program};
use crate::{Case, Error};

/// The time that a batch should take: long beside a start-up, and short enough that a table kept
/// from case to case does not fill the memory.
const BATCH_TIME: Duration = Duration::from_millis(500);
const GROWTH: usize = 8;
/// The first batch of a program whose answers come as they are made.
const PROMPT_BATCH: usize = 512;
/// A case that times out in a batch and passes alone is put down to a busy machine this often.
const HICCUPS: usize = 2;

/// A failure as it was first seen.
pub(super) struct Finding<C> {
    pub(super) index: usize,
    pub(super) fault: Fault,
    /// The cases that ran before it in the same process.
    pub(super) history: Vec<C>,
}

pub(super) struct Sweeper<'a> {
    program: &'a dyn Program,
    hiccups: usize,
}

impl<'a> Sweeper<'a> {
    pub(super) fn new(program: &'a dyn Program) -> Self {
        Self { program, hiccups: 0 }
    }

    /// The first of `cases` that fails. `passed` hears the index of each one that passes, perhaps
    /// twice, and ends the sweep by returning `false`.
    pub(super) fn sweep<C: Case>(
        &mut self,
        cases: &[&C],
        limit: Option<Duration>,
        passed: &mut dyn FnMut(usize) -> bool,
    ) -> Result<Option<Finding<C>>, Error> {
        let prompt = self.program.is_prompt();
        let mut size = if prompt { PROMPT_BATCH } else { 1 };
        let (mut start, mut grow_from, mut stalls) = (0, 0, 0);
        while start < cases.len() {
            let batch = &cases[start..cases.len().min(start + size)];
            // A silent batch is only split up, never blamed, so it need not be waited for long.
            let blames = prompt || batch.len() == 1;
            let patience = limit.map(|all| if blames { all } else { all.min(3 * BATCH_TIME) });
            let (began, mut wanted) = (Instant::now(), true);
            let run = self.program.run(&values(batch), patience, &mut |place, answer| {
                batch[place].expected().is(answer) && {
                    wanted = passed(start + place);
                    wanted
                }
            })?;
            let answered = run.answers.len();
            let found = |place: usize, fault, history: &[&C]| {
                let history = history.iter().copied().cloned().collect();
                Ok(Some(Finding { index: start + place, fault, history }))
            };
            if let Some(place) = (0..answered).find(|&i| !batch[i].expected().is(&run.answers[i])) {
                return found(place, Fault::Wrong(run.answers[place].clone()), &batch[..place]);
            }
            match run.ending {
                _ if !wanted => break,
                Ending::Answered if start + answered < grow_from => {}
                Ending::Answered => size = self.next_size(batch.len(), began.elapsed()),
                Ending::Crashed { ending, output } => {
                    let crash = Fault::Crashed { ending, output };
                    let (place, fault) = self.locate_crash(batch, answered, crash, limit)?;
                    return found(place, fault, &batch[..place]);
                }
                Ending::Stalled if blames => {
                    let alone = match answered {
                        0 => Some(Fault::TimedOut),
                        _ => last_fault(self.program, &batch[answered..=answered], limit)?,
                    };
                    if let Some(fault) = alone {
                        return found(answered, fault, &[]);
                    }
                    self.hiccups += 1;
                    if self.hiccups > HICCUPS {
                        return found(answered, Fault::TimedOut, &batch[..answered]);
                    }
                }
                Ending::Stalled => {
                    size = (batch.len() - answered).div_ceil(4);
                    // The more often batches stall, the longer they stay small.
                    stalls += 1;
                    grow_from = start + (batch.len() << (stalls / 4).min(10));
                }
            }
            start += answered;
        }
        Ok(None)
    }

    fn next_size(&self, size: usize, took: Duration) -> usize {
        let aim = if self.program.is_prompt() { 8 * BATCH_TIME } else { BATCH_TIME };
        let working = took.saturating_sub(self.program.start_up()).max(Duration::from_millis(1));
        ((size as f64 * aim.div_duration_f64(working)) as usize).clamp(1, size * GROWTH)
    }

    /// The case that ends the shortest crashing prefix of `batch`. Answers that the program had
    /// not flushed were lost with it, so it may lie after the last one seen.
    fn locate_crash<C: Case>(
        &self,
        batch: &[&C],
        answered: usize,
        mut fault: Fault,
        limit: Option<Duration>,
    ) -> Result<(usize, Fault), Error> {
        let mut low = answered;
        let mut high = if self.program.is_prompt() { answered } else { batch.len() - 1 };
        while low < high {
            let middle = low.midpoint(high);
            match last_fault(self.program, &batch[..=middle], limit)? {
                Some(crash @ Fault::Crashed { .. }) => (high, fault) = (middle, crash),
                _ => low = middle + 1,
            }
        }
        Ok((high, fault))
    }
}

fn values<C: Case>(cases: &[&C]) -> Vec<Vec<String>> {
    cases.iter().map(|case| case.values()).collect()
}

/// Runs `cases` in one fresh process, and says what kept the last from being answered rightly.
pub(super) fn last_fault<C: Case>(
    program: &dyn Program,
    cases: &[&C],
    limit: Option<Duration>,
) -> Result<Option<Fault>, Error> {
    // The batches that these come from were sized to take a small part of the extra time.
    let extra = if program.is_prompt() || cases.len() == 1 { 0 } else { 4 };
    let limit = limit.map(|limit| limit + extra * BATCH_TIME);
    let mut run = program.run(&values(cases), limit, &mut |_, _| true)?;
    Ok(match run.ending {
        Ending::Answered => {
            let last = run.answers.pop().zip(cases.last());
            last.filter(|(got, case)| !case.expected().is(got)).map(|(got, _)| Fault::Wrong(got))
        }
        Ending::Crashed { ending, output } => Some(Fault::Crashed { ending, output }),
        Ending::Stalled => Some(Fault::TimedOut),
    })
}
