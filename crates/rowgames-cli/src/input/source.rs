//! The bytes that have been read and not yet used, as UTF-8 with `\n` for every kind of line end.

use std::fmt::Display;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Event, Input, Place, Problem, Sink, encoding};
use crate::error::{Error, Result};
use crate::options;
use crate::process::{interrupt, memory};

/// The longest line or JSON object.
const MAX_LINE: usize = 256 << 20;
/// The longest that is not UTF-8, since decoding it takes up to three times its size.
const MAX_LEGACY_LINE: usize = 1 << 20;
/// A line that gets this long may be all that its file holds.
const LONG_LINE: usize = 256 << 10;
const READ_SIZE: usize = 64 << 10;

type Stream = Box<dyn Read + Send>;

/// A read that another thread makes, so that the wait for it can be given up.
enum Aside {
    Waiting(Receiver<(Stream, io::Result<Vec<u8>>)>),
    Done(io::Result<Vec<u8>>),
}

pub(super) struct Source {
    name: String,
    stream: Stream,
    interactive: bool,
    size: Option<u64>,
    aside: Option<Aside>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
    /// The last byte read was `\r`, so a `\n` that comes next belongs to it.
    after_return: bool,
    /// Where `start` is in the input.
    place: Place,
}

impl Source {
    pub fn open(Input { name, stream, interactive, size }: Input) -> Result<Self> {
        let mut source = Self {
            name,
            stream,
            interactive,
            size,
            aside: None,
            buffer: vec![0; READ_SIZE],
            start: 0,
            end: 0,
            ended: false,
            after_return: false,
            place: Place::start_of(1),
        };
        while source.end < 4 && !source.ended && !source.unread().contains(&b'\n') {
            source.end += source.read()?;
        }
        let sniffed = encoding::sniff(source.unread()).map_err(|cause| source.unreadable(cause))?;
        let count = std::mem::take(&mut source.end);
        if sniffed.is_some() {
            let rest = std::mem::replace(&mut source.stream, Box::new(io::empty()));
            let whole = io::Cursor::new(source.buffer[..count].to_vec()).chain(rest);
            source.stream =
                Box::new(DecodeReaderBytesBuilder::new().encoding(sniffed).build(whole));
            source.ended = false;
        } else {
            source.accept(count);
            if source.unread().starts_with("\u{FEFF}".as_bytes()) {
                source.start = 3;
            }
        }
        Ok(source)
    }

    #[inline]
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    #[inline]
    pub fn place(&self) -> Place {
        self.place
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    pub fn consume(&mut self, length: usize) {
        self.place = self.place.after(&self.unread()[..length]);
        self.start += length;
    }

    /// Consumes one line of this length, and its line end.
    #[inline]
    pub fn consume_line(&mut self, length: usize) {
        self.consume_lines(length, self.place.line + 1);
    }

    /// Consumes `length` bytes and a line end, after which line number `next` starts.
    #[inline]
    pub fn consume_lines(&mut self, length: usize, next: u64) {
        self.start = self.end.min(self.start + length + 1);
        self.place = Place::start_of(next);
    }

    /// The unread byte at `offset`, or `None` at the end of the input.
    #[inline]
    pub fn byte(&mut self, offset: usize, sink: &mut Sink<'_>) -> Result<Option<u8>> {
        while offset >= self.end - self.start {
            if !self.fill(sink)? {
                return Ok(None);
            }
        }
        Ok(Some(self.buffer[self.start + offset]))
    }

    /// The offset of the first byte from `offset` on that `search` finds, or of the input's end.
    #[inline]
    pub fn find(
        &mut self,
        mut offset: usize,
        search: impl Fn(&[u8]) -> Option<usize>,
        sink: &mut Sink<'_>,
    ) -> Result<usize> {
        loop {
            if let Some(found) = search(&self.unread()[offset..]) {
                return Ok(offset + found);
            }
            offset = self.unread().len();
            if !self.fill(sink)? {
                return Ok(offset);
            }
        }
    }

    /// Where the line that starts at `offset` ends, or `None` if no line starts there.
    #[inline]
    pub fn line_end(&mut self, offset: usize, sink: &mut Sink<'_>) -> Result<Option<usize>> {
        if self.byte(offset, sink)?.is_none() {
            return Ok(None);
        }
        self.find(offset, |bytes| memchr::memchr(b'\n', bytes), sink).map(Some)
    }

    /// The unread bytes in `range`, as text.
    #[inline]
    pub fn text(&self, range: std::ops::Range<usize>) -> Result<std::borrow::Cow<'_, str>> {
        let bytes = &self.unread()[range];
        if bytes.len() <= MAX_LEGACY_LINE {
            return Ok(encoding::decode(bytes));
        }
        let text = str::from_utf8(bytes).map_err(|_| self.refusal("the line is not UTF-8 text"))?;
        Ok(text.into())
    }

    /// The whole lines that are ready, given where the first one ends, and where the last one ends.
    /// Checking many lines at once for UTF-8 is much quicker than checking each.
    pub fn whole_lines(&self, first_end: usize) -> Result<(std::borrow::Cow<'_, str>, usize)> {
        let unread = self.unread();
        let last_end = |bytes: &[u8]| memchr::memrchr(b'\n', bytes).unwrap_or(first_end);
        let mut end = last_end(unread);
        loop {
            match str::from_utf8(&unread[..end]) {
                Ok(text) => return Ok((text.into(), end)),
                Err(error) if error.valid_up_to() > first_end => {
                    end = last_end(&unread[..error.valid_up_to()])
                }
                Err(_) => return Ok((self.text(0..first_end)?, first_end)),
            }
        }
    }

