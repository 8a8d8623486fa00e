//! The memo table of the win-or-lose searches.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::Limit;
use crate::budget::Reservation;

/// For each position settled so far, written as a list of `T`, whether the mover wins.
pub(crate) struct Outcomes<T> {
    /// Most keys fit in 16 bytes, and so cost no allocation to store and none to free.
    short: FxHashMap<[u64; 2], bool>,
    long: FxHashMap<Box<[T]>, bool>,
    long_key_bytes: usize,
    memory: Reservation,
}

impl<T: Copy + Eq + Hash + Into<u128>> Outcomes<T> {
    /// The memory behind each unit of a map's capacity: a slot of 25 bytes, an eighth left empty,
    /// and the old slots too while the map moves to twice the size.
    const SLOT_BYTES: usize = 44;
    /// What the allocator adds to a long key.
    const KEY_OVERHEAD: usize = 24;

    pub(crate) fn new(memory: Reservation) -> Self {
        Self { short: FxHashMap::default(), long: FxHashMap::default(), long_key_bytes: 0, memory }
    }

    /// Two keys in one table must differ by more than zeros at the end.
    pub(crate) fn get(&self, key: &[T]) -> Option<bool> {
        match Self::shortened(key) {
            Some(short) => self.short.get(&short).copied(),
            None => self.long.get(key).copied(),
        }
    }

    pub(crate) fn insert(&mut self, key: &[T], mover_wins: bool) -> Result<(), Limit> {
        let (short_room, long_room) = (self.short.capacity(), self.long.capacity());
        if let Some(short) = Self::shortened(key) {
            if self.short.len() == short_room {
                self.claim(2 * short_room + long_room)?;
                self.short.try_reserve(1).map_err(|_| Limit::Memory)?;
            }
            self.short.insert(short, mover_wins);
        } else {
            let growth = if self.long.len() == long_room { long_room } else { 0 };
            self.long_key_bytes += size_of_val(key) + Self::KEY_OVERHEAD;
            self.claim(short_room + long_room + growth)?;
            self.long.try_reserve(1).map_err(|_| Limit::Memory)?;
            let mut owned = Vec::new();
            owned.try_reserve_exact(key.len()).map_err(|_| Limit::Memory)?;
            owned.extend_from_slice(key);
            self.long.insert(owned.into(), mover_wins);
        }
        Ok(())
    }

    fn claim(&mut self, slots: usize) -> Result<(), Limit> {
        self.memory
            .resize(slots.saturating_mul(Self::SLOT_BYTES).saturating_add(self.long_key_bytes))
    }

    fn shortened(key: &[T]) -> Option<[u64; 2]> {
        if size_of_val(key) > size_of::<u128>() {
            return None;
        }
        let append = |packed: u128, &item: &T| packed << (8 * size_of::<T>()) | item.into();
        let packed = key.iter().rev().fold(0, append);
        Some([packed as u64, (packed >> 64) as u64])
    }
}
