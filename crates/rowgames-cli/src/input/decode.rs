//! Turns bytes into text.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::Builder;
use std::time::Duration;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub(super) const PIECE_BYTES: usize = 64 << 10;

/// A byte-order mark names the encoding, or else `--encoding` does, or else it is UTF-8. A byte that
/// is not valid in it becomes [`STRAY`](super::words::STRAY).
pub(super) struct Decoder {
    text: Arc<Mutex<dyn BufRead + Send>>,
    /// In bytes, unless the input is a pipe.
    pub size: Option<u64>,
}

impl Decoder {
    pub fn new(
        bytes: impl Read + Send + 'static,
        size: Option<u64>,
        encoding: Option<&'static Encoding>,
    ) -> Self {
        let bytes = ShortFirstLine { bytes, missing: 3, has_ended: false };
        let text = DecodeReaderBytesBuilder::new()
            .encoding(encoding.or(Some(UTF_8)))
            .bom_override(true)
            .build_with_buffer(bytes, vec![0; PIECE_BYTES])
            .expect("the buffer has room for a character");
        Self { text: Arc::new(Mutex::new(BufReader::with_capacity(PIECE_BYTES, text))), size }
    }

    /// Waits for the next piece of text and gives it to `take`. It is empty at the end.
    pub fn next_piece<T>(&self, take: impl FnOnce(&str) -> T) -> io::Result<T> {
        let mut text = self.text.lock().unwrap_or_else(PoisonError::into_inner);
        let piece = str::from_utf8(text.fill_buf()?).map_err(io::Error::other)?;
        let (length, taken) = (piece.len(), take(piece));
        text.consume(length);
        Ok(taken)
    }

    /// Whether this is a pipe that sends nothing for so long. Another thread waits for the next
    /// piece, which is the one way to read with a time-out that works on every system.
    pub fn pauses_for(&self, time: Duration) -> bool {
        let (text, (arrived, arrival)) = (Arc::clone(&self.text), mpsc::channel());
        let wait = move || arrived.send(text.lock().is_ok_and(|mut text| text.fill_buf().is_ok()));
        self.size.is_none()
            && (Builder::new().spawn(wait).is_err() || arrival.recv_timeout(time).is_err())
    }
}

/// The decoder yields nothing until it has three bytes or a read comes back empty. A pipe may send
/// `+` and a line end and wait for the answer, so such a line is followed by one empty read.
struct ShortFirstLine<R> {
    bytes: R,
    missing: usize,
    has_ended: bool,
}

impl<R: Read> Read for ShortFirstLine<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.has_ended && std::mem::take(&mut self.missing) > 0 {
            return Ok(0);
        }
        let count = self.bytes.read(buffer)?;
        self.missing = self.missing.saturating_sub(count);
        self.has_ended = matches!(buffer[..count], [.., b'\n' | b'\r']);
        Ok(count)
    }
}
