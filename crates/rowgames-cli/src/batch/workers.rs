//! Answers a batch on several threads, in order and in bounded memory.
//!
//! The calling thread reads, and queues the cases. A worker takes a stretch from the front of the
//! queue, and puts back what it has not reached when its time is up, so that slow cases are spread
//! over all the workers. Whoever finishes the stretch that is next in order prints.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::block::Block;
use super::printer::Printer;
use super::{Pace, Reply};
use crate::error::{Error, Result};
use crate::input::{Event, Sink};
use crate::process::{Exit, interrupt};

/// A case this large is answered where it lies, and not copied.
const HUGE_CASE_BYTES: usize = 1 << 20;
/// How much finished output may wait behind a slow case, for each thread.
const MAX_WAITING_BYTES: usize = 64 << 10;
/// As much as the main thread has, so that a search goes as deep on any thread.
const STACK_BYTES: usize = 8 << 20;

type Handler<'a> = dyn Fn(Event<'_>, &mut Reply) + Sync + 'a;

struct Stretch {
    block: Arc<Block>,
    range: Range<usize>,
}

/// Events are numbered in the order of the input. Both maps have the first number as their key.
struct State<'a, 'b> {
    queue: BTreeMap<u64, Stretch>,
    queued: usize,
    /// Replies that cannot be printed yet, each with the number that follows it.
    waiting: BTreeMap<u64, (u64, Reply)>,
    waiting_bytes: usize,
    read: u64,
    printed: u64,
    closed: bool,
    failure: Option<Error>,
    printer: &'a mut Printer<'b>,
}

struct Shared<'a, 'b> {
    state: Mutex<State<'a, 'b>>,
    work_to_take: Condvar,
    room_to_read: Condvar,
    threads: usize,
}

pub(super) fn run(
    threads: usize,
    read: impl FnOnce(&mut Sink<'_>) -> Result<()>,
    handle: &Handler<'_>,
    blank: &Reply,
    printer: &mut Printer<'_>,
) -> Result<()> {
    let state = State {
        queue: BTreeMap::new(),
        queued: 0,
        waiting: BTreeMap::new(),
        waiting_bytes: 0,
        read: 0,
        printed: 0,
        closed: false,
        failure: None,
        printer,
    };
    let shared = Shared {
        state: Mutex::new(state),
        work_to_take: Condvar::new(),
        room_to_read: Condvar::new(),
        threads,
    };
    let result = std::thread::scope(|scope| {
        let _closes = CloseOnDrop(&shared);
        let (mut block, mut started) = (Block::default(), 0);
        let answer_here = |event: Event<'_>| {
            drop(shared.wait_until(|state| state.printed == state.read)?);
            let mut reply = blank.clone();
            handle(event, &mut reply);
            Ok(shared.lock().printer.print(&mut reply)?)
        };
        let mut hand_over = |block: &mut Block| {
            for _ in 0..block.len().min(threads - started) {
                let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
                if builder.spawn_scoped(scope, || shared.work(handle, blank)).is_err() {
                    break;
                }
                started += 1;
            }
            if started == 0 {
                // The system gives no thread, or the block is empty.
                let block = std::mem::take(block);
                return (0..block.len()).try_for_each(|index| answer_here(block.get(index)));
            }
            shared.enqueue(std::mem::take(block))
        };
        let result = read(&mut |event| match event {
            Event::Case(ref case)
                if case.value(0).len() + case.value(1).len() > HUGE_CASE_BYTES =>
            {
                hand_over(&mut block)?;
                answer_here(event)
            }
            Event::Waiting => hand_over(&mut block),
            _ => {
                block.push(event);
                if block.is_full() { hand_over(&mut block) } else { Ok(()) }
            }
        });
        // What was read before an error is still answered.
        let handed = hand_over(&mut block);
        result.and(handed)
    });
    shared.lock().failure.take().map_or(result, Err)
}

