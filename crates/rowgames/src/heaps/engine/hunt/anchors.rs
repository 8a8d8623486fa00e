//! The few heaps whose splits reach nearly all of the values that a heap needs.
//!
//! The list learns: a split that took a search to find joins it, and a heap that has not lately
//! been the only way to some value leaves it. It decides the speed and never a result.

use std::collections::VecDeque;

/// How many heaps in a row are split together: the values in a vector of AVX2.
pub(super) const LANES: usize = 16;
/// How many anchors are read before any is marked. Their values fill half of the first cache.
const CHUNK: usize = 512;

#[derive(Clone, Copy)]
struct Anchor {
    heap: u32,
    value: u16,
    /// Whether it has been the only way to a value since it was last at the front of the list.
    was_needed: bool,
}

#[derive(Default)]
pub(super) struct Anchors {
    list: VecDeque<Anchor>,
}

impl Anchors {
    pub(super) fn len(&self) -> usize {
        self.list.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.list.capacity() * size_of::<Anchor>()
    }

    /// Marks in each of `sets` what the anchors reach from `first_tokens` and the numbers after it.
    /// There are up to [`LANES`] sets, in fours.
    #[inline(always)]
    pub(super) fn mark(&self, values: &[u16], first_tokens: usize, sets: &mut [&mut [u8]]) {
        let mut reached = [[0; LANES]; CHUNK];
        let (front, back) = self.list.as_slices();
        for anchors in front.chunks(CHUNK).chain(back.chunks(CHUNK)) {
            let mut count = 0;
            for anchor in anchors {
                let heap = anchor.heap as usize;
                let other = first_tokens - heap;
                let others = values.get(other..).and_then(|others| others.first_chunk::<LANES>());
                // Grundy's game has no split into equal heaps.
                if let Some(others) = others.filter(|_| heap.wrapping_sub(other) >= LANES) {
                    reached[count % CHUNK] = others.map(|other| other ^ anchor.value);
                    count += 1;
                }
            }
            for (word, sets) in sets.as_chunks_mut().0.iter_mut().enumerate() {
                mark_lanes(&reached[..count], word, sets);
            }
        }
    }

    /// Notes which anchors are the only one to reach some value below `needed` from `tokens`.
    pub(super) fn credit(&mut self, values: &[u16], tokens: usize, needed: u16) {
        const NONE: u32 = u32::MAX;
        const MANY: u32 = NONE - 1;
        let mut ways = vec![NONE; usize::from(needed) + 1];
        for (index, anchor) in self.list.iter().enumerate() {
            let value = anchor.value ^ values[tokens - anchor.heap as usize];
            let way = &mut ways[usize::from(value.min(needed))];
            *way = std::hint::select_unpredictable(*way == NONE, index as u32, MANY);
        }
        for &way in &ways[..needed.into()] {
            if let Some(anchor) = self.list.get_mut(way as usize) {
                anchor.was_needed = true;
            }
        }
    }

    pub(super) fn add(&mut self, heap: usize, value: u16) {
        self.list.push_back(Anchor { heap: heap as u32, value, was_needed: false });
    }

    /// Drops anchors until there are `len`. One that was needed goes to the back instead.
    pub(super) fn trim(&mut self, len: usize) {
        while self.list.len() > len {
            if let Some(anchor) = self.list.pop_front().filter(|anchor| anchor.was_needed) {
                self.list.push_back(Anchor { was_needed: false, ..anchor });
            }
        }
    }
}

/// Marks four lanes, which one load brings. Not inlined, so that they do come from memory, which is
/// cheaper than from a vector.
#[inline(never)]
fn mark_lanes(reached: &[[u16; LANES]], word: usize, sets: &mut [&mut [u8]; 4]) {
    // The length is a power of two, so the mask changes nothing, but spares a check.
    debug_assert!(sets[0].len().is_power_of_two());
    let last = sets[0].len().checked_sub(1).expect("a set is not empty");
    let [a, b, c, d] = sets;
    let (a, b, c, d) = (&mut a[..=last], &mut b[..=last], &mut c[..=last], &mut d[..=last]);
    for reached in reached {
        let lanes = reached.as_chunks::<4>().0[word % 4];
        let lanes = lanes.iter().rfold(0, |word, &lane| word << 16 | u64::from(lane));
        let value = |lane: usize| usize::from((lanes >> (16 * lane)) as u16) & last;
        (a[value(0)], b[value(1)], c[value(2)], d[value(3)]) = (1, 1, 1, 1);
    }
}