    /// Reads more. It returns false at the end of the input.
    #[cold]
    pub fn fill(&mut self, sink: &mut Sink<'_>) -> Result<bool> {
        if self.ended {
            return Ok(false);
        }
        sink(Event::Waiting)?;
        interrupt::check()?;
        self.make_room()?;
        let count = self.read()?;
        self.accept(count);
        Ok(!self.ended)
    }

    /// Whether more input, or its end, comes within `patience`.
    pub fn continues_within(&mut self, patience: Duration) -> bool {
        if !self.interactive || self.ended {
            return true;
        }
        self.aside = self.aside.take().or_else(|| self.read_aside());
        if let Some(Aside::Waiting(receiver)) = &self.aside
            && let Ok((stream, bytes)) = receiver.recv_timeout(patience)
        {
            (self.stream, self.aside) = (stream, Some(Aside::Done(bytes)));
        }
        matches!(self.aside, Some(Aside::Done(_)))
    }

    /// An error that ends the reading at this place.
    pub fn refusal(&self, message: impl Display) -> Error {
        self.refuse(&Problem::new(self.place, message))
    }

    pub fn refuse(&self, problem: &Problem) -> Error {
        Error::bad_input(problem.describe(&self.name))
    }

    fn out_of_memory(&self, bound: &str) -> Error {
        let message = format!("the line needs more memory than {bound}, so reading stops here");
        Error::gave_up(Problem::new(self.place, message).describe(&self.name))
    }

    fn unreadable(&self, cause: impl Display) -> Error {
        Error::bad_input(format!("cannot read {}: {cause}", self.name))
    }

    /// Lends the stream to a thread that waits until it has something to give. This is the one way
    /// to read with a time-out that works on every system.
    fn read_aside(&mut self) -> Option<Aside> {
        let ((lend, lent), (give_back, given)) = (mpsc::channel::<Stream>(), mpsc::channel());
        let wait = move || {
            let Ok(mut stream) = lent.recv() else { return };
            let mut bytes = vec![0; READ_SIZE];
            let result = stream.read(&mut bytes).map(|count| bytes[..count].to_vec());
            let _ = give_back.send((stream, result));
        };
        std::thread::Builder::new().spawn(wait).ok()?;
        lend.send(std::mem::replace(&mut self.stream, Box::new(io::empty()))).ok()?;
        Some(Aside::Waiting(given))
    }

    fn make_room(&mut self) -> Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.end > MAX_LINE {
            let limit = MAX_LINE >> 20;
            return Err(self.refusal(format!("the line is longer than the limit of {limit} MiB")));
        }
        if options::process_memory_limit().is_some_and(|limit| self.end > limit) {
            return Err(self.out_of_memory("--memory-limit allows"));
        }
        let wanted = self.end + READ_SIZE;
        if wanted > self.buffer.capacity() && !self.reserve_for_whole_file(wanted) {
            let capacity = (wanted + wanted / 2).min(MAX_LINE + READ_SIZE);
            if self.buffer.try_reserve_exact(capacity - self.buffer.len()).is_err() {
                return Err(self.out_of_memory("the system gives"));
            }
        }
        if wanted > self.buffer.len() {
            self.buffer.resize(wanted, 0);
        }
        Ok(())
    }

    /// Makes room for a long line in one step. Pages that are never written take no memory.
    fn reserve_for_whole_file(&mut self, wanted: usize) -> bool {
        let room = self.size.unwrap_or(0).min(MAX_LINE as u64) as usize + READ_SIZE;
        let reserved = (LONG_LINE..=room).contains(&wanted)
            && self.buffer.try_reserve_exact(room - self.buffer.len()).is_ok();
        if reserved {
            memory::prefer_huge_pages(&mut self.buffer);
        }
        reserved
    }

    /// Reads into the space after `end`.
    fn read(&mut self) -> Result<usize> {
        let limit = self.buffer.len().min(self.end + READ_SIZE);
        loop {
            let space = &mut self.buffer[self.end..limit];
            let result = match self.aside.take() {
                None => interrupt::blocking(|| self.stream.read(space)),
                Some(Aside::Done(bytes)) => bytes.and_then(|bytes| bytes.as_slice().read(space)),
                Some(Aside::Waiting(receiver)) => {
                    let (stream, bytes) =
                        interrupt::blocking(|| receiver.recv()).map_err(Error::fault)?;
                    (self.stream, self.aside) = (stream, Some(Aside::Done(bytes)));
                    continue;
                }
            };
            match result {
                Ok(count) => {
                    self.ended = count == 0;
                    return Ok(count);
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => interrupt::check()?,
                Err(error) => return Err(self.unreadable(error)),
            }
        }
    }

    /// Takes in `count` new bytes after `end`, and rewrites their line ends.
    fn accept(&mut self, count: usize) {
        let fresh = &mut self.buffer[self.end..self.end + count];
        let mut from = usize::from(self.after_return && fresh.first() == Some(&b'\n'));
        self.after_return = fresh.last() == Some(&b'\r');
        let mut kept = 0;
        while from < count {
            let stop = memchr::memchr(b'\r', &fresh[from..]).map_or(count, |found| from + found);
            if kept < from {
                fresh.copy_within(from..stop, kept);
            }
            kept += stop - from;
            from = stop + if fresh.get(stop + 1) == Some(&b'\n') { 2 } else { 1 };
            if stop < count {
                fresh[kept] = b'\n';
                kept += 1;
            }
        }
        self.end += kept;
    }
}
