//! The order in which the first moves of a long board with runs are looked at.
//!
//! A *lead* is some first moves, with a bound on their plays. The lead with the least bound is
//! always the next to be looked at more closely, so most never get more than a glance.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Start;
use super::first_moves::Edit;
use crate::Limit;
use crate::work::Work;
use crate::zuma::auto::Variants;
use crate::zuma::bounds::Bounds;
use crate::zuma::grammar::{FaceRules, Parses, Ring, Word};
use crate::zuma::stock::Stock;
use crate::zuma::{Color, Rules};

/// What is to be done next about a lead. Of those with one bound, the one that is
/// nearest to a play goes first.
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

impl Start<'_> {
    /// Settles `bounds`, with a bound for every move.
    pub(super) fn follow_leads(
        &mut self,
        bounds: &mut Bounds,
        work: &mut Work,
    ) -> Result<(), Limit> {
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
                    // Reading a parse back is wasted on a move that turns out not to be the next.
                    let at_the_floor = |balls: &[Color], stock: &Stock, bounds: &mut Bounds| {
                        let mut least = Bounds::new(bounds.lower(), bounds.lower());
                        variants.narrow(balls, stock, &mut least, work)?;
                        bounds.raise(least.lower());
                        bounds.offer(least.into_best());
                        Ok(())
                    };
                    let raised = self.narrow(*first, board, floor, bounds, at_the_floor)?;
                    follow(raised, if raised > floor { Lead::Parse(at) } else { Lead::Solve(at) });
                }
                Lead::Solve(at) => {
                    self.try_move(self.special[at].0, &self.special[at].1, floor, bounds, work)?;
                }
                Lead::Ordinary(at) => self.try_ordinary(self.ordinary[at], floor, bounds, work)?,
            }
        }
        bounds.rule_out_all();
        Ok(())
    }

    /// The leads before any table of their own, given the settled board's `floor`. By theorem 7, a ball
    /// that is added to a board saves at most one.
    fn first_leads(&mut self, floor: usize) -> Result<BinaryHeap<Reverse<(usize, Lead)>>, Limit> {
        let floor_of = |edit: &Edit| {
            let are_in_hand = edit.balls.iter().all(|&ball| self.stock.count(ball) > 0);
            if edit.only_adds() && are_in_hand { floor.saturating_sub(edit.balls.len()) } else { 0 }
        };
        let mut leads = BinaryHeap::new();
        // A family's lead gives way to those of its members, and the settled board's to the ordinary.
        let most_leads = 1 + self.ordinary.len() + self.special.len();
        self.memory.grow(most_leads * size_of::<(usize, Lead)>())?;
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
        Ok(leads)
    }

    /// A bound on a family's plays, of which none is shorter than `floor`, by theorem 6.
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
            let parses = Parses::new(&word, self.stock, work)?;
            parses.narrow(FaceRules::Loose, most, &mut bounds, work)?;
        }
        Ok(bounds.lower())
    }
}
