//! Trades parts of a parse for others in the forest, until it fits the hand.
//!
//! A board that repeats a pattern has a vast number of equally cheap parses, and branching takes
//! hundreds of splits to single one out. This local search only proposes a parse, so no proof rests
//! on it. Each round looks at every way of every item, in the best surroundings known for that item.

use super::forest::{EMPTY, Forest, ROOT, Way};
use crate::Limit;
use crate::work::Work;
use crate::zuma::Color;
use crate::zuma::grammar::prices::Prices;
use crate::zuma::grammar::{Parse, headroom};
use crate::zuma::rules::RUN;
use crate::zuma::stock::Stock;

/// Most of the gain comes in the first rounds, and a larger forest helps more than later ones.
const ROUNDS: usize = 10;
/// The effort, in nanoseconds, of a way in one round.
const EFFORT: usize = 64;

/// Balls of each color, and then of all colors, in whole vectors. The numbers are whole, but
/// floating point multiplies faster on a processor with no more than SSE2.
type Balls = [f32; (TOTAL + 1).next_multiple_of(LANES)];
const TOTAL: usize = Color::COUNT;
const LANES: usize = 4;

/// What is known of an item. Ways go by their places in the forest.
#[derive(Clone, Default)]
struct Slot {
    way: usize,
    /// Whether it is part of the current parse, and so keeps its way.
    is_used: bool,
    /// The balls that its way takes, with all its parts.
    inside: Balls,
    /// The balls that its best surroundings take, less those allowed.
    outside: Balls,
    /// The way that it is a part of, in those surroundings.
    parent: usize,
    /// The least misfit of a parse with this item, so far in this pass.
    misfit: f32,
}

struct Repair<'a> {
    ways: &'a [Way],
    slots: Vec<Slot>,
    /// How much it matters to take too many of each color.
    weights: Balls,
}

/// A parse of at most `most` balls that fits the hand, if one turns up. The search starts from the
/// cheapest parse at `prices`.
pub(super) fn repair(
    forest: &mut Forest,
    prices: &Prices,
    stock: &Stock,
    most: usize,
    work: &mut Work,
) -> Result<Option<Parse>, Limit> {
    forest.cheapest(prices);
    let (bytes, mut memory) =
        (forest.cheapest_ways().len() * size_of::<Slot>(), work.reservation());
    memory.grow_to(bytes)?;
    headroom::check_bytes(bytes)?;
    let slots = forest.cheapest_ways().map(|way| Slot { way, is_used: true, ..Slot::default() });
    let weights = std::array::from_fn(|_| 1.0);
    let mut repair = Repair { ways: forest.ways(), slots: slots.collect(), weights };
    let allowed = &mut repair.slots[ROOT as usize].outside;
    stock.colors().for_each(|color| allowed[color.index()] = -(stock.count(color) as f32));
    allowed[TOTAL] = -(most as f32);

    let mut last = f32::INFINITY;
    for _ in 0..ROUNDS {
        work.spend(EFFORT * forest.len())?;
        repair.choose_ways();
        let (way, excess) = repair.best_trade();
        let (parse, misfit) = (repair.trade(way, forest), repair.misfit(&excess));
        if misfit == 0.0 {
            return Ok(Some(parse));
        } else if misfit >= last {
            // No trade helps, so the colors that are short matter more from now on.
            let colors = repair.weights.iter_mut().zip(excess);
            colors.filter(|(_, excess)| *excess > 0.0).for_each(|(weight, _)| *weight += 1.0);
        }
        last = repair.misfit(&excess);
    }
    Ok(None)
}

impl Repair<'_> {
    /// From the shortest items up, each that is not in use takes the way that suits its surroundings.
    fn choose_ways(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.misfit = f32::INFINITY);
        for (index, way) in self.ways.iter().enumerate() {
            let slot = &self.slots[way.item as usize];
            if !slot.is_used || slot.way == index {
                let inside = self.balls(way);
                let misfit = self.misfit(&add(inside, 1.0, &slot.outside));
                let slot = &mut self.slots[way.item as usize];
                if misfit < slot.misfit {
                    (slot.way, slot.inside, slot.misfit) = (index, inside, misfit);
                }
            }
        }
    }

    /// From the whole word down, finds each item's best surroundings. Returns the way that fits best
    /// in those of its item, and by how much that parse is over. A tie goes to a change.
    fn best_trade(&mut self) -> (usize, Balls) {
        self.slots.iter_mut().for_each(|slot| slot.misfit = f32::INFINITY);
        let (mut best, mut least) = (Default::default(), f32::INFINITY);
        for (index, way) in self.ways.iter().enumerate().rev() {
            let slot = &self.slots[way.item as usize];
            let excess = add(self.balls(way), 1.0, &slot.outside);
            let misfit = self.misfit(&excess);
            if misfit < least || (misfit == least && slot.way != index) {
                (best, least) = ((index, excess), misfit);
            }
            for part in way.parts.into_iter().filter(|&part| part != EMPTY) {
                let slot = &mut self.slots[part as usize];
                if misfit < slot.misfit {
                    (slot.parent, slot.misfit) = (index, misfit);
                    slot.outside = add(excess, -1.0, &slot.inside);
                }
            }
        }
        best
    }

    /// Makes a way and its surroundings the current parse.
    fn trade(&mut self, mut way: usize, forest: &Forest) -> Parse {
        loop {
            let item = self.ways[way].item;
            let slot = &mut self.slots[item as usize];
            slot.way = way;
            if item == ROOT {
                break;
            }
            way = slot.parent;
        }
        self.slots.iter_mut().for_each(|slot| slot.is_used = false);
        forest.parse(|item| {
            self.slots[item].is_used = true;
            self.slots[item].way
        })
    }

    fn balls(&self, way: &Way) -> Balls {
        let parts = way.parts.into_iter().filter(|&part| part != EMPTY);
        let mut balls = parts
            .fold(Balls::default(), |sum, part| add(sum, 1.0, &self.slots[part as usize].inside));
        let filler = way.group.filler.map(|color| (color, RUN as f32));
        for (color, count) in filler.into_iter().chain([(way.group.color, way.balls.into())]) {
            balls[color.index()] += count;
            balls[TOTAL] += count;
        }
        balls
    }

    /// The weighted squares of what a parse takes too many. It is zero only if the parse fits.
    fn misfit(&self, excess: &Balls) -> f32 {
        let mut sums = [0.0; LANES];
        let (excess, weights) =
            (excess.as_chunks::<LANES>().0, self.weights.as_chunks::<LANES>().0);
        for (excess, weights) in excess.iter().zip(weights) {
            sums = std::array::from_fn(|lane| {
                let over = if excess[lane] > 0.0 { excess[lane] } else { 0.0 };
                sums[lane] + over * over * weights[lane]
            });
        }
        sums.iter().sum()
    }
}

#[inline]
fn add(mut sum: Balls, sign: f32, balls: &Balls) -> Balls {
    sum.iter_mut().zip(balls).for_each(|(sum, count)| *sum += sign * count);
    sum
}
