//! Depth-first search over sums of heaps, with a memo table.

use super::position::{Part, Position};
use super::{Outcomes, pair};
use crate::Limit;
use crate::budget::Reservation;
use crate::heaps::Rule;
use crate::work::Work;

/// Heaps above this are searched without first asking whether they equal a Nim heap.
const LARGEST_CLASSIFIED: u64 = 1 << 20;
/// What the allocator adds to a position.
const POSITION_OVERHEAD: usize = 16;

/// Settles positions under one rule, and keeps what it learns from one to the next.
pub(crate) struct Search<'a> {
    parts: Parts<'a>,
    table: Outcomes<u8>,
    key: Vec<u8>,
}

impl<'a> Search<'a> {
    /// Prepares for positions with no heap above `largest`.
    pub(crate) fn new(rule: &'a Rule, largest: u64, work: &mut Work) -> Result<Self, Limit> {
        let parts = Parts::new(rule, largest, work)?;
        Ok(Self { parts, table: Outcomes::new(work.reservation()), key: Vec::new() })
    }

    /// The sum of heaps given as sizes, each with how many there are of it.
    pub(crate) fn position(&self, heaps: impl Iterator<Item = (u64, u64)>) -> Position {
        let mut position = Position::default();
        heaps.for_each(|(heap, count)| position.add(self.parts.of(heap), count));
        position
    }

    /// Whether it wins to turn `heap`, one of those in `position`, into `leaves` (0 is no heap).
    pub(crate) fn is_winning_move(
        &mut self,
        position: &Position,
        heap: u64,
        leaves: [u64; 2],
        work: &mut Work,
    ) -> Result<bool, Limit> {
        let next = position.after(self.parts.of(heap), leaves.map(|leaf| self.parts.of(leaf)));
        Ok(!self.mover_wins(next, work)?)
    }

    /// The recursion is kept in `line`, since a large heap would overflow the call stack.
    fn mover_wins(&mut self, mut position: Position, work: &mut Work) -> Result<bool, Limit> {
        let (mut line, mut memory) = (Vec::new(), work.reservation());
        let (mut positions_memory, mut positions_bytes) = (work.reservation(), 0);
        loop {
            work.visit(position.bytes() / 8)?;
            let mut settled = position.nim_outcome().or_else(|| {
                position.write_key(&mut self.key);
                self.table.get(&self.key)
            });
            if settled.is_none() {
                positions_bytes += position.bytes() + POSITION_OVERHEAD;
                positions_memory.resize(positions_bytes)?;
                memory.push(&mut line, Frame { position, parts_begun: 0, moves: None })?;
            }
            // Back up until some position in the line still needs a move tried.
            position = loop {
                let Some(frame) = line.last_mut() else { return Ok(settled == Some(true)) };
                let found_win = settled == Some(false);
                if !found_win && let Some(next) = frame.next(|part| self.parts.moves(part)) {
                    break next;
                }
                // A `Part::Heap` may have no move at all, and whoever cannot move has won.
                let wins = found_win || settled.is_none();
                frame.position.write_key(&mut self.key);
                self.table.insert(&self.key, wins)?;
                positions_bytes -= frame.position.bytes() + POSITION_OVERHEAD;
                line.pop();
                settled = Some(wins);
            };
        }
    }
}

/// A position in the line being searched, and how far its moves have been tried.
struct Frame<Moves> {
    position: Position,
    parts_begun: usize,
    moves: Option<(Part, Moves)>,
}

impl<Moves: Iterator<Item = [Part; 2]>> Frame<Moves> {
    fn next(&mut self, moves_of: impl Fn(Part) -> Moves) -> Option<Position> {
        loop {
            if let Some((part, moves)) = &mut self.moves
                && let Some(leaves) = moves.next()
            {
                return Some(self.position.after(*part, leaves));
            }
            let part = self.position.part(self.parts_begun)?;
            self.parts_begun += 1;
            self.moves = Some((part, moves_of(part)));
        }
    }
}

/// Knows which heaps of a rule equal Nim heaps, which shrinks the search a great deal.
///
/// The misère mex rule (Conway, On Numbers and Games): if every move leads to a Nim heap, the game
/// equals the least Nim heap not reached, provided that there is no move or one reaches 0 or 1.
struct Parts<'a> {
    rule: &'a Rule,
    nim_sizes: Vec<Option<u8>>,
    _memory: Reservation,
}

impl<'a> Parts<'a> {
    fn new(rule: &'a Rule, largest: u64, work: &mut Work) -> Result<Self, Limit> {
        let (mut nim_sizes, mut memory) = (Vec::new(), work.reservation());
        if !rule.is_nim() {
            for heap in 0..=largest.min(LARGEST_CLASSIFIED) {
                let mut tried = 0;
                let size = nim_size(rule.moves(heap).map(pair).inspect(|_| tried += 1), &nim_sizes);
                memory.push(&mut nim_sizes, size)?;
                work.spend(tried + rule.most_taken())?;
            }
        }
        Ok(Self { rule, nim_sizes, _memory: memory })
    }

    fn of(&self, heap: u64) -> Part {
        match usize::try_from(heap).ok().and_then(|heap| self.nim_sizes.get(heap)) {
            Some(&Some(size)) => Part::Nim(size.into()),
            _ if self.rule.is_nim() => Part::Nim(heap),
            _ => Part::Heap(heap),
        }
    }

    /// What each move in `part` leaves.
    fn moves(&self, part: Part) -> impl Iterator<Item = [Part; 2]> {
        let (smaller, options) = match part {
            Part::Nim(size) => (0..size, None),
            Part::Heap(heap) => (0..0, Some(self.rule.moves(heap).map(pair))),
        };
        let options = options.into_iter().flatten().map(|leaves| leaves.map(|leaf| self.of(leaf)));
        smaller.map(|size| [Part::Nim(size), Part::Nim(0)]).chain(options)
    }
}

/// The Nim heap that a heap with these options equals, if the mex rule shows that there is one.
fn nim_size(options: impl Iterator<Item = [u64; 2]>, smaller: &[Option<u8>]) -> Option<u8> {
    let mut reached = 0u64;
    for [left, right] in options {
        let (left, right) = (smaller[left as usize]?, smaller[right as usize]?);
        if left.min(right) > 1 {
            return None;
        }
        reached |= 1u64.checked_shl((left ^ right).into())?;
    }
    (reached == 0 || reached & 0b11 != 0).then_some(reached.trailing_ones() as u8)
}
