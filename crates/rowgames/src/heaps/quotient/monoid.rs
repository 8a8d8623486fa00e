//! A finite commutative monoid.

use super::effort::{Effort, bytes_of};
use crate::Limit;

/// An element, by its place in the order of least words.
pub(crate) type Element = u32;

/// The identity, which is the element of the empty sum.
pub(crate) const ONE: Element = 0;

/// A commutative monoid, stored as what each generator does to each element.
///
/// No generator is a product of earlier ones. An element's least word has the fewest of the last
/// generator, then the fewest of the one before, and so on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Monoid {
    /// Generator g times element x is at `g * order + x`.
    products: Vec<Element>,
    /// For each element but 1, an earlier element and the generator that extends its least word to
    /// this one's. That of 1 is unused.
    factors: Vec<(Element, u32)>,
}

/// A monoid whose elements are classes of the states of a machine.
pub(super) struct Classes {
    pub(super) monoid: Monoid,
    pub(super) element_of_class: Vec<Element>,
    pub(super) state_of_element: Vec<u32>,
}

impl Monoid {
    pub(super) fn trivial() -> Self {
        Self { products: Vec::new(), factors: vec![(ONE, 0)] }
    }

    /// The monoid of a machine that starts in state 0, and in which `step(letter, state)` reads one
    /// of `letters` letters. They must commute, respect `class_of_state`, and reach `order` classes.
    pub(super) fn of_machine(
        class_of_state: &[u32],
        order: usize,
        letters: usize,
        step: impl Fn(usize, u32) -> u32,
        effort: &mut Effort,
    ) -> Result<Classes, Limit> {
        const UNSEEN: Element = Element::MAX;
        let class = |state: u32| class_of_state[state as usize] as usize;
        let mut element_of_class = effort.filled(UNSEEN, order)?;
        let mut state_of_element = effort.filled(0, order)?;
        let mut factors = effort.filled((ONE, 0), order)?;
        element_of_class[class(0)] = ONE;

        let (mut generators, mut found) = (Vec::new(), 1);
        for letter in 0..letters {
            if element_of_class[class(step(letter, 0))] != UNSEEN {
                continue;
            }
            let mut element = 0;
            while element < found {
                let state = step(letter, state_of_element[element]);
                if element_of_class[class(state)] == UNSEEN {
                    element_of_class[class(state)] = found as Element;
                    state_of_element[found] = state;
                    factors[found] = (element as Element, generators.len() as u32);
                    found += 1;
                }
                element += 1;
            }
            effort.push(&mut generators, letter)?;
        }
        debug_assert_eq!(found, order);

        let mut products = Vec::new();
        effort.reserve(&mut products, generators.len().saturating_mul(order))?;
        for letter in generators {
            let product = |&state: &u32| element_of_class[class(step(letter, state))];
            products.extend(state_of_element.iter().map(product));
            effort.spend(4 * order)?;
        }
        Ok(Classes { monoid: Self { products, factors }, element_of_class, state_of_element })
    }

    pub(super) fn order(&self) -> usize {
        self.factors.len()
    }

    pub(super) fn elements(&self) -> std::ops::Range<Element> {
        0..self.order() as Element
    }

    pub(super) fn generator_count(&self) -> usize {
        self.products.len() / self.order()
    }

    #[inline]
    pub(super) fn times_generator(&self, element: Element, generator: usize) -> Element {
        self.products[generator * self.order() + element as usize]
    }

    /// The element's least word without its last generator, and that generator. `None` for 1.
    #[inline]
    pub(super) fn factors(&self, element: Element) -> Option<(Element, usize)> {
        let (earlier, generator) = self.factors[element as usize];
        (element != ONE).then_some((earlier, generator as usize))
    }

    /// The generators of the element's least word, the last first.
    #[inline]
    pub(super) fn word(&self, element: Element) -> impl Iterator<Item = usize> {
        std::iter::successors(self.factors(element), |&(earlier, _)| self.factors(earlier))
            .map(|(_, generator)| generator)
    }

    /// It takes a step for each generator in the word of `other`.
    #[inline]
    pub(super) fn product(&self, one: Element, other: Element) -> Element {
        self.word(other).fold(one, |product, generator| self.times_generator(product, generator))
    }

    /// Appends to `rows` the product of `element` with each element in turn.
    pub(super) fn push_row(
        &self,
        element: Element,
        rows: &mut Vec<Element>,
        effort: &mut Effort,
    ) -> Result<(), Limit> {
        effort.reserve(rows, self.order())?;
        let start = rows.len();
        rows.push(element);
        for &(earlier, generator) in &self.factors[1..] {
            rows.push(self.times_generator(rows[start + earlier as usize], generator as usize));
        }
        effort.spend(2 * self.order())
    }

    pub(super) fn try_clone(&self, effort: &mut Effort) -> Result<Self, Limit> {
        let products = effort.collect(self.products.iter().copied())?;
        Ok(Self { products, factors: effort.collect(self.factors.iter().copied())? })
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.products) + bytes_of(&self.factors)
    }
}
