//! One search for a parse, from the whole word down, that remembers each item's answer.
//!
//! The table bounds what every part must cost, so only parses close to the cheapest are ever
//! looked at.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::face::{Choice, Chooser, Face, Item};
use super::groups::GroupFinder;
use super::parse::{Group, LARGEST_GROUP};
use super::usage::{BALLS, COST, Candidates, FIRST_COLOR, Usage};
use super::{Parse, Rules, Table};
use crate::Limit;
use crate::budget::Reservation;
use crate::work::Work;
use crate::zuma::Color;
use crate::zuma::color::ColorSet;
use crate::zuma::rules::RUN;
use crate::zuma::stock::Stock;

/// What to look for.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) rules: Rules,
    /// The most that the parse may cost at the table's prices.
    pub(super) cost: u32,
    /// The most balls that it may take.
    pub(super) balls: Option<usize>,
    /// The colors of which it may take no more than the hand has.
    pub(super) scarce: ColorSet,
    /// The most parses to keep for one item.
    pub(super) width: usize,
}

pub(super) enum Found {
    Parse(Parse),
    /// There may be a parse, made of parts that the width did not allow to be kept.
    NoneAmongThoseKept,
    None,
}

/// A parse of an item: its first group, and the nodes that parse the parts left.
struct Node {
    group: Group,
    parts: [NodeId; LARGEST_GROUP],
}

type NodeId = u32;
const NO_NODE: NodeId = NodeId::MAX;

/// The unbeaten parses of an item that cost at most `limit`, cheapest first.
struct Answer<const LANES: usize> {
    limit: u32,
    parses: Vec<(Usage<LANES>, NodeId)>,
}

/// An item that is being answered. These stand in for recursion, which a long board would take
/// thousands deep.
struct Frame<const LANES: usize> {
    item: Item,
    limit: u32,
    /// The choices listed and not yet tried, the next one last.
    choices: Vec<Choice>,
    listed: usize,
    all_listed: bool,
    found: Candidates<LANES, Node>,
}

pub(super) struct Descent<'f, 'a, const LANES: usize> {
    table: &'a Table<'a>,
    finder: &'f mut GroupFinder<'a>,
    goal: Goal,
    /// The colors of the hand that are worth telling apart.
    palette: ColorSet,
    /// What one ball of each color adds.
    ball: [Usage<LANES>; Color::COUNT],
    allowance: Usage<LANES>,
    /// Whether a usage is in effect one number, so that a parse at the table's cost is the best.
    only_cost_counts: bool,
    answers: FxHashMap<Item, Answer<LANES>>,
    nodes: Vec<Node>,
    parses_kept: usize,
    dropped_any: bool,
    memory: Reservation,
}

impl<'f, 'a, const LANES: usize> Descent<'f, 'a, LANES> {
    pub(super) fn new(
        table: &'a Table,
        stock: &Stock,
        finder: &'f mut GroupFinder<'a>,
        goal: Goal,
        work: &Work,
    ) -> Self {
        let Goal { balls, scarce, .. } = goal;
        let lane_count = |count: usize| count.min(u16::MAX.into()) as u16;
        // Two strangers can keep any face from alternating, where one could not.
        let palette: ColorSet =
            table.word.palette(stock, 2).filter(|&color| stock.count(color) > 0).collect();
        let (mut ball, mut allowance) = ([Usage::NONE; Color::COUNT], Usage([u16::MAX; LANES]));
        for color in ColorSet::ALL {
            ball[color.index()].0[COST] = table.prices.of(color);
            ball[color.index()].0[BALLS] = balls.is_some().into();
        }
        allowance.0[BALLS] = lane_count(balls.unwrap_or(0));
        for (color, lane) in scarce.zip(FIRST_COLOR..) {
            ball[color.index()].0[lane] = 1;
            allowance.0[lane] = lane_count(stock.count(color));
        }
        let one_price = palette.map(|color| table.prices.of(color)).is_sorted_by(|a, b| a == b);
        Self {
            only_cost_counts: scarce.count() == 0 && (balls.is_none() || one_price),
            table,
            finder,
            goal,
            palette,
            ball,
            allowance,
            answers: FxHashMap::default(),
            nodes: Vec::new(),
            parses_kept: 0,
            dropped_any: false,
            memory: work.meter.budget().reservation(),
        }
    }

