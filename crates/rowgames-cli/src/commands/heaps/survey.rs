//! `rowgames heaps survey`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rowgames::heaps::{self, Rule, Survey};
use rowgames::{Budget, CancelToken};

use super::{bad_rule, heap_size, period, rule_help};
use crate::batch::Reply;
use crate::error::{Error, Result};
use crate::options::{Format, FormatOption, Limits, StatsOption, limit_advice};
use crate::process::{Exit, interrupt};
use crate::terminal::output::Output;
use crate::terminal::paint::Paint;
use crate::terminal::progress::Bar;
use crate::terminal::stats::Stopwatch;

const EXAMPLES: &str = "\
Examples:
  rowgames heaps survey kayles 0.07 0.6 --to 10_000
  rowgames heaps survey '0.???' --to 5000 --format json";

const MAX_RULES: usize = 1 << 20;
/// How often the printing thread looks up to see Ctrl-C and to show what it has.
const TICK: Duration = Duration::from_millis(50);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_name = "RULE", required = true)]
    #[arg(help = format!("{}. A ? in a code stands for every digit", rule_help()))]
    rules: Vec<String>,
    /// The last heap of each rule
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = heap_size)]
    to: u64,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    stats: StatsOption,
    #[command(flatten)]
    limits: Limits<0>,
}

/// A rule's place in the list, its line, and its exit code.
type Line = (usize, Reply, Exit);

pub fn run(args: &Args, out: &mut Output) -> Result<Exit> {
    let rules = expand(&args.rules)?;
    let longest = rules.iter().map(|rule| rule.to_string().len()).fold("rule".len(), usize::max);
    let layout = Layout { rule: longest, heap: args.to.to_string().len().max("last rare".len()) };
    if args.format.format == Format::Text {
        let names = ["preperiod", "period", "last", "largest", "rare", "last rare", "checksum"];
        layout.line(out, "rule", names.map(str::to_owned))?;
    }

    // Whole rules are shared out, which needs no waiting. Threads left over go to the engine.
    let workers = args.limits.threads().min(rules.len());
    let stop = CancelToken::new();
    let budget = args.limits.budget()?.with_threads(args.limits.threads() / workers);
    let surveyor =
        Surveyor { args, layout, paint: out.paint(), budget: budget.with_cancel(stop.clone()) };
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, lines) = mpsc::sync_channel(1024);
        let (rules, next, surveyor) = (&rules, &next, &surveyor);
        let started = (0..workers).try_for_each(move |_| {
            let sender = sender.clone();
            let work = move || {
                let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                let mut mine = places.map_while(|place| Some((place, rules.get(place)?)));
                // A failed send means that the printing has stopped.
                mine.all(|(place, rule)| sender.send(surveyor.line(place, rule)).is_ok())
            };
            thread::Builder::new().spawn_scoped(scope, work).map(drop)
        });
        let exit = started
            .map_err(|cause| Error::bad_input(format!("cannot start {workers} threads: {cause}")))
            .and_then(|()| print_in_order(&lines, rules.len(), out));
        stop.cancel();
        exit
    })
}

fn expand(patterns: &[String]) -> Result<Vec<Rule>> {
    let mut rules = Vec::new();
    for pattern in patterns {
        rules.extend(Rule::expand(pattern).map_err(|cause| bad_rule(pattern, &cause))?);
        if rules.len() > MAX_RULES {
            return Err(Error::bad_input(format!("a survey has a limit of {MAX_RULES} rules")));
        }
    }
    Ok(rules)
}

fn print_in_order(lines: &Receiver<Line>, total: usize, out: &mut Output) -> Result<Exit> {
    let bar = Bar::on_terminal();
    let (mut early, mut printed, mut exit) = (BTreeMap::new(), 0, Exit::Answered);
    while printed < total {
        interrupt::check()?;
        match lines.recv_timeout(TICK) {
            Ok((place, reply, code)) => drop(early.insert(place, (reply, code))),
            Err(RecvTimeoutError::Timeout) => {
                bar.set("rules", (printed + early.len()) as u64, Some(total as u64));
            }
            Err(RecvTimeoutError::Disconnected) => return Err(Error::fault("a worker failed")),
        }
        while let Some((mut reply, code)) = early.remove(&printed) {
            bar.clear();
            reply.send(out)?;
            (printed, exit) = (printed + 1, exit.worst(code));
        }
        out.flush()?;
    }
    Ok(exit)
}

struct Surveyor<'a> {
    args: &'a Args,
    layout: Layout,
    paint: Paint,
    budget: Budget,
}

impl Surveyor<'_> {
    fn line(&self, place: usize, rule: &Rule) -> Line {
        let mut reply = Reply::new(self.args.format.format, self.paint);
        let watch = Stopwatch::start(self.args.stats.stats);
        let shortfall = match heaps::survey(rule, self.args.to, &self.budget) {
            Ok(survey) => {
                let search = survey.search();
                reply.result(
                    &survey,
                    watch.stop(search.computed_to() + 1),
                    |out| writeln!(out, "{rule} {}", period::plain(search.period())),
                    |out, _| self.layout.line(out, &rule.to_string(), cells(&survey)),
                );
                search.limit().map(limit_advice)
            }
            Err(error) => {
                let unknown = |out: &mut Vec<u8>| writeln!(out, "{rule} unknown");
                let object = serde_json::json!({ "rule": rule, "error": error.to_string() });
                reply.result(&object, None, unknown, |out, _| unknown(out));
                Some(error.to_string())
            }
        };
        let Some(shortfall) = shortfall else { return (place, reply, Exit::Answered) };
        reply.note(format_args!("{rule}: {shortfall}"));
        (place, reply, Exit::Unknown)
    }
}

fn cells(survey: &Survey) -> [String; 7] {
    let (summary, period) = (survey.summary(), survey.search().period());
    let cell = |number: Option<u64>| number.map_or("-".to_owned(), |number| number.to_string());
    [
        cell(period.map(|period| period.preperiod())),
        cell(period.map(|period| period.length())),
        summary.last().to_string(),
        summary.max().to_string(),
        cell(summary.rare_heaps()),
        cell(summary.last_rare()),
        format!("{:08X}", summary.checksum()),
    ]
}

/// The widths of the text table's columns.
#[derive(Clone, Copy)]
struct Layout {
    rule: usize,
    heap: usize,
}

impl Layout {
    fn line(self, out: &mut impl Write, rule: &str, cells: [String; 7]) -> io::Result<()> {
        write!(out, "{rule:<0$}", self.rule)?;
        cells.iter().try_for_each(|cell| write!(out, "  {cell:>0$}", self.heap))?;
        writeln!(out)
    }
}
