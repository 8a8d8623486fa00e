//! Saves a table's values and reads them back. docs/heaps.md has the format.

use std::io::{self, Read, Write};

use super::{Rule, Table, plain};
use crate::{Budget, Limit};

/// The high bit and the line ends show up a copy that was made in text mode.
const MAGIC: [u8; 12] = *b"\x89ROWHEAP\r\n\x1a\n";
const VERSION: u32 = 1;
/// How many values stand between two checksums.
const VALUES_PER_CHUNK: usize = 1 << 16;
/// How many of the first values are computed again when a checkpoint is read.
const RECOMPUTED: usize = 64;

/// Why a checkpoint cannot be read. Each message is a clause to follow the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// It does not start as a checkpoint does.
    #[error("it is not a checkpoint")]
    NotCheckpoint,
    /// A later version of the format is in it.
    #[error("it is a version {version} checkpoint, and this program reads up to version {VERSION}")]
    #[non_exhaustive]
    NewerVersion {
        /// Its version.
        version: u32,
    },
    /// It holds the values of another rule.
    #[error("it is a checkpoint of another rule, {found}")]
    #[non_exhaustive]
    OtherRule {
        /// Its rule.
        found: Rule,
    },
    /// It was cut short or changed.
    #[error("it is damaged: {cause}")]
    #[non_exhaustive]
    Damaged {
        /// What is wrong with it.
        cause: &'static str,
    },
    /// The budget ran out while it was read.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// The reader failed.
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for CheckpointError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Damaged { cause: "it ends too soon" },
            _ => Self::Io(error),
        }
    }
}

impl Table {
    /// Writes the rule and its values, in large pieces, and flushes `writer`.
    ///
    /// ```
    /// use rowgames::{Budget, heaps::Table};
    ///
    /// let mut table = Table::new("0.6".parse()?);
    /// table.extend_to(1000, &Budget::default())?;
    /// let mut bytes = Vec::new();
    /// table.write_checkpoint(&mut bytes)?;
    /// let resumed = Table::read_checkpoint(&bytes[..], table.rule(), &Budget::default())?;
    /// assert_eq!(resumed.computed_to(), 1000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `writer` fails.
    pub fn write_checkpoint(&self, writer: impl Write) -> io::Result<()> {
        let mut sections = Sections::new(writer);
        let rule = self.rule().to_string();
        let width: u32 =
            if self.values.iter().fold(0, |all, value| all | value) > 255 { 2 } else { 1 };
        sections.write(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
        let count = (self.values.len() as u64).to_le_bytes();
        let rule_len = (rule.len() as u32).to_le_bytes();
        sections.write(&[&count[..], &width.to_le_bytes(), &rule_len].concat())?;
        sections.write(rule.as_bytes())?;
        for chunk in self.values.chunks(VALUES_PER_CHUNK) {
            sections.write(&match width {
                1 => chunk.iter().map(|&value| value as u8).collect::<Vec<_>>(),
                _ => chunk.iter().flat_map(|value| value.to_le_bytes()).collect(),
            })?;
        }
        sections.stream.flush()
    }

    /// Reads a checkpoint of `rule`, to the end of `reader`. Memory is taken only as values
    /// arrive, whatever the header claims.
    ///
    /// The checksums show up accidents, not forgery: only the first values are computed again.
    ///
    /// # Errors
    ///
    /// If it is not a whole checkpoint of `rule`, `reader` fails, or the budget runs out.
    pub fn read_checkpoint(
        reader: impl Read,
        rule: &Rule,
        budget: &Budget,
    ) -> Result<Self, CheckpointError> {
        let mut sections = Sections::new(reader);
        sections.read_version()?;
        let header = sections.read(16)?;
        let (count, width) = (number(&header[..8]), number(&header[8..12]) as usize);
        let rule_len = number(&header[12..]) as usize;
        let is_possible = count > 0 && matches!(width, 1 | 2) && rule_len <= Rule::MAX_DIGITS + 2;
        require(is_possible, "its header is impossible")?;
        let found = String::from_utf8(sections.read(rule_len)?).ok();
        match found.and_then(|text| text.parse::<Rule>().ok()) {
            None => return Err(CheckpointError::Damaged { cause: "it names no rule" }),
            Some(found) if found != *rule => return Err(CheckpointError::OtherRule { found }),
            Some(_) => {}
        }

        let values = sections.read_values(count, width, budget)?;
        require(sections.read_up_to(1)?.is_empty(), "it goes on after its last value")?;
        let follows = |heap| plain::next_value(rule, &values[..heap]) == usize::from(values[heap]);
        let is_right = (0..values.len().min(RECOMPUTED)).all(follows);
        require(is_right && (count == 1 || !rule.is_nim()), "its values are not its rule's")?;
        Ok(Self::with_values(rule.clone(), values))
    }
}

fn require(holds: bool, cause: &'static str) -> Result<(), CheckpointError> {
    if holds { Ok(()) } else { Err(CheckpointError::Damaged { cause }) }
}

/// A little-endian number of up to eight bytes.
fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// A stream of sections, each followed by the CRC-32 of all the sections so far, so that one in
/// the wrong place is found out too.
struct Sections<T> {
    stream: T,
    crc: crc32fast::Hasher,
}

impl<T> Sections<T> {
    fn new(stream: T) -> Self {
        Self { stream, crc: crc32fast::Hasher::new() }
    }

