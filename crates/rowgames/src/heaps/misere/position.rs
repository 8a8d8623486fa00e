//! A sum of heaps, in a form that equal sums share.

/// One of the games in a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Part {
    /// A game that equals a Nim heap of this size in every misère sum.
    Nim(u64),
    /// A heap of this size under the rule being played.
    Heap(u64),
}

/// A multiset of parts.
///
/// Even in misère play, a Nim heap of 1 plus a Nim heap of n equals one of n XOR 1. So only even
/// Nim heaps are listed, and the ones left over are a single bit.
#[derive(Clone, Debug, Default)]
pub(super) struct Position {
    /// Each distinct part in order, with how many there are of it.
    parts: Vec<(Part, u64)>,
    spare_one: bool,
}

impl Position {
    pub(super) fn add(&mut self, part: Part, count: u64) {
        let Some(part) = self.split_off_ones(part, count) else { return };
        match self.find(part) {
            Ok(at) => self.parts[at].1 += count,
            Err(at) => self.parts.insert(at, (part, count)),
        }
    }

    /// The position after a move that turns `part`, which must be in it, into `leaves`.
    pub(super) fn after(&self, part: Part, leaves: [Part; 2]) -> Self {
        let mut parts = Vec::with_capacity(self.parts.len() + leaves.len());
        parts.extend_from_slice(&self.parts);
        let mut next = Self { parts, ..*self };
        if let Some(part) = next.split_off_ones(part, 1) {
            let at = next.find(part).expect("a move is made in one of the position's parts");
            next.parts[at].1 -= 1;
            if next.parts[at].1 == 0 {
                next.parts.remove(at);
            }
        }
        for leaf in leaves {
            next.add(leaf, 1);
        }
        next
    }

    /// Each distinct part, with how many there are of it.
    pub(super) fn largest_first(&self) -> impl Iterator<Item = (Part, u64)> {
        self.parts.iter().rev().copied().chain(self.spare_one.then_some((Part::Nim(1), 1)))
    }

    /// Whether the mover wins, if every part is a Nim heap. This is Bouton's rule: as in normal
    /// play, unless no heap is larger than 1.
    pub(super) fn nim_outcome(&self) -> Option<bool> {
        let mut sum = u64::from(self.spare_one);
        for &(part, count) in self.parts.iter().rev() {
            let Part::Nim(size) = part else { return None };
            sum ^= size * (count % 2);
        }
        Some(if self.parts.is_empty() { sum == 0 } else { sum != 0 })
    }

    pub(super) fn bytes(&self) -> usize {
        self.parts.capacity() * size_of::<(Part, u64)>()
    }

    /// Replaces `key` with a few bytes that stand for this position alone, and never end in 0.
    pub(super) fn write_key(&self, key: &mut Vec<u8>) {
        key.clear();
        key.push(1 + u8::from(self.spare_one));
        for &(part, count) in &self.parts {
            let (size, is_heap) = match part {
                Part::Nim(size) => (size, false),
                Part::Heap(size) => (size, true),
            };
            write_number(
                key,
                u128::from(size) << 2 | u128::from(is_heap) << 1 | u128::from(count > 1),
            );
            if count > 1 {
                write_number(key, count.into());
            }
        }
    }

    /// Moves the odd token of `count` Nim heaps to the spare bit, and returns what is left of one.
    fn split_off_ones(&mut self, part: Part, count: u64) -> Option<Part> {
        let Part::Nim(size) = part else { return Some(part) };
        self.spare_one ^= size & count & 1 == 1;
        (size > 1).then_some(Part::Nim(size & !1))
    }

    fn find(&self, part: Part) -> Result<usize, usize> {
        self.parts.binary_search_by_key(&part, |&(part, _)| part)
    }
}

/// Seven bits a byte, lowest first, with the top bit set in every byte but the last.
fn write_number(key: &mut Vec<u8>, mut number: u128) {
    while number >= 0x80 {
        key.push(number as u8 | 0x80);
        number >>= 7;
    }
    key.push(number as u8);
}
