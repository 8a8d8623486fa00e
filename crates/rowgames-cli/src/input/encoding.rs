//! Tells UTF-8 from UTF-16, and text from files that are not text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The encoding that `start` must be decoded from, if it is not UTF-8, or why it is not text.
pub(super) fn sniff(start: &[u8]) -> Result<Option<&'static Encoding>, &'static str> {
    let start = &start[..start.len().min(1024)];
    match start {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            return Err("it is UTF-32; save it as UTF-8");
        }
        [0xFF, 0xFE, ..] => return Ok(Some(UTF_16LE)),
        [0xFE, 0xFF, ..] => return Ok(Some(UTF_16BE)),
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            return Err("it is a spreadsheet or an archive, not text; save it as CSV");
        }
        [0x1F, 0x8B, ..] => return Err("it is compressed with gzip; unpack it first"),
        _ => {}
    }
    // With no byte-order mark, UTF-16 shows as ASCII with a zero in every other byte.
    let units = start.as_chunks::<2>().0;
    for (encoding, low, high) in [(UTF_16LE, 0, 1), (UTF_16BE, 1, 0)] {
        let ascii = units.iter().filter(|unit| unit[high] == 0 && unit[low] >= b'\t').count();
        if ascii * 4 > units.len() * 3 {
            return Ok(Some(encoding));
        }
    }
    // A stray control character spoils one case. Random bytes have one in ten.
    let controls = start.iter().filter(|byte| matches!(byte, 0..=8 | 14..=26 | 28..=31)).count();
    if controls >= 8.max(start.len() / 20) {
        return Err("it is binary data, not text");
    }
    Ok(None)
}

/// Text that is not UTF-8 is taken for Windows-1252, in which older editors and spreadsheets save
/// curly quotes and accents. Values are ASCII, so a wrong guess cannot change one that is valid.
#[inline]
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}
