//! Finds a parse that keeps to a level of [`Rules`] and fits the hand.
//!
//! The search goes from the whole word down, and remembers each item's answer. The table bounds
//! what every part must cost, so only parses close to the cheapest are ever looked at.
//!
//! At first an item's answer is just its cheapest parse. If the result overdraws some colors, they
//! become *scarce* and the search runs again, now keeping for each item every mix of the scarce
//! colors that no other mix beats.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::face::{Choice, Chooser, Face, Item};
use super::groups::GroupFinder;
use super::parse::{Group, LARGEST_GROUP};
use super::usage::{BALLS, COST, Candidates, FIRST_COLOR, Usage};
use super::{Parse, Rules, Table};
use crate::Limit;
use crate::budget::Reservation;
use crate::zuma::Color;
use crate::zuma::color::ColorSet;
use crate::zuma::rules::RUN;
use crate::zuma::stock::Stock;
use crate::zuma::work::Work;

/// The parses of one word from one hand.
pub(in crate::zuma) struct Forest<'a> {
    table: &'a Table<'a>,
    stock: &'a Stock,
    finder: GroupFinder<'a>,
    scarce: ColorSet,
}

impl<'a> Forest<'a> {
    pub(in crate::zuma) fn new(table: &'a Table, stock: &'a Stock) -> Self {
        Self { table, stock, finder: GroupFinder::new(table), scarce: ColorSet::default() }
    }

    /// A parse that fits the hand and has at most `balls` balls, if there is one.
    /// [`Table::can_judge`] must hold for that many.
    pub(in crate::zuma) fn find(
        &mut self,
        rules: Rules,
        balls: usize,
        work: &mut Work,
    ) -> Result<Option<Parse>, Limit> {
        let limit = self.table.most_cost(self.stock, balls);
        loop {
            // One register holds the lanes for the usual five or six colors.
            let parse = match self.scarce.count() + FIRST_COLOR {
                ..=8 => Search::<8>::new(self, rules, Some(balls), work).run(limit, work)?,
                _ => Search::<32>::new(self, rules, Some(balls), work).run(limit, work)?,
            };
            let Some(parse) = parse else { return Ok(None) };
            let used = parse.usage(self.table.word);
            let overdrawn =
                self.stock.colors().filter(|&color| used[color.index()] > self.stock.count(color));
            let overdrawn: ColorSet = overdrawn.collect();
            if overdrawn == ColorSet::default() {
                return Ok(Some(parse));
            }
            self.scarce = self.scarce.union(overdrawn);
        }
    }

    /// A loose parse that is cheapest at the table's prices, however many balls it takes.
    pub(super) fn cheapest(mut self, work: &mut Work) -> Result<Option<Parse>, Limit> {
        let limit = self.table.cost(0, self.table.word.len());
        Search::<8>::new(&mut self, Rules::Loose, None, work).run(limit, work)
    }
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

struct Search<'f, 'a, const LANES: usize> {
    forest: &'f mut Forest<'a>,
    rules: Rules,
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
    memory: Reservation,
}

impl<'f, 'a, const LANES: usize> Search<'f, 'a, LANES> {
    fn new(forest: &'f mut Forest<'a>, rules: Rules, balls: Option<usize>, work: &Work) -> Self {
        let (table, stock) = (forest.table, forest.stock);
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
        for (color, lane) in forest.scarce.zip(FIRST_COLOR..) {
            ball[color.index()].0[lane] = 1;
            allowance.0[lane] = lane_count(stock.count(color));
        }
        let one_price = palette.map(|color| table.prices.of(color)).is_sorted_by(|a, b| a == b);
        Self {
            only_cost_counts: forest.scarce.count() == 0 && (balls.is_none() || one_price),
            forest,
            rules,
            palette,
            ball,
            allowance,
            answers: FxHashMap::default(),
            nodes: Vec::new(),
            parses_kept: 0,
            memory: work.meter.budget().reservation(),
        }
    }

    fn run(mut self, limit: u32, work: &mut Work) -> Result<Option<Parse>, Limit> {
        let whole = Item { start: 0, end: self.forest.table.word.len() as u16, face: Face::Free };
        let mut frames = vec![Frame::new(whole, limit)];
        while let Some(frame) = frames.last_mut() {
            if let Some(part) = self.advance(frame, work)? {
                frames.push(part);
            } else if let Some(frame) = frames.pop() {
                self.keep(frame, work)?;
            }
        }
        let fewest_balls =
            self.answers[&whole].parses.iter().min_by_key(|(usage, _)| usage.0[BALLS]);
        Ok(fewest_balls.map(|&(_, root)| self.parse_at(root)))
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
        let (word, mut seen, mut stopped) = (self.forest.table.word, 0, Ok(()));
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
        let mut chooser = Chooser { word, rules: self.rules, fillers: self.palette, chosen };
        let (interval, first) =
            ((item.start.into(), item.end.into()), word.symbols[usize::from(item.start)]);
        let flow =
            self.palette.with(first.color).filter(|&color| first.accepts(color)).try_for_each(
                |color| {
                    self.forest
                        .finder
                        .each(interval, color, limit, &mut |shape| chooser.begin(item, shape))
                },
            );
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
        let unbeaten = frame.found.into_unbeaten(|comparisons| work.spend(comparisons))?;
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
        self.memory.grow_to(held + working + self.forest.finder.bytes)
    }

    fn own_usage(&self, group: &Group) -> Usage<LANES> {
        let own = std::iter::repeat_n(group.color, group.hand_balls(self.forest.table.word));
        let filler = group.filler.into_iter().flat_map(|color| [color; RUN]);
        own.chain(filler).fold(Usage::NONE, |sum, color| sum.plus(&self.ball[color.index()]))
    }

    fn table_cost(&self, item: Item) -> u32 {
        self.forest.table.cost(item.start.into(), item.end.into())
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
