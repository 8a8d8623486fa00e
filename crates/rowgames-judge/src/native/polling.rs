//! One thread looks after every running solution, by looking at each in turn.

use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::thread;
use std::time::Duration;

/// How often each process is looked at: short beside the start of a process, and long beside a look.
const TICK: Duration = Duration::from_millis(1);

/// Runs a check, or any future of this module, to its end.
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    let mut future = pin!(future);
    loop {
        match future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(value) => return value,
            Poll::Pending => thread::sleep(TICK),
        }
    }
}

/// Waits for the next round of looks.
pub(super) async fn tick() {
    let mut has_waited = false;
    poll_fn(|context| {
        if std::mem::replace(&mut has_waited, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}
