//! Turns bytes into text.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub(super) const PIECE_BYTES: usize = 64 << 10;

/// A byte-order mark names the encoding, or else `--encoding` does, or else it is UTF-8. A byte that
/// is not valid in it becomes [`STRAY`](super::words::STRAY).
pub(super) struct Decoder(Arc<Mutex<dyn BufRead + Send>>);

impl Decoder {
    pub fn new(bytes: impl Read + Send + 'static, encoding: Option<&'static Encoding>) -> Self {
        let text = DecodeReaderBytesBuilder::new()
            .encoding(encoding.or(Some(UTF_8)))
            .bom_override(true)
            .build_with_buffer(
                ShortFirstLine { bytes, missing: 3, ended: false },
                vec![0; PIECE_BYTES],
            )
            .expect("the buffer has room for a character");
        Self(Arc::new(Mutex::new(BufReader::with_capacity(PIECE_BYTES, text))))
    }

    /// Waits for the next piece of text and gives it to `take`. It is empty at the end.
    pub fn next_piece<T>(&self, take: impl FnOnce(&str) -> T) -> io::Result<T> {
        let mut text = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let piece = str::from_utf8(text.fill_buf()?).map_err(io::Error::other)?;
        let (length, taken) = (piece.len(), take(piece));
        text.consume(length);
        Ok(taken)
    }

    /// Whether the next piece comes within `patience`. Another thread waits for it, which is the one
    /// way to read with a time-out that works on every system.
    pub fn continues_within(&self, patience: Duration) -> bool {
        let (text, (arrived, arrival)) = (Arc::clone(&self.0), mpsc::channel());
        let wait = move || arrived.send(text.lock().is_ok_and(|mut text| text.fill_buf().is_ok()));
        std::thread::Builder::new().spawn(wait).is_ok() && arrival.recv_timeout(patience).is_ok()
    }
}

/// The decoder yields nothing until it has three bytes or a read comes back empty. A pipe may send
/// `+` and a line end and wait for the answer, so such a line is followed by one empty read.
struct ShortFirstLine<R> {
    bytes: R,
    missing: usize,
    ended: bool,
}

impl<R: Read> Read for ShortFirstLine<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ended && std::mem::take(&mut self.missing) > 0 {
            return Ok(0);
        }
        let count = self.bytes.read(buffer)?;
        self.missing = self.missing.saturating_sub(count);
        self.ended = matches!(buffer[..count], [.., b'\n' | b'\r']);
        Ok(count)
    }
}
