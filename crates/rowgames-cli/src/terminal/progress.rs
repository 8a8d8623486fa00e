//! A progress bar on standard error, when that is a terminal.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressState, ProgressStyle};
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
        budget.with_progress(move |now| {
            let mut slot = lock(&stage);
            show(&mut slot, now.unit, now.done, now.total);
            if let (Some(order), Some(stage)) = (now.order, &*slot) {
                stage.bar.set_message(format!("{}, order {}", now.unit, HumanCount(order)));
            }
        })
    }

    /// Reports work that is counted outside a solver. `unit` is a plural noun.
    pub fn set(&self, unit: &'static str, done: u64, total: Option<u64>) {
        if let Some(stage) = &self.0 {
            show(&mut lock(stage), unit, done, total);
        }
    }

    /// Whether there is a terminal to show it on.
    pub fn is_shown(&self) -> bool {
        self.0.is_some()
    }

    /// Puts what has been found so far on a line under the bar, until the stage ends.
    pub fn describe(&self, findings: String) {
        if let Some(stage) = self.0.as_deref().map(lock).as_deref().and_then(Option::as_ref) {
            stage.bar.set_prefix(format!("\n{findings}"));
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

fn new_bar(unit: &'static str, first: u64, total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total), "{wide_bar} {human_pos}/{human_len} {msg}{pace}{prefix}")
        }
        None => (ProgressBar::no_length(), "{spinner} {human_pos} {msg}{pace}{prefix}"),
    };
    // indicatif's own rate would count the work done before the bar appeared, or before a resume.
    let pace = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let (done, seconds) = (state.pos().saturating_sub(first), state.elapsed().as_secs_f64());
        if done == 0 || seconds < 0.05 {
            return;
        }
        let rate = done as f64 / seconds;
        let _ = write!(out, ", {}/s", HumanCount(rate.round() as u64));
        let left = state.len().map(|total| total.saturating_sub(state.pos()) as f64 / rate);
        if let Some(left) = left.and_then(|left| Duration::try_from_secs_f64(left).ok()) {
            let _ = write!(out, ", {:#} left", HumanDuration(left));
        }
    };
    let style = ProgressStyle::with_template(template).expect("the templates above are valid");
    bar.with_style(style.with_key("pace", pace)).with_message(unit).with_position(first)
}
