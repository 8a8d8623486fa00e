//! Misère sums of heaps, against a search that simplifies nothing.

use std::collections::HashMap;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rowgames::heaps::{self, MAX_HEAP, Play, Rule, Solution};
use rowgames::{Budget, Limit};

fn solve(rule: &str, heaps: &[u64], budget: &Budget) -> Solution {
    heaps::solve(&rule.parse().unwrap(), heaps, Play::Misere, budget).unwrap()
}

fn after(heaps: &[u64], index: usize, leaves: &[u64]) -> Vec<u64> {
    let mut next = [&heaps[..index], leaves, &heaps[index + 1..]].concat();
    next.sort_unstable();
    next
}

fn mover_wins(rule: &Rule, heaps: &[u64], known: &mut HashMap<Vec<u64>, bool>) -> bool {
    if let Some(&wins) = known.get(heaps) {
        return wins;
    }
    let options: Vec<_> = (0..heaps.len())
        .flat_map(|i| rule.moves(heaps[i]).map(move |leaves| after(heaps, i, &leaves)))
        .collect();
    let wins = options.is_empty() || options.iter().any(|next| !mover_wins(rule, next, known));
    known.insert(heaps.to_vec(), wins);
    wins
}

#[test]
fn the_losing_heaps_of_dawsons_kayles() {
    let loses = |&heap: &u64| {
        solve("0.07", &[heap], &Budget::unlimited()).first_player_wins() == Some(false)
    };
    let expected = [
        2, 3, 7, 8, 12, 16, 17, 21, 22, 26, 30, 31, 35, 36, 40, 45, 49, 50, 54, 55, 59, 63, 64, 68,
        69,
    ];
    assert_eq!((0..=70).filter(loses).collect::<Vec<_>>(), expected);
}

#[test]
fn huge_nim_heaps_need_no_search() {
    let leaves = |heaps: &[u64]| {
        let solution = solve("nim", heaps, &Budget::default());
        solution.winning_move().map(|found| (found.index(), found.leaves().to_vec()))
    };
    assert_eq!(leaves(&[MAX_HEAP]), Some((0, vec![1])));
    assert_eq!(leaves(&[1, MAX_HEAP]), Some((1, vec![])));
    assert_eq!(leaves(&[MAX_HEAP, 777]), Some((0, vec![777])));
    assert_eq!(solve("nim", &[MAX_HEAP; 2], &Budget::default()).first_player_wins(), Some(false));
}

#[test]
fn a_deep_game_needs_no_call_stack() {
    // The quotient of 0.3122 is infinite, so this is searched. One heap only ever leaves one.
    let (rule, mut wins): (Rule, Vec<bool>) = ("0.3122".parse().unwrap(), Vec::new());
    for heap in 0..=300_001 {
        let mut next = rule.moves(heap).map(|leaves| leaves.iter().sum::<u64>()).peekable();
        wins.push(next.peek().is_none() || next.any(|left| !wins[left as usize]));
    }
    for heap in [300_000, 300_001] {
        let solution = solve("0.3122", &[heap], &Budget::unlimited());
        assert_eq!(solution.first_player_wins(), Some(wins[heap as usize]));
        assert!(solution.quotient().is_none());
    }
}

#[test]
fn a_huge_heap_stops_at_a_limit() {
    let time = Budget::unlimited().with_time_limit(Some(Duration::from_millis(50)));
    let memory = Budget::unlimited().with_memory_limit(Some(4 << 20));
    for rule in ["0.07", "grundy", "0.3122"] {
        assert_eq!(solve(rule, &[MAX_HEAP], &time).limit(), Some(Limit::Time), "{rule}");
    }
    for heap in [1000, MAX_HEAP] {
        assert_eq!(solve("0.07", &[heap], &memory).limit(), Some(Limit::Memory));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_rule_equals_the_plain_search(
        rule in prop_oneof![8 => "[04]\\.[0-7]{1,4}", 1 => "nim|grundy"],
        heaps in prop_oneof![prop::collection::vec(0..8u64, 0..5), prop::collection::vec(0..17u64, 1..3)],
    ) {
        let solution = solve(&rule, &heaps, &Budget::unlimited());
        let (rule, mut known): (Rule, _) = (rule.parse().unwrap(), HashMap::new());
        let wins = mover_wins(&rule, &heaps, &mut known);
        prop_assert_eq!(solution.first_player_wins(), Some(wins));
        prop_assert_eq!(solution.grundy(), None);
        let can_move = heaps.iter().any(|&heap| rule.moves(heap).next().is_some());
        prop_assert_eq!(solution.winning_move().is_some(), wins && can_move);
        if let Some(found) = solution.winning_move() {
            prop_assert_eq!(found.from(), heaps[found.index()]);
            prop_assert!(rule.moves(found.from()).any(|leaves| *leaves == *found.leaves()));
            prop_assert!(!mover_wins(&rule, &after(&heaps, found.index(), found.leaves()), &mut known));
        }
    }
}
