//! The limits that every solver works under: time, memory, threads and cancellation.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

/// What stopped a solver before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Limit {
    /// The time limit passed.
    #[error("the time limit was reached")]
    Time,
    /// The work needs more memory than the limit, or than the system would give.
    #[error("the memory limit was reached")]
    Memory,
    /// [`CancelToken::cancel`] was called.
    #[error("the work was cancelled")]
    Cancelled,
    /// A run of Flip Game has a Grundy value above [`heaps::MAX_VALUE`](crate::heaps::MAX_VALUE).
    #[error("a Grundy value is larger than the limit of {}", u16::MAX)]
    Value,
}

/// Stops solvers from another thread, a signal handler or a progress callback.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that is not cancelled. Its clones share its state.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every solver that holds this token return soon, with [`Limit::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// How far a long computation has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted, as a plural noun: `"heaps"`, `"positions"`.
    pub unit: &'static str,
    /// How many are done. It starts again when the solver moves to another stage.
    pub done: u64,
    /// How many there are in all, if that is known.
    pub total: Option<u64>,
    /// While a misère quotient is computed, how many elements it is known to have so far.
    pub order: Option<u64>,
}

type Observer = Arc<dyn Fn(Progress) + Send + Sync>;

/// The limits for a solver, and the way to watch and cancel it.
///
/// The time limit applies to each call, from its start. The memory limit is shared by all the
/// calls that are running under a budget and its clones.
///
/// ```
/// use std::time::Duration;
///
/// let budget = rowgames::Budget::default()
///     .with_time_limit(Some(Duration::from_secs(5)))
///     .with_progress(|progress| eprintln!("{} {}", progress.done, progress.unit));
/// assert_eq!(budget.memory_limit(), Some(rowgames::Budget::DEFAULT_MEMORY_LIMIT));
/// ```
#[derive(Clone)]
pub struct Budget {
    time_limit: Option<Duration>,
    memory_limit: Option<usize>,
    memory_in_use: Arc<AtomicUsize>,
    threads: Option<usize>,
    cancel: Option<CancelToken>,
    observer: Option<Observer>,
}

impl Default for Budget {
    /// [`Self::DEFAULT_TIME_LIMIT`], [`Self::DEFAULT_MEMORY_LIMIT`] and all cores.
    fn default() -> Self {
        Self::unlimited()
            .with_time_limit(Some(Self::DEFAULT_TIME_LIMIT))
            .with_memory_limit(Some(Self::DEFAULT_MEMORY_LIMIT))
    }
}

impl Budget {
    /// The time for a call, here and in every front end, unless the user sets another.
    pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);
    /// The memory in bytes, here and in every front end, unless the user sets another.
    pub const DEFAULT_MEMORY_LIMIT: usize = 2048 << 20;

    /// No limit on time or memory, and all cores.
    pub fn unlimited() -> Self {
        Self {
            time_limit: None,
            memory_limit: None,
            memory_in_use: Arc::default(),
            threads: None,
            cancel: None,
            observer: None,
        }
    }

    /// Sets the time that each call may take.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// Sets the bytes that the solvers' tables may take in all.
    #[must_use]
    pub fn with_memory_limit(self, bytes: Option<usize>) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Sets the most threads that one call may use; 0 is all cores. Threads come from the current
    /// rayon pool, whose size also caps them. If the system refuses its threads, a call uses one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: (threads > 0).then_some(threads), ..self }
    }

    /// Lets `token` stop the work.
    #[must_use]
    pub fn with_cancel(self, token: CancelToken) -> Self {
        Self { cancel: Some(token), ..self }
    }

    /// Calls `observer` about ten times a second during a long call, on any of its threads.
    #[must_use]
    pub fn with_progress(self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// The time that each call may take.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    /// The bytes that the solvers' tables may take in all.
    pub fn memory_limit(&self) -> Option<usize> {
        self.memory_limit
    }

    /// Begins one call.
    pub(crate) fn start(&self) -> Meter<'_> {
        Meter { budget: self, started: OnceLock::new(), last_report_ms: AtomicU64::new(0) }
    }

    /// An empty claim on the memory limit, to grow before each large allocation.
    pub(crate) fn reservation(&self) -> Reservation {
        let limit = self.memory_limit.unwrap_or(isize::MAX as usize);
        Reservation { in_use: Arc::clone(&self.memory_in_use), limit, bytes: 0 }
    }

    /// How many threads a call should split its work for.
    pub(crate) fn threads(&self) -> usize {
        #[cfg(feature = "parallel")]
        if self.threads != Some(1) && has_pool() {
            return rayon::current_num_threads().min(self.threads.unwrap_or(usize::MAX));
        }
        1
    }
}

