//! A check's verdict, for people and for scripts.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::HumanCount;
use rowgames_judge::{Answer, Case, Failure, Fault, Repeats, Report};
use serde_json::{Map, Value, json};

use super::OUTPUT_WIDTH;
use super::games::GameCase;
use crate::batch::Reply;
use crate::options::Format;
use crate::terminal::echo;
use crate::terminal::output::Output;
use crate::terminal::paint::Paint;

/// How many of a crashed solution's last lines are shown.
const LAST_LINES: usize = 12;
/// How many of the earlier cases behind a leak are shown. JSON has them all.
const EARLIER_CASES: usize = 8;

pub struct Verdict<'a, C> {
    report: &'a Report<C>,
    /// `None` for the user's own cases.
    seed: Option<u64>,
    seconds: f64,
}

impl<'a, C: GameCase> Verdict<'a, C> {
    pub fn new(report: &'a Report<C>, seed: Option<u64>, time_limit: Option<Duration>) -> Self {
        Self { report, seed, seconds: time_limit.unwrap_or_default().as_secs_f64() }
    }

    pub fn print(&self, format: Format, out: &mut Output) -> io::Result<()> {
        let mut reply = Reply::new(format, out.paint());
        let plain = |out: &mut Vec<u8>| writeln!(out, "{}", self.word());
        reply.result(&self.json(), None, plain, |out, paint| match &self.report.failure {
            None => self.pass(out, paint),
            Some(failure) => self.failure(out, paint, failure),
        });
        reply.send(out)
    }

    fn word(&self) -> &'static str {
        match self.report.failure.as_ref().map(|failure| &failure.fault) {
            None => "passed",
            Some(Fault::Wrong(_)) => "wrong",
            Some(Fault::TimedOut) => "timeout",
            Some(Fault::Crashed { .. }) => "crashed",
        }
    }

    fn json(&self) -> Value {
        let Report { kinds, failure, also_timed_out } = self.report;
        let kinds: Map<_, _> = kinds.iter().map(|&(kind, n)| (kind.to_owned(), json!(n))).collect();
        json!({
            "verdict": self.word(),
            "cases": self.report.cases(),
            "counterexample": failure.as_ref().map(counterexample),
            "also_timed_out": also_timed_out.as_ref().map(inputs),
            "kinds": kinds,
            "seed": self.seed,
        })
    }

    fn pass(&self, out: &mut Vec<u8>, paint: Paint) -> io::Result<()> {
        let cases = cases(self.report.cases());
        let Some(seed) = self.seed else {
            return writeln!(out, "{} on your {cases}. No others were run.", paint.good("Passed"));
        };
        writeln!(out, "{} on {cases} from seed {seed}:", paint.good("Passed"))?;
        list_kinds(out, &self.report.kinds)?;
        writeln!(out, "That is evidence, not proof. Another --seed gives other cases.")
    }

    fn failure(&self, out: &mut Vec<u8>, paint: Paint, failure: &Failure<C>) -> io::Result<()> {
        let Failure { case, fault, found_in, repeats, trap } = failure;
        let (headline, got) = match fault {
            Fault::Wrong(got) => ("Wrong answer", shown_answer(case, got)),
            Fault::TimedOut => ("Time-out", format!("no answer within {} s", self.seconds)),
            Fault::Crashed { ending, .. } => ("Crash", format!("no answer; {ending}")),
        };
        let (headline, run) = (paint.bad(headline), cases(self.report.cases()));
        match self.seed {
            Some(seed) => {
                writeln!(out, "{headline} (kind: {}; seed {seed}; {run} run)\n", found_in.kind)?;
            }
            None => writeln!(out, "{headline} (your input; {run} run)\n")?,
        }
        write!(out, "Input:     {}", paint.bold(shown_input(case)))?;
        if case.line() != found_in.case.line() {
            write!(out, "  (shrunk from {})", shown_input(&found_in.case))?;
        }
        writeln!(
            out,
            "\nExpected:  {}\nGot:       {}",
            paint.good(case.expected()),
            paint.bad(got)
        )?;

        match fault {
            Fault::Wrong(_) if matches!(repeats, Repeats::Alone) => {
                writeln!(out, "\n{}", paint.bold("The right answer"))?;
                case.explain(out, paint)?;
            }
            Fault::Crashed { output, .. } if !output.is_empty() => {
                writeln!(out, "\n{}", paint.bold("Its last words on standard error"))?;
                writeln!(out, "{}", echo::lines(&last_lines(output), OUTPUT_WIDTH))?;
            }
            _ => {}
        }
        if let Some(trap) = trap {
            writeln!(out, "\n{}", paint.bold(format_args!("The trap: {}", trap.name)))?;
            paragraph(
                out,
                &format!("A solution that {} gives this answer. {}", trap.mistake, trap.lesson),
            )?;
        }
        let earlier = repetition(out, paint, repeats)?;
        if let Some(slow) = &self.report.also_timed_out {
            writeln!(
                out,
                "\nIt also timed out, after {} s, on {}",
                self.seconds,
                shown_input(slow)
            )?;
        }
        writeln!(out, "\n{}", paint.bold("For LeetCode's test box"))?;
        earlier.iter().chain([case]).try_for_each(|case| write!(out, "{}", case.test_box()))
    }
}

