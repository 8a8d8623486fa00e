//! Runs a solution on a suite, and turns its first failure into a report.
//!
//! 1. [`sweep`] runs the cases in order, until one fails. Its [`scout`] tries the heaviest early.
//! 2. After a time-out, [`look_on`] spends a little longer on finding a wrong answer or a crash.
//! 3. [`explain`] confirms the failure, shrinks it and names its trap.
//!
//! The first two hand their cases to [`lanes`], which runs several batches at once.

mod explain;
mod lanes;
mod look_on;
mod pace;
mod scout;
mod sweep;

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::time::Duration;

use self::lanes::{Cases, Watcher};
use self::scout::Scout;
use self::sweep::Findings;
use crate::program::Program;
use crate::suite::{Test, count_kinds};
use crate::{Case, Error, Trap, verdict};

/// How a solution failed on a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It gave this answer, which is not the right one.
    Wrong(String),
    /// It ended without an answer.
    Crashed {
        /// How it ended, as a clause.
        ending: String,
        /// The end of its error messages.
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
    /// `None` if every case that ran passed.
    pub failure: Option<Failure<C>>,
    /// A case that timed out before a worse failure was found.
    pub also_timed_out: Option<C>,
    /// It was cancelled, so cases may not have run, and a failure may not be confirmed or shrunk.
    pub interrupted: bool,
}

impl<C> Report<C> {
    /// How many of the suite's cases ran.
    pub fn cases(&self) -> usize {
        self.kinds.iter().map(|(_, count)| count).sum()
    }
}

/// How a check is run.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The time for each case.
    pub time_limit: Option<Duration>,
    /// How many runs may be in flight at once: at least one.
    pub lanes: usize,
}

/// News of a check that is still going.
#[derive(Clone, Debug)]
pub enum Event {
    /// This many cases have passed.
    Progress(usize),
    /// The first time-out, as a sentence.
    TimedOut(String),
}

/// Runs `program` on `tests`, until one fails. A wrong answer or a crash is the first in their
/// order, however many lanes there are, unless a time-out is met on the way to it.
///
/// # Errors
///
/// When the program cannot be started. If it is cancelled, the report says so.
pub async fn check<C: Case>(
    program: &impl Program,
    tests: &[Test<C>],
    settings: Settings,
    tell: &dyn Fn(Event),
) -> Result<Report<C>, Error> {
    let tally = Tally { tests, settings, tell, passed: RefCell::default(), told: Cell::new(false) };
    let time_limit = settings.time_limit.map(|limit| limit * program.slowdown());
    let settings = Settings { time_limit, ..settings };
    let list: Vec<&C> = tests.iter().map(|test| &test.case).collect();
    let cases = Cases { program, list: &list, settings, deadline: None, watcher: Some(&tally) };
    let mut findings = Findings::default();
    let mut ended = sweep::sweep(cases, Scout::new(&list, settings), &mut findings).await;
    if let (Ok(()), Some(slow), None) = (&ended, &findings.timed_out, &findings.worse) {
        let passed = tally.passed.borrow().clone();
        let found = look_on::look_on(cases, tests, &passed, slow.index).await;
        ended = found.map(|worse| findings.worse = worse);
    }

    let kinds = tally.kinds(&findings);
    let Findings { timed_out, worse } = findings;
    let slow = timed_out.as_ref().filter(|_| worse.is_some());
    let also_timed_out = slow.map(|slow| list[slow.index].clone());
    let mut failure = None;
    if let Some(found) = worse.or(timed_out) {
        let found_in = tests[found.index].clone();
        let (case, fault) = (found_in.case.clone(), found.fault);
        let failure =
            failure.insert(Failure { case, fault, found_in, repeats: Repeats::Alone, trap: None });
        if ended.is_ok() {
            let history = found.history.iter().map(|&index| list[index].clone()).collect();
            ended = explain::explain(program, settings, failure, history).await;
        }
    }
    match ended {
        Ok(()) | Err(Error::Cancelled) => {
            Ok(Report { kinds, failure, also_timed_out, interrupted: ended.is_err() })
        }
        Err(error) => Err(error),
    }
}

/// Counts the cases that pass, and passes on the news.
struct Tally<'a, C> {
    tests: &'a [Test<C>],
    settings: Settings,
    tell: &'a dyn Fn(Event),
    passed: RefCell<HashSet<usize>>,
    told: Cell<bool>,
}

impl<C> Tally<'_, C> {
    fn kinds(&self, findings: &Findings) -> Vec<(&'static str, usize)> {
        let mut ran = self.passed.take();
        ran.extend(findings.timed_out.iter().chain(&findings.worse).map(|found| found.index));
        // How far other lanes had got past the failure is chance, and is left out.
        if let (None, Some(worse)) = (&findings.timed_out, &findings.worse) {
            ran.retain(|&index| index <= worse.index);
        }
        count_kinds(ran.iter().map(|&index| &self.tests[index]))
    }
}

impl<C: Case> Watcher for Tally<'_, C> {
    fn passed(&self, index: usize) {
        self.passed.borrow_mut().insert(index);
        (self.tell)(Event::Progress(self.passed.borrow().len()));
    }

    fn stalled(&self, index: usize) {
        if !self.told.replace(true) {
            let news = verdict::first_time_out(&self.tests[index], self.settings.time_limit);
            (self.tell)(Event::TimedOut(news));
        }
    }
}
