//! One long computation of values: its time limit, its progress bar and its checkpoint.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::HumanCount;
use rowgames::heaps::{self, MAX_HEAP, Rule, Table};
use rowgames::{Budget, Limit};

use super::checkpoint::Checkpoint;
use super::refusal;
use crate::error::{Error, Result};
use crate::options::seconds;
use crate::terminal::output;
use crate::terminal::progress::Bar;

/// The first save comes this soon, and the gaps double until they reach the interval.
const FIRST_GAP: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct CheckpointOptions {
    /// Resume from this file if it exists, and save to it at intervals, at the end and on Ctrl-C
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// The most work between two saves; 0 saves only at the end and on Ctrl-C
    #[arg(long, value_name = "SECONDS", default_value = "60", requires = "checkpoint")]
    #[arg(allow_negative_numbers = true, value_parser = seconds)]
    checkpoint_interval: Duration,
}

pub struct Job {
    pub table: Table,
    checkpoint: Option<Checkpoint>,
    /// `None` when there are no saves along the way.
    interval: Option<Duration>,
    budget: Budget,
    started: Instant,
    bar: Arc<Bar>,
}

impl Job {
    /// Starts the clock on work that is to reach heap `last`. Reading a checkpoint is not timed.
    pub fn start(
        rule: Rule,
        last: u64,
        options: &CheckpointOptions,
        budget: Budget,
    ) -> Result<Self> {
        let bar = Arc::new(Bar::on_terminal());
        // The engine knows only how far one call goes, and a job may make many.
        let (shown, goal) = (Arc::clone(&bar), (last < MAX_HEAP).then_some(last + 1));
        let budget = budget.with_progress(move |now| {
            shown.set(now.unit, now.done, if now.unit == "heaps" { goal } else { now.total });
        });
        let (checkpoint, table) = match &options.checkpoint {
            None => (None, Table::new(rule)),
            Some(name) => {
                let opened = Checkpoint::open(name, &rule, &budget.clone().with_time_limit(None));
                bar.clear();
                let (checkpoint, table) = opened?;
                if (1..MAX_HEAP).contains(&table.computed_to()) {
                    let (name, heap) = (checkpoint.name(), HumanCount(table.computed_to()));
                    output::note(format_args!("resuming from {name} at heap {heap}"));
                }
                (Some(checkpoint), table)
            }
        };
        let interval = Some(options.checkpoint_interval)
            .filter(|interval| checkpoint.is_some() && !interval.is_zero());
        Ok(Self { table, checkpoint, interval, budget, started: Instant::now(), bar })
    }

    /// Computes and saves until heap `last` has a value, or returns the limit that came first.
    pub fn extend_to(&mut self, last: u64) -> Result<Option<Limit>> {
        let mut least_gap = Duration::ZERO;
        let outcome = loop {
            let before = self.table.computed_to();
            let ramp = self.started.elapsed().max(FIRST_GAP);
            let gap = self.interval.map(|interval| interval.min(ramp).max(least_gap));
            let slice = [gap, self.time_left()].into_iter().flatten().min();
            let outcome = self.table.extend_to(last, &self.budget.clone().with_time_limit(slice));
            if let Some(checkpoint) = &mut self.checkpoint {
                checkpoint.save(&self.table).inspect_err(|_| self.bar.clear())?;
            }
            match gap {
                Some(gap) if outcome == Err(Limit::Time.into()) && !self.is_out_of_time() => {
                    // A gap shorter than the engine's smallest step would never get anywhere.
                    if self.table.computed_to() == before {
                        least_gap = 2 * gap;
                    }
                }
                _ => break outcome,
            }
        };
        self.bar.clear();
        match outcome {
            Ok(()) => Ok(None),
            Err(heaps::Error::Limit(Limit::Cancelled)) => Err(self.interrupted()),
            Err(heaps::Error::Limit(limit)) => Ok(Some(limit)),
            Err(error) => Err(refusal(error)),
        }
    }

    /// Makes one more call on the table, in the time that is left.
    pub fn finish<T>(
        &mut self,
        call: impl FnOnce(&mut Table, &Budget) -> Result<T, heaps::Error>,
    ) -> Result<T> {
        let budget = self.budget.clone().with_time_limit(self.time_left());
        let result = call(&mut self.table, &budget);
        self.bar.clear();
        result.map_err(refusal)
    }

    pub fn is_out_of_time(&self) -> bool {
        self.time_left() == Some(Duration::ZERO)
    }

    /// How many values were computed or read, for `--stats`.
    pub fn heaps_stored(&self) -> u64 {
        // Nim stores none.
        (self.table.computed_to() + 1) % (MAX_HEAP + 1)
    }

    fn time_left(&self) -> Option<Duration> {
        Some(self.budget.time_limit()?.saturating_sub(self.started.elapsed()))
    }

    fn interrupted(&self) -> Error {
        let heap = HumanCount(self.table.computed_to());
        let saved = self.checkpoint.as_ref().map(|file| format!(", and saved in {}", file.name()));
        output::note(format_args!("stopped at heap {heap}{}", saved.unwrap_or_default()));
        Error::Interrupted
    }
}
