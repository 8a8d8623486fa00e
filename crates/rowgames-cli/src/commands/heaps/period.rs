//! `rowgames heaps period`.

use std::io::{self, Write};

use indicatif::HumanCount;
use rowgames::Limit;
use rowgames::heaps::{MAX_HEAP, Period, PeriodSearch, Proof, Rule, Table};
use serde::Serialize;

use super::job::{CheckpointOptions, Job};
use super::{RuleArgument, describe, heap_size, refusal};
use crate::batch::Reply;
use crate::error::Result;
use crate::options::{Format, FormatOption, Limits, StatsOption};
use crate::process::Exit;
use crate::terminal::output::Output;
use crate::terminal::paint::Paint;
use crate::terminal::stats::Stopwatch;

const EXAMPLES: &str = "\
Examples:
  rowgames heaps period kayles
  rowgames heaps period 0.6 --to 100_000
  rowgames heaps period 0.454 --memory-limit 48 --checkpoint 0.454.ckpt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    rule: RuleArgument,
    /// Give up after this heap
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = heap_size)]
    to: Option<u64>,
    #[command(flatten)]
    checkpoint: CheckpointOptions,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    stats: StatsOption,
    #[command(flatten)]
    limits: Limits<0>,
}

#[derive(Serialize)]
struct Report<'a> {
    rule: &'a Rule,
    #[serde(flatten)]
    search: PeriodSearch,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let (rule, budget) = (args.rule.parse()?, args.limits.budget()?);
    // A rule that can have no proof is refused before a checkpoint is made for it.
    Table::new(rule.clone()).find_period(Some(0), &budget).map_err(refusal)?;

    let last = args.to.unwrap_or(MAX_HEAP);
    let mut job = Job::start_deep(rule.clone(), last, &args.checkpoint, budget)?;
    // A first search, however short, makes the scan keep its values for as long as a search does.
    job.call(|scan, budget| scan.find_period(Some(0), budget))?.ok();
    let watch = Stopwatch::start(args.stats.stats);
    let limit = job.extend_to(last)?;
    let search = job.scan.search_so_far();
    let limit = limit.filter(|_| search.period().is_none());

    let mut reply = Reply::new(args.format.format, out.paint());
    reply.result(
        &Report { rule: &rule, search, limit },
        watch.stop(job.heaps_computed()),
        |out| writeln!(out, "{}", plain(search.period())),
        |out, paint| text(out, &rule, search, paint),
    );
    if search.period().is_none() && args.format.format == Format::Plain {
        reply.note(unproved(&rule, search));
    }
    if let Some(limit) = limit {
        reply.note(job.advice(limit));
    }
    reply.send(out)?;
    Ok(if search.period().is_some() { Exit::Answered } else { Exit::Unknown })
}

pub fn plain(period: Option<Period>) -> String {
    match period {
        Some(period) => format!("{} {}", period.preperiod(), period.length()),
        None => "unknown".to_owned(),
    }
}

fn unproved(rule: &Rule, search: PeriodSearch) -> String {
    format!("the values of {rule} up to heap {} prove no period", HumanCount(search.computed_to()))
}

fn text(out: &mut impl Write, rule: &Rule, search: PeriodSearch, paint: Paint) -> io::Result<()> {
    let Some(period) = search.period() else {
        return writeln!(out, "{}: {}.", paint.warning("Unknown"), unproved(rule, search));
    };
    let (length, preperiod) = (HumanCount(period.length()), HumanCount(period.preperiod()));
    writeln!(out, "{rule} has {}.", paint.good(describe(period)))?;
    writeln!(out, "G(n + {length}) = G(n) for every n >= {preperiod}.")?;
    let last = HumanCount(search.computed_to());
    let proof = match search.proof() {
        Some(Proof::Window) => "by a window of values that repeats",
        _ => "by the theorem of Guy and Smith",
    };
    writeln!(out, "The values up to heap {last} prove it, {proof}.")
}
