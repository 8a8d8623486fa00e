//! Runs batches of cases side by side, each in a fresh process, and pins a failure on one case.

use std::time::Duration;

use futures_util::future::LocalBoxFuture;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use web_time::Instant;

use super::pace::{BATCH_TIME, Pace};
use super::{Fault, Settings};
use crate::program::{Delivery, Ending, Program};
use crate::{Case, Error};

/// A silent batch is only split up, never blamed, so it is waited for this many times its aim.
const SILENT_BATCHES: u32 = 3;

/// Hears of cases by their indexes, as soon as there is news.
pub(super) trait Watcher {
    fn passed(&self, index: usize);
    fn stalled(&self, index: usize);
}

/// Cases to run, and how.
pub(super) struct Cases<'a, P, C> {
    pub(super) program: &'a P,
    pub(super) list: &'a [&'a C],
    pub(super) settings: Settings,
    /// No case begins after this.
    pub(super) deadline: Option<Instant>,
    pub(super) watcher: Option<&'a dyn Watcher>,
}

impl<P, C> Clone for Cases<'_, P, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P, C> Copy for Cases<'_, P, C> {}

/// A failure as it was first seen.
pub(super) struct Finding {
    pub(super) index: usize,
    pub(super) fault: Fault,
    /// The cases that ran before it in the same process.
    pub(super) history: Vec<usize>,
}

/// What became of a batch.
pub(super) struct Outcome {
    /// The case that it began with.
    pub(super) first: usize,
    pub(super) finding: Option<Finding>,
    /// The cases that neither passed nor failed.
    pub(super) unanswered: Vec<usize>,
    pub(super) took: Duration,
    passed: usize,
    /// It stalled, on a case that cannot be told.
    silent: bool,
}

/// The batches in flight. Dropping it stops them.
pub(super) struct Lanes<'a, P, C> {
    cases: Cases<'a, P, C>,
    pace: Pace,
    running: FuturesUnordered<LocalBoxFuture<'a, Result<(Outcome, bool), Error>>>,
}

impl<'a, P: Program, C: Case> Lanes<'a, P, C> {
    pub(super) fn new(cases: Cases<'a, P, C>) -> Self {
        Self { cases, pace: Pace::of(cases.program), running: FuturesUnordered::new() }
    }

    pub(super) fn has_room(&self) -> bool {
        self.running.len() < self.cases.settings.lanes && self.cases.is_in_time()
    }

    /// How many of `waiting` cases the next batch should take.
    pub(super) fn batch_size(&self, waiting: usize) -> usize {
        self.pace.size(waiting, self.cases.settings.lanes).min(waiting)
    }

    pub(super) fn start(&mut self, batch: Vec<usize>) {
        self.launch(batch, true);
    }

    /// Starts one case out of its turn. Its time says nothing about the next batch.
    pub(super) fn start_alone(&mut self, index: usize) {
        self.launch(vec![index], false);
    }

    fn launch(&mut self, batch: Vec<usize>, sets_pace: bool) {
        debug_assert!(!batch.is_empty());
        let run = self.cases.run(batch, self.pace.slice());
        self.running.push(async move { Ok((run.await?, sets_pace)) }.boxed_local());
    }

    /// The next batch to end, or `None` if none is running.
    pub(super) async fn next(&mut self) -> Result<Option<Outcome>, Error> {
        let Some((outcome, sets_pace)) = self.running.next().await.transpose()? else {
            return Ok(None);
        };
        if outcome.silent {
            self.pace.stalled(outcome.unanswered.len());
        } else if sets_pace && outcome.finding.is_none() {
            self.pace.answered(outcome.passed, outcome.took);
        }
        Ok(Some(outcome))
    }
}

impl<P: Program, C: Case> Cases<'_, P, C> {
    fn is_in_time(&self) -> bool {
        self.deadline.is_none_or(|deadline| Instant::now() < deadline)
    }

    fn watch(&self, news: impl FnOnce(&dyn Watcher)) {
        if let Some(watcher) = self.watcher {
            news(watcher);
        }
    }

    async fn run(self, batch: Vec<usize>, slice: Option<Duration>) -> Result<Outcome, Error> {
        let cases: Vec<&C> = batch.iter().map(|&index| self.list[index]).collect();
        let blames = self.program.delivery() == Delivery::Prompt || batch.len() == 1;
        let patience = |limit: Duration| limit.min(SILENT_BATCHES * BATCH_TIME);
        let limit = self.settings.time_limit.map(|all| if blames { all } else { patience(all) });
        let (began, mut passed) = (Instant::now(), 0);
        let mut listener = |place: usize, answer: &str| {
            cases[place].expected().is(answer) && {
                passed = place + 1;
                self.watch(|watcher| watcher.passed(batch[place]));
                self.is_in_time() && slice.is_none_or(|slice| began.elapsed() < slice)
            }
        };
        let run = self.program.run(&values(&cases), limit, &mut listener).await?;
        let took = began.elapsed();

        let fault = match (run.answers.get(passed), run.ending) {
            (Some(got), _) if !cases[passed].expected().is(got) => Some(Fault::Wrong(got.clone())),
            // An answer after the listener's last word is not wanted, and nor is the ending.
            (Some(_), _) | (None, Ending::Answered) => None,
            (None, Ending::Crashed { ending, output }) => {
                let mut crash = Fault::Crashed { ending, output };
                if !blames {
                    (passed, crash) = self.locate_crash(&cases, passed, crash).await?;
                }
                Some(crash)
            }
            (None, Ending::Stalled) => Some(Fault::TimedOut),
        };
        let silent = fault == Some(Fault::TimedOut) && !blames;
        let finding = fault.filter(|_| !silent).map(|fault| {
            if fault == Fault::TimedOut {
                self.watch(|watcher| watcher.stalled(batch[passed]));
            }
            Finding { index: batch[passed], fault, history: batch[..passed].to_vec() }
        });
        let unanswered = batch[passed + usize::from(finding.is_some())..].to_vec();
        Ok(Outcome { first: batch[0], finding, unanswered, took, passed, silent })
    }

    /// The case that ends the shortest crashing prefix of `batch`. Answers that the program had
    /// not flushed were lost with it, so it may lie after the last one seen.
    async fn locate_crash(
        &self,
        batch: &[&C],
        answered: usize,
        mut fault: Fault,
    ) -> Result<(usize, Fault), Error> {
        let (mut low, mut high) = (answered, batch.len() - 1);
        while low < high {
            let middle = low.midpoint(high);
            match last_fault(self.program, &batch[..=middle], self.settings.time_limit).await? {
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
pub(super) async fn last_fault<C: Case>(
    program: &impl Program,
    cases: &[&C],
    limit: Option<Duration>,
) -> Result<Option<Fault>, Error> {
    // The batches that these come from did not stall within the extra time.
    let is_silent = program.delivery() == Delivery::Buffered && cases.len() > 1;
    let extra = if is_silent { (SILENT_BATCHES + 1) * BATCH_TIME } else { Duration::ZERO };
    let limit = limit.map(|limit| limit + extra);
    let mut run = program.run(&values(cases), limit, &mut |_, _| true).await?;
    Ok(match run.ending {
        Ending::Answered => {
            let last = run.answers.pop().zip(cases.last());
            last.filter(|(got, case)| !case.expected().is(got)).map(|(got, _)| Fault::Wrong(got))
        }
        Ending::Crashed { ending, output } => Some(Fault::Crashed { ending, output }),
        Ending::Stalled => Some(Fault::TimedOut),
    })
}
