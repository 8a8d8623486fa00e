//! The balls that a parse takes from a limited hand, and sets of parses that none beats.

use rustc_hash::FxHashMap;

/// Counts that add up over the groups of a parse. Lane 0 is the cost at the table's prices, lane 1
/// the number of balls, and each further lane the balls of one scarce color.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Usage<const LANES: usize>(pub(super) [u16; LANES]);

pub(super) const COST: usize = 0;
pub(super) const BALLS: usize = 1;
pub(super) const FIRST_COLOR: usize = 2;

impl<const LANES: usize> Usage<LANES> {
    pub(super) const NONE: Self = Self([0; LANES]);

    pub(super) fn cost(&self) -> u32 {
        self.0[COST].into()
    }

    pub(super) fn plus(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane].saturating_add(other.0[lane])))
    }

    /// A measure that is least for a usage that is small and has the proportions of `allowance`.
    pub(super) fn strain(&self, allowance: &Self) -> u64 {
        let lane = |(&used, &allowed): (&u16, &u16)| {
            (u64::from(used).pow(2) << 16) / u64::from(allowed.max(1))
        };
        self.0.iter().zip(&allowance.0).skip(BALLS).map(lane).sum()
    }

    /// Whether no lane exceeds that of `other`.
    pub(super) fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(true, |within, (own, other)| within & (own <= other))
    }
}

impl<const LANES: usize> std::hash::Hash for Usage<LANES> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        for lanes in self.0.chunks(4) {
            state.write_u64(lanes.iter().fold(0, |word, &lane| word << 16 | u64::from(lane)));
        }
    }
}

/// Distinct usages in the order that they came, each with the first way found to reach it.
pub(super) struct Candidates<const LANES: usize, T> {
    seen: FxHashMap<Usage<LANES>, ()>,
    pub(super) list: Vec<(Usage<LANES>, T)>,
}

impl<const LANES: usize, T> Default for Candidates<LANES, T> {
    fn default() -> Self {
        Self { seen: FxHashMap::default(), list: Vec::new() }
    }
}

impl<const LANES: usize, T> Candidates<LANES, T> {
    /// A list this short is quicker to scan than to index.
    const SHORT: usize = 8;

    pub(super) fn add(&mut self, usage: Usage<LANES>, way: impl FnOnce() -> T) {
        let is_new = match self.list.get(..Self::SHORT).unwrap_or(&self.list) {
            first if first.iter().any(|(known, _)| *known == usage) => false,
            first => first.len() < Self::SHORT || self.seen.insert(usage, ()).is_none(),
        };
        if is_new {
            self.list.push((usage, way()));
        }
    }

    /// Those that no other beats in every lane, cheapest first. `spend` is told the comparisons
    /// made, and may stop the work.
    pub(super) fn into_unbeaten<E>(
        mut self,
        mut spend: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<Vec<(Usage<LANES>, T)>, E> {
        self.list.sort_by_key(|(usage, _)| usage.cost());
        let mut unbeaten: Vec<(Usage<LANES>, T)> = Vec::with_capacity(self.list.len());
        for (usage, way) in self.list {
            // Every ball has a price, so only a cheaper usage can beat this one.
            let cheaper = unbeaten.partition_point(|(other, _)| other.cost() < usage.cost());
            spend(cheaper)?;
            if !unbeaten[..cheaper].iter().any(|(other, _)| other.is_within(&usage)) {
                unbeaten.push((usage, way));
            }
        }
        Ok(unbeaten)
    }
}