    pub(super) fn run(mut self, work: &mut Work) -> Result<Found, Limit> {
        let whole = Item { start: 0, end: self.table.word.len() as u16, face: Face::Free };
        let mut frames = vec![Frame::new(whole, self.goal.cost)];
        while let Some(frame) = frames.last_mut() {
            if let Some(part) = self.advance(frame, work)? {
                frames.push(part);
            } else if let Some(frame) = frames.pop() {
                self.keep(frame, work)?;
            }
        }
        let fewest_balls =
            self.answers[&whole].parses.iter().min_by_key(|(usage, _)| usage.0[BALLS]);
        Ok(match fewest_balls {
            Some(&(_, root)) => Found::Parse(self.parse_at(root)),
            None if self.dropped_any => Found::NoneAmongThoseKept,
            None => Found::None,
        })
    }

    /// Tries the frame's choices until one needs a part that has no answer yet, and returns that.
    fn advance(
        &mut self,
        frame: &mut Frame<LANES>,
        work: &mut Work,
    ) -> Result<Option<Frame<LANES>>, Limit> {
        let cheapest = self.table_cost(frame.item);
        loop {
            let best = frame.found.list.last().filter(|_| self.only_cost_counts);
            let limit = match best.map(|(usage, _)| usage.cost()) {
                Some(cost) if cost == cheapest => return Ok(None),
                Some(cost) => cost - 1,
                None => frame.limit,
            };
            if frame.choices.is_empty() && !frame.all_listed {
                self.list_choices(frame, work)?;
            }
            let Some(choice) = frame.choices.last() else { return Ok(None) };
            work.visit(64)?;

            let own = self.own_usage(&choice.shape.group);
            let floors = choice.parts.map(|part| self.floor(part));
            let spare = limit.checked_sub(own.cost() + floors.iter().sum::<u32>());
            if let Some(spare) = spare.filter(|_| own.is_within(&self.allowance)) {
                for (&part, floor) in choice.parts.iter().zip(floors) {
                    if !self.is_answered(part, floor + spare) {
                        return Ok(Some(Frame::new(part, floor + spare)));
                    }
                }
                self.combine(choice, own, floors, spare, &mut frame.found, work)?;
            }
            frame.choices.pop();
        }
    }

