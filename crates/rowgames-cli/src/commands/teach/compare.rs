//! The table of `zuma compare` and `flip compare`.

use std::io::{self, Write};

use indicatif::HumanCount;
use rowgames::{Comparison, Limit};
use serde::Serialize;

use crate::error::Result;
use crate::options::{Format, limit_advice};
use crate::process::{Exit, interrupt};
use crate::terminal::output::{self, Output};

/// In seconds.
pub const TIME_FOR_EACH: u64 = Comparison::DEFAULT_TIME_LIMIT.as_secs();

/// Prints a comparison. `answer` gives a solution's plain answer, or what stopped its method.
pub fn report_comparison<S: Serialize>(
    out: &mut Output,
    format: Format,
    comparison: &Comparison<S>,
    answer: impl Fn(&S) -> Result<String, Limit>,
) -> Result<Exit> {
    interrupt::check()?;
    let answers: Vec<_> =
        comparison.trials().iter().map(|trial| answer(trial.solution())).collect();
    match format {
        Format::Json => output::json_line(out, comparison)?,
        Format::Text => write_table(out, comparison, &answers)?,
        Format::Plain => {
            for (trial, answer) in comparison.trials().iter().zip(&answers) {
                let (method, answer) = (trial.method(), answer.as_deref().unwrap_or("unknown"));
                let (positions, hits) = (trial.positions(), trial.memo_hits());
                writeln!(
                    out,
                    "{method} {answer} {positions} {hits} {:.6}",
                    trial.time().as_secs_f64()
                )?;
            }
        }
    }
    // That a slow method runs out of time is the lesson, and no failure.
    Ok(if answers.iter().any(Result::is_ok) { Exit::Answered } else { Exit::Unknown })
}

fn write_table<S>(
    out: &mut Output,
    comparison: &Comparison<S>,
    answers: &[Result<String, Limit>],
) -> io::Result<()> {
    let heading = "method   answer      positions      memo hits       time";
    writeln!(out, "{}", out.paint().bold(heading))?;
    for (trial, answer) in comparison.trials().iter().zip(answers) {
        let (method, answer) = (trial.method(), answer.as_deref().unwrap_or("unknown"));
        let [positions, hits] =
            [trial.positions(), trial.memo_hits()].map(|count| HumanCount(count).to_string());
        writeln!(
            out,
            "{method:<6}  {answer:>7}  {positions:>13}  {hits:>13}  {:>9.1?}",
            trial.time()
        )?;
    }
    for (trial, answer) in comparison.trials().iter().zip(answers) {
        if let Err(limit) = answer {
            writeln!(out, "{} stopped early: {}.", trial.method(), limit_advice(*limit))?;
        }
    }
    Ok(())
}
