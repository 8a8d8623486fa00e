//! After a time-out, looks for a wrong answer or a crash, which teaches more.
//!
//! Thousands of the other cases may time out too. So they run under a short limit first, the light
//! ones of every kind lead, and cases shaped like those that timed out wait at the back.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use web_time::Instant;

use super::lanes::{Cases, Finding, Lanes};
use super::{Fault, Settings};
use crate::program::Program;
use crate::suite::Test;
use crate::{Case, Error};

/// The look takes this long, or as long as the time limit if that is more. With the default limit,
/// a slow solution then has its verdict within 15 seconds.
const LOOK_TIME: Duration = Duration::from_secs(6);
/// Cases first get this fraction of the limit, but at least the floor.
const QUICK_FRACTION: u32 = 20;
const QUICK_FLOOR: Duration = Duration::from_millis(50);
/// How many more time-outs are waited for: under the short limit, and then under a long one.
const MORE_TIME_OUTS: [usize; 2] = [30, 2];
/// Longer batches would take a second lane far down the order.
const LONGEST_BATCH: usize = 128;

/// `slow` is the case that timed out.
pub(super) async fn look_on<P: Program, C: Case>(
    cases: Cases<'_, P, C>,
    tests: &[Test<C>],
    passed: &HashSet<usize>,
    slow: usize,
) -> Result<Option<Finding>, Error> {
    let Some(full) = cases.settings.time_limit else { return Ok(None) };
    let deadline = Instant::now() + LOOK_TIME.max(full / cases.program.slowdown());
    let quick = (full / QUICK_FRACTION).max(QUICK_FLOOR).min(full);
    let left = (0..tests.len()).filter(|index| *index != slow && !passed.contains(index));
    let mut queue = Queue::new(tests, left.collect());
    queue.put_back_those_like(slow);

    for (limit, mut time_outs) in [quick, full].into_iter().zip(MORE_TIME_OUTS) {
        // The last case to begin must end by the deadline, and a quarter of the time is for beginning.
        let limit = limit.min(deadline.saturating_duration_since(Instant::now()) * 3 / 4);
        let settings = Settings { time_limit: Some(limit), ..cases.settings };
        let mut lanes = Lanes::new(Cases { settings, deadline: Some(deadline - limit), ..cases });
        let mut skipped = Vec::new();
        loop {
            while lanes.has_room() && time_outs > 0 && !queue.waiting.is_empty() {
                lanes.start(queue.take(lanes.batch_size(queue.waiting.len()).min(LONGEST_BATCH)));
            }
            let Some(outcome) = lanes.next().await? else { break };
            queue.waiting.extend(outcome.unanswered);
            match outcome.finding {
                Some(found) if found.fault != Fault::TimedOut => return Ok(Some(found)),
                Some(found) => {
                    time_outs = time_outs.saturating_sub(1);
                    queue.put_back_those_like(found.index);
                    skipped.push(found.index);
                }
                None => {}
            }
        }
        queue.waiting.extend(skipped);
    }
    Ok(None)
}

struct Queue {
    waiting: Vec<usize>,
    sizes: Vec<[usize; 2]>,
    /// For each case, how many measures it shares with cases that timed out, and then its effort
    /// times its rank in its kind. The least goes first.
    turns: Vec<(usize, u64)>,
}

impl Queue {
    fn new<C: Case>(tests: &[Test<C>], mut waiting: Vec<usize>) -> Self {
        waiting.sort_by_cached_key(|&index| tests[index].case.effort());
        let (mut turns, mut ranks) = (vec![(0, 0); tests.len()], HashMap::new());
        for &index in &waiting {
            let rank = ranks.entry(tests[index].kind).and_modify(|rank| *rank += 1).or_insert(1);
            turns[index].1 = tests[index].case.effort().saturating_mul(*rank);
        }
        Self { waiting, sizes: tests.iter().map(|test| test.case.size()).collect(), turns }
    }

    fn put_back_those_like(&mut self, slow: usize) {
        for (size, (likeness, _)) in self.sizes.iter().zip(&mut self.turns) {
            *likeness += size.iter().zip(self.sizes[slow]).filter(|&(&a, b)| a == b).count();
        }
    }

    fn take(&mut self, count: usize) -> Vec<usize> {
        self.waiting.sort_by_key(|&index| self.turns[index]);
        self.waiting.drain(..count).collect()
    }
}
