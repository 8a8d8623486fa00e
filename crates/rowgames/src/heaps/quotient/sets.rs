//! Sets of a monoid's elements, as slices of words with a bit for each element.

use super::effort::{Effort, bytes_of};
use super::monoid::Element;
use crate::Limit;

const WORD: usize = u64::BITS as usize;

/// The empty set, in a monoid of this order.
pub(super) fn empty(order: usize, effort: &mut Effort) -> Result<Vec<u64>, Limit> {
    effort.filled(0, order.div_ceil(WORD))
}

#[inline]
pub(super) fn contains(set: &[u64], element: Element) -> bool {
    set[element as usize / WORD] >> (element as usize % WORD) & 1 != 0
}

#[inline]
pub(super) fn insert(set: &mut [u64], element: Element) {
    insert_if(set, element, true);
}

/// For a condition that a branch would mispredict.
#[inline]
pub(super) fn insert_if(set: &mut [u64], element: Element, condition: bool) {
    set[element as usize / WORD] |= u64::from(condition) << (element as usize % WORD);
}

#[inline]
pub(super) fn insert_all(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word |= other);
}

#[inline]
pub(super) fn remove_all(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word &= !other);
}

/// Adds the elements to which `map` sends those of `other`.
pub(super) fn insert_image(set: &mut [u64], other: &[u64], map: &[Element]) {
    members(other).for_each(|element| insert(set, map[element as usize]));
}

/// The elements that `map` sends into `set`.
pub(super) fn preimage(
    set: &[u64],
    map: &[Element],
    effort: &mut Effort,
) -> Result<Vec<u64>, Limit> {
    let mut preimage = empty(map.len(), effort)?;
    insert_preimage(&mut preimage, set, map);
    effort.spend(map.len())?;
    Ok(preimage)
}

/// Adds each element that `map` sends into `other`.
pub(super) fn insert_preimage(set: &mut [u64], other: &[u64], map: &[Element]) {
    for (word, images) in set.iter_mut().zip(map.chunks(WORD)) {
        *word |= images.iter().rfold(0, |bits, &x| bits << 1 | u64::from(contains(other, x)));
    }
}

#[inline]
pub(super) fn is_subset(set: &[u64], other: &[u64]) -> bool {
    set.iter().zip(other).all(|(word, other)| word & !other == 0)
}

#[inline]
pub(super) fn is_disjoint(set: &[u64], other: &[u64]) -> bool {
    set.iter().zip(other).all(|(word, other)| word & other == 0)
}

pub(super) fn len(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

/// The elements of `set`, in order.
#[inline]
pub(super) fn members(set: &[u64]) -> impl Iterator<Item = Element> {
    let (mut index, mut rest) = (0, set[0]);
    std::iter::from_fn(move || {
        while rest == 0 {
            index += 1;
            rest = *set.get(index)?;
        }
        let bit = rest.trailing_zeros();
        rest &= rest - 1;
        Some((index * WORD) as Element + bit)
    })
}

/// A numbered list of sets of one monoid, in one allocation.
pub(super) struct Sets {
    words_per_set: usize,
    words: Vec<u64>,
}

impl Sets {
    /// `count` empty sets, in a monoid of this order.
    pub(super) fn new(order: usize, count: usize, effort: &mut Effort) -> Result<Self, Limit> {
        let words_per_set = order.div_ceil(WORD);
        Ok(Self { words_per_set, words: effort.filled(0, words_per_set.saturating_mul(count))? })
    }

    pub(super) fn len(&self) -> usize {
        self.words.len() / self.words_per_set
    }

    #[inline]
    pub(super) fn get(&self, index: u32) -> &[u64] {
        &self.words[index as usize * self.words_per_set..][..self.words_per_set]
    }

    #[inline]
    pub(super) fn get_mut(&mut self, index: u32) -> &mut [u64] {
        &mut self.words[index as usize * self.words_per_set..][..self.words_per_set]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks_exact(self.words_per_set)
    }

    /// Adds an empty set, and lends it.
    pub(super) fn push(&mut self, effort: &mut Effort) -> Result<&mut [u64], Limit> {
        effort.reserve(&mut self.words, self.words_per_set)?;
        let start = self.words.len();
        self.words.resize(start + self.words_per_set, 0);
        Ok(&mut self.words[start..])
    }

    /// The same sets, in a finer monoid whose elements `map` sends to this one's.
    pub(super) fn preimages(&self, map: &[Element], effort: &mut Effort) -> Result<Self, Limit> {
        let mut finer = Self::new(map.len(), self.len(), effort)?;
        for (index, set) in (0..).zip(self.iter()) {
            insert_preimage(finer.get_mut(index), set, map);
            effort.spend(map.len())?;
        }
        Ok(finer)
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.words)
    }
}
