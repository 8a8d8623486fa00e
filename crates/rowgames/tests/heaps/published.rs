//! Figures that others have published. Each row of the case files names its source.

use rowgames::Budget;
use rowgames::heaps::Table;

use crate::{checksum, rule, table_to};

/// The rows of a case file, without its comments and its header.
fn rows(file: &str) -> impl Iterator<Item = Vec<&str>> {
    file.lines()
        .filter(|line| !line.starts_with('#'))
        .skip(1)
        .map(|line| line.split('\t').collect())
}

/// Proves the period of each row that `is_chosen` by its code and preperiod, and counts them.
fn prove_periods(is_chosen: impl Fn(&str, u64) -> bool) -> usize {
    let chosen = rows(include_str!("cases/periods.tsv")).filter(|row| {
        let (preperiod, length) = (row[1].parse().unwrap(), row[2].parse().unwrap());
        is_chosen(row[0], preperiod) && {
            let budget = Budget::default().with_time_limit(None);
            let search = Table::new(rule(row[0])).find_period(None, &budget).unwrap();
            let found = search.period().map(|period| (period.preperiod(), period.length()));
            assert_eq!(found, Some((preperiod, length)), "{}", row[0]);
            true
        }
    });
    chosen.count()
}

#[test]
fn first_values() {
    let mut count = 0;
    for row in rows(include_str!("cases/values.tsv")) {
        let first: u64 = row[2].parse().unwrap();
        let expected: Vec<u32> = row[3].split(',').map(|value| value.parse().unwrap()).collect();
        let heaps = first..=first + expected.len() as u64 - 1;
        let values = Table::new(rule(row[0])).to_vec(heaps, &Budget::default());
        assert_eq!(values, Ok(expected), "{}", row[0]);
        count += 1;
    }
    assert_eq!(count, 15);
}

#[test]
fn periods_that_start_within_a_million_heaps() {
    assert_eq!(prove_periods(|_, preperiod| preperiod < 1_000_000), 53);
}

#[test]
#[ignore = "25 million heaps; run it in release"]
fn periods_that_start_within_a_hundred_million_heaps() {
    assert_eq!(prove_periods(|_, preperiod| (1_000_000..100_000_000).contains(&preperiod)), 2);
}

#[test]
#[ignore = "443 million heaps; run it in release"]
fn the_period_of_0_454() {
    assert_eq!(prove_periods(|code, _| code == "0.454"), 1);
}

#[test]
#[ignore = "48 million heaps; run it in release"]
fn grundys_game_has_rare_heaps_again_after_47_million() {
    let table = table_to("grundy", 47_461_861);
    let last_rare = |last| table.summary(last).unwrap().last_rare();
    assert_eq!((last_rare(47_461_860), last_rare(47_461_861)), (Some(82_860), Some(47_461_861)));
}

/// The checksum is the one that `ogsolve` 0.0.7 prints.
#[test]
fn rare_heaps_keep_appearing_in_0_376() {
    let table = table_to("0.376", 300_000);
    assert_eq!(checksum(&table, 300_000), 0x063E_42EF);
    assert_eq!(table.summary(300_000).unwrap().last_rare(), Some(251_834));
}
