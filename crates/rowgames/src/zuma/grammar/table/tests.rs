use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::super::strip::NEVER;
use super::*;
use crate::Budget;
use crate::zuma::{Board, rules};

/// The table straight from the definition of a parse: no strips, no vectors, nothing skipped.
fn plain_table(word: &Word, prices: &Prices, colors: &[Color]) -> Vec<Vec<u32>> {
    let length = word.len();
    let mut table = vec![vec![u32::from(NEVER); length + 1]; length + 1];
    (0..=length).for_each(|at| table[at][at] = 0);
    for start in (0..length).rev() {
        for &color in colors.iter().filter(|&&color| word.symbols[start].accepts(color)) {
            let price = u32::from(prices.of(color));
            let own = |at: usize| u32::from(word.symbols[at].is_slot) * price;
            for size in 1..=4usize {
                // The cost of the group so far, by where its latest anchor is.
                let mut reached = vec![(start, own(start))];
                for anchor in 1..size {
                    let link = |from: usize, to: usize| match word.is_pair(from, to) {
                        true if (size, anchor) != (4, 2) => 0,
                        _ => table[from + 1][to],
                    };
                    let reach = |to: usize| {
                        let ways = reached.iter().filter(|&&(from, _)| from < to);
                        Some((to, ways.map(|&(from, cost)| cost + link(from, to) + own(to)).min()?))
                    };
                    reached = (0..length)
                        .filter(|&to| word.symbols[to].accepts(color))
                        .filter_map(reach)
                        .collect();
                }
                let spares = 3usize.saturating_sub(size) as u32 * price;
                for (last, cost) in reached {
                    let rest = table[last + 1].clone();
                    for (entry, rest) in table[start].iter_mut().zip(rest).skip(last + 1) {
                        *entry = (*entry).min(cost + spares + rest);
                    }
                }
            }
        }
    }
    table
}

fn levels() -> Vec<Level> {
    let best = Level::new();
    let levels = [
        Some(Level::baseline()),
        #[cfg(target_arch = "x86_64")]
        best.as_sse4_2().map(Level::Sse4_2),
        #[cfg(target_arch = "x86_64")]
        best.as_avx2().map(Level::Avx2),
        Some(best),
    ];
    levels.into_iter().flatten().collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn every_level_and_thread_count_fills_the_plain_table(
        board in "[RYB]{1,500}|[RYBG]{200,400}|[RY]{1,900}",
        listed in prop::array::uniform6(prop_oneof![Just(1), 1..40u16, Just(9_000), Just(NEVER)]),
    ) {
        let mut balls = board.parse::<Board>().unwrap().balls().to_vec();
        rules::settle(&mut balls);
        let word = Word::new(&balls);
        let colors: Vec<Color> = Color::all().take(listed.len()).collect();
        let mut prices = Prices([NEVER; Color::COUNT]);
        colors.iter().zip(listed).for_each(|(color, price)| prices.0[color.index()] = price);

        let expected = plain_table(&word, &prices, &colors);
        for (level, threads) in levels().into_iter().zip([1, 2].into_iter().cycle()) {
            let budget = Budget::unlimited().with_threads(threads);
            let table = Table::at_level(&word, prices, level, &mut Work::new(&budget.start())).unwrap();
            for (start, row) in expected.iter().enumerate() {
                let costs: Vec<u32> = (start..row.len()).map(|end| table.cost(start, end)).collect();
                prop_assert_eq!(&costs[..], &row[start..], "row {} at {:?}", start, level);
            }
        }
    }
}
