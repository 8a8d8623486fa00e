//! Against a search that simplifies nothing.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rowgames::Budget;
use rowgames::heaps::{Rule, quotient};

use crate::{after, rule};

pub fn mover_wins(rule: &Rule, heaps: &[u64], known: &mut HashMap<Vec<u64>, bool>) -> bool {
    if let Some(&wins) = known.get(heaps) {
        return wins;
    }
    let moves = |index| rule.moves(heaps[index]).map(move |leaves| after(heaps, index, &leaves));
    let mut options = (0..heaps.len()).flat_map(moves).peekable();
    let wins = options.peek().is_none() || options.any(|next| !mover_wins(rule, &next, known));
    known.insert(heaps.to_vec(), wins);
    wins
}

/// Every sum of at most `tokens` tokens, with no heap above `largest`.
fn sums(tokens: u64, largest: u64) -> Vec<Vec<u64>> {
    let ending_in =
        |heap| sums(tokens - heap, heap).into_iter().map(move |s| [s, vec![heap]].concat());
    (1..=largest.min(tokens)).flat_map(ending_in).chain([Vec::new()]).collect()
}

/// The memory limit ends the quotients that are infinite, at the same heap on every machine.
fn agrees_on_all_sums(rule: &Rule, tokens: u64, memory: usize) {
    let budget = Budget::unlimited().with_memory_limit(Some(memory));
    let (quotient, mut known) =
        (quotient::compute(rule, Some(tokens), &budget).unwrap(), HashMap::new());
    assert!(quotient.last() >= 3, "{rule}");
    for heaps in sums(tokens, quotient.last()) {
        let wins = mover_wins(rule, &heaps, &mut known);
        assert_eq!(quotient.first_player_wins(&heaps), Some(wins), "{rule} {heaps:?}");
    }
}

#[test]
fn the_named_games_agree_on_all_small_sums() {
    for text in ["flip", "kayles", "officers", "grundy", "nim", "0.123", "subtract:1,3,4"] {
        agrees_on_all_sums(&rule(text), 20, 1 << 20);
    }
}

#[test]
#[ignore = "takes about a minute"]
fn every_code_of_three_digits_agrees_on_all_sums_of_26_tokens() {
    for rule in ["0.???", "4.???"].into_iter().flat_map(Rule::matching) {
        agrees_on_all_sums(&rule.unwrap(), 26, 1 << 20);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(17),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_rule_agrees_on_all_small_sums(text in "[04]\\.[0-7]{1,5}") {
        agrees_on_all_sums(&rule(&text), 14, 128 << 10);
    }

    /// With no splits, a sum of two large heaps is still a small search.
    #[test]
    fn a_period_holds_far_beyond_its_proof(text in "0\\.[0-3]{1,5}") {
        let budget = Budget::unlimited().with_memory_limit(Some(128 << 10));
        let (rule, mut known) = (rule(&text), HashMap::new());
        let quotient = quotient::compute(&rule, None, &budget).unwrap();
        let reach = if quotient.period().is_some() { 2 * quotient.last() } else { quotient.last() };
        for heaps in (0..=reach.min(300)).map(|heap| [heap % 7, heap]) {
            let wins = mover_wins(&rule, &heaps, &mut known);
            prop_assert!(quotient.first_player_wins(&heaps).is_none_or(|said| said == wins));
            prop_assert!(quotient.first_player_wins(&heaps).is_some() || heaps[0] > reach);
        }
    }
}
