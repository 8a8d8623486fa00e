//! A program that reads cases from standard input and prints an answer a line.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use super::answers::{Lines, Next, gather};
use super::launch::Launch;
use super::process::{GRACE, Process};
use super::{EXAMPLE_LIMIT, START_UP_LIMIT, answers_examples, block_on};
use crate::case::joined;
use crate::program::{Delivery, Ending, Listener, Program, Run};
use crate::{Answer, Case, Error};

/// No answer is this long, so a longer line is cut into several wrong ones.
const LINE_BYTES: u64 = 200;
/// Added to the measured start-up, which varies.
const START_UP_SLACK: Duration = Duration::from_millis(100);

/// It gets all of its input at once, so it need not flush.
#[derive(Debug)]
pub(super) struct Command {
    launch: Launch,
    delivery: Delivery,
    /// What stands between the values of a case.
    separator: &'static str,
    start_up: Duration,
}

impl Command {
    /// Runs it with no input, to learn how long it takes to start, and then on two examples, to
    /// learn whether it answers more than one case.
    pub(super) fn new<C: Case>(launch: Launch) -> Result<Self, Error> {
        let (delivery, separator) = (Delivery::Buffered, C::GAME.form.separator());
        let mut command = Self { launch, delivery, separator, start_up: Duration::ZERO };
        let began = Instant::now();
        // One that waits for good at the end of its input, or just loops, is given no allowance.
        if command.sample(&[], START_UP_LIMIT / 2)?.0.ending != Ending::Stalled {
            command.start_up = began.elapsed();
        }
        if command.stops_at_one_case::<C>()? {
            Self::one_case::<C>(command.launch)
        } else {
            Ok(command)
        }
    }

    /// A program that is started for each case. Its start-up is its time on an example.
    pub(super) fn one_case<C: Case>(launch: Launch) -> Result<Self, Error> {
        let (delivery, usual) = (Delivery::OneCase, C::GAME.form.separator());
        let mut command = Self { launch, delivery, separator: usual, start_up: Duration::ZERO };
        let began = Instant::now();
        let [example, _] = C::examples();
        if command.sample(&[example.values()], EXAMPLE_LIMIT)?.0.ending == Ending::Stalled {
            return Ok(command);
        }
        command.start_up = began.elapsed();
        // No statement says whether a board and a hand share a line, so programs differ.
        if !answers_examples::<C>(&command)? {
            command.separator = "\n";
            if !answers_examples::<C>(&command)? {
                command.separator = usual;
            }
        }
        Ok(command)
    }

    /// Either it answers the first of two cases and ends well, or it rejects them together and
    /// takes each alone. An answer and then a crash is a fault, and is left for the check to find.
    fn stops_at_one_case<C: Case>(&self) -> Result<bool, Error> {
        let both = C::examples().map(|example| example.values());
        let answers_alone = |index: usize| {
            Ok::<_, Error>(!self.sample(&both[index..=index], EXAMPLE_LIMIT)?.0.answers.is_empty())
        };
        let (run, status) = self.sample(&both, EXAMPLE_LIMIT)?;
        Ok(match (run.answers.len(), status.and_then(|status| status.code())) {
            (1, Some(0)) => true,
            (0, Some(_)) => answers_alone(0)? && answers_alone(1)?,
            _ => false,
        })
    }

    /// A run that waits for at least one line, and how the program ended if that came first.
    fn sample(
        &self,
        cases: &[Vec<String>],
        limit: Duration,
    ) -> Result<(Run, Option<ExitStatus>), Error> {
        let (mut process, mut output) = self.start(cases)?;
        let (count, limits) = (cases.len().max(1), (Some(limit), self.start_up));
        let run = block_on(gather(&mut process, &mut output, count, limits, &mut |_, _| true))?;
        let status = process.status()?.filter(|_| matches!(run.ending, Ending::Crashed { .. }));
        Ok((run, status))
    }

    fn start(&self, cases: &[Vec<String>]) -> Result<(Process, Output), Error> {
        let mut process =
            self.launch.start(|command| command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let (mut stdin, stdout) = process.take_pipes().expect("both pipes were asked for");
        let input: String =
            cases.iter().map(|values| joined(values, self.separator) + "\n").collect();
        // A program that stops reading shows as one that stops answering.
        thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes()))?;
        let (sender, lines) = mpsc::sync_channel(1024);
        thread::Builder::new().spawn(move || send_lines(stdout, &sender))?;
        Ok((process, Output { lines, ended: None }))
    }

    /// Looks at what follows the answer to a lone case.
    async fn finish(
        &self,
        process: &mut Process,
        output: &mut Output,
        run: &mut Run,
    ) -> Result<(), Error> {
        // An answer too many would shift all later ones in a batch, and look like leaked state.
        let rest =
            gather(process, output, 1, (Some(GRACE), Duration::ZERO), &mut |_, _| true).await?;
        let types = [Answer::Number(0), Answer::Truth(true)];
        if let [extra] = &rest.answers[..]
            && types.iter().any(|like| like.read_like(extra).is_some())
        {
            run.answers[0] += &format!("\n{extra}");
        }
        // A contest counts a crash after the answer. A command's exit code is its own affair.
        let has_failed = process.status()?.is_some_and(|status| !status.success());
        if self.launch.workshop.is_some() && has_failed && rest.answers.is_empty() {
            *run = rest;
        }
        Ok(())
    }
}

impl Program for Command {
    async fn run(
        &self,
        cases: &[Vec<String>],
        limit: Option<Duration>,
        listener: Listener<'_>,
    ) -> Result<Run, Error> {
        let (mut process, mut output) = self.start(cases)?;
        let limits = (limit, 2 * self.start_up + START_UP_SLACK);
        if cases.len() > 1 {
            return gather(&mut process, &mut output, cases.len(), limits, listener).await;
        }
        let mut run = gather(&mut process, &mut output, 1, limits, &mut |_, _| true).await?;
        if run.ending == Ending::Answered {
            self.finish(&mut process, &mut output, &mut run).await?;
        }
        if let Some(answer) = run.answers.first() {
            listener(0, answer);
        }
        Ok(self.launch.tidy(run))
    }

    fn start_up(&self) -> Duration {
        self.start_up
    }

    fn slowdown(&self) -> u32 {
        self.launch.slowdown
    }

    fn delivery(&self) -> Delivery {
        self.delivery
    }
}

/// Sends each line that is not blank, until the pipe or the channel closes.
fn send_lines(pipe: impl Read, lines: &SyncSender<String>) {
    let (mut reader, mut line) = (BufReader::new(pipe), Vec::new());
    while let Ok(1..) = reader.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line) {
        let text = encoding_rs::UTF_8.decode_with_bom_removal(&line).0;
        if !text.trim().is_empty() && lines.send(text.trim().to_owned()).is_err() {
            return;
        }
        line.clear();
    }
}

struct Output {
    lines: Receiver<String>,
    /// When the process was seen to have ended. A child of its may still hold the pipe open.
    ended: Option<Instant>,
}

impl Lines for Output {
    fn next(&mut self, process: &mut Process) -> Result<Next, Error> {
        Ok(match self.lines.try_recv() {
            Ok(line) => Next::Line(line),
            Err(TryRecvError::Disconnected) => Next::Never,
            Err(TryRecvError::Empty) => {
                let given_up = process.has_ended()?
                    && self.ended.get_or_insert_with(Instant::now).elapsed() > GRACE;
                if given_up { Next::Never } else { Next::NotYet }
            }
        })
    }
}