    fn checksum_after(&mut self, section: &[u8]) -> [u8; 4] {
        self.crc.update(section);
        self.crc.clone().finalize().to_le_bytes()
    }
}

impl<W: Write> Sections<W> {
    fn write(&mut self, section: &[u8]) -> io::Result<()> {
        let checksum = self.checksum_after(section);
        self.stream.write_all(section)?;
        self.stream.write_all(&checksum)
    }
}

impl<R: Read> Sections<R> {
    fn read(&mut self, len: usize) -> Result<Vec<u8>, CheckpointError> {
        let mut section = vec![0; len + 4];
        self.stream.read_exact(&mut section)?;
        let stored = section.split_off(len);
        require(stored == self.checksum_after(&section), "a checksum does not match")?;
        Ok(section)
    }

    fn read_up_to(&mut self, len: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream.by_ref().take(len as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn read_version(&mut self) -> Result<(), CheckpointError> {
        let start = self.read_up_to(MAGIC.len())?;
        if start.is_empty() || !MAGIC.starts_with(&start) {
            return Err(CheckpointError::NotCheckpoint);
        }
        self.crc.update(&start);
        match number(&self.read(4)?) as u32 {
            version if version > VERSION => Err(CheckpointError::NewerVersion { version }),
            version => require(version > 0, "its version is 0"),
        }
    }

    fn read_values(
        &mut self,
        count: u64,
        width: usize,
        budget: &Budget,
    ) -> Result<Vec<u16>, CheckpointError> {
        let (meter, mut memory) = (budget.start(), budget.reservation());
        let mut values: Vec<u16> = Vec::new();
        while (values.len() as u64) < count {
            meter.check("saved heaps", values.len() as u64, Some(count))?;
            let left = count - values.len() as u64;
            let len = left.min(VALUES_PER_CHUNK as u64) as usize;
            let bytes = self.read(len * width)?;
            if values.capacity() < values.len() + len {
                let more = left.min(len.max(values.len() / 8) as u64) as usize;
                memory.resize((values.len() + more) * size_of::<u16>())?;
                values.try_reserve_exact(more).map_err(|_| Limit::Memory)?;
            }
            match width {
                1 => values.extend(bytes.iter().map(|&byte| u16::from(byte))),
                _ => values.extend(bytes.as_chunks().0.iter().map(|&two| u16::from_le_bytes(two))),
            }
        }
        Ok(values)
    }
}
