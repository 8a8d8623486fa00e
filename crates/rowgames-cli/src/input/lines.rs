//! The text that has been read and not yet used, with `\n` for every kind of line end.

use std::fmt::Display;
use std::ops::Range;
use std::time::Duration;

use super::case::{Event, Line, Place, Problem, Sink};
use super::decode::{Decoder, PIECE_BYTES};
use super::words::{self, STRAY};
use crate::error::{Error, Result};
use crate::options::process_memory_limit;
use crate::process::{interrupt, memory};

/// The longest line or JSON value.
const MAX_LINE: usize = 256 << 20;
/// A line that gets this long may be all that its file holds, so it gets room for that at once.
const LONG_LINE: usize = 256 << 10;

/// Offsets count bytes from the start of the unread text.
pub(super) struct Lines {
    pub name: String,
    decoder: Decoder,
    /// In bytes, if the input is a file.
    size: Option<u64>,
    text: String,
    start: usize,
    /// Where `start` is in the input.
    pub place: Place,
    pub has_ended: bool,
    /// The last character read was `\r`, so a `\n` that comes next belongs to it.
    after_return: bool,
    has_strays: bool,
    has_noted_strays: bool,
}

impl Lines {
    pub fn new(name: &str, decoder: Decoder, size: Option<u64>) -> Self {
        Self {
            name: name.to_owned(),
            decoder,
            size,
            text: String::new(),
            start: 0,
            place: Place::start_of(1),
            has_ended: false,
            after_return: false,
            has_strays: false,
            has_noted_strays: false,
        }
    }

    #[inline]
    pub fn unread(&self) -> &str {
        &self.text[self.start..]
    }

    /// The unread text up to `end`.
    #[inline]
    pub fn line(&self, end: usize) -> Line<'_> {
        Line { text: &self.unread()[..end], number: self.place.line }
    }

    pub fn consume(&mut self, length: usize) {
        self.place = self.place.after(&self.unread()[..length]);
        self.start += length;
    }

    /// Consumes one line of this length, and its line end.
    #[inline]
    pub fn consume_line(&mut self, length: usize) {
        self.start = self.text.len().min(self.start + length + 1);
        self.place = Place::start_of(self.place.line + 1);
    }

    pub fn replace(&mut self, range: Range<usize>, with: &str) {
        self.text.replace_range(self.start + range.start..self.start + range.end, with);
    }

    /// The first offset from `from` on that `search` finds, or else that of the input's end.
    #[inline]
    pub fn find(
        &mut self,
        mut from: usize,
        search: impl Fn(&str) -> Option<usize>,
        sink: &mut Sink<'_>,
    ) -> Result<usize> {
        loop {
            if let Some(found) = search(&self.unread()[from..]) {
                return Ok(from + found);
            }
            from = self.unread().len();
            if !self.read_more(sink)? {
                return Ok(from);
            }
        }
    }

    /// Where the line that starts at `from` ends, or `None` if no line starts there.
    #[inline]
    pub fn line_end(&mut self, from: usize, sink: &mut Sink<'_>) -> Result<Option<usize>> {
        if from > self.unread().len() {
            return Ok(None);
        }
        let end = self.find(from, |text| memchr::memchr(b'\n', text.as_bytes()), sink)?;
        if self.has_strays && self.note_strays(from..end, sink)? {
            self.replace(from..end, &words::pair_strays(&self.unread()[from..end]));
        }
        Ok((from < self.unread().len()).then_some(end))
    }

    /// Whether `range` holds a byte that could not be decoded. The first such byte gets a note.
    pub fn note_strays(&mut self, range: Range<usize>, sink: &mut Sink<'_>) -> Result<bool> {
        let Some(found) = self.unread()[range.clone()].find(STRAY) else { return Ok(false) };
        if !std::mem::replace(&mut self.has_noted_strays, true) {
            let message = "this byte is not UTF-8; beside a value, such a byte counts as a quote \
                           or a space (--encoding windows-1252 reads the usual ones exactly)";
            let place = self.place.after(&self.unread()[..range.start + found]);
            sink(Event::Note(Problem::new(place, message)))?;
        }
        Ok(true)
    }

    /// It returns false at the end of the input.
    #[cold]
    pub fn read_more(&mut self, sink: &mut Sink<'_>) -> Result<bool> {
        if self.has_ended {
            return Ok(false);
        }
        sink(Event::Waiting)?;
        interrupt::check()?;
        self.make_room()?;
        let append = |piece: &str| {
            self.has_ended = piece.is_empty();
            self.has_strays |= !piece.is_ascii() && piece.contains(STRAY);
            for part in piece.split_inclusive('\r') {
                let part = part.strip_prefix('\n').filter(|_| self.after_return).unwrap_or(part);
                self.after_return = part.ends_with('\r');
                self.text.push_str(part.trim_end_matches('\r'));
                self.text.extend(self.after_return.then_some('\n'));
            }
        };
        let read = interrupt::blocking(|| self.decoder.next_piece(append));
        read.map_err(|cause| self.unreadable(cause))?;
        Ok(!self.has_ended)
    }

    /// Whether this is a pipe that sends nothing for so long.
    pub fn pauses_for(&self, time: Duration) -> bool {
        self.size.is_none() && !self.has_ended && !self.decoder.continues_within(time)
    }

    /// An error that ends the reading at this place.
    pub fn refusal(&self, message: impl Display) -> Error {
        self.refuse(&Problem::new(self.place, message))
    }

    pub fn refuse(&self, problem: &Problem) -> Error {
        Error::bad_input(problem.describe(&self.name))
    }

    pub fn unreadable(&self, cause: impl Display) -> Error {
        Error::bad_input(format!("cannot read {}: {cause}", self.name))
    }

    fn make_room(&mut self) -> Result<()> {
        self.text.drain(..std::mem::take(&mut self.start));
        let held = self.text.len();
        if held > MAX_LINE {
            let limit = MAX_LINE >> 20;
            return Err(self.refusal(format!("the line is longer than the limit of {limit} MiB")));
        }
        if let Some(size) = self.size.filter(|_| (LONG_LINE..2 * LONG_LINE).contains(&held))
            && self.text.try_reserve_exact(size.min(MAX_LINE as u64) as usize).is_ok()
        {
            memory::prefer_huge_pages(&self.text);
        }
        let bound = if process_memory_limit().is_some_and(|limit| held > limit) {
            "--memory-limit allows"
        } else if self.text.try_reserve(PIECE_BYTES).is_err() {
            "the system gives"
        } else {
            return Ok(());
        };
        let message = format!("the line needs more memory than {bound}, so reading stops here");
        Err(Error::gave_up(Problem::new(self.place, message).describe(&self.name)))
    }
}
