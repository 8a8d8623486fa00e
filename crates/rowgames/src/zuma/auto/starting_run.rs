//! Boards that start with a run, which the grammar does not cover.
//!
//! The first move removes every run, so the answer is one more than the best of the boards that
//! it can lead to. Call the board that the runs would leave by themselves *settled*. Most first
//! moves are *ordinary*: a move of the same color on the settled board gives the same board. None
//! of those can beat the settled board's own answer, so one solve bounds them all. The others,
//! which are in or beside the runs, are *special*. Those that differ only in the color of the ball
//! share a bound, and are solved one by one only if it promises a gain.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{preceded, solve_settled};
use crate::Limit;
use crate::work::Work;
use crate::zuma::bounds::Bounds;
use crate::zuma::memo::distinct_moves;
use crate::zuma::stock::Stock;
use crate::zuma::{Color, Move, counting, grammar, rules};

/// A board shorter than this is quicker to solve than to bound.
const SHORTEST_TO_BOUND: usize = 24;

pub(super) fn solve(
    balls: &[Color],
    stock: &Stock,
    bounds: &mut Bounds,
    work: &mut Work,
) -> Result<(), Limit> {
    let mut settled = balls.to_vec();
    rules::settle(&mut settled);
    let (ordinary, special) = sort_first_moves(balls, &settled, stock, work)?;

    let mut of_settled = Bounds::new(1, bounds.most());
    let finished = if ordinary.is_empty() {
        Ok(())
    } else {
        solve_counted(&settled, stock, &mut of_settled, work)
    };
    let floor = of_settled.lower();
    if let Some(mut play) = of_settled.into_best() {
        let goal = rules::after(&settled, play[0]);
        for &first in ordinary.iter().filter(|first| first.color() == play[0].color()) {
            if rules::after(balls, first) == goal {
                play[0] = first;
                bounds.offer(Some(play));
                break;
            }
        }
    }
    finished?;

    for (special_floor, first) in by_promise(balls, &special, stock, work)? {
        bounds.raise(floor.min(special_floor).min(bounds.most().saturating_add(1)));
        try_first_move(balls, stock, first, special_floor, bounds, work)?;
    }
    // These are needed only if the settled board's best first move has no twin on this board.
    bounds.raise(floor.min(bounds.most().saturating_add(1)));
    for first in ordinary {
        try_first_move(balls, stock, first, floor, bounds, work)?;
    }
    bounds.rule_out_all();
    Ok(())
}

/// The ordinary first moves, and one special first move for each position that those lead to.
fn sort_first_moves(
    balls: &[Color],
    settled: &[Color],
    stock: &Stock,
    work: &mut Work,
) -> Result<(Vec<Move>, Vec<Move>), Limit> {
    let mut memory = work.meter.budget().reservation();
    // A move on the settled board either adds its ball and no more, or completes a pair.
    let mut completed = FxHashSet::default();
    for index in (1..settled.len()).filter(|&index| settled[index - 1] == settled[index]) {
        work.spend(settled.len())?;
        memory.grow(settled.len() + 128)?;
        completed.insert((settled[index], rules::after(settled, Move::new(settled[index], index))));
    }

    let (mut ordinary, mut special, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
    for (first, _) in distinct_moves(balls, stock) {
        work.visit(balls.len())?;
        let position = (first.color(), rules::after(balls, first));
        if is_one_ball_more(&position.1, settled, position.0) || completed.contains(&position) {
            ordinary.push(first);
        } else if seen.insert(position) {
            memory.grow(balls.len() + 128)?;
            special.push(first);
        }
    }
    Ok((ordinary, special))
}

/// Each move with a bound on the plays that begin with it, the lowest first.
fn by_promise(
    balls: &[Color],
    moves: &[Move],
    stock: &Stock,
    work: &mut Work,
) -> Result<Vec<(usize, Move)>, Limit> {
    let mut bounded = Vec::new();
    let mut families: BTreeMap<(usize, Vec<Color>), Vec<Move>> = BTreeMap::new();
    for &first in moves {
        work.spend(balls.len())?;
        match without_played_ball(balls, first).filter(|_| balls.len() >= SHORTEST_TO_BOUND) {
            Some(others) => families.entry(others).or_default().push(first),
            None => bounded.push((1, first)),
        }
    }
    for ((at, others), family) in families {
        let colors = family.iter().map(|first| first.color()).collect();
        let floor = grammar::bound_with_any_of(colors, others.split_at(at), stock, work)?;
        bounded.extend(family.into_iter().map(|first| (floor, first)));
    }
    bounded.sort_unstable();
    Ok(bounded)
}

/// If the played ball outlasts the cascade, where it ends up and the other balls that are left.
fn without_played_ball(balls: &[Color], played: Move) -> Option<(usize, Vec<Color>)> {
    let (mut row, mut at) = (balls.to_vec(), played.index());
    row.insert(at, played.color());
    let mut runs = Vec::new();
    while rules::remove_runs(&mut row, |run| runs.push(run)) {
        if runs.iter().any(|run| run.contains(&at)) {
            return None;
        }
        at -= runs.drain(..).filter(|run| run.end <= at).map(|run| run.len()).sum::<usize>();
    }
    row.remove(at);
    Some((at, row))
}

/// Whether `longer` is `shorter`, which must not be empty, with one ball of `color` added.
fn is_one_ball_more(longer: &[Color], shorter: &[Color], color: Color) -> bool {
    if shorter.is_empty() || longer.len() != shorter.len() + 1 {
        return false;
    }
    let added = longer.iter().zip(shorter).take_while(|(a, b)| a == b).count();
    longer[added] == color && longer[added + 1..] == shorter[added..]
}

/// Offers the best play that begins with `first`, which is known to need at least `floor` balls.
fn try_first_move(
    balls: &[Color],
    stock: &Stock,
    first: Move,
    floor: usize,
    bounds: &mut Bounds,
    work: &mut Work,
) -> Result<(), Limit> {
    let Some(rest) =
        stock.without(first.color()).filter(|_| floor.max(bounds.lower()) <= bounds.most())
    else {
        return Ok(());
    };
    let next = rules::after(balls, first);
    work.visit(balls.len())?;
    if next.is_empty() {
        bounds.offer(Some(vec![first]));
        return Ok(());
    }
    let mut of_next = Bounds::new(floor - 1, bounds.most() - 1);
    let finished = solve_counted(&next, &rest, &mut of_next, work);
    bounds.offer(of_next.into_best().map(|play| preceded(first, play)));
    finished
}

/// Settles `bounds` for a board with no run, by counting its colors if that is enough.
fn solve_counted(
    balls: &[Color],
    stock: &Stock,
    bounds: &mut Bounds,
    work: &mut Work,
) -> Result<(), Limit> {
    match counting::lower_bound(balls, stock) {
        Ok(lower) => bounds.raise(lower),
        Err(_) => bounds.rule_out_all(),
    }
    if bounds.is_settled() { Ok(()) } else { solve_settled(balls, stock, bounds, work) }
}
