//! One level of the tower: its patterns, and the least monoid that can express them.

use super::moves::{Leftover, Moves};
use super::partition::Partition;
use crate::Limit;
use crate::heaps::quotient::claim::Claim;
use crate::heaps::quotient::effort::{Effort, bytes_of};
use crate::heaps::quotient::monoid::{Element, Monoid, ONE};
use crate::heaps::quotient::sets::{self, Sets};

/// A pattern, by its number in its level.
pub(super) type Pattern = u32;

/// The first pattern of each level is the game itself, with no larger heap beside it.
pub(super) const ROOT: Pattern = 0;

/// The slices of a pattern: a list whose end leads back to `cycle_start`.
pub(super) struct Slices {
    list: Vec<Pattern>,
    cycle_start: usize,
}

impl Slices {
    pub(super) fn new(list: Vec<Pattern>, cycle_start: usize) -> Self {
        debug_assert!(cycle_start < list.len());
        Self { list, cycle_start }
    }

    /// Where in the list the slice beside this many copies of the heap is.
    fn place(&self, copies: usize) -> usize {
        match copies.checked_sub(self.list.len()) {
            Some(beyond) => self.cycle_start + beyond % (self.list.len() - self.cycle_start),
            None => copies,
        }
    }

    fn get(&self, copies: usize) -> Pattern {
        self.list[self.place(copies)]
    }
}

/// The sums of the heaps up to one heap.
///
/// Two sums have the same element in `monoid` exactly when no pattern tells them apart, whatever is
/// added to both. The monoid of the level below tells apart all that this one does. No two patterns
/// are equal.
pub(super) struct Level {
    options: Vec<Leftover>,
    monoid: Monoid,
    /// The element of the heap of each level up to this one.
    heap_elements: Vec<Element>,
    /// For each element of the level below, its element here.
    from_below: Vec<Element>,
    /// For each element, its product with this level's heap.
    times_heap: Vec<Element>,
    /// How many distinct powers that heap's element has.
    powers: usize,
    slices: Vec<Slices>,
    slice_bytes: usize,
    /// For each pattern, the elements that lose.
    losing: Sets,
    /// For each pattern, the elements of the sums that win, but not by a move of their own.
    stuck: Sets,
    /// For each pattern, the elements beside which the next level's heap has a move to a loss.
    exits: Sets,
    /// The moves of that heap, once they have been needed in this monoid.
    moves_above: Option<Moves>,
}

impl Level {
    /// The level of the empty sum, with its two patterns. The root wins, as misère play has it.
    pub(super) fn ground(effort: &mut Effort) -> Result<Self, Limit> {
        let mut ground = Self::blank(Vec::new(), 0, 0, effort)?;
        for loses in [false, true] {
            ground.losing.push(effort)?[0] = loses.into();
            ground.stuck.push(effort)?[0] = (!loses).into();
        }
        Ok(ground)
    }

    /// A level with no pattern yet.
    pub(super) fn above(
        below: &Self,
        options: Vec<Leftover>,
        effort: &mut Effort,
    ) -> Result<Self, Limit> {
        Self::blank(options, below.heap_elements.len(), below.order(), effort)
    }

    fn blank(
        options: Vec<Leftover>,
        height: usize,
        order_below: usize,
        effort: &mut Effort,
    ) -> Result<Self, Limit> {
        Ok(Self {
            options,
            monoid: Monoid::trivial(),
            heap_elements: effort.filled(ONE, height + 1)?,
            from_below: effort.filled(ONE, order_below)?,
            times_heap: vec![ONE],
            powers: 1,
            slices: Vec::new(),
            slice_bytes: 0,
            losing: Sets::new(1, 0, effort)?,
            stuck: Sets::new(1, 0, effort)?,
            exits: Sets::new(1, 0, effort)?,
            moves_above: None,
        })
    }

    pub(super) fn options(&self) -> &[Leftover] {
        &self.options
    }

    pub(super) fn order(&self) -> usize {
        self.monoid.order()
    }

    pub(super) fn times_heap(&self, element: Element) -> Element {
        self.times_heap[element as usize]
    }

    pub(super) fn exits(&self, pattern: Pattern) -> &[u64] {
        self.exits.get(pattern)
    }

