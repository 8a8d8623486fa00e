//! `rowgames heaps values`.

use std::io::{self, Write};
use std::path::PathBuf;

use indicatif::HumanCount;
use rowgames::Limit;
use rowgames::heaps::{Rule, Summary, Table};
use serde::Serialize;

use super::job::{CheckpointOptions, Job};
use super::listing::Listing;
use super::{RuleArgument, describe, heap_size, plot};
use crate::batch::Reply;
use crate::error::{Error, Result};
use crate::options::{Format, FormatOption, Limits, StatsOption, limit_advice};
use crate::process::{Exit, interrupt};
use crate::terminal::echo;
use crate::terminal::output::{self, Output};
use crate::terminal::stats::{Stats, Stopwatch};

const EXAMPLES: &str = "\
Examples:
  rowgames heaps values kayles --to 99
  rowgames heaps values 0.137 --to 10_000 --format plain
  rowgames heaps values 0.07 --from 999999999999999990 --to 1000000000000000000
  rowgames heaps values 0.6 --to 1_000_000 --summary --plot officers.svg";

/// How many values are printed between two looks at the clock, and the fewest computed at once.
const STRIDE: u64 = 4096;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    rule: RuleArgument,
    /// The first heap [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = heap_size)]
    from: Option<u64>,
    /// The last heap, up to 10^18 [default: the one given with --from]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = heap_size)]
    #[arg(required_unless_present = "from")]
    to: Option<u64>,
    /// In place of the list: the largest value, rare heaps, mask and checksum, from heap 0
    #[arg(long, conflicts_with = "from")]
    summary: bool,
    /// Draw value against heap in an SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    checkpoint: CheckpointOptions,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    stats: StatsOption,
    #[command(flatten)]
    limits: Limits<0>,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let (rule, format) = (args.rule.parse()?, args.format.format);
    let first = args.from.unwrap_or(0);
    let last = args.to.unwrap_or(first);
    if first > last {
        return Err(Error::bad_input(format!("--from {first} is after --to {last}")));
    }
    let checkpoint = args.checkpoint.checkpoint.as_deref();
    if let Some(path) = &args.plot {
        plot::check_path(path, checkpoint)?;
    }
    let mut job = Job::start(rule, last, &args.checkpoint, args.limits.budget()?)?;
    let watch = Stopwatch::start(args.stats.stats);

    // A bare list is printed as it is computed. Files come first, so that neither waits on
    // whoever reads the output.
    let is_streamed = !args.summary && args.plot.is_none() && checkpoint.is_none();
    let mut limit = if is_streamed { None } else { job.extend_to(last)? };
    let plotted = args.plot.as_deref().filter(|_| limit.is_none());
    if let Some(path) = plotted {
        plot::write(path, &job.table, first..=last)?;
    }
    if args.summary {
        summarize(out, format, &job.table, last, limit, watch.stop(job.heaps_stored()))?;
    } else {
        if format != Format::Text || args.plot.is_none() {
            limit = list(out, format, &mut job, first, last, limit)?;
        }
        if let Some(stats) = watch.stop(job.heaps_stored()) {
            out.flush()?;
            output::note(stats);
        }
    }
    if let Some(path) = plotted.filter(|_| format == Format::Text) {
        writeln!(out, "The plot is in {}.", echo::path(path))?;
    }

    let Some(limit) = limit else { return Ok(Exit::Answered) };
    out.flush()?;
    let undrawn = if args.plot.is_some() && plotted.is_none() { "no plot was drawn: " } else { "" };
    output::note(format_args!("{undrawn}{}", limit_advice(limit)));
    Ok(Exit::Unknown)
}

/// Prints heaps `first` to `last`, computing more until a limit is met, and returns that limit.
fn list(
    out: &mut Output,
    format: Format,
    job: &mut Job,
    first: u64,
    last: u64,
    mut limit: Option<Limit>,
) -> Result<Option<Limit>> {
    let listing = Listing::new(format, &job.table, first, last);
    for heap in first..=last {
        if limit.is_none() && job.table.value(heap).is_none() {
            out.flush()?;
            limit = job.extend_to(last.min(heap + (heap - first).max(STRIDE)))?;
        }
        let mut value = job.table.value(heap);
        if heap.is_multiple_of(STRIDE) {
            interrupt::check()?;
            // What was computed is always printed, but a period has no end.
            let is_computed = heap < job.heaps_stored();
            if !is_computed && job.is_out_of_time() {
                (value, limit) = (None, limit.or(Some(Limit::Time)));
            }
        }
        let Some(value) = value else {
            let limit = limit.expect("only a limit leaves a heap without a value");
            listing.cut_short(out, heap, limit)?;
            return Ok(Some(limit));
        };
        listing.value(out, heap, value)?;
    }
    listing.end(out, &job.table)?;
    Ok(None)
}

#[derive(Serialize)]
struct Report<'a> {
    rule: &'a Rule,
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
}

/// After a limit, the summary is of the heaps that were reached, and says so.
fn summarize(
    out: &mut Output,
    format: Format,
    table: &Table,
    last: u64,
    limit: Option<Limit>,
    stats: Option<Stats>,
) -> io::Result<()> {
    let summary = table.summary(last).or_else(|| table.summary(table.computed_to()));
    let summary = summary.expect("a table reaches its own last heap");
    let mut reply = Reply::new(format, out.paint());
    reply.result(
        &Report { rule: table.rule(), summary, limit },
        stats,
        |out| match limit {
            Some(_) => writeln!(out, "unknown"),
            None => writeln!(out, "{last} {} {:08X}", summary.max(), summary.checksum()),
        },
        |out, _| summary_text(out, table, summary, last),
    );
    reply.send(out)
}

fn summary_text(
    out: &mut impl Write,
    table: &Table,
    summary: Summary,
    asked: u64,
) -> io::Result<()> {
    let rest = if summary.last() < asked { " (the rest are unknown)" } else { "" };
    writeln!(out, "{}, heaps 0 to {}{rest}", table.rule(), HumanCount(summary.last()))?;
    let (max, max_heap) = (summary.max(), HumanCount(summary.max_heap()));
    writeln!(out, "  largest value  {max}, first at heap {max_heap}")?;
    if let (Some(mask), Some(rare)) = (summary.mask(), summary.rare_heaps()) {
        let last = summary.last_rare().map(|heap| format!(", the last at {}", HumanCount(heap)));
        writeln!(out, "  rare heaps     {}{}", HumanCount(rare), last.unwrap_or_default())?;
        let parity = match mask.parity() {
            Some(0) => ", reversed for even heaps",
            Some(_) => ", reversed for odd heaps",
            None => "",
        };
        writeln!(out, "  mask           {0:#b} ({0}){parity}", mask.bits())?;
    }
    writeln!(out, "  checksum       {:08X}", summary.checksum())?;
    match table.period() {
        Some(period) => writeln!(out, "  proved         {}", describe(period)),
        None => Ok(()),
    }
}
