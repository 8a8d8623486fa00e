//! The verifier must refuse what is false, which no test of the results can show.

use super::builder::longest_periodic_end;
use super::claim::Claim;
use super::effort::Effort;
use super::monoid::Monoid;
use super::verify::Verifier;
use super::{Budget, Period, Rule, compute};

const GAMES: [(&str, u64); 6] =
    [("0.07", 24), ("0.77", 30), ("0.123", 14), ("4.7", 12), ("grundy", 21), ("nim", 8)];

fn with_effort<T>(action: impl FnOnce(&mut Effort) -> T) -> T {
    action(&mut Effort::new(&Budget::unlimited().start()))
}

fn claim_of(rule: &str, last: u64) -> (Rule, Claim) {
    let quotient = compute(&rule.parse().unwrap(), Some(last), &Budget::unlimited()).unwrap();
    (quotient.rule, quotient.claim)
}

fn check(rule: &Rule, claim: Claim) -> Option<Verifier> {
    with_effort(|effort| Verifier::check(rule, claim, effort).unwrap())
}

/// A quotient is unique, so every change makes it false.
#[test]
fn any_other_element_for_a_heap_or_fate_for_an_element_is_refused() {
    for (rule, claim) in GAMES.map(|(rule, last)| claim_of(rule, last)) {
        assert!(check(&rule, claim.clone()).is_some());
        for element in claim.monoid.elements() {
            let mut changed = claim.clone();
            changed.losing[element as usize / 64] ^= 1 << (element % 64);
            assert!(check(&rule, changed).is_none(), "{rule}: the fate of {element}");
            for heap in (0..claim.pretending.len()).filter(|&n| claim.pretending[n] != element) {
                let mut changed = claim.clone();
                changed.pretending[heap] = element;
                assert!(check(&rule, changed).is_none(), "{rule}: heap {heap} as {element}");
            }
        }
    }
}

#[test]
fn a_heap_that_is_wrong_only_in_several_copies_is_refused() {
    let mut found = 0;
    for rule in Rule::matching("0.???").map(Result::unwrap) {
        let budget = Budget::unlimited().with_memory_limit(Some(64 << 10));
        let [before, after] = [6, 7].map(|last| compute(&rule, Some(last), &budget).unwrap());
        if after.limit().is_some() || after.order() == before.order() {
            continue;
        }
        let mut verifier = check(&rule, before.claim.clone()).unwrap();
        with_effort(|effort| {
            let heap = verifier.next_heap(&rule, effort).unwrap();
            if let Some(x) = before.claim.monoid.elements().find(|&x| verifier.fits(&heap, x)) {
                assert_eq!(verifier.admit(&heap, x, effort), Ok(false), "{rule}");
                found += 1;
            }
        });
    }
    assert!(found > 0, "no rule puts this to the test");
}

#[test]
fn a_monoid_that_is_too_large_or_does_not_commute_is_refused() {
    let machine = |order: u32, letters: usize, step: fn(usize, u32) -> u32| {
        let classes: Vec<_> = (0..order).collect();
        with_effort(|effort| Monoid::of_machine(&classes, order as usize, letters, step, effort))
            .unwrap()
            .monoid
    };
    // Heaps of one token need only their parity, and here they are counted up to 4.
    let rule: Rule = "kayles".parse().unwrap();
    let monoid = machine(4, 1, |_, count| (count + 1) % 4);
    assert!(check(&rule, Claim { monoid, losing: vec![0b1010], pretending: vec![0, 1] }).is_none());

    // Elements that only larger heaps reach.
    let (_, mut claim) = claim_of("kayles", 2);
    claim.pretending.pop();
    assert!(check(&rule, claim).is_none());

    let monoid = machine(3, 2, |letter, state| [[1, 0, 2], [2, 2, 2]][letter][state as usize]);
    let skewed = machine(3, 2, |letter, state| [[1, 0, 2], [2, 1, 0]][letter][state as usize]);
    assert_eq!(with_effort(|effort| super::verify::commutes(&monoid, effort)), Ok(true));
    assert_eq!(with_effort(|effort| super::verify::commutes(&skewed, effort)), Ok(false));
}

#[test]
fn a_period_needs_every_heap_of_the_theorem() {
    let proves = |last: u64, preperiod, length| {
        let (rule, claim) = claim_of("kayles", last);
        check(&rule, claim).unwrap().proves(&rule, Period { preperiod, length })
    };
    assert!(proves(167, 71, 12));
    assert!(!proves(166, 71, 12) && !proves(167, 70, 12) && !proves(167, 71, 6));
}

#[test]
fn every_short_sequence_has_the_period_of_the_definition() {
    for bits in 0..1u32 << 12 {
        let elements: Vec<_> = (0..12).map(|place| bits >> place & 1).collect();
        let holds = |period: &Period| {
            period.proof_len(1) <= 12
                && (0..12)
                    .all(|heap| elements[heap] == elements[period.reduce(heap as u64) as usize])
        };
        let periods = (0..6).flat_map(|start| (1..6).map(move |length| (start, length)));
        let expected = periods.map(|(preperiod, length)| Period { preperiod, length }).find(holds);
        assert_eq!(with_effort(|effort| longest_periodic_end(&elements, 1, effort)), Ok(expected));
    }
}
