//! A progress bar on standard error, when that is a terminal.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};
use rowgames::Budget;

/// It appears at the first report and is wiped when dropped.
pub struct Bar(Option<Arc<Mutex<Option<Stage>>>>);

/// One count from zero. A solver may go through several.
struct Stage {
    bar: ProgressBar,
    unit: &'static str,
    total: Option<u64>,
}

impl Bar {
    pub fn on_terminal() -> Self {
        Self(io::stderr().is_terminal().then(Arc::default))
    }

    /// Makes the solvers that run under `budget` report here.
    pub fn watch(&self, budget: Budget) -> Budget {
        let Some(stage) = self.0.clone() else { return budget };
        budget.with_progress(move |now| show(&mut lock(&stage), now.unit, now.done, now.total))
    }

    /// Reports work that is counted outside a solver. `unit` is a plural noun.
    pub fn set(&self, unit: &'static str, done: u64, total: Option<u64>) {
        if let Some(stage) = &self.0 {
            show(&mut lock(stage), unit, done, total);
        }
    }

    /// Wipes the bar, so that results can be printed. The next report brings it back.
    pub fn clear(&self) {
        if let Some(stage) = self.0.as_ref().and_then(|stage| lock(stage).take()) {
            stage.bar.finish_and_clear();
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.clear();
    }
}

fn lock(stage: &Mutex<Option<Stage>>) -> MutexGuard<'_, Option<Stage>> {
    stage.lock().unwrap_or_else(PoisonError::into_inner)
}

fn show(slot: &mut Option<Stage>, unit: &'static str, done: u64, total: Option<u64>) {
    if let Some(ended) = slot.take_if(|stage| stage.unit != unit || stage.total != total) {
        ended.bar.finish_and_clear();
    }
    let stage = slot.get_or_insert_with(|| Stage { bar: new_bar(unit, done, total), unit, total });
    stage.bar.set_position(done);
}

fn new_bar(unit: &'static str, done: u64, total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total),
            "{wide_bar} {human_pos}/{human_len} {msg}, {rate}, {eta} left",
        ),
        None => (ProgressBar::no_length(), "{spinner} {human_pos} {msg}, {rate}, {elapsed}"),
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{}/s", indicatif::HumanCount(state.per_sec() as u64));
    };
    let style = ProgressStyle::with_template(template).expect("the templates above are valid");
    let bar = bar.with_style(style.with_key("rate", rate)).with_message(unit).with_position(done);
    // Work done before the bar appeared must not count towards its rate.
    bar.reset_eta();
    bar
}