    /// The sums of the level below that are in `set`.
    pub(super) fn restrict(&self, set: &[u64], effort: &mut Effort) -> Result<Vec<u64>, Limit> {
        sets::preimage(set, &self.from_below, effort)
    }

    /// The sums that one more copy of this level's heap puts in `set`.
    pub(super) fn beside_heap(&self, set: &[u64], effort: &mut Effort) -> Result<Vec<u64>, Limit> {
        sets::preimage(set, &self.times_heap, effort)
    }

    /// The pattern that holds when a move in larger heaps wins just the sums in `escapes`, if it is
    /// known: none of its losses may have an escape, and all of its stuck sums must.
    pub(super) fn find(
        &self,
        escapes: &[u64],
        effort: &mut Effort,
    ) -> Result<Option<Pattern>, Limit> {
        effort.spend(4 * self.losing.len())?;
        let holds =
            |(losing, stuck)| sets::is_disjoint(losing, escapes) && sets::is_subset(stuck, escapes);
        Ok(self.losing.iter().zip(self.stuck.iter()).position(holds).map(|index| index as Pattern))
    }

    /// Stores a pattern. If the monoid had to grow for it, also returns what each element was.
    pub(super) fn add(
        &mut self,
        slices: Slices,
        below: &Self,
        effort: &mut Effort,
    ) -> Result<(Pattern, Option<Vec<Element>>), Limit> {
        let (mut elements, loses) = self.unroll(&slices, below, effort)?;
        let mut seen = [sets::empty(self.order(), effort)?, sets::empty(self.order(), effort)?];
        for (&element, &loses) in elements.iter().zip(&loses) {
            sets::insert(&mut seen[usize::from(loses)], element);
        }
        let mut coarser = None;
        if !sets::is_disjoint(&seen[0], &seen[1]) {
            coarser = Some(self.refine(&mut elements, &loses, &slices, below, effort)?);
        }
        let losing = self.losing.push(effort)?;
        for (&element, _) in elements.iter().zip(loses).filter(|&(_, loses)| loses) {
            sets::insert(losing, element);
        }
        self.slice_bytes += bytes_of(&slices.list);
        effort.push(&mut self.slices, slices)?;
        self.add_stuck(below, effort)?;
        Ok((self.slices.len() as Pattern - 1, coarser))
    }

    /// A *state* is a place in `slices` and an element of the level below, numbered in that order.
    /// Returns each state's element here, and whether it loses.
    fn unroll(
        &self,
        slices: &Slices,
        below: &Self,
        effort: &mut Effort,
    ) -> Result<(Vec<Element>, Vec<bool>), Limit> {
        let width = below.order();
        let states = u32::try_from(slices.list.len().saturating_mul(width));
        let states = states.map_err(|_| Limit::Memory)? as usize;
        let (mut elements, mut loses) =
            (effort.filled(ONE, states)?, effort.filled(false, states)?);
        elements[..width].copy_from_slice(&self.from_below);
        for state in width..states {
            elements[state] = self.times_heap(elements[state - width]);
        }
        for (loses, &slice) in loses.chunks_exact_mut(width).zip(&slices.list) {
            sets::members(below.losing.get(slice)).for_each(|x| loses[x as usize] = true);
        }
        Ok((elements, loses))
    }

    /// Splits the elements until they can express `loses`, and rewrites `elements` to match.
    /// Returns what each element was before.
    fn refine(
        &mut self,
        elements: &mut [Element],
        loses: &[bool],
        slices: &Slices,
        below: &Self,
        effort: &mut Effort,
    ) -> Result<Vec<Element>, Limit> {
        // The letters are the generators below, and then this level's heap.
        let (width, heap) = (below.order() as u32, below.monoid.generator_count());
        let step = |letter: usize, state: u32| {
            let (place, element) = (state / width, state % width);
            if letter == heap {
                slices.place(place as usize + 1) as u32 * width + element
            } else {
                place * width + below.monoid.times_generator(element, letter)
            }
        };
        let mut partition = Partition::new(elements, self.order(), loses, effort)?;
        for letter in 0..=heap {
            partition.respect(|state| step(letter, state), effort)?;
        }
        let (classes, order) = (partition.classes(), partition.count());
        let found = Monoid::of_machine(classes, order, heap + 1, step, effort)?;
        let states = || found.state_of_element.iter();
        let coarser = effort.collect(states().map(|&state| elements[state as usize]))?;
        for (element, &class) in elements.iter_mut().zip(classes) {
            *element = found.element_of_class[class as usize];
        }

        self.times_heap = effort.collect(states().map(|&s| elements[step(heap, s) as usize]))?;
        self.from_below.copy_from_slice(&elements[..below.order()]);
        self.heap_elements.clear();
        self.heap_elements.extend(below.heap_elements.iter().map(|&x| elements[x as usize]));
        self.heap_elements.push(self.times_heap[ONE as usize]);
        self.monoid = found.monoid;
        self.powers = self.count_powers(effort)?;
        self.losing = self.losing.preimages(&coarser, effort)?;
        self.exits = self.exits.preimages(&coarser, effort)?;
        // An element may be stuck when only some of its sums are, so these are found afresh.
        self.stuck = Sets::new(order, 0, effort)?;
        self.moves_above = None;
        Ok(coarser)
    }

