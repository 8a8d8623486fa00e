//! The text that has been read and not yet used, with `\n` for every kind of line end.

use std::fmt::Display;
use std::mem;
use std::ops::Range;

use super::case::{Event, Place, Problem};
use super::decode::{Decoder, PIECE_BYTES};
use super::line::{Line, Sink};
use super::schema::Schema;
use super::words::STRAY;
use crate::error::{Error, Result};
use crate::options::process_memory_limit;
use crate::process::{interrupt, memory};

/// The longest line or JSON value, in MiB.
const MAX_LINE_MIB: usize = 256;
/// A line that gets this long may be all that its file holds, so it gets room for that at once.
const LONG_LINE: usize = 256 << 10;

/// Offsets count bytes from the start of the unread text.
pub(super) struct Lines<'a> {
    name: &'a str,
    pub decoder: Decoder,
    /// An empty line at the place where the unread text starts.
    pub here: Line<'a>,
    text: String,
    used: usize,
    pub has_ended: bool,
    /// The last character read was `\r`, so a `\n` that comes next belongs to it.
    after_return: bool,
    has_strays: bool,
    has_noted_strays: bool,
}

impl<'a> Lines<'a> {
    pub fn new(name: &'a str, decoder: Decoder, schema: Schema, sink: &'a Sink<'a>) -> Self {
        Self {
            name,
            decoder,
            here: Line { text: "", start: Place::start_of(1), schema, sink },
            text: String::new(),
            used: 0,
            has_ended: false,
            after_return: false,
            has_strays: false,
            has_noted_strays: false,
        }
    }

    #[inline]
    pub fn unread(&self) -> &str {
        &self.text[self.used..]
    }

    #[inline]
    pub fn up_to(&self, end: usize) -> Line<'_> {
        Line { text: &self.unread()[..end], ..self.here }
    }

    pub fn consume(&mut self, length: usize) {
        self.here.start = self.here.start.after(&self.unread()[..length]);
        self.used += length;
    }

    /// Consumes the line that ends at `end`, and its line end.
    #[inline]
    pub fn consume_line(&mut self, end: usize) {
        self.here.start = Place::start_of(self.here.start.line + 1);
        self.used = self.text.len().min(self.used + end + 1);
    }

    pub fn replace(&mut self, range: Range<usize>, with: &str) {
        self.text.replace_range(self.used + range.start..self.used + range.end, with);
    }

    /// The first offset from `from` on that `search` finds, or else that of the input's end.
    #[inline]
    pub fn find(
        &mut self,
        mut from: usize,
        search: impl Fn(&str) -> Option<usize>,
    ) -> Result<usize> {
        loop {
            if let Some(found) = search(&self.unread()[from..]) {
                return Ok(from + found);
            }
            from = self.unread().len();
            if !self.read_more()? {
                return Ok(from);
            }
        }
    }

    /// Where the line that starts at `from` ends, or `None` if no line starts there.
    #[inline]
    pub fn line_end(&mut self, from: usize) -> Result<Option<usize>> {
        let search = |text: &str| memchr::memchr(b'\n', text.as_bytes());
        let end = self.find(from.min(self.unread().len()), search)?;
        self.note_strays(end)?;
        Ok((from < self.unread().len()).then_some(end))
    }

    /// The first byte that could not be decoded gets a note, if it comes before `end`.
    #[inline]
    pub fn note_strays(&mut self, end: usize) -> Result<()> {
        let is_due = self.has_strays && !self.has_noted_strays;
        let Some(at) = is_due.then(|| self.unread()[..end].find(STRAY)).flatten() else {
            return Ok(());
        };
        self.has_noted_strays = true;
        self.up_to(end).part(&self.unread()[at..]).note(
            "this byte is not UTF-8; beside a value, such a byte counts as a quote or a space \
             (--encoding windows-1252 reads the usual ones exactly)",
        )
    }

    /// It returns false at the end of the input.
    #[cold]
    pub fn read_more(&mut self) -> Result<bool> {
        if self.has_ended {
            return Ok(false);
        }
        (self.here.sink)(Event::Waiting)?;
        interrupt::check()?;
        self.make_room()?;
        let append = |piece: &str| {
            self.has_ended = piece.is_empty();
            self.has_strays |= !piece.is_ascii() && piece.contains(STRAY);
            if !self.after_return && memchr::memchr(b'\r', piece.as_bytes()).is_none() {
                return self.text.push_str(piece);
            }
            for part in piece.split_inclusive('\r') {
                let part = part.strip_prefix('\n').filter(|_| self.after_return).unwrap_or(part);
                self.after_return = part.ends_with('\r');
                self.text.push_str(part.trim_end_matches('\r'));
                self.text.extend(self.after_return.then_some('\n'));
            }
        };
        let read = interrupt::blocking(|| self.decoder.next_piece(append));
        read.map(|()| !self.has_ended).map_err(|cause| self.unreadable(cause))
    }

    /// An error that ends the reading at this place.
    pub fn refusal(&self, message: impl Display) -> Error {
        self.refuse(self.here.lack(message))
    }

    pub fn refuse(&self, problem: Problem) -> Error {
        Error::bad_input(problem.describe(self.name))
    }

    pub fn unreadable(&self, cause: impl Display) -> Error {
        Error::bad_input(format!("cannot read {}: {cause}", self.name))
    }

    fn make_room(&mut self) -> Result<()> {
        self.text.drain(..mem::take(&mut self.used));
        let (held, most) = (self.text.len(), MAX_LINE_MIB << 20);
        let whole = self.decoder.size.unwrap_or(0).min(most as u64) as usize + 2 * PIECE_BYTES;
        let wants_whole = held >= LONG_LINE && self.text.capacity() < whole;
        if wants_whole && self.text.try_reserve_exact(whole - held).is_ok() {
            memory::prefer_huge_pages(&self.text);
        }
        let bound = if held > most {
            return Err(self.refusal(format!("the line passes the limit of {MAX_LINE_MIB} MiB")));
        } else if process_memory_limit().is_some_and(|limit| held > limit) {
            "--memory-limit allows"
        } else if self.text.try_reserve(PIECE_BYTES).is_err() {
            "the system gives"
        } else {
            return Ok(());
        };
        let message = format!("the line needs more memory than {bound}, so reading stops here");
        Err(Error::gave_up(self.refusal(message)))
    }
}
