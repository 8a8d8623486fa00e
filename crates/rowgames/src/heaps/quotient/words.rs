//! Writes a monoid's elements as words, and finds the relations that define it.

use std::fmt::Write;

use super::monoid::{Element, Monoid, ONE};

/// The letters a to z, then a1 to z1, a2 and so on.
pub(super) fn generator_name(generator: usize) -> String {
    let letter = char::from(b'a' + (generator % 26) as u8);
    match generator / 26 {
        0 => letter.to_string(),
        round => format!("{letter}{round}"),
    }
}

/// The element's least word, as in `ab^2c`.
pub(super) fn name(monoid: &Monoid, element: Element) -> String {
    spell(&letters(monoid, element))
}

/// Each word that is not the least of its element, though all its parts are, with that least word.
/// Replacing the first by the second, for as long as one can, turns any word into a least one.
pub(super) fn relations(monoid: &Monoid) -> impl Iterator<Item = (String, String)> {
    let extensions = (0..monoid.generator_count()).flat_map(move |generator| {
        let can_end_in_it = move |&x: &Element| monoid.word(x).next() <= Some(generator);
        monoid.elements().take_while(can_end_in_it).map(move |element| (element, generator))
    });
    extensions.filter_map(|(element, generator)| {
        let product = monoid.times_generator(element, generator);
        if monoid.factors(product) == Some((element, generator)) {
            return None;
        }
        let mut word = letters(monoid, element);
        word.push(generator);
        let without = |gap: usize| word[..gap].iter().chain(&word[gap + 1..]).copied();
        let mut gaps = (0..word.len() - 1).filter(|&gap| word[gap] != word[gap + 1]);
        gaps.all(|gap| is_least(monoid, without(gap)))
            .then(|| (spell(&word), name(monoid, product)))
    })
}

fn is_least(monoid: &Monoid, mut word: impl Iterator<Item = usize>) -> bool {
    let extend = |element: Element, generator: usize| {
        let product = monoid.times_generator(element, generator);
        (monoid.factors(product) == Some((element, generator))).then_some(product)
    };
    word.try_fold(ONE, extend).is_some()
}

/// The generators of the element's least word, in order.
fn letters(monoid: &Monoid, element: Element) -> Vec<usize> {
    let mut letters: Vec<_> = monoid.word(element).collect();
    letters.reverse();
    letters
}

fn spell(letters: &[usize]) -> String {
    let mut text = String::new();
    for run in letters.chunk_by(usize::eq) {
        text += &generator_name(run[0]);
        if run.len() > 1 {
            write!(text, "^{}", run.len()).expect("a write to a string cannot fail");
        }
    }
    if text.is_empty() { "1".to_owned() } else { text }
}
