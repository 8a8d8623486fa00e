//! Ctrl-C. It cancels one token, so that solvers return what they have and commands tidy up.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{LazyLock, Once};
use std::time::{Duration, Instant};

use rowgames::CancelToken;

use crate::error::{Error, Exit, Result};

static TOKEN: LazyLock<CancelToken> = LazyLock::new(CancelToken::new);
static REQUESTED: AtomicBool = AtomicBool::new(false);
static CALLS_STARTED: AtomicU64 = AtomicU64::new(0);
static CALLS_FINISHED: AtomicU64 = AtomicU64::new(0);

/// How long a read or write may stay blocked after Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(200);
/// A second Ctrl-C ends the process, unless it comes so soon that it is an echo of the first:
/// `timeout` and `cargo run` pass on a signal that the process group has had already.
const ECHO_TIME: Duration = Duration::from_secs(1);

pub(crate) fn install() {
    let mut first = None;
    // If this fails, Ctrl-C keeps its usual meaning, which is still to stop.
    let _ = ctrlc::set_handler(move || {
        static WATCH: Once = Once::new();
        REQUESTED.store(true, SeqCst);
        TOKEN.cancel();
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO_TIME {
            exit();
        }
        WATCH.call_once(|| {
            if std::thread::Builder::new().spawn(exit_when_blocked).is_err() {
                exit_when_blocked();
            }
        });
    });
}

fn exit_when_blocked() {
    loop {
        let (finished, started) = (CALLS_FINISHED.load(SeqCst), CALLS_STARTED.load(SeqCst));
        std::thread::sleep(PATIENCE);
        if started > finished && CALLS_FINISHED.load(SeqCst) == finished {
            exit();
        }
    }
}

fn exit() -> ! {
    std::process::exit(Exit::Interrupted as i32)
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

/// For long loops that are not inside a solver.
#[inline]
pub fn check() -> Result<()> {
    if requested() { Err(Error::Interrupted) } else { Ok(()) }
}

/// Makes a call that may wait for good, such as a read from a pipe. It cannot see the token, so
/// if it is still waiting shortly after Ctrl-C, the process ends without tidying up.
pub fn blocking<T>(call: impl FnOnce() -> T) -> T {
    CALLS_STARTED.fetch_add(1, SeqCst);
    let result = call();
    CALLS_FINISHED.fetch_add(1, SeqCst);
    result
}
