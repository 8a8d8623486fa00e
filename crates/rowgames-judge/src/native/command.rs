//! Any program that reads a case a line and prints an answer a line.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{self, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use rowgames::CancelToken;

use super::process::{GRACE, Keep, Process};
use super::{Lines, Next, START_UP_LIMIT, block_on, gather};
use crate::case::line_of;
use crate::program::{Delivery, Ending, Listener, Program, Run};
use crate::{Answer, Error};

/// No answer is this long, so a longer line is cut into several wrong ones.
const LINE_BYTES: u64 = 200;
/// Added to the measured start-up, which varies.
const START_UP_SLACK: Duration = Duration::from_millis(100);

/// A solution that is a command. It gets all of its input at once, so it need not flush.
#[derive(Debug)]
pub struct Command {
    program: OsString,
    arguments: Vec<OsString>,
    cancel: CancelToken,
    start_up: Duration,
}

impl Command {
    /// Runs the command once with no input, to learn how long it takes to start.
    ///
    /// # Errors
    ///
    /// When it cannot be started, or is cancelled.
    pub fn new(
        program: OsString,
        arguments: Vec<OsString>,
        cancel: CancelToken,
    ) -> Result<Self, Error> {
        let mut command = Self { program, arguments, cancel, start_up: Duration::ZERO };
        let began = Instant::now();
        let (mut process, mut output) = command.start(&[])?;
        // One that waits for good at the end of its input, or just loops, is given no allowance.
        let limits = (Some(START_UP_LIMIT / 2), Duration::ZERO);
        if block_on(gather(&mut process, &mut output, 1, limits, &mut |_, _| true))?.ending
            != Ending::Stalled
        {
            command.start_up = began.elapsed();
        }
        Ok(command)
    }

    fn start(&self, cases: &[Vec<String>]) -> Result<(Process, Output), Error> {
        let mut command = process::Command::new(&self.program);
        command.args(&self.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = Process::start(&mut command, Keep::End, &self.cancel)?;
        let (mut stdin, stdout) = process.take_pipes().expect("both pipes were asked for");
        let input: String = cases.iter().map(|values| line_of(values) + "\n").collect();
        // A program that stops reading shows as one that stops answering.
        thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes()))?;
        let (sender, lines) = mpsc::sync_channel(1024);
        thread::Builder::new().spawn(move || send_lines(stdout, &sender))?;
        Ok((process, Output { lines, ended: None }))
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
        let mut run = gather(&mut process, &mut output, cases.len(), limits, listener).await?;
        // An answer too many would shift all later ones in a batch, and look like leaked state.
        if let [answer] = &mut run.answers[..]
            && cases.len() == 1
            && let Ok(extra) = output.lines.recv_timeout(GRACE)
        {
            let types = [Answer::Number(0), Answer::Truth(true)];
            if types.iter().any(|like| like.read_like(&extra).is_some()) {
                *answer = format!("{answer}\n{extra}");
            }
        }
        Ok(run)
    }

    fn delivery(&self) -> Delivery {
        Delivery::Buffered
    }

    fn start_up(&self) -> Duration {
        self.start_up
    }
}

/// Sends each line that is not blank, until the pipe or the channel closes.
fn send_lines(pipe: impl Read, lines: &SyncSender<String>) {
    let (mut reader, mut line) = (BufReader::new(pipe), Vec::new());
    while let Ok(1..) = reader.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line) {
        let text = String::from_utf8_lossy(&line);
        let text = text.trim_start_matches('\u{feff}').trim();
        if !text.is_empty() && lines.send(text.to_owned()).is_err() {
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
