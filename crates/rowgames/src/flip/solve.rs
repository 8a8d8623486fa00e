use super::run_values::RunValues;
use super::solution::Outcome;
use super::{Row, Rules, Solution, misere, runs, search};
use crate::work::Work;
use crate::{Budget, Limit, Method};

/// Finds who wins `row`, and every winning move. If `budget` runs out first, the status is unknown.
///
/// [`Method::Auto`] takes time linear in the row, once it has the Grundy value of the longest run.
/// That costs nothing for widths 1 and 2, whose values are periodic. Misère play and the other
/// methods are searches, and can take exponential time.
pub fn solve(row: &Row, rules: Rules, method: Method, budget: &Budget) -> Solution {
    let meter = budget.start();
    let mut work = Work::new(&meter);
    let outcome = match method {
        Method::Auto if rules.is_misere() => {
            misere::winning_offsets(row, rules, &mut work).map(Outcome::Offsets)
        }
        Method::Auto => by_grundy_values(row, rules, budget),
        Method::Memo => search::with_table(row, rules, &mut work).map(Outcome::Listed),
        Method::Brute => search::without_table(row, rules, &mut work).map(Outcome::Listed),
    };
    let outcome = outcome.unwrap_or_else(Outcome::Unknown);
    // The row itself counts as a position.
    Solution { row: row.clone(), rules, outcome, positions: 1 + work.positions }
}

/// A move touches one run only, so the runs are independent games, and by the Sprague-Grundy
/// theorem the row's value is the XOR of theirs.
fn by_grundy_values(row: &Row, rules: Rules, budget: &Budget) -> Result<Outcome, Limit> {
    let values = RunValues::for_row(row, rules, budget)?;
    let grundy = runs::xor_over_runs(row.words(), |len| values.of(len));
    Ok(Outcome::Valued { grundy, values })
}
