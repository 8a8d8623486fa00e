//! A child process that cannot outlive its handle, nor fill the memory with its messages.

use std::io::{self, Read};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use rowgames::CancelToken;

use super::polling::tick;
use crate::Error;

/// How long to wait for what should happen at once, such as a pipe closing after its writer's end.
pub(super) const GRACE: Duration = Duration::from_millis(500);
/// A runtime's report of a deep stack fits, with the cause that it begins with.
const KEPT_BYTES: usize = 128 << 10;

/// Which part of a long standard error to keep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    /// A compiler's first error is the one to read.
    Start,
    /// A crash comes after any debug printing.
    End,
}

pub(super) struct Process {
    child: Child,
    group: Group,
    cancel: CancelToken,
    stderr: Arc<Mutex<Vec<u8>>>,
    /// Hangs up when standard error has been read to its end.
    stderr_open: Receiver<()>,
}

impl Process {
    pub(super) fn start(
        command: &mut Command,
        keep: Keep,
        cancel: &CancelToken,
    ) -> Result<Self, Error> {
        // Otherwise the order of a Python set, and so a faulty answer, changes from run to run.
        command.env("PYTHONHASHSEED", "0").stderr(Stdio::piped());
        let group = Group::around(command)?;
        let child = command.spawn().map_err(|cause| {
            Error::setup(format!("cannot start {}: {cause}", command.get_program().display()))
        })?;
        let (open, stderr_open) = mpsc::channel();
        let mut process =
            Self { child, group, cancel: cancel.clone(), stderr: Arc::default(), stderr_open };
        if let Some(pipe) = process.child.stderr.take() {
            let kept = Arc::clone(&process.stderr);
            thread::Builder::new().spawn(move || {
                drain(pipe, keep, &kept);
                drop(open);
            })?;
        }
        Ok(process)
    }

    pub(super) fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.child.stdin.take().zip(self.child.stdout.take())
    }

    /// Makes allocations past `bytes` fail. Only Linux can do that to a running process.
    pub(super) fn limit_memory(&self, bytes: Option<usize>) {
        #[cfg(target_os = "linux")]
        if let Some(bytes) = bytes {
            use rustix::process::{Pid, Resource, Rlimit, prlimit};

            let limit = Rlimit { current: Some(bytes as u64), maximum: Some(bytes as u64) };
            // It fails if the process has ended or has a lower limit, and then is not needed.
            let _ = prlimit(Some(Pid::from_child(&self.child)), Resource::Data, limit);
        }
        #[cfg(not(target_os = "linux"))]
        let _ = bytes;
    }

    pub(super) fn check_cancel(&self) -> Result<(), Error> {
        if self.cancel.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub(super) fn has_ended(&mut self) -> io::Result<bool> {
        Ok(self.status()?.is_some())
    }

    pub(super) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.try_wait()
    }

    /// `None` if it is still running after `limit`.
    pub(super) async fn wait(&mut self, limit: Duration) -> Result<Option<ExitStatus>, Error> {
        let began = Instant::now();
        loop {
            self.check_cancel()?;
            match self.child.try_wait()? {
                None if began.elapsed() < limit => tick().await,
                status => return Ok(status),
            }
        }
    }

    /// How a process that has stopped answering ended, as a clause.
    pub(super) async fn ending(&mut self) -> Result<String, Error> {
        Ok(match self.wait(GRACE).await?.map(|status| (status, status.code())) {
            None => "it closed its output".to_owned(),
            Some((_, Some(code))) => format!("it ended with exit code {code}"),
            Some((signal, None)) => format!("it was ended by {signal}"),
        })
    }

    /// Ends it and its children, and gives what it wrote to standard error.
    pub(super) fn stop(&mut self) -> String {
        self.kill();
        let _ = self.stderr_open.recv_timeout(GRACE);
        let kept = self.stderr.lock().unwrap_or_else(PoisonError::into_inner);
        String::from_utf8_lossy(&kept).trim_end().to_owned()
    }

    fn kill(&mut self) {
        // These fail only when there is nothing left to end.
        self.group.kill(&mut self.child);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn drain(mut pipe: impl Read, keep: Keep, kept: &Mutex<Vec<u8>>) {
    let mut block = vec![0; 64 << 10];
    while let Ok(length @ 1..) = pipe.read(&mut block) {
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend_from_slice(&block[..length]);
        let surplus = kept.len().saturating_sub(KEPT_BYTES);
        match keep {
            Keep::Start => kept.truncate(KEPT_BYTES),
            Keep::End => drop(kept.drain(..surplus)),
        }
    }
}

/// A process group. Its leader is a watchdog that waits for a pipe from this process to close, so
/// the group ends even when this process is killed outright.
#[cfg(unix)]
struct Group(Child);

#[cfg(unix)]
impl Group {
    fn around(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

        let watchdog = Command::new("/bin/sh")
            .args(["-c", "read -r line; kill -s KILL 0"])
            .env_clear()
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        command.process_group(watchdog.id() as i32);
        Ok(Self(watchdog))
    }

    fn kill(&self, _member: &mut Child) {
        use rustix::process::{Pid, Signal, kill_process_group};

        // The leader is not reaped until the drop, so the number is still this group's.
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Windows has no such groups, but can end a running process with its descendants.
#[cfg(not(unix))]
struct Group;

#[cfg(not(unix))]
impl Group {
    fn around(_command: &mut Command) -> io::Result<Self> {
        Ok(Self)
    }

    fn kill(&self, member: &mut Child) {
        if matches!(member.try_wait(), Ok(None)) {
            let id = member.id().to_string();
            let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id]).output();
        }
    }
}
