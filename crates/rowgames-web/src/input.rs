//! Reads the text of a form field or a link.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// `text` without the spaces and quotes that come with a paste.
pub fn bare(text: &str) -> &str {
    text.trim().trim_matches(['"', '\'', '“', '”', '‘', '’']).trim()
}

/// A whole number in `range`. Its digits may be grouped in threes, as the page prints them.
pub fn number<N>(name: &str, text: &str, range: RangeInclusive<N>) -> Result<N, String>
where
    N: FromStr + PartialOrd + Display,
{
    let groups: Vec<&str> = bare(text).split([',', '_', ' ']).collect();
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3);
    let value = groups.concat().parse().ok().filter(|value| is_grouped && range.contains(value));
    value.ok_or_else(|| {
        format!("{name} must be a whole number from {} to {}", range.start(), range.end())
    })
}

/// Refuses a `count` of `unit` that is too many to draw.
pub fn within(name: &str, count: usize, limit: usize, unit: &str) -> Result<(), String> {
    if count > limit {
        return Err(format!(
            "{name} is longer than this page's limit of {limit} {unit}; \
             the rowgames command takes more"
        ));
    }
    Ok(())
}
