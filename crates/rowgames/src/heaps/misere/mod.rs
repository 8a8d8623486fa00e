//! Misère play, by exact search.
//!
//! When the last mover loses, Grundy values no longer say who wins a sum, so positions are searched
//! as multisets of heaps. Flip Game's own searches share the table.

mod outcomes;
mod position;
mod search;

use std::collections::BTreeMap;

pub(crate) use outcomes::Outcomes;
pub(crate) use search::Search;

use super::solution::Verdict;
use super::{Leaves, Move, Rule};
use crate::Limit;
use crate::budget::Meter;
use crate::work::Work;

/// Who wins the sum of `heaps` when the last mover loses. Adds to `positions` as it searches.
pub(super) fn solve(
    rule: &Rule,
    heaps: &[u64],
    meter: &Meter<'_>,
    positions: &mut u64,
) -> Result<Verdict, Limit> {
    let mut work = Work::new(meter);
    let winning_move = winning_move(rule, heaps, &mut work);
    *positions += 1 + work.positions;
    let winning_move = winning_move?;
    let is_stuck = || heaps.iter().all(|&heap| rule.moves(heap).next().is_none());
    Ok(Verdict { first_player_wins: winning_move.is_some() || is_stuck(), winning_move })
}

fn winning_move(rule: &Rule, heaps: &[u64], work: &mut Work) -> Result<Option<Move>, Limit> {
    let mut counts = BTreeMap::new();
    for &heap in heaps {
        *counts.entry(heap).or_insert(0) += 1;
    }
    let mut search = Search::new(rule, counts.keys().last().copied().unwrap_or(0), work)?;
    let position = search.position(counts.iter().map(|(&heap, &count)| (heap, count)));
    let nim_sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
    for (index, &from) in heaps.iter().enumerate() {
        // Equal heaps have the same moves.
        if counts.remove(&from).is_none() {
            continue;
        }
        for leaves in candidates(rule, from, nim_sum) {
            if search.is_winning_move(&position, from, pair(leaves), work)? {
                return Ok(Some(Move { index, from, leaves }));
            }
        }
    }
    Ok(None)
}

/// The moves from `heap` that might win. A Nim heap may have too many to try, but by Bouton's rule
/// a winning one leaves 0 or 1, or makes the XOR of the heaps 0.
fn candidates(rule: &Rule, heap: u64, nim_sum: u64) -> impl Iterator<Item = Leaves> {
    let nim_sizes = [0, 1, heap ^ nim_sum].into_iter().filter(move |&size| size < heap);
    let nim_moves = rule.is_nim().then(|| nim_sizes.map(|size| Leaves::new(0, size)));
    let other_moves = (!rule.is_nim()).then(|| rule.moves(heap));
    nim_moves.into_iter().flatten().chain(other_moves.into_iter().flatten())
}

/// The heaps left, with 0 for one that is not there.
fn pair(leaves: Leaves) -> [u64; 2] {
    [0, 1].map(|index| leaves.get(index).copied().unwrap_or(0))
}
