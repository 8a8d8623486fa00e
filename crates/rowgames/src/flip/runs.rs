//! Finds the runs of pluses in a row's words.

use std::ops::Range;

/// The characters in one word of a row.
pub(super) const WORD: usize = u64::BITS as usize;

/// Each run in turn, found from the edges: the characters that differ from the one before.
pub(super) struct Runs<'a> {
    words: &'a [u64],
    /// How many words have been loaded.
    loaded: usize,
    /// The edges in the last word loaded that are still to come.
    edges: u64,
    /// The last character of that word.
    last_bit: u64,
}

impl<'a> Runs<'a> {
    pub(super) fn new(words: &'a [u64]) -> Self {
        Self { words, loaded: 0, edges: 0, last_bit: 0 }
    }

    #[inline]
    fn next_edge(&mut self) -> Option<usize> {
        while self.edges == 0 {
            let word = *self.words.get(self.loaded)?;
            self.loaded += 1;
            self.edges = word ^ (word << 1 | self.last_bit);
            self.last_bit = word >> (WORD - 1);
        }
        let bit = self.edges.trailing_zeros() as usize;
        self.edges &= self.edges - 1;
        Some((self.loaded - 1) * WORD + bit)
    }
}

impl Iterator for Runs<'_> {
    type Item = Range<usize>;

    #[inline]
    fn next(&mut self) -> Option<Range<usize>> {
        let start = self.next_edge()?;
        Some(start..self.next_edge().unwrap_or(self.words.len() * WORD))
    }
}

/// Runs shorter than this are handled with no branch, which in a random row is nearly all.
const BRANCHLESS_LAYERS: usize = 10;

/// The XOR of `value(length)` over all runs, a word at a time. `value(0)` must be 0, and
/// `value` may be asked about any length below 64, whether or not there is such a run.
///
/// A run that touches an end of its word is looked up by itself. The others are never visited,
/// because equal runs cancel and only the parity of their number matters. Layer k marks where
/// k + 1 pluses in a row start, so a run of n marks it n - k times:
///
/// ```text
/// word     -++++-++-
/// layer 0  .1111.11.
/// layer 1  .111..1..
/// layer 2  .11......
/// layer 3  .1.......
/// ```
///
/// In layers k and k + 2 together, a run of exactly k + 1 has one mark, and any other run has an
/// even number. XOR keeps that parity, so the layers of all the words are folded into one set.
pub(super) fn xor_over_runs(words: &[u64], value: impl Fn(usize) -> u64) -> u64 {
    let mut layers = [0u64; WORD + 2];
    let (mut sum, mut open_run, mut depth) = (0, 0, BRANCHLESS_LAYERS);
    for &word in words {
        if word == u64::MAX {
            open_run += WORD;
            continue;
        }
        sum ^= value(open_run + word.trailing_ones() as usize);
        open_run = word.leading_ones() as usize;
        let mut marks = word & (word + 1) & (u64::MAX >> open_run);
        for layer in &mut layers[..BRANCHLESS_LAYERS] {
            *layer ^= marks;
            marks &= marks >> 1;
        }
        let mut layer = BRANCHLESS_LAYERS;
        while marks != 0 {
            layers[layer] ^= marks;
            marks &= marks >> 1;
            layer += 1;
            depth = depth.max(layer);
        }
    }
    // A product and not a branch, which a batch of short rows would mispredict half the time.
    let parity = |k: usize| u64::from((layers[k] ^ layers[k + 2]).count_ones() % 2);
    (0..depth).fold(sum ^ value(open_run), |sum, k| sum ^ (parity(k) * value(k + 1)))
}
