//! Time and peak memory, for the benchmarks.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// The least time and the most memory over some runs of a command.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub bytes: f64,
}

impl Cost {
    pub const UNMEASURED: Self = Self { seconds: f64::INFINITY, bytes: 0.0 };

    /// Runs `command` once more, with its output to the file `answers`. A child's peak memory
    /// starts from its parent's, so measure memory before this process has used much.
    pub fn measure(&mut self, command: &mut Command, answers: &Path) -> Result<()> {
        command.stdout(File::create(answers)?);
        let started = Instant::now();
        let used = command.spawn().with_context(|| format!("cannot start {command:?}"))?.wait4()?;
        self.seconds = self.seconds.min(started.elapsed().as_secs_f64());
        self.bytes = self.bytes.max(used.rusage.maxrss as f64);
        ensure!(used.status.success(), "{command:?} failed: {}", used.status);
        Ok(())
    }

    pub fn mib(&self) -> f64 {
        self.bytes / f64::from(1 << 20)
    }
}

/// What `job` returns, and the seconds that it took.
pub fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (job(), started.elapsed().as_secs_f64())
}
