//! Against the results of MisereSolver, and of the papers.

use std::collections::BTreeSet;

use rowgames::heaps::Status;

use crate::{quotient_of, rows};

#[test]
fn orders_and_periods_are_those_of_misere_solver() {
    for row in rows(include_str!("cases/quotients.tsv")) {
        let number = |column: usize| row.get(column).and_then(|cell| cell.parse::<u64>().ok());
        let quotient = quotient_of(row[0], number(1));
        assert_eq!(quotient.status(), Status::Solved);
        assert_eq!(
            [Some(quotient.order()), Some(quotient.losing())],
            [2, 3].map(number),
            "{row:?}"
        );
        let period = quotient.period().map(|period| (period.preperiod(), period.length()));
        assert_eq!(period, number(4).zip(number(5)), "{row:?}");
        assert_eq!(quotient.pretending().count() as u64, quotient.last() + 1);
        assert!(number(1).is_none_or(|last| last == quotient.last()));
    }
}

#[test]
fn the_first_two_heaps_of_nim_are_written_out() {
    let nim = quotient_of("nim", Some(2));
    let pair = |left: &str, right: &str| (left.to_owned(), right.to_owned());
    assert_eq!(nim.generators().collect::<Vec<_>>(), ["a", "b"]);
    assert_eq!(nim.relations().collect::<Vec<_>>(), [pair("a^2", "1"), pair("b^3", "b")]);
    assert_eq!(nim.losing_elements().collect::<Vec<_>>(), ["a", "b^2"]);
    assert_eq!(nim.pretending().collect::<Vec<_>>(), ["1", "a", "b"]);
    assert_eq!((nim.element_of(&[3]), nim.first_player_wins(&[1, 3])), (None, None));
}

#[test]
fn nim_doubles_at_each_power_of_two() {
    for (last, order) in [(0, 1), (1, 2), (3, 6), (4, 10), (7, 10), (8, 18), (32, 66)] {
        assert_eq!(quotient_of("nim", Some(last)).order(), order, "{last}");
    }
}

/// How many of each of the generators a to z a word has.
type Word = [u32; 26];

fn parse(text: &str) -> Word {
    let mut word = [0; 26];
    for (at, letter) in text.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_lowercase()) {
        let power = text[at + 1..].strip_prefix('^');
        let power = power.and_then(|rest| rest.split(char::is_alphabetic).next()?.parse().ok());
        word[usize::from(letter - b'a')] = power.unwrap_or(1);
    }
    word
}

fn times(one: Word, other: Word) -> Word {
    std::array::from_fn(|letter| one[letter] + other[letter])
}

fn reduce(mut word: Word, relations: &[(Word, Word)]) -> Word {
    let divides = |part: &Word, word: &Word| part.iter().zip(word).all(|(some, all)| some <= all);
    while let Some((left, right)) = relations.iter().find(|(left, _)| divides(left, &word)) {
        word = std::array::from_fn(|letter| word[letter] - left[letter] + right[letter]);
    }
    word
}

/// Works from the printed words alone, as a reader would.
#[test]
fn the_presentation_gives_the_order_and_the_winners() {
    for (text, last) in [("0.123", 20), ("kayles", 100), ("0.07", 31), ("grundy", 28)] {
        let quotient = quotient_of(text, Some(last));
        let relations: Vec<_> = quotient.relations().map(|(l, r)| (parse(&l), parse(&r))).collect();
        let generators: Vec<_> = quotient.generators().map(|name| parse(&name)).collect();
        let (mut elements, mut open) = (BTreeSet::from([parse("1")]), vec![parse("1")]);
        while let Some(element) = open.pop().filter(|_| elements.len() < 10_000) {
            let next = generators.iter().map(|&other| reduce(times(element, other), &relations));
            open.extend(next.filter(|&product| elements.insert(product)));
        }
        assert_eq!(elements.len() as u64, quotient.order(), "{text}");

        let pretending: Vec<_> = quotient.pretending().map(|word| parse(&word)).collect();
        let losing: Vec<_> = quotient.losing_elements().map(|word| parse(&word)).collect();
        for heaps in (0..500).map(|n| [n, n * n / 3, n * n * n / 7].map(|heap| heap % (last + 1))) {
            let words = heaps.map(|heap| pretending[heap as usize]);
            let sum = reduce(words.into_iter().fold(parse("1"), times), &relations);
            assert_eq!(Some(sum), quotient.element_of(&heaps).map(|word| parse(&word)));
            assert_eq!(Some(!losing.contains(&sum)), quotient.first_player_wins(&heaps));
        }
    }
}