/// Says when a failure happens, unless it always does, and gives the cases to show before it.
fn repetition<'a, C: Case>(
    out: &mut Vec<u8>,
    paint: Paint,
    repeats: &'a Repeats<C>,
) -> io::Result<&'a [C]> {
    match repeats {
        Repeats::Alone => Ok(&[]),
        Repeats::Never => {
            writeln!(out, "\n{}", paint.bold("The failure does not repeat"))?;
            let text = "It passed when run again, both alone and after the same cases. Its answers \
                        depend on chance, on the clock, on the order of a hash table or on memory \
                        that was never set.";
            paragraph(out, text).map(|()| &[][..])
        }
        Repeats::After(earlier) => {
            writeln!(out, "\n{}", paint.bold("The cause: state leaks between cases"))?;
            let text = "This case passes alone in a fresh process. Look for a global, a static or \
                        class-level field, a cache or a default argument that is not reset. It \
                        fails after:";
            paragraph(out, text)?;
            let shown = &earlier[earlier.len().saturating_sub(EARLIER_CASES)..];
            if shown.len() < earlier.len() {
                writeln!(
                    out,
                    "  {} cases that --format json lists, then",
                    earlier.len() - shown.len()
                )?;
            }
            shown.iter().try_for_each(|case| writeln!(out, "  {}", shown_input(case)))?;
            Ok(shown)
        }
    }
}

/// "1 case" or "1,000 cases".
pub fn cases(count: usize) -> String {
    format!("{} case{}", HumanCount(count as u64), if count == 1 { "" } else { "s" })
}

pub fn list_kinds(out: &mut impl Write, kinds: &[(&str, usize)]) -> io::Result<()> {
    let line =
        |&(kind, count)| writeln!(out, "  {:>7}  {kind}", HumanCount(count as u64).to_string());
    kinds.iter().try_for_each(line)
}

fn paragraph(out: &mut Vec<u8>, text: &str) -> io::Result<()> {
    let mut line = String::new();
    for word in text.split(' ') {
        if line.len() + word.len() > 80 {
            writeln!(out, "{}", std::mem::take(&mut line).trim_end())?;
        }
        line.extend([word, " "]);
    }
    writeln!(out, "{}", line.trim_end())
}

fn shown_input(case: &impl Case) -> String {
    echo::cut(&case.line(), 100)
}

fn shown_answer(case: &impl Case, got: &str) -> String {
    match case.expected().read_like(got) {
        Some(answer) => answer.to_string(),
        None if got.contains('\n') => format!("{} (more than one line)", echo::text(got)),
        None => format!("{} (not an answer of the right type)", echo::text(got)),
    }
}

fn last_lines(output: &str) -> String {
    let lines: Vec<&str> = output.trim_matches('\n').lines().collect();
    lines[lines.len().saturating_sub(LAST_LINES)..].join("\n")
}

fn inputs<C: Case>(case: &C) -> Map<String, Value> {
    let names = C::GAME.arguments.iter().map(|&name| name.to_owned());
    names.zip(case.values().into_iter().map(Value::String)).collect()
}

fn counterexample<C: GameCase>(failure: &Failure<C>) -> Map<String, Value> {
    let Failure { case, fault, found_in, repeats, trap } = failure;
    let typed = |answer| match answer {
        Answer::Number(number) => json!(number),
        Answer::Truth(truth) => json!(truth),
    };
    let (got, error) = match fault {
        Fault::Wrong(got) => (case.expected().read_like(got).map_or(json!(got), typed), None),
        Fault::TimedOut => (Value::Null, None),
        Fault::Crashed { ending, output } => {
            (Value::Null, Some(format!("{ending}\n{}", last_lines(output)).trim_end().to_owned()))
        }
    };
    let earlier = if let Repeats::After(earlier) = repeats { &earlier[..] } else { &[] };
    let details = [
        ("expected", typed(case.expected())),
        ("got", got),
        case.play(),
        ("kind", json!(found_in.kind)),
        ("trap", json!(trap.map(|trap| trap.name))),
        ("error", json!(error)),
        ("repeats", json!(!matches!(repeats, Repeats::Never))),
        ("state_leaks", json!(!earlier.is_empty())),
        ("after", earlier.iter().map(inputs).collect()),
    ];
    let mut object = inputs(case);
    object.extend(details.map(|(key, value)| (key.to_owned(), value)));
    object
}
