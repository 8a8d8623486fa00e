//! Misère Flip Game, as a sum of heaps with one for each run.

use std::collections::BTreeMap;

use super::{Row, Rules};
use crate::Limit;
use crate::heaps::misere::{self, Counts, Lookup, MOVE_EFFORT, Search};
use crate::work::Work;

/// For each length of run that has a move, how far into such a run the winning moves start.
type Offsets = BTreeMap<usize, Vec<usize>>;

pub(super) fn winning_offsets(row: &Row, rules: Rules, work: &mut Work) -> Result<Offsets, Limit> {
    let mut counts = Counts::new();
    for run in row.runs().filter(|run| run.len() >= rules.width()) {
        *counts.entry(run.len() as u64).or_insert(0) += 1;
        work.spend(1)?;
    }
    let by_search = |search: &mut Search, work: &mut Work| {
        offsets(&counts, rules, work, |len, leaves, work| search.is_winning_move(len, leaves, work))
    };
    let by_quotient = |lookup: &Lookup, work: &mut Work| {
        if lookup.is_lost() {
            return Ok(counts.keys().map(|&len| (len as usize, Vec::new())).collect());
        }
        offsets(&counts, rules, work, |len, leaves, work| {
            work.visit(MOVE_EFFORT).map(|()| lookup.judge(len)(leaves))
        })
    };
    Ok(misere::decide(&rules.heap_rule(), &counts, work, by_search, by_quotient)?.0)
}

/// `wins` judges the move that turns a run of some length into two runs.
fn offsets<E: From<Limit>>(
    counts: &Counts,
    rules: Rules,
    work: &mut Work,
    mut wins: impl FnMut(u64, [u64; 2], &mut Work) -> Result<bool, E>,
) -> Result<Offsets, E> {
    let (mut offsets, mut memory) = (Offsets::new(), work.reservation());
    for &len in counts.keys() {
        let (spare, mut winning) = (len - rules.width() as u64, Vec::new());
        for left in 0..=spare {
            if wins(len, [left, spare - left], work)? {
                memory.push(&mut winning, left as usize)?;
            }
        }
        offsets.insert(len as usize, winning);
    }
    Ok(offsets)
}
