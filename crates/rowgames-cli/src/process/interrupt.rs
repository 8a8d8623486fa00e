//! A request to stop, such as Ctrl-C. It cancels one token, so that solvers return what they have
//! and commands tidy up.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use rowgames::CancelToken;

static TOKEN: LazyLock<CancelToken> = LazyLock::new(CancelToken::new);
static REQUESTED: AtomicBool = AtomicBool::new(false);
static CALLS_STARTED: AtomicU64 = AtomicU64::new(0);
static CALLS_FINISHED: AtomicU64 = AtomicU64::new(0);
/// The count of finished calls at the last tick, if one was waiting then.
static STALLED_AT: AtomicU64 = AtomicU64::new(NOT_STALLED);
const NOT_STALLED: u64 = u64::MAX;
static TICKS: AtomicU64 = AtomicU64::new(0);

/// After Ctrl-C, how often to look for a read or write that is blocked.
pub(super) const TICK: Duration = Duration::from_millis(125);
/// A second Ctrl-C ends the process, unless it comes so soon that it is an echo of the first:
/// `timeout` and `cargo run` pass on a signal that the process group has had already.
const ECHO_TICKS: u64 = 8;

/// What a signal's handler is to do.
pub(super) enum Next {
    GoOn,
    /// Call [`on_tick`] after every [`TICK`].
    StartTicks,
    /// End the process without tidying up.
    Exit,
}

/// Makes the token, which a signal handler could not.
#[cfg(unix)]
pub(super) fn prepare() {
    LazyLock::force(&TOKEN);
}

/// It runs in a signal handler, so it only uses atomics.
pub(super) fn on_request() -> Next {
    let is_first = !REQUESTED.swap(true, SeqCst);
    TOKEN.cancel();
    match is_first {
        true => Next::StartTicks,
        false if TICKS.load(SeqCst) >= ECHO_TICKS => Next::Exit,
        false => Next::GoOn,
    }
}

/// Gives up if a call has been blocked for a whole tick. It runs in a signal handler too.
pub(super) fn on_tick() -> Next {
    TICKS.fetch_add(1, SeqCst);
    let finished = CALLS_FINISHED.load(SeqCst);
    let stalled_at = if CALLS_STARTED.load(SeqCst) > finished { finished } else { NOT_STALLED };
    if STALLED_AT.swap(stalled_at, SeqCst) == finished { Next::Exit } else { Next::GoOn }
}

/// The token that Ctrl-C cancels.
pub fn token() -> CancelToken {
    TOKEN.clone()
}

/// Cancels the token without a Ctrl-C, when nobody can be given the answers any more.
pub fn abandon_work() {
    TOKEN.cancel();
}

#[inline]
pub fn requested() -> bool {
    REQUESTED.load(SeqCst)
}

/// The user asked the command to stop.
#[derive(Clone, Copy, Debug)]
pub struct Interrupted;

/// For long loops that are not inside a solver.
#[inline]
pub fn check() -> Result<(), Interrupted> {
    if requested() { Err(Interrupted) } else { Ok(()) }
}

/// Makes a call that may wait for good, such as a read from a pipe. It cannot see the token, so
/// if it is still waiting shortly after Ctrl-C, the process ends without tidying up.
pub fn blocking<T>(call: impl FnOnce() -> T) -> T {
    CALLS_STARTED.fetch_add(1, SeqCst);
    let result = call();
    CALLS_FINISHED.fetch_add(1, SeqCst);
    result
}