    /// Lists the next choices, a few times more than before. A board with many equally cheap
    /// parses has too many choices to list at once, and the first one usually does.
    fn list_choices(&mut self, frame: &mut Frame<LANES>, work: &mut Work) -> Result<(), Limit> {
        let Frame { item, limit, listed, ref mut choices, .. } = *frame;
        let wanted = if self.only_cost_counts { 1 + 15 * listed } else { 256 + 3 * listed };
        self.claim_memory(2 * wanted * size_of::<Choice>())?;
        let (word, mut seen, mut stopped) = (self.table.word, 0, Ok(()));
        let chosen = |choice: &Choice| {
            seen += 1;
            if seen > listed {
                choices.push(*choice);
            }
            stopped = work.spend(16);
            if choices.len() == wanted || stopped.is_err() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let mut chooser = Chooser { word, rules: self.goal.rules, fillers: self.palette, chosen };
        let (interval, first) =
            ((item.start.into(), item.end.into()), word.symbols[usize::from(item.start)]);
        let flow = self
            .palette
            .with(first.color)
            .filter(|&color| first.accepts(color))
            .try_for_each(|color| {
                self.finder.each(interval, color, limit, &mut |shape| chooser.begin(item, shape))
            });
        stopped?;
        choices.reverse();
        (frame.listed, frame.all_listed) = (seen, flow.is_continue());
        work.spend(usize::from(item.end - item.start))
    }

    /// Adds to `found` every sum of one parse of each part that stays within the limits. The parts
    /// may cost `spare` more than their `floors` in all.
    fn combine(
        &mut self,
        choice: &Choice,
        own: Usage<LANES>,
        floors: [u32; LARGEST_GROUP],
        spare: u32,
        found: &mut Candidates<LANES, Node>,
        work: &mut Work,
    ) -> Result<(), Limit> {
        let mut sums = vec![(own, [NO_NODE; LARGEST_GROUP])];
        let mut limit = own.cost() + spare;
        for (index, part) in choice.parts.iter().enumerate().filter(|(_, part)| !part.is_empty()) {
            limit += floors[index];
            let mut longer = Candidates::default();
            for (sum, nodes) in &sums {
                let parses = &self.answers[part].parses;
                for (usage, node) in
                    parses.iter().take_while(|(usage, _)| sum.cost() + usage.cost() <= limit)
                {
                    let total = sum.plus(usage);
                    if total.is_within(&self.allowance) {
                        longer.add(total, || {
                            std::array::from_fn(|at| if at == index { *node } else { nodes[at] })
                        });
                    }
                }
                work.spend(4 * parses.len())?;
                self.claim_memory(
                    (longer.list.len() + found.list.len()) * 4 * size_of::<(Usage<LANES>, Node)>(),
                )?;
            }
            sums = longer.list;
        }
        for (usage, parts) in sums {
            found.add(usage, || Node { group: choice.shape.group, parts });
        }
        Ok(())
    }

    fn keep(&mut self, frame: Frame<LANES>, work: &mut Work) -> Result<(), Limit> {
        let mut unbeaten = frame.found.into_unbeaten(|comparisons| work.spend(comparisons))?;
        if unbeaten.len() > self.goal.width {
            self.dropped_any = true;
            unbeaten.sort_by_cached_key(|(usage, _)| usage.strain(&self.allowance));
            unbeaten.truncate(self.goal.width);
            unbeaten.sort_by_key(|(usage, _)| usage.cost());
        }
        self.parses_kept += unbeaten.len();
        self.claim_memory(0)?;
        self.nodes.try_reserve(unbeaten.len()).map_err(|_| Limit::Memory)?;
        self.answers.try_reserve(1).map_err(|_| Limit::Memory)?;
        // The cheapest parse is the answer under any higher limit too.
        let is_final = self.only_cost_counts && !unbeaten.is_empty();
        let parses = unbeaten.into_iter().map(|(usage, node)| {
            self.nodes.push(node);
            (usage, self.nodes.len() as NodeId - 1)
        });
        let limit = if is_final { u32::MAX } else { frame.limit };
        self.answers.insert(frame.item, Answer { limit, parses: parses.collect() });
        Ok(())
    }

    /// Keeps the claim above what is held, with room for the tables to double and `working` more.
    fn claim_memory(&mut self, working: usize) -> Result<(), Limit> {
        let held = self.answers.len() * 4 * size_of::<(Item, Answer<LANES>)>()
            + self.parses_kept * (3 * size_of::<Node>() + size_of::<(Usage<LANES>, NodeId)>());
        self.memory.grow_to(held + working + self.finder.bytes)
    }

    fn own_usage(&self, group: &Group) -> Usage<LANES> {
        let own = std::iter::repeat_n(group.color, group.hand_balls(self.table.word));
        let filler = group.filler.into_iter().flat_map(|color| [color; RUN]);
        own.chain(filler).fold(Usage::NONE, |sum, color| sum.plus(&self.ball[color.index()]))
    }

    fn table_cost(&self, item: Item) -> u32 {
        self.table.cost(item.start.into(), item.end.into())
    }

    /// The least that the item can cost, by all that is known so far.
    fn floor(&self, item: Item) -> u32 {
        match self.answers.get(&item) {
            Some(answer) => {
                answer.parses.first().map_or_else(|| answer.limit + 1, |(usage, _)| usage.cost())
            }
            None => self.table_cost(item),
        }
    }

    fn is_answered(&self, item: Item, limit: u32) -> bool {
        item.is_empty() || self.answers.get(&item).is_some_and(|answer| answer.limit >= limit)
    }

    fn parse_at(&self, root: NodeId) -> Parse {
        let (mut parse, mut waiting) = (Parse::default(), vec![root]);
        while let Some(id) = waiting.pop() {
            let node = &self.nodes[id as usize];
            parse.groups.push(node.group);
            waiting.extend(node.parts.iter().filter(|&&part| part != NO_NODE));
        }
        parse
    }
}

impl<const LANES: usize> Frame<LANES> {
    fn new(item: Item, limit: u32) -> Self {
        Self {
            item,
            limit,
            choices: Vec::new(),
            listed: 0,
            all_listed: false,
            found: Candidates::default(),
        }
    }
}