    fn count_powers(&self, effort: &mut Effort) -> Result<usize, Limit> {
        let (mut powers, mut power) = (sets::empty(self.order(), effort)?, ONE);
        while !sets::contains(&powers, power) {
            sets::insert(&mut powers, power);
            power = self.times_heap(power);
        }
        Ok(sets::len(&powers))
    }

    /// Finds the stuck elements of the patterns that lack them. A sum is stuck when it is stuck in
    /// its slice, and no move in a copy of this level's heap wins either.
    fn add_stuck(&mut self, below: &Self, effort: &mut Effort) -> Result<(), Limit> {
        let mut in_slice = sets::empty(below.order(), effort)?;
        let mut later = sets::empty(self.order(), effort)?;
        for slices in &self.slices[self.stuck.len()..] {
            let stuck = self.stuck.push(effort)?;
            // Horner's rule. One copy more than there are powers meets every pair of slices.
            for copies in (0..=self.powers).rev() {
                later.copy_from_slice(stuck);
                stuck.fill(0);
                sets::insert_image(stuck, &later, &self.times_heap);
                in_slice.copy_from_slice(below.stuck.get(slices.get(copies)));
                if copies > 0 {
                    sets::remove_all(&mut in_slice, below.exits(slices.get(copies - 1)));
                }
                sets::insert_image(stuck, &in_slice, &self.from_below);
                effort.spend(3 * (sets::len(&later) + sets::len(&in_slice)) + 8 * later.len())?;
            }
        }
        Ok(())
    }

    /// Finds the exits of the patterns that lack them. `options` are those of the level above.
    pub(super) fn add_exits(
        &mut self,
        options: &[Leftover],
        effort: &mut Effort,
    ) -> Result<(), Limit> {
        let moves = match &mut self.moves_above {
            Some(moves) => moves,
            unknown => {
                unknown.insert(Moves::new(options, &self.heap_elements, &self.monoid, effort)?)
            }
        };
        for losing in self.losing.iter().skip(self.exits.len()) {
            moves.insert_sources(self.exits.push(effort)?, losing, effort)?;
        }
        Ok(())
    }

    /// Takes note that the monoid below has grown. `coarser` says what each of its elements was.
    pub(super) fn follow_refinement(
        &mut self,
        coarser: &[Element],
        effort: &mut Effort,
    ) -> Result<(), Limit> {
        self.from_below = effort.collect(coarser.iter().map(|&x| self.from_below[x as usize]))?;
        Ok(())
    }

    /// The quotient. This must be the top level, whose only pattern is the root.
    pub(super) fn claim(&self, level_of_heap: &[u32], effort: &mut Effort) -> Result<Claim, Limit> {
        let element = |&height: &u32| self.heap_elements[height as usize];
        Ok(Claim {
            monoid: self.monoid.try_clone(effort)?,
            losing: effort.collect(self.losing.get(ROOT).iter().copied())?,
            pretending: effort.collect(level_of_heap.iter().map(element))?,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        let maps = [&self.heap_elements, &self.from_below, &self.times_heap];
        let patterns = self.losing.bytes() + self.stuck.bytes() + self.exits.bytes();
        let slices = bytes_of(&self.slices) + self.slice_bytes;
        let monoid = self.monoid.bytes() + maps.into_iter().map(bytes_of).sum::<usize>();
        let moves = bytes_of(&self.options) + self.moves_above.as_ref().map_or(0, Moves::bytes);
        moves + monoid + patterns + slices
    }
}
