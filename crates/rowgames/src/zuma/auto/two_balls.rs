//! Plays of one or two balls, which plain search would find before a long board's table is full.
//!
//! A ball's cascade works outward, through runs that match on its two sides. So one ball clears a
//! board exactly when its runs match in pairs from the outside in, around a last run of two or more.

use std::ops::Range;

use crate::Limit;
use crate::work::Work;
use crate::zuma::bounds::Bounds;
use crate::zuma::rules::RUN;
use crate::zuma::stock::Stock;
use crate::zuma::{Color, Move};

/// The longest plays that this module decides.
pub(super) const MOST: usize = 2;

/// Finds the shortest play, or raises the bound past [`MOST`]. The board is not empty, and has no
/// run that would vanish by itself.
pub(super) fn narrow(
    balls: &[Color],
    stock: &Stock,
    bounds: &mut Bounds,
    work: &mut Work,
) -> Result<(), Limit> {
    if bounds.lower() <= 1 {
        let only = clearing_move(balls).filter(|only| stock.count(only.color()) > 0);
        bounds.offer(only.map(|only| vec![only]));
        bounds.raise(if only.is_some() { 1 } else { 2 });
    }
    if bounds.lower() == MOST && !bounds.is_settled() {
        match play_of_two(balls, stock, work)? {
            None => bounds.raise(MOST + 1),
            play => bounds.offer(play),
        }
    }
    Ok(())
}

fn play_of_two(
    balls: &[Color],
    stock: &Stock,
    work: &mut Work,
) -> Result<Option<Vec<Move>>, Limit> {
    // A ball that removes nothing must reach the outermost runs that do not match.
    let unmatched = unmatched(balls);
    let too_deep = unmatched.start + first_run(&balls[unmatched.clone()]) + 1
        ..unmatched.end - last_run(&balls[unmatched]);
    let mut next = Vec::with_capacity(balls.len() + 1);
    for index in 0..=balls.len() {
        let begins_run = |color: Color| {
            balls[index..].starts_with(&[color; RUN - 1]) && !balls[..index].ends_with(&[color])
        };
        let is_deep = too_deep.contains(&index);
        if is_deep && !begins_run(balls[index]) {
            continue;
        }
        for color in stock.colors().filter(|&color| !balls[..index].ends_with(&[color])) {
            let (gone, added) = match begins_run(color) {
                true => (cascade(balls, index), None),
                false if is_deep => continue,
                false => (index..index, Some(color)),
            };
            work.visit(balls.len())?;
            next.clear();
            next.extend_from_slice(&balls[..gone.start]);
            next.extend(added);
            next.extend_from_slice(&balls[gone.end..]);
            if let Some(second) = clearing_move(&next)
                && stock.count(second.color()) > usize::from(second.color() == color)
            {
                return Ok(Some(vec![Move::new(color, index), second]));
            }
        }
    }
    Ok(None)
}

fn clearing_move(balls: &[Color]) -> Option<Move> {
    let core = unmatched(balls);
    let is_one_run = first_run(&balls[core.clone()]) == core.len();
    (is_one_run && core.len() >= RUN - 1).then(|| Move::new(balls[core.start], core.start))
}

/// What is left when the runs at the two ends are dropped for as long as they match.
fn unmatched(balls: &[Color]) -> Range<usize> {
    let mut core = 0..balls.len();
    loop {
        let rest = &balls[core.clone()];
        let (left, right) = (first_run(rest), last_run(rest));
        if left == rest.len() || rest.first() != rest.last() || left + right < RUN {
            return core;
        }
        core = core.start + left..core.end - right;
    }
}

/// The balls that vanish when the run that begins at `start` is completed.
pub(super) fn cascade(balls: &[Color], start: usize) -> Range<usize> {
    let mut gone = start..start + first_run(&balls[start..]);
    loop {
        let (left, right) = (&balls[..gone.start], &balls[gone.end..]);
        let (before, after) = (last_run(left), first_run(right));
        if left.last() != right.first() || before + after < RUN {
            return gone;
        }
        gone = gone.start - before..gone.end + after;
    }
}

fn first_run(balls: &[Color]) -> usize {
    balls.iter().take_while(|&&ball| ball == balls[0]).count()
}

fn last_run(balls: &[Color]) -> usize {
    balls.iter().rev().take_while(|&ball| Some(ball) == balls.last()).count()
}
