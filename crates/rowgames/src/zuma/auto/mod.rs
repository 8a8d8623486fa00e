//! The tuned solver. Each step runs only if those before it left the answer open:
//!
//! 1. A board that starts with a run is reduced to a few boards without one.
//! 2. A short board gets its cheapest parse by direct search. If that can be played, it is optimal.
//! 3. The table bounds the answer from below.
//! 4. The forest looks for a parse at that bound which is sure to be playable, and otherwise tries
//!    to prove that no play is that short, and raises the bound.
//! 5. If it can do neither, search tries each move, and solves the board that it leads to.

mod greedy;
mod search;
mod starting_run;

use super::bounds::Bounds;
use super::grammar::{self, Forest, Rules, Table, TooHard, Word};
use super::stock::Stock;
use super::{Color, Move, rules};
use crate::Limit;
use crate::work::Work;

pub(super) use greedy::greedy_play;
use search::Judge;

/// Settles `bounds`.
pub(super) fn solve(
    balls: &[Color],
    stock: &Stock,
    bounds: &mut Bounds,
    work: &mut Work,
) -> Result<(), Limit> {
    if rules::has_run(balls) {
        return starting_run::solve(balls, stock, bounds, work);
    }
    solve_settled(balls, stock, bounds, work)
}

/// Settles `bounds` for a board that is not empty and has no run.
fn solve_settled(
    balls: &[Color],
    stock: &Stock,
    bounds: &mut Bounds,
    work: &mut Work,
) -> Result<(), Limit> {
    apply_grammar(balls, stock, bounds, Effort::BestPlay, work)?;
    let judge: Judge =
        |balls, stock, bounds, work| apply_grammar(balls, stock, bounds, Effort::BoundOnly, work);
    search::solve(balls, stock, judge, bounds, work)
}

/// What to do when the grammar cannot settle a position.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effort {
    /// Stop.
    BoundOnly,
    /// Go on to longer plays, so that search starts with a good one.
    BestPlay,
}

/// Steps 2 to 4.
fn apply_grammar(
    balls: &[Color],
    stock: &Stock,
    bounds: &mut Bounds,
    effort: Effort,
    work: &mut Work,
) -> Result<(), Limit> {
    let word = Word::new(balls);
    match grammar::cheapest_small_parse(&word, stock, bounds.most(), &mut work.positions) {
        Ok(Some(parse)) => {
            bounds.raise(parse.cost(&word));
            bounds.offer(parse.into_play(&word));
        }
        Ok(None) => bounds.rule_out_all(),
        Err(TooHard) => {}
    }
    if !bounds.is_settled() {
        let table = grammar::best_table(&word, stock, bounds, work)?;
        climb(&word, &table, stock, bounds, effort, work)?;
    }
    Ok(())
}

/// Step 4.
fn climb(
    word: &Word,
    table: &Table,
    stock: &Stock,
    bounds: &mut Bounds,
    effort: Effort,
    work: &mut Work,
) -> Result<(), Limit> {
    let mut forest = Forest::new(table, stock);
    let is_open =
        |bounds: &Bounds, balls: usize| balls <= bounds.most() && table.can_judge(stock, balls);

    // The hand may allow no parse at the table's bound, or none at all, so look ever further.
    let (mut reach, mut cheapest_seen) = (0, usize::MAX);
    while bounds.lower() < cheapest_seen && is_open(bounds, bounds.lower()) {
        let further = bounds.most().min(cheapest_seen - 1).min(bounds.lower() + reach / 2);
        let balls = if is_open(bounds, further) { further } else { bounds.lower() };
        if let Some(parse) = forest.find(Rules::Loose, balls, work)? {
            cheapest_seen = parse.cost(word);
            bounds.offer(parse.into_play(word));
        } else {
            bounds.raise(balls + 1);
            reach = 2 * reach + 1;
        }
    }

    let mut balls = bounds.lower();
    while is_open(bounds, balls) {
        for rules in [Rules::Strict, Rules::Mended] {
            if is_open(bounds, balls) {
                bounds.offer(
                    forest.find(rules, balls, work)?.and_then(|parse| parse.into_play(word)),
                );
            }
        }
        if balls == bounds.lower() && is_open(bounds, balls) {
            match forest.find(Rules::Necessary, balls, work)? {
                None => bounds.raise(balls + 1),
                Some(_) if effort == Effort::BoundOnly => break,
                Some(_) => {}
            }
        }
        balls += 1;
    }
    Ok(())
}

fn preceded(first: Move, mut play: Vec<Move>) -> Vec<Move> {
    play.insert(0, first);
    play
}
