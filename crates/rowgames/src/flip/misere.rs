//! Misère Flip Game, as a search over the multiset of runs.

use std::collections::BTreeMap;

use super::{Row, Rules};
use crate::Limit;
use crate::heaps::misere::Search;
use crate::work::Work;

/// For each length of run that has a move, how far into such a run the winning moves start.
pub(super) fn winning_offsets(
    row: &Row,
    rules: Rules,
    work: &mut Work,
) -> Result<BTreeMap<usize, Vec<usize>>, Limit> {
    let mut counts = BTreeMap::new();
    for run in row.runs().filter(|run| run.len() >= rules.width()) {
        *counts.entry(run.len()).or_insert(0) += 1;
        work.spend(1)?;
    }
    let (rule, longest) = (rules.heap_rule(), counts.keys().last().map_or(0, |&len| len as u64));
    let mut search = Search::new(&rule, longest, work)?;
    let position = search.position(counts.iter().map(|(&len, &count)| (len as u64, count)));

    let (mut offsets, mut memory) = (BTreeMap::new(), work.reservation());
    for &len in counts.keys() {
        let (spare, mut winning) = (len - rules.width(), Vec::new());
        for left in 0..=spare {
            let leaves = [left as u64, (spare - left) as u64];
            if search.is_winning_move(&position, len as u64, leaves, work)? {
                memory.push(&mut winning, left)?;
            }
        }
        offsets.insert(len, winning);
    }
    Ok(offsets)
}
