//! Boards that start with a run, under the judge's rules. See the section of that name in
//! `docs/zuma-grammar.md`.
//!
//! The first move removes every run, so the answer is one more than the best of the boards that
//! it can lead to. Most first moves are *ordinary*: a move of the same color on the settled board
//! gives the same board, so one solve of that bounds them all. The others are *special*. Those that
//! leave the same balls beside the played one are a *family*, and share a bound too.
//!
//! Each of these is a *lead*, with a bound on its plays. The lead with the least bound is always
//! the next to be looked at more closely, so most never get more than a glance.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::first_moves::{Edit, FirstMoves};
use super::{Variants, preceded, solve_settled, two_balls};
use crate::Limit;
use crate::budget::Reservation;
use crate::work::Work;
use crate::zuma::bounds::Bounds;
use crate::zuma::grammar::{FaceRules, Parses, Ring, Word};
use crate::zuma::memo::distinct_moves;
use crate::zuma::stock::Stock;
use crate::zuma::{Color, Move, Rules, counting};

/// A board shorter than this is quicker to solve than to bound.
const SHORTEST_TO_BOUND: usize = 24;

/// The bytes of a special move besides its balls: its place in two lists, a set and a map, each of
/// which has room to double, and the least that the allocator gives for three edits.
const BYTES_PER_SPECIAL: usize = 512;

pub(super) fn solve(
    balls: &[Color],
    stock: &Stock,
    bounds: &mut Bounds,
    work: &mut Work,
) -> Result<(), Limit> {
    let moves = FirstMoves::new(balls, work)?;
    let is_long = balls.len() >= SHORTEST_TO_BOUND;
    let mut start = Start {
        moves,
        stock,
        ordinary: Vec::new(),
        special: Vec::new(),
        families: Vec::new(),
        memory: work.reservation(),
    };
    start.sort_moves(balls, is_long, bounds, work)?;
    if !is_long {
        return start.try_every_move(bounds, work);
    }
    // Plain search would find a very short play before any table is full.
    let mut short = Bounds::new(bounds.lower(), bounds.most().min(two_balls::MOST));
    start.try_every_move(&mut short, work)?;
    bounds.raise(short.lower());
    bounds.offer(short.into_best());
    start.follow_leads(bounds, work)
}

/// Some first moves, and what is to be done about them next. Of leads with one bound, the one
/// that is nearest to a play goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lead {
    /// A special move, whose board is to be solved.
    Solve(usize),
    /// A special move, whose board is to be parsed at one price a ball.
    Parse(usize),
    /// A family, whose board is to be fitted to the hand.
    Fit(usize),
    /// The ordinary moves.
    Settled,
    /// A family, whose board is to be bounded at one price a ball.
    Bound(usize),
    /// An ordinary move, because the settled board's best first move has no twin on this board.
    Ordinary(usize),
}

struct Start<'a> {
    moves: FirstMoves<'a>,
    stock: &'a Stock,
    ordinary: Vec<Move>,
    /// One special move for each position that they lead to, with its board.
    special: Vec<(Move, Edit)>,
    /// The balls beside the played one, and the special moves that leave them. A move whose ball
    /// vanishes is in no family.
    families: Vec<(Edit, Vec<usize>)>,
    memory: Reservation,
}