impl<'a, 'b> Shared<'a, 'b> {
    fn lock(&self) -> MutexGuard<'_, State<'a, 'b>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For the reader. It fails if the batch has stopped.
    fn wait_until(
        &self,
        ready: impl Fn(&State<'_, '_>) -> bool,
    ) -> Result<MutexGuard<'_, State<'a, 'b>>> {
        let waited = self
            .room_to_read
            .wait_while(self.lock(), |state| !ready(state) && !state.has_stopped());
        let state = waited.unwrap_or_else(PoisonError::into_inner);
        if state.has_stopped() { Err(Error::Interrupted) } else { Ok(state) }
    }

    fn enqueue(&self, block: Block) -> Result<()> {
        let count = block.len();
        let mut state =
            self.wait_until(|state| count == 0 || state.queue.len() < 4 * self.threads)?;
        if count > 0 {
            let first = state.read;
            state.queue.insert(first, Stretch { block: Arc::new(block), range: 0..count });
            state.read += count as u64;
            state.queued += count;
            self.work_to_take.notify_all();
        }
        Ok(())
    }

    fn work(&self, handle: &Handler<'_>, blank: &Reply) {
        let _closes = CloseOnDrop(self);
        let mut pace = Pace::new();
        while let Some((first, mut stretch)) = self.take(pace.cases) {
            let (mut reply, started, mut answered) = (blank.clone(), Instant::now(), 0);
            for index in stretch.range.by_ref() {
                handle(stretch.block.get(index), &mut reply);
                answered += 1;
                if started.elapsed() > Pace::STRETCH || interrupt::requested() {
                    break;
                }
            }
            pace.record(answered, started.elapsed());
            self.finish(first..first + answered as u64, reply, stretch);
        }
    }

    /// Waits for up to `most` events to answer. `None` means that there will be no more.
    fn take(&self, most: usize) -> Option<(u64, Stretch)> {
        let is_over = |state: &State<'_, '_>| {
            state.has_stopped() || state.closed && state.printed == state.read
        };
        let has_work = |state: &State<'_, '_>| {
            let may_start = |&first: &u64| {
                first == state.printed || state.waiting_bytes < MAX_WAITING_BYTES * self.threads
            };
            state.queue.keys().next().is_some_and(may_start)
        };
        let waited =
            self.work_to_take.wait_while(self.lock(), |state| !has_work(state) && !is_over(state));
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        if is_over(&state) {
            return None;
        }
        let (first, mut rest) = state.queue.pop_first()?;
        // Towards the end, everyone gets a share of what is left.
        let count = (state.queued / (2 * self.threads)).clamp(1, most).min(rest.range.len());
        let taken = Stretch {
            block: Arc::clone(&rest.block),
            range: rest.range.start..rest.range.start + count,
        };
        rest.range.start += count;
        state.queued -= count;
        if rest.range.is_empty() {
            if state.queue.len() <= 2 * self.threads {
                self.room_to_read.notify_one();
            }
        } else {
            state.queue.insert(first + count as u64, rest);
        }
        Some((first, taken))
    }

    fn finish(&self, answered: Range<u64>, reply: Reply, rest: Stretch) {
        let mut state = self.lock();
        if !rest.range.is_empty() {
            state.queued += rest.range.len();
            state.queue.insert(answered.end, rest);
        }
        state.waiting_bytes += reply.size();
        state.waiting.insert(answered.start, (answered.end, reply));
        if let Err(error) = state.print_ready() {
            state.failure = Some(error);
            interrupt::abandon_work();
        }
        self.work_to_take.notify_all();
        if state.printed == state.read {
            self.room_to_read.notify_one();
        }
    }
}

impl State<'_, '_> {
    fn has_stopped(&self) -> bool {
        self.failure.is_some() || interrupt::requested()
    }

    fn print_ready(&mut self) -> Result<()> {
        // A case that was cut short with no answer must be the last, or the lines would shift.
        while self.failure.is_none()
            && self.printer.exit() != Exit::Interrupted
            && let Some((next, mut reply)) = self.waiting.remove(&self.printed)
        {
            self.waiting_bytes -= reply.size();
            self.printed = next;
            self.printer.print(&mut reply)?;
        }
        Ok(())
    }
}

/// Wakes everyone when a thread leaves, so that none waits for it, even after a panic.
struct CloseOnDrop<'s, 'a, 'b>(&'s Shared<'a, 'b>);

impl Drop for CloseOnDrop<'_, '_, '_> {
    fn drop(&mut self) {
        let mut state = self.0.lock();
        state.closed = true;
        if std::thread::panicking() {
            state.failure = Some(Error::fault("a thread failed"));
            interrupt::abandon_work();
        }
        self.0.work_to_take.notify_all();
        self.0.room_to_read.notify_all();
    }
}
