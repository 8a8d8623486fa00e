//! Misère Flip Game, as a sum of heaps with one for each run.

use std::collections::BTreeMap;

use super::{Row, Rules};
use crate::Limit;
use crate::heaps::misere::{self, Counts, Decided, Search, Stop};
use crate::work::Work;

/// For each length of run that has a move, how far into such a run the winning moves start.
type Lists = BTreeMap<usize, Vec<usize>>;

/// The winning moves in a row's runs. A search lists them, and a quotient judges each on demand.
#[derive(Clone, Debug)]
pub(super) struct Offsets(Decided<Lists>);

impl Offsets {
    /// Whether it wins to turn one of the row's runs of `len` into runs of `left` and `right`.
    #[inline]
    pub(super) fn is_winning(&self, len: usize, left: usize, right: usize) -> bool {
        match &self.0 {
            Decided::Searched(lists) => lists[&len].binary_search(&left).is_ok(),
            Decided::LookedUp(lookup) => {
                lookup.is_winning_move(len as u64, [left as u64, right as u64])
            }
        }
    }
}

pub(super) fn winning_offsets(row: &Row, rules: Rules, work: &mut Work) -> Result<Offsets, Limit> {
    let mut counts = Counts::new();
    for run in row.runs().filter(|run| run.len() >= rules.width()) {
        *counts.entry(run.len() as u64).or_insert(0) += 1;
        work.spend(1)?;
    }
    let by_search = |search: &mut Search, work: &mut Work| list(&counts, rules, search, work);
    misere::decide(&rules.heap_rule(), &counts, work, by_search).map(Offsets)
}

fn list(
    counts: &Counts,
    rules: Rules,
    search: &mut Search,
    work: &mut Work,
) -> Result<Lists, Stop> {
    let (mut lists, mut memory) = (Lists::new(), work.reservation());
    for &len in counts.keys() {
        let (spare, mut winning) = (len - rules.width() as u64, Vec::new());
        for left in 0..=spare {
            if search.is_winning_move(len, [left, spare - left], work)? {
                memory.push(&mut winning, left as usize)?;
            }
        }
        lists.insert(len as usize, winning);
    }
    Ok(lists)
}
