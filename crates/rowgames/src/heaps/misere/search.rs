//! Depth-first search over sums of heaps, with a memo table.

use super::parts::Parts;
use super::position::{Part, Position};
use super::{Counts, Outcomes};
use crate::Limit;
use crate::heaps::Rule;
use crate::heaps::quotient::Race;
use crate::work::Work;

/// Heaps above this are searched without first asking whether they equal a Nim heap.
const LARGEST_CLASSIFIED: u64 = 1 << 20;
/// What the allocator adds to a position.
const POSITION_OVERHEAD: usize = 16;
/// About how many nanoseconds a position takes, besides one for each of its bytes.
const POSITION_EFFORT: usize = 16;
/// About how many nanoseconds a move takes while heaps are classified.
const MOVE_EFFORT: usize = 8;

/// Why a search ended with no answer.
pub(crate) enum Stop {
    Limit(Limit),
    /// The quotient has reached the largest heap, and has the answer.
    Overtaken,
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// Judges the moves in one sum, and keeps what it learns from one to the next.
pub(crate) struct Search<'a, 'race> {
    parts: Parts<'a>,
    start: Position,
    table: Outcomes<u8>,
    key: Vec<u8>,
    race: &'a mut Race<'race>,
}

impl<'a, 'race> Search<'a, 'race> {
    pub(super) fn new(
        rule: &'a Rule,
        counts: &Counts,
        race: &'a mut Race<'race>,
        work: &mut Work,
    ) -> Result<Self, Stop> {
        let mut parts = Parts::new(rule, work.reservation());
        if let Some(&largest) = counts.keys().last().filter(|_| !rule.is_nim()) {
            for _ in 0..=largest.min(LARGEST_CLASSIFIED) {
                let effort = parts.classify_next()?;
                work.spend(effort)?;
                keep_pace(race, MOVE_EFFORT * effort, work)?;
            }
        }
        let mut start = Position::default();
        counts.iter().for_each(|(&heap, &count)| start.add(parts.of(heap), count));
        Ok(Self { parts, start, table: Outcomes::new(work.reservation()), key: Vec::new(), race })
    }

    /// Whether it wins to turn `heap`, one of the sum's, into `leaves` (0 is no heap).
    pub(crate) fn is_winning_move(
        &mut self,
        heap: u64,
        leaves: [u64; 2],
        work: &mut Work,
    ) -> Result<bool, Stop> {
        loop {
            let next =
                self.start.after(self.parts.of(heap), leaves.map(|leaf| self.parts.of(leaf)));
            match self.mover_wins(next, work) {
                // The table is intact, so little is lost by trying again with all the memory.
                Err(Stop::Limit(Limit::Memory)) if self.race.retire() => {}
                outcome => return Ok(!outcome?),
            }
        }
    }

    /// The recursion is kept in `line`, since a large heap would overflow the call stack.
    fn mover_wins(&mut self, mut position: Position, work: &mut Work) -> Result<bool, Stop> {
        let (mut line, mut memory) = (Vec::new(), work.reservation());
        let (mut positions_memory, mut positions_bytes) = (work.reservation(), 0);
        loop {
            work.visit(position.bytes() / 8)?;
            keep_pace(self.race, POSITION_EFFORT + position.bytes(), work)?;
            let by_quotient = || self.parts.outcome(&position, self.race.known()?);
            let mut settled = position.nim_outcome().or_else(by_quotient).or_else(|| {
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

fn keep_pace(race: &mut Race, effort: usize, work: &Work) -> Result<(), Stop> {
    if race.keep_pace(effort, work.positions)? { Err(Stop::Overtaken) } else { Ok(()) }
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
            let (part, _) = self.position.largest_first().nth(self.parts_begun)?;
            self.parts_begun += 1;
            self.moves = Some((part, moves_of(part)));
        }
    }
}
