//! Misère quotients, through the public API.

mod limits;
mod plain;
mod published;
mod sums;

use rowgames::Budget;
use rowgames::heaps::quotient::{self, Quotient};
use rowgames::heaps::{self, Play, Rule, Solution};

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn quotient_of(text: &str, last: Option<u64>) -> Quotient {
    quotient::compute(&rule(text), last, &Budget::unlimited()).unwrap()
}

fn solve(rule: &Rule, heaps: &[u64]) -> Solution {
    heaps::solve(rule, heaps, Play::Misere, &Budget::unlimited()).unwrap()
}

fn after(heaps: &[u64], index: usize, leaves: &[u64]) -> Vec<u64> {
    let mut next = [&heaps[..index], leaves, &heaps[index + 1..]].concat();
    next.sort_unstable();
    next
}

/// The cells of each line of a table, after its comments and its heading.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = table.lines().filter(|line| !line.starts_with('#')).skip(1);
    lines.map(|line| line.split('\t').collect())
}
