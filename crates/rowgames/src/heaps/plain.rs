//! The definition of a Grundy value, with no shortcut.

use super::Rule;

/// The value of the heap that follows `values`: the least that none of its moves reaches.
pub(super) fn next_value(rule: &Rule, values: &[u16]) -> usize {
    let mut reached = Vec::new();
    for leaves in rule.moves(values.len() as u64) {
        let value = usize::from(leaves.iter().fold(0, |sum, &heap| sum ^ values[heap as usize]));
        reached.resize(reached.len().max(value + 1), false);
        reached[value] = true;
    }
    reached.iter().take_while(|&&is_reached| is_reached).count()
}