/// Whether rayon has a pool to offer. Left to start its own, it panics if the system refuses.
#[cfg(feature = "parallel")]
fn has_pool() -> bool {
    static HAS_GLOBAL_POOL: OnceLock<bool> = OnceLock::new();
    let start = || match rayon::ThreadPoolBuilder::new().build_global() {
        Ok(()) => true,
        // Only a refusal has a source. The other error says that the pool is there already.
        Err(error) => std::error::Error::source(&error).is_none(),
    };
    // In WebAssembly, rayon falls back on the current thread by itself.
    cfg!(target_family = "wasm")
        || rayon::current_thread_index().is_some()
        || *HAS_GLOBAL_POOL.get_or_init(start)
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time_limit", &self.time_limit)
            .field("memory_limit", &self.memory_limit)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

const REPORT_EVERY_MS: u64 = 100;

/// The clock of one call, shared by its threads.
pub(crate) struct Meter<'a> {
    budget: &'a Budget,
    /// Read at the first check, since reading a clock costs as much as solving a small case.
    started: OnceLock<Instant>,
    last_report_ms: AtomicU64,
}

impl Meter<'_> {
    pub(crate) fn budget(&self) -> &Budget {
        self.budget
    }

    /// Reports progress and says whether to stop. It reads the clock, so call it once before any
    /// long work and then every millisecond or so, not in an inner loop.
    pub(crate) fn check(
        &self,
        unit: &'static str,
        done: u64,
        total: Option<u64>,
    ) -> Result<(), Limit> {
        self.report(Progress { unit, done, total, order: None })
    }

    /// As [`check`](Self::check), for progress that has more to say.
    pub(crate) fn report(&self, progress: Progress) -> Result<(), Limit> {
        let elapsed = self.started.get_or_init(Instant::now).elapsed();
        if let Some(observer) = &self.budget.observer {
            let (now, last) = (elapsed.as_millis() as u64, self.last_report_ms.load(Relaxed));
            if now >= last + REPORT_EVERY_MS
                && self.last_report_ms.compare_exchange(last, now, Relaxed, Relaxed).is_ok()
            {
                observer(progress);
            }
        }
        if self.budget.cancel.as_ref().is_some_and(CancelToken::is_cancelled) {
            Err(Limit::Cancelled)
        } else if self.budget.time_limit.is_some_and(|limit| elapsed >= limit) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }
}

/// A claim on a budget's memory, given back when dropped.
#[derive(Debug)]
pub(crate) struct Reservation {
    in_use: Arc<AtomicUsize>,
    limit: usize,
    bytes: usize,
}

impl Reservation {
    /// Claims `bytes` more, or nothing if that would pass the limit.
    pub(crate) fn grow(&mut self, bytes: usize) -> Result<(), Limit> {
        let claim = |used: usize| used.checked_add(bytes).filter(|&total| total <= self.limit);
        self.in_use.fetch_update(Relaxed, Relaxed, claim).map_err(|_| Limit::Memory)?;
        self.bytes += bytes;
        Ok(())
    }

    /// Makes the claim at least `bytes`.
    pub(crate) fn grow_to(&mut self, bytes: usize) -> Result<(), Limit> {
        if bytes > self.bytes { self.grow(bytes - self.bytes) } else { Ok(()) }
    }

    /// Makes the claim exactly `bytes`.
    pub(crate) fn resize(&mut self, bytes: usize) -> Result<(), Limit> {
        if bytes > self.bytes {
            return self.grow(bytes - self.bytes);
        }
        self.in_use.fetch_sub(self.bytes - bytes, Relaxed);
        self.bytes = bytes;
        Ok(())
    }

    /// Claims and allocates `len` copies of `value`. A refusal by the system is a limit too.
    pub(crate) fn filled<T: Clone>(&mut self, value: T, len: usize) -> Result<Vec<T>, Limit> {
        self.grow(len.saturating_mul(size_of::<T>()))?;
        let mut items = Vec::new();
        items.try_reserve_exact(len).map_err(|_| Limit::Memory)?;
        items.resize(len, value);
        Ok(items)
    }

    /// Adds `item` to a list whose capacity is claimed here.
    pub(crate) fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Limit> {
        if list.len() == list.capacity() {
            let more = list.capacity().max(8);
            self.grow(more * size_of::<T>())?;
            list.try_reserve_exact(more).map_err(|_| Limit::Memory)?;
        }
        list.push(item);
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.in_use.fetch_sub(self.bytes, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clones_share_memory_and_get_it_back() {
        let budget = Budget::unlimited().with_memory_limit(Some(100));
        let (mut first, mut second) = (budget.reservation(), budget.clone().reservation());
        assert_eq!(first.grow(70), Ok(()));
        assert_eq!(second.filled(0u32, 10), Err(Limit::Memory));
        assert_eq!(first.resize(60), Ok(()));
        assert_eq!(second.filled(7u32, 10), Ok(vec![7; 10]));
        drop(first);
        assert_eq!(second.resize(100), Ok(()));
    }

    #[test]
    fn a_check_names_the_limit() {
        let check = |budget: Budget| budget.start().check("steps", 0, None);
        assert_eq!(check(Budget::default()), Ok(()));
        assert_eq!(
            check(Budget::default().with_time_limit(Some(Duration::ZERO))),
            Err(Limit::Time)
        );
        let token = CancelToken::new();
        token.cancel();
        assert_eq!(check(Budget::default().with_cancel(token)), Err(Limit::Cancelled));
    }
}