impl Start<'_> {
    fn sort_moves(
        &mut self,
        balls: &[Color],
        is_long: bool,
        bounds: &mut Bounds,
        work: &mut Work,
    ) -> Result<(), Limit> {
        let (mut seen, mut families) = (FxHashSet::default(), FxHashMap::default());
        for (first, _) in distinct_moves(balls, self.stock) {
            work.visit(0)?;
            let outcome = self.moves.outcome(first, work)?;
            if is_long && self.moves.is_cleared(&outcome.board) {
                bounds.offer(Some(vec![first]));
                break;
            } else if is_long && bounds.most() == 1 {
                // Only a move that clears the board matters.
            } else if self.moves.is_ordinary(first.color(), &outcome.board) {
                self.memory.push(&mut self.ordinary, first)?;
            } else if !seen.contains(&(first.color(), outcome.board.clone())) {
                self.memory.grow(3 * outcome.board.balls.len() + BYTES_PER_SPECIAL)?;
                (seen.try_reserve(1).and(families.try_reserve(1)))
                    .and(self.special.try_reserve(1))
                    .map_err(|_| Limit::Memory)?;
                if let Some(others) = outcome.others {
                    families.entry(others).or_insert_with(Vec::new).push(self.special.len());
                }
                seen.insert((first.color(), outcome.board.clone()));
                self.special.push((first, outcome.board));
                crate::zuma::grammar::check_headroom(balls.len())?;
            }
        }
        self.families.try_reserve(families.len()).map_err(|_| Limit::Memory)?;
        self.families.extend(families);
        self.families.sort_unstable();
        Ok(())
    }

    /// Settles `bounds` with no bound for any move but the ordinary ones.
    fn try_every_move(&self, bounds: &mut Bounds, work: &mut Work) -> Result<(), Limit> {
        let floor = self.solve_settled_board(0, bounds, work)?;
        for (first, board) in &self.special {
            self.try_move(*first, board, 1, bounds, work)?;
        }
        for &first in &self.ordinary {
            if floor.max(bounds.lower()) <= bounds.most() {
                self.try_move(first, &self.moves.outcome(first, work)?.board, floor, bounds, work)?;
            }
        }
        bounds.rule_out_all();
        Ok(())
    }

    fn follow_leads(&mut self, bounds: &mut Bounds, work: &mut Work) -> Result<(), Limit> {
        // A limited hand has no greedy play to fall back on, so the likeliest play comes first.
        let of_settled = match self.stock.is_unlimited() {
            true => None,
            false => Some(self.solve_settled_board(bounds.lower(), bounds, work)?),
        };
        if bounds.is_settled() {
            return Ok(());
        }
        let mut variants = if self.families.len() >= Ring::TABLES {
            Variants::new(&self.moves.settled, Rules::Judge, self.stock, work)?
        } else {
            Variants::unshared(Rules::Judge, self.stock)
        };
        let mut leads = self.first_leads(variants.floor(&self.moves.settled, work)?)?;
        while let Some(Reverse((floor, lead))) = leads.pop() {
            bounds.raise(floor.min(bounds.most().saturating_add(1)));
            if bounds.is_settled() {
                break;
            }
            let floor = bounds.lower();
            let mut follow = |floor: usize, lead: Lead| leads.push(Reverse((floor, lead)));
            match lead {
                Lead::Settled => {
                    let floor = match of_settled {
                        Some(known) => known,
                        None => self.solve_settled_board(floor, bounds, work)?,
                    };
                    (0..self.ordinary.len()).for_each(|at| follow(floor, Lead::Ordinary(at)));
                }
                Lead::Bound(family) => {
                    let others = self.moves.board(&self.families[family].0);
                    follow(variants.floor(&others, work)?, Lead::Fit(family));
                }
                Lead::Fit(family) => {
                    let (others, members) = &self.families[family];
                    let floor = self.fitted_floor(others, floor, bounds.most(), work)?;
                    members.iter().for_each(|&at| follow(floor, Lead::Parse(at)));
                }
                Lead::Parse(at) => {
                    let (first, board) = &self.special[at];
                    let floor =
                        self.narrow(*first, board, floor, bounds, |balls, stock, bounds| {
                            variants.narrow(balls, stock, bounds, work)
                        })?;
                    follow(floor, Lead::Solve(at));
                }
                Lead::Solve(at) => {
                    self.try_move(self.special[at].0, &self.special[at].1, floor, bounds, work)?;
                }
                Lead::Ordinary(at) => {
                    let first = self.ordinary[at];
                    self.try_move(
                        first,
                        &self.moves.outcome(first, work)?.board,
                        floor,
                        bounds,
                        work,
                    )?;
                }
            }
        }
        bounds.rule_out_all();
        Ok(())
    }

    /// The leads before any table of their own, given the settled board's `floor`. A ball that is
    /// added to a board saves at most the spare that would stand in for it.
    fn first_leads(&mut self, floor: usize) -> Result<BinaryHeap<Reverse<(usize, Lead)>>, Limit> {
        let floor_of = |edit: &Edit| {
            let are_in_hand = edit.balls.iter().all(|&ball| self.stock.count(ball) > 0);
            if edit.only_adds() && are_in_hand { floor.saturating_sub(edit.balls.len()) } else { 0 }
        };
        let mut leads = BinaryHeap::new();
        let most_leads = 1 + self.ordinary.len() + self.special.len();
        leads.try_reserve_exact(most_leads).map_err(|_| Limit::Memory)?;
        leads.push(Reverse((floor, Lead::Settled)));
        let mut has_family = vec![false; self.special.len()];
        for (family, (others, members)) in self.families.iter().enumerate() {
            leads.push(Reverse((floor_of(others), Lead::Bound(family))));
            members.iter().for_each(|&at| has_family[at] = true);
        }
        for (at, (_, board)) in self.special.iter().enumerate().filter(|&(at, _)| !has_family[at]) {
            leads.push(Reverse((floor_of(board).saturating_add(1), Lead::Parse(at))));
        }
        self.memory.grow(most_leads * size_of::<(usize, Lead)>())?;
        Ok(leads)
    }

    /// A bound on a family's plays, of which none is shorter than `floor`, that knows the hand.
    fn fitted_floor(
        &self,
        others: &Edit,
        floor: usize,
        most: usize,
        work: &mut Work,
    ) -> Result<usize, Limit> {
        let (balls, mut bounds) = (self.moves.board(others), Bounds::new(floor, most));
        if !self.stock.is_unlimited() && !balls.is_empty() {
            let word = Word::new(&balls, Rules::Judge);
            Parses::new(&word, self.stock, work)?.narrow(
                FaceRules::Loose,
                most,
                &mut bounds,
                work,
            )?;
        }
        Ok(bounds.lower())
    }

    /// Offers the settled board's best play, if an ordinary move can begin it. Returns a bound on
    /// the plays that begin with ordinary moves. None is shorter than `floor`.
    fn solve_settled_board(
        &self,
        floor: usize,
        bounds: &mut Bounds,
        work: &mut Work,
    ) -> Result<usize, Limit> {
        if self.ordinary.is_empty() || bounds.is_settled() {
            return Ok(usize::MAX);
        }
        let settled = &self.moves.settled;
        let mut of_settled = Bounds::new(floor.max(1), bounds.most());
        let finished = solve_counted(settled, self.stock, &mut of_settled, work);
        let floor = of_settled.lower();
        if let Some(mut play) = of_settled.into_best() {
            let goal = self.moves.edit(0..settled.len(), &Rules::Judge.after(settled, play[0]));
            // A limit must not lose the play, and this takes no longer than sorting the moves did.
            let budget = crate::Budget::unlimited();
            let meter = budget.start();
            for &first in self.ordinary.iter().filter(|first| first.color() == play[0].color()) {
                if self.moves.outcome(first, &mut Work::new(&meter))?.board == goal {
                    play[0] = first;
                    bounds.offer(Some(play));
                    break;
                }
            }
        }
        finished.map(|()| floor)
    }

    /// Offers the best play that begins with `first`, which is known to need at least `floor` balls.
    fn try_move(
        &self,
        first: Move,
        board: &Edit,
        floor: usize,
        bounds: &mut Bounds,
        work: &mut Work,
    ) -> Result<(), Limit> {
        work.visit(self.moves.settled.len())?;
        let solve = |balls: &[Color], stock: &Stock, bounds: &mut Bounds| {
            solve_counted(balls, stock, bounds, work)
        };
        self.narrow(first, board, floor, bounds, solve).map(drop)
    }

    /// Lets `solver` narrow the bounds of the position after `first`, and offers its play. Returns
    /// a bound on the plays that begin with `first`, of which none is shorter than `floor`.
    fn narrow(
        &self,
        first: Move,
        board: &Edit,
        floor: usize,
        bounds: &mut Bounds,
        solver: impl FnOnce(&[Color], &Stock, &mut Bounds) -> Result<(), Limit>,
    ) -> Result<usize, Limit> {
        let is_of_interest = floor.max(bounds.lower()) <= bounds.most();
        let Some(rest) = self.stock.without(first.color()).filter(|_| is_of_interest) else {
            return Ok(usize::MAX);
        };
        if self.moves.is_cleared(board) {
            bounds.offer(Some(vec![first]));
            return Ok(1);
        }
        let mut of_next = Bounds::new(floor - 1, bounds.most() - 1);
        let finished = solver(&self.moves.board(board), &rest, &mut of_next);
        let floor = of_next.lower().saturating_add(1);
        bounds.offer(of_next.into_best().map(|play| preceded(first, play)));
        finished.map(|()| floor)
    }
}

/// Settles `bounds` for a board with no run, by counting its colors if that is enough.
fn solve_counted(
    balls: &[Color],
    stock: &Stock,
    bounds: &mut Bounds,
    work: &mut Work,
) -> Result<(), Limit> {
    // Counting a long board takes longer than looking for a very short play.
    if bounds.most() > two_balls::MOST || balls.len() < SHORTEST_TO_BOUND {
        bounds
            .raise(counting::lower_bound(balls, stock).unwrap_or(bounds.most().saturating_add(1)));
    }
    if bounds.is_settled() {
        Ok(())
    } else {
        solve_settled(balls, Rules::Judge, stock, bounds, work)
    }
}
